#include "cabs/problems/maxsat/start/first_guess.hpp"

#include <gtest/gtest.h>

#include "cabs/problems/maxsat/start/first_solution.hpp"
#include "cabs/problems/maxsat/start/greedy.hpp"
#include "cabs/problems/maxsat/start/lean_start.hpp"
#include "cabs/problems/maxsat/start/repair.hpp"
#include "cabs/problems/maxsat/start/room.hpp"
#include "tests/problems/maxsat/formulas.hpp"

namespace cabs::maxsat {
namespace {

constexpr std::size_t ample = std::size_t{1} << 30U;

TEST(FirstGuess, EachStageTellsTheTruthAboutItsResult) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Formula formula = random_formula(random_shape(random, 12, 10), random);
    Meter meter(3'000'000);
    Guess guess = greedy_guess(formula, meter).value();
    EXPECT_EQ(guess.is_feasible, formula.cost(guess.values).has_value()) << seed;
    const bool repaired = repair(formula, guess.values, meter);
    EXPECT_TRUE(!repaired || formula.cost(guess.values)) << seed;
    Meter whole;
    const std::optional<Assignment> solution = first_guess(formula, whole);
    EXPECT_EQ(solution && formula.cost(*solution), solution.has_value()) << seed;
    EXPECT_TRUE(solution || !repaired) << seed;
  }
}

TEST(FirstGuess, GreedyBeatsTheMeanOfAllAssignments) {
  Random random(1);
  const Formula formula = random_formula({.variables = 500, .clauses = 8000, .shortest = 3}, random);
  Meter meter;
  EXPECT_LT(formula.cost(greedy_guess(formula, meter).value().values), formula.clauses() / 10);
}

TEST(FirstGuess, TheWalkMendsARandomFormula) {
  Random random(1);
  const Formula formula =
      random_formula({.variables = 10'000, .clauses = 36'000, .shortest = 3, .hard_share = 1}, random);
  Meter meter;
  Guess guess = greedy_guess(formula, meter).value();
  ASSERT_FALSE(guess.is_feasible);
  ASSERT_TRUE(repair(formula, guess.values, meter));
  EXPECT_EQ(formula.cost(guess.values), 0);
}

TEST(FirstGuess, TheWalkIsNotMisledByCountsThatWrapAround) {
  std::string text = "h";
  for (int name = 1; name <= 256; ++name) text += " " + std::to_string(name);
  const Formula formula = parse(text + " 0  h -1 0");
  Assignment values(256, 1);
  Meter meter;
  ASSERT_TRUE(repair(formula, values, meter));
  EXPECT_EQ(formula.cost(values), 0);
  EXPECT_EQ(std::ranges::count(values, 1), 255);
}

TEST(FirstGuess, GivesNothingOnceTheRunHasEnded) {
  Stop stop;
  stop.request(Ending::interrupted);
  Meter meter(unlimited_ticks, &stop);
  EXPECT_FALSE(first_guess(parse("h 1 2 0"), meter));
}

TEST(StartRoom, HoldsAClauseLearnerWheneverOneFitsAndStaysWithinTheParts) {
  Random random(1);
  const Formula formula =
      random_formula({.variables = 50'000, .clauses = 200'000, .shortest = 3, .hard_share = 1}, random);
  int lean = 0;
  for (std::size_t part = 1 << 20U; part < ample; part += part / 8) {
    const StartRoom room = make_start_room(formula, {2 * part, part, ample});
    const std::size_t used = room.cadical_bytes + (room.has_lean_start ? lean_start_bytes(formula) : 0) +
                             (room.has_walks ? first_solution_bytes(formula) : 0);
    EXPECT_LE(used, part + room.taken) << part;
    EXPECT_LE(room.taken, 2 * part) << part;
    EXPECT_EQ(room.has_lean_start != (room.cadical_bytes > 0), lean_start_bytes(formula) <= 3 * part) << part;
    lean += room.has_lean_start ? 1 : 0;
  }
  EXPECT_GT(lean, 0);
}

}  // namespace
}  // namespace cabs::maxsat
