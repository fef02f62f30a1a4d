#include <gmock/gmock.h>

#include "cabs/problems/maxsat/flip_state.hpp"
#include "cabs/problems/maxsat/local_search.hpp"
#include "tests/problems/maxsat/formulas.hpp"
#include "tests/problems/maxsat/solo.hpp"

namespace cabs::maxsat {
namespace {

double plain_gain(const Formula& formula, const FlipState& state,
                  const std::vector<FlipState::Penalty>& penalties, Variable variable) {
  Assignment flipped = state.values();
  flipped[variable] ^= 1U;
  double gain = 0;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const int change =
        int{formula.satisfies(flipped, clause)} - int{formula.satisfies(state.values(), clause)};
    gain +=
        change * static_cast<double>(penalties[clause]) * (formula.is_hard(clause) ? 1 : state.soft_factor());
  }
  return gain;
}

TEST(FlipState, KeepsGainsCandidatesAndCostAsAPlainCountHasThem) {
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    Random random(seed);
    const Formula formula = random_formula(random_shape(random, 10, 10), random);
    if (formula.variables() == 0) continue;
    FlipState state(formula, assignment_of(random.next(), formula));
    Meter meter;
    ASSERT_TRUE(state.load(meter));
    std::vector<FlipState::Penalty> penalties(formula.clauses());
    for (Clause clause = 0; clause < formula.clauses(); ++clause) {
      penalties[clause] = state.first_penalty(clause);
    }
    for (int step = 0; step < 30; ++step) {
      for (std::size_t index = state.candidates().size(); index-- > 0;) {
        if (state.gain(state.candidates()[index]) <= 0) state.dismiss_candidate(index);
      }
      const Clause clause = random.below(formula.clauses());
      const FlipState::Penalty change = random.between(1 - penalties[clause], FlipState::unit_penalty);
      penalties[clause] += change;
      state.penalise(clause, change);
      state.flip(random.below(formula.variables()));
      state.set_soft_factor(static_cast<double>(random.between(1, 16)) / 4);
      for (Variable variable = 0; variable < formula.variables(); ++variable) {
        ASSERT_EQ(state.gain(variable), plain_gain(formula, state, penalties, variable));
        ASSERT_TRUE(state.gain(variable) <= 0 || std::ranges::count(state.candidates(), variable) == 1)
            << seed;
      }
      ASSERT_EQ(formula.cost(state.values()),
                state.falsified_hard().empty() ? std::optional(state.cost()) : std::nullopt);
    }
  }
}

TEST(LocalSearch, ReachesTheOptimumOfSmallFormulas) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Formula formula = random_formula(random_shape(random, 12, 10), random);
    const std::optional<Weight> optimum = optimum_of(formula);
    Solo solo(formula);
    solo.run(*local_search(formula, random), optimum ? 300'000 : 20, optimum.value_or(0));
    EXPECT_EQ(solo.board().upper(), optimum.value_or(hard)) << seed;
  }
}

TEST(LocalSearch, FinishesWhereNoFlipCanHelp) {
  const Formula formula = parse("5 0  1 1 2 0");
  Solo solo(formula);
  EXPECT_EQ(solo.run(*local_search(formula, Random(1)), 10), Turn::finished);
  EXPECT_EQ(solo.board().upper(), 5);
}

TEST(LocalSearch, RepeatsItselfForOneSeed) {
  Random random(1);
  const Formula formula =
      random_formula({.variables = 300, .clauses = 3000, .heaviest = 50, .hard_share = 0.1}, random);
  const auto found = [&] {
    Solo solo(formula);
    solo.run(*local_search(formula, Random(7)), 500);
    return solo.board().incumbent()->solution;
  };
  EXPECT_EQ(found(), found());
}

}  // namespace
}  // namespace cabs::maxsat
