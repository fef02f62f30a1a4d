#include "cabs/problems/maxsat/formula/dimacs.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/problems/maxsat/formulas.hpp"

namespace cabs::maxsat {
namespace {

using testing::HasSubstr;

/// The formula in the form of 2022, on one line.
std::string clauses_of(std::string_view text) {
  const Formula formula = parse(text);
  std::string shown;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    shown += formula.is_hard(clause) ? "h" : std::to_string(formula.weight(clause));
    for (const Literal literal : formula.literals(clause)) {
      shown += (is_positive(literal) ? " " : " -") + std::to_string(formula.name(variable_of(literal)));
    }
    shown += ";";
  }
  return shown;
}

std::string error_of(std::string_view text) {
  try {
    parse(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

bool recognised(std::string_view text, std::string name = "text") {
  Input input = Input::from_text(text, std::move(name));
  return recognises(input);
}

TEST(Dimacs, ReadsEachForm) {
  EXPECT_EQ(clauses_of("p cnf 3 2\n1 -2 0\n3 0\n"), "1 1 -2;1 3;");
  EXPECT_EQ(clauses_of("p wcnf 3 2\n40 1 -2 0\n5 3 0\n"), "40 1 -2;5 3;");
  EXPECT_EQ(clauses_of("p wcnf 3 3 10\n10 1 0\n9 2 0\n11 3 0\n"), "h 1;9 2;h 3;");
  EXPECT_EQ(clauses_of("c new\nh 1 -2 0\n5 3 0\n"), "h 1 -2;5 3;");
  EXPECT_EQ(clauses_of("p wcnf 1 1 18446744073709551615\n18446744073709551615 1 0"), "h 1;");
}

TEST(Dimacs, ReadsFilesAsPeopleSaveThem) {
  for (const std::string_view text : {
           "\uFEFFc{\r\np\tcnf\t3  2 \r\n 1\t-2 0\r\n\r\n3 0",
           "p cnf 3 2\n1\nc inside\n-2 0 3\n0\n",
           "p cnf 3 2\n1 -2 0\n3 0\n%\n0\n",
           "p cnf 3 2\n1 -2 0\n3 0\n0\n",
           "% about\n%\np cnf 3 2\n1 -2 0\n%\n3 0\n",
           "1 1 -2 0\n%\n1 3 0\n%\n0\n",
           "p wcnf 3 1 9\n1 1 -2 0\n0\n1 3 0\n",
           "p wcnf 3 1 9\n1 1 -2 0\n0 c end\n1 3 0\n",
           "p wcnf 3 1 9\n1 1 -2 0 0\n1 3 0\n",
           "p cnf 1 1\n1 -2 0\n3 0\n",
           "P CNF 3 2 c sizes\n+1 -02 0 c first\n# second\n3 0\n",
           "p wcnf 3 2 9\n1 1 -2 0\n1 3 0\n0\n",
       }) {
    EXPECT_EQ(clauses_of(text), "1 1 -2;1 3;") << text;
  }
}

TEST(Dimacs, KeepsEmptyClausesAndDropsThoseThatCannotCost) {
  EXPECT_EQ(clauses_of("p cnf 1 2\n0\n1 0\n"), "1;1 1;");
  EXPECT_EQ(clauses_of("h 0\n7 0\n0 1 0\nh 2 -2 0\n3 4 4 1 0\n"), "h;7;3 1 4;");
}

TEST(Dimacs, ReadsNumbersOfEveryLengthAtEveryEnding) {
  for (Weight weight = 9, digit = 8; weight < Weight{1} << 63U; weight = 10 * weight + digit-- % 10) {
    for (const std::string ending : {"", "\n", "\r\n", " ", "\t\r"}) {
      const Formula formula = parse(std::to_string(weight) + " -12345678 123456789 0" + ending);
      ASSERT_EQ(formula.clauses(), 1);
      EXPECT_EQ(formula.weight(0), weight);
      EXPECT_EQ(std::pair(formula.name(0), formula.name(1)), std::pair(12'345'678U, 123'456'789U));
    }
    if (weight > hard / 10) break;
  }
  for (const auto* text : {"h 1: 0", "h 1/ 0", "h - 0", "h 1\xB1 0", "h 12345678x 0"}) {
    EXPECT_THAT(error_of(text), HasSubstr("expected a literal")) << text;
  }
}

TEST(Dimacs, SpendsNoMemoryOnUnusedVariables) {
  const Formula formula = parse("p cnf 200000000 1\n70 -199999999 0\n");
  EXPECT_EQ(formula.declared_variables(), 200'000'000);
  EXPECT_EQ(formula.variables(), 2);
  EXPECT_EQ(formula.name(1), 199'999'999);
  EXPECT_LT(formula.bytes(), 1000);
}

TEST(Dimacs, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases = {
      {"p cnf 2 3\n1 0\n2 0\n", "text:3: the header declares 3 clauses, but the file has 2"},
      {"p cnf 2 2\n1 0\n%\n0\n", "the header declares 2 clauses, but the file has 1"},
      {"p cnf 2 99999999999999\n1 0\n", "declares 99999999999999 clauses"},
      {"h 1 0\n3 1\n2\n", "text:2: the file ends inside this clause"},
      {"h 1 0\n-3 1 0\n", "text:2: expected 'h' or a whole weight from 0 to 2^63 - 1, found '-3'"},
      {"2.5 1 0\n", "found '2.5'"},
      {"9223372036854775808 1 0\n", "found '9223372036854775808'"},
      {"9223372036854775807 1 0\n9223372036854775807 2 0\n1 3 0", "text:3: the soft weights sum"},
      {"p cnf 2 1\n1 x2 0\n", "text:2: expected a literal or the closing 0, found 'x2'"},
      {"h 1 2\nh 3 0\n", "text:2: expected a literal or the closing 0, found 'h'"},
      {"h 1 -9223372036854775808 0\n", "more than the limit"},
      {"h 99999999999999999999 0\n", "expected a literal"},
      {"p cnf 5000000000 1\n1 0\n", "text:1: 5000000000 variables are more than the limit"},
      {"p cnf 2\n", "the header lacks the number of clauses"},
      {"p cnf -2 1\n", "expected the number of variables in the header, found '-2'"},
      {"p cnf 2 1 9\n", "unexpected '9'"},
      {"p cnf 1 1\np cnf 1 1\n", "text:2: a second header"},
      {"1 1 0\np cnf 1 1\n", "text:2: the header must come before"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(error_of(text), HasSubstr(std::string(message)));
}

TEST(Dimacs, RecognisesFormulasByContentOrName) {
  for (const auto* text :
       {"c hello\np cnf 1 1\n", "h 1 0\n", "\n3 -1 2 0", "c nothing\n", "Title\np wcnf 1 1"}) {
    EXPECT_TRUE(recognised(text)) << text;
  }
  for (const auto* text : {"", "Dear team,\n1 2 0\n", "cities follow\n", "NAME: x\n", "1 2 3\n4 5 6\n"}) {
    EXPECT_FALSE(recognised(text)) << text;
  }
  std::string long_clause = "h";
  for (int variable = 1; variable < 100'000; ++variable) long_clause += " " + std::to_string(variable);
  EXPECT_TRUE(recognised(long_clause + " 0\n"));
  EXPECT_TRUE(recognised("", "empty.wcnf.xz"));
  EXPECT_FALSE(recognised("", "all.cnf/empty.txt"));
}

TEST(Dimacs, GivesTheKnownOptimaOfTheSharedCases) {
  const std::filesystem::path cases = CABS_SHARED_DIR "/cases";
  std::ifstream table(cases / "expected.tsv");
  if (!table) GTEST_SKIP() << "no shared cases";
  int checked = 0;
  for (std::string row; std::getline(table, row);) {
    std::string file;
    std::string expected;
    std::istringstream(row) >> file >> expected;
    if (file.find("cnf") == std::string::npos) continue;
    std::string found = "error";
    try {
      Input input = Input::open(cases / file);
      const std::optional<Weight> optimum = optimum_of(read_formula(input));
      found = optimum ? std::to_string(*optimum) : "infeasible";
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr(file));
    }
    EXPECT_EQ(found, expected) << file;
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace cabs::maxsat
