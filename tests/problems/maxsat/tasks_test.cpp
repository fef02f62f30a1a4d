#include <gmock/gmock.h>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/improvers.hpp"
#include "cabs/problems/maxsat/local/annealing.hpp"
#include "cabs/problems/maxsat/local/cover_search.hpp"
#include "cabs/problems/maxsat/local/flip_state.hpp"
#include "cabs/problems/maxsat/local/focused_walk.hpp"
#include "cabs/problems/maxsat/local/least_key.hpp"
#include "cabs/problems/maxsat/local/local_search.hpp"
#include "cabs/problems/maxsat/start/first_solution.hpp"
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
    solo.run(*local_search(formula, SoftScheme::expiring, random), optimum ? 300'000 : 20,
             optimum.value_or(0));
    EXPECT_EQ(solo.board().upper(), optimum.value_or(hard)) << seed;
  }
}

TEST(LocalSearch, BreakoutAndAnnealingReachTheOptimumOfSoftFormulas) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Shape shape = random_shape(random, 12, 10);
    shape.hard_share = 0;
    const Formula formula = random_formula(shape, random);
    if (formula.variables() == 0) continue;
    const Weight optimum = optimum_of(formula).value();
    for (const auto& task :
         {local_search(formula, SoftScheme::lasting, random), annealing(formula, 4, random)}) {
      Solo solo(formula);
      solo.run(*task, 300'000, optimum);
      EXPECT_EQ(solo.board().upper(), optimum) << seed;
    }
  }
}

TEST(LeastKey, FindsWhatAScanDoes) {
  for (const std::size_t size : {1, 16, 17, 300, 5000}) {
    Random random(size);
    LeastKey tree(size);
    std::vector<LeastKey::Key> keys(size, LeastKey::absent);
    for (int step = 0; step < 3000; ++step) {
      const std::size_t index = step % 3 == 0 ? tree.find() : random.below(size);
      keys[index] = random.below(4) == 0 ? LeastKey::absent : random.below(1000);
      tree.set(index, keys[index]);
      ASSERT_EQ(keys.at(tree.find()), std::ranges::min(keys));
    }
  }
}

/// Each variable is chosen by a sign of its own.
Formula random_cover(Random& random, Variable columns, Weight heaviest) {
  const std::uint64_t signs = random.next();
  const auto choosing = [signs](Variable column) { return literal_of(column, (signs >> column & 1U) != 0); };
  ClauseList list;
  for (int row = random.below(40); row >= 0; --row) {
    std::vector<Literal> literals(random.between(1, 4));
    for (Literal& literal : literals) literal = choosing(random.below(columns));
    list.add(literals, hard);
  }
  for (Variable column = 0; column < columns + 2; ++column) {
    std::array unit = {negation(choosing(column % columns))};
    list.add(unit, 1 + random.below(heaviest));
  }
  list.add({}, random.below(3));
  return {std::move(list), columns};
}

TEST(CoverSearch, ReachesTheOptimumOfSmallCovers) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Formula formula =
        random_cover(random, random.between(1, 13), std::array{Weight{1}, Weight{50}, hard / 16}[seed % 3]);
    ASSERT_TRUE(is_covering(formula));
    const Weight optimum = optimum_of(formula).value();
    Solo solo(formula);
    solo.run(*cover_search(formula, random), 20'000, optimum);
    EXPECT_EQ(solo.board().upper(), optimum) << seed;
  }
}

TEST(CoverSearch, IsNotForOtherFormulas) {
  for (const auto* text : {"1 -1 0", "h 1 2 0  1 -1 0", "h 1 -2 0  1 -1 0  1 -2 0", "h 1 0  1 -1 0  1 1 0",
                           "h 1 2 0  1 -1 0  1 -2 0  1 -1 -2 0", "h 0  h 1 0  1 -1 0"}) {
    EXPECT_FALSE(is_covering(parse(text))) << text;
  }
}

TEST(FocusedWalk, SatisfiesWhatItCanAndGivesUpOnTheRest) {
  for (const Clause clauses : {1100, 3000}) {
    Random random(1);
    const Formula formula = random_formula({.variables = 300, .clauses = clauses, .shortest = 3}, random);
    Solo solo(formula);
    EXPECT_EQ(solo.run(*focused_walk(formula, random), 100'000), Turn::finished);
    EXPECT_EQ(solo.board().upper() == 0, clauses == 1100);
  }
}

TEST(FirstSolution, FindsOneWhereThereIsOne) {
  int refuted = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Formula formula = random_formula({.variables = 12, .clauses = 80, .hard_share = 0.6}, random);
    const bool feasible = optimum_of(formula).has_value();
    Solo solo(formula);
    solo.run(*first_solution(formula, random), feasible ? 10'000 : 20);
    EXPECT_EQ(solo.board().incumbent() != nullptr, feasible) << seed;
    EXPECT_FALSE(feasible && solo.board().lower() > 0) << seed;
    refuted += solo.board().lower() == hard ? 1 : 0;
  }
  EXPECT_GT(refuted, 0);
}

TEST(Improvers, SuitTheFormulaTheThreadsAndTheMemory) {
  Random random(1);
  const auto names = [&](const Formula& formula, unsigned threads, std::size_t bytes) {
    std::vector<std::string> all;
    for (const Improver& improver : choose_improvers(formula, threads, bytes, random).list)
      all.push_back(improver.name);
    return all;
  };
  constexpr std::size_t ample = std::size_t{1} << 30U;
  const Formula structured = random_formula({.variables = 100, .clauses = 300, .hard_share = 0.9}, random);
  const Formula cover = random_cover(random, 20, 9);
  EXPECT_THAT(names(structured, 2, ample), testing::Contains("sat-polish").Times(2));
  EXPECT_THAT(names(structured, 2, 0), testing::ElementsAre("local-search"));
  EXPECT_THAT(names(cover, 1, 0), testing::ElementsAre("cover-search"));
  EXPECT_THAT(names(random_formula({.clauses = 200}, random), 1, ample), testing::Contains("annealing"));
}

TEST(LocalSearch, FinishesWhereNoFlipCanHelp) {
  const Formula formula = parse("5 0  1 1 2 0");
  Solo solo(formula);
  EXPECT_EQ(solo.run(*local_search(formula, SoftScheme::expiring, Random(1)), 10), Turn::finished);
  EXPECT_EQ(solo.board().upper(), 5);
}

TEST(LocalSearch, RepeatsItselfForOneSeed) {
  Random random(1);
  const Formula formula =
      random_formula({.variables = 300, .clauses = 3000, .heaviest = 50, .hard_share = 0.1}, random);
  const auto found = [&] {
    Solo solo(formula);
    solo.run(*local_search(formula, SoftScheme::expiring, Random(7)), 500);
    return solo.board().incumbent()->solution;
  };
  EXPECT_EQ(found(), found());
}

}  // namespace
}  // namespace cabs::maxsat
