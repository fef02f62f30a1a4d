#include "cabs/problems/maxsat/simplify/simplification.hpp"

#include <gtest/gtest.h>

#include "cabs/problems/maxsat/problem.hpp"
#include "cabs/solver/solve.hpp"
#include "tests/problems/maxsat/formulas.hpp"

namespace cabs::maxsat {
namespace {

/// Sparse, with many hard, short and unit clauses, so that every rule has its chance.
Formula reducible_formula(Random& random) {
  Shape shape = random_shape(random, 9, 4);
  shape.clauses = random.below(4 * shape.variables);
  shape.hard_share = std::array{0.0, 0.3, 0.6, 1.0}[random.below(4)];
  shape.shortest = std::min<std::int64_t>(shape.shortest, random.between(1, 2));
  return random_formula(shape, random);
}

void check_both_ways(const Formula& given, const Simplified& simplified, Keep keep) {
  const Formula& small = simplified.formula;
  const std::vector<Weight> small_costs = all_costs(small);
  for (std::size_t bits = 0; bits < small_costs.size(); ++bits) {
    if (small_costs[bits] == hard) continue;
    const auto cost = given.cost(simplified.map.restore(assignment_of(bits, small)));
    ASSERT_TRUE(cost);
    ASSERT_TRUE(keep == Keep::feasibility || cost == small_costs[bits]);
  }
  const std::vector<Weight> costs = all_costs(given);
  for (std::size_t bits = 0; bits < costs.size(); ++bits) {
    if (costs[bits] == hard) continue;
    ASSERT_LE(small.cost(simplified.map.project(assignment_of(bits, given))).value_or(hard), costs[bits]);
  }
}

TEST(Simplification, MapsEverySolutionBothWaysWhereverItStops) {
  int simplified_ones = 0;
  for (std::uint64_t seed = 0; seed < 9'000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Formula given = reducible_formula(random);
    const Keep keep = std::array{Keep::structure, Keep::costs, Keep::feasibility}[seed % 3];
    const Assignment tried = assignment_of(random.next(), given);
    Meter meter;
    const std::optional<Simplified> simplified = simplify(
        given,
        {keep, seed % 4 == 0 ? random.below(10'000) : unlimited_ticks, seed % 5 == 0 ? &tried : nullptr},
        meter);
    if (!simplified) continue;
    ++simplified_ones;
    check_both_ways(given, *simplified, keep);
  }
  EXPECT_GT(simplified_ones, 5'000);
}

Formula simplified(std::string_view text, Keep keep = Keep::structure) {
  const Formula given = parse(text);
  Meter meter;
  return simplify(given, {keep}, meter).value().formula;
}

TEST(Simplification, PropagatesAndCancelsDownToAConstant) {
  const Formula formula = simplified("h 1 0  h -1 2 0  h -3 4 0  h 3 -4 0  5 -2 0  7 3 0  2 -4 0");
  EXPECT_EQ(formula.variables(), 0);
  EXPECT_EQ(formula.cost({}), 7);
}

TEST(Simplification, MakesTheRowsOfASoftCoverHard) {
  EXPECT_EQ(simplified("1 1 2 0  1 2 3 0  1 1 3 0  1 -1 0  1 -2 0  1 -3 0").hard_clauses(), 3);
}

TEST(Simplification, ResolvesVariablesAwayOnlyOnRequest) {
  const std::string_view text = "h 1 2 3 0  h -3 4 0  h -3 4 0  1 -1 0  1 -2 0  1 -4 0";
  EXPECT_EQ(simplified(text).variables(), 4);
  EXPECT_EQ(simplified(text, Keep::costs).variables(), 3);
}

TEST(Simplification, MakesDominantClausesHardOnceADecimationSatisfiesThem) {
  const Problem problem(parse("99 1 2 3 0  99 -1 -2 -3 0  2 1 -2 0  3 2 -3 0  1 3 -1 0"));
  Meter meter;
  EXPECT_EQ(problem.reduce(meter, std::size_t{1} << 20U).value().problem.formula().hard_clauses(), 2);
}

TEST(Simplification, ARunSpeaksOfTheGivenFormula) {
  int reduced = 0;
  int infeasible = 0;
  for (std::uint64_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Problem problem(
        random_formula({.variables = 70, .clauses = 250, .heaviest = 9, .hard_share = 0.75}, random));
    const auto plain = solve(problem, {.beam_only = true});
    const auto first = solve(problem, {.goals = {.target = hard - 1}, .beam_only = true});
    const auto result = solve(problem, {}, {}, seed % 2 == 0 ? first.solution : std::nullopt);
    EXPECT_EQ(result.status, plain.status);
    EXPECT_EQ(result.cost, plain.cost);
    EXPECT_EQ(result.bound, plain.bound);
    EXPECT_EQ(result.cost, result.solution ? problem.evaluate(*result.solution) : std::nullopt);
    reduced += result.usage.front().source == "simplify" ? 1 : 0;
    infeasible += result.cost ? 0 : 1;
  }
  EXPECT_GT(reduced, 20);
  EXPECT_GT(infeasible, 0);
}

}  // namespace
}  // namespace cabs::maxsat
