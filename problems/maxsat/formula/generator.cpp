#include "cabs/problems/maxsat/formula/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/search/settings.hpp"

namespace cabs::maxsat {
namespace {

// Within these ranges the soft weights cannot sum beyond the format's limit.
constexpr std::int64_t most_clauses = 1'000'000'000;
constexpr std::int64_t most_weight = 1'000'000'000;
constexpr std::int64_t most_length = 100;

void append_number(std::string& line, std::int64_t number) {
  const fmt::format_int digits(number);
  line.append(digits.data(), digits.size()).push_back(' ');
}

void append_literals(std::string& line, std::vector<std::int64_t>& names, std::int64_t variables,
                     Random& random) {
  for (auto name = names.begin(); name != names.end(); ++name) {
    do {
      *name = random.between(1, variables);
    } while (std::find(names.begin(), name, *name) != name);
    append_number(line, random.below(2) == 0 ? *name : -*name);
  }
}

void write_formula(const Generator::Arguments& arguments, Random& random, std::ostream& out) {
  const std::int64_t variables = arguments.at("variables");
  const std::int64_t soft_clauses = arguments.at("clauses");
  const std::int64_t hard_clauses = arguments.at("hard");
  const std::int64_t heaviest = arguments.at("max-weight");
  if (arguments.at("length") > variables) throw UsageError("--length cannot exceed --variables");

  const bool weighted = heaviest > 1 || hard_clauses > 0;
  if (!weighted) out << fmt::format("p cnf {} {}\n", variables, soft_clauses);
  std::vector<std::int64_t> names(arguments.at("length"));
  std::string line;
  for (std::int64_t clause = 0; clause < hard_clauses + soft_clauses && out; ++clause) {
    line = clause < hard_clauses ? "h " : "";
    if (weighted && clause >= hard_clauses) append_number(line, random.between(1, heaviest));
    append_literals(line, names, variables, random);
    out << line.append("0\n");
  }
}

}  // namespace

std::vector<Generator> generators() {
  return {{"maxsat",
           "random MAX-k-SAT, as CNF or (with weights or hard clauses) as WCNF",
           {{"variables", "how many variables", 50, 1, Formula::most_variables},
            {"clauses", "how many soft clauses", 400, 0, most_clauses},
            {"length", "literals in each clause", 3, 1, most_length},
            {"max-weight", "weights are uniform from 1 to this", 1, 1, most_weight},
            {"hard", "how many hard clauses", 0, 0, most_clauses}},
           write_formula}};
}

}  // namespace cabs::maxsat
