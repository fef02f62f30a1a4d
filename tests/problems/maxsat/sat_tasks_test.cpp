#include <gmock/gmock.h>

#include <bit>
#include <set>

#include "cabs/problems/maxsat/cores/core_guided.hpp"
#include "cabs/problems/maxsat/cores/core_sweep.hpp"
#include "cabs/problems/maxsat/cores/totalizers.hpp"
#include "cabs/problems/maxsat/polish/sat_polish.hpp"
#include "cabs/problems/maxsat/start/lean_start.hpp"
#include "cabs/problems/maxsat/start/sat_start.hpp"
#include "tests/problems/maxsat/formulas.hpp"
#include "tests/problems/maxsat/solo.hpp"

namespace cabs::maxsat {
namespace {

constexpr std::size_t ample_bytes = std::size_t{1} << 30U;

/// Calls `check(formula, solo, optimum)` for small feasible formulas. The incumbent is the worst solution,
/// or the second best, where a rule that cuts too much would lose the optimum.
template <class Check>
void for_feasible_formulas(std::uint64_t seeds, Check check) {
  for (std::uint64_t seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Shape shape = random_shape(random, 11, 10);
    shape.clauses = std::min<Clause>(shape.clauses, 50);
    const Formula formula = random_formula(shape, random);
    const std::vector<Weight> costs = all_costs(formula);
    std::set<Weight> levels(costs.begin(), costs.end());
    levels.erase(hard);
    if (levels.empty()) continue;
    const Weight start = seed % 2 == 0 || levels.size() == 1 ? *levels.rbegin() : *std::next(levels.begin());
    Solo solo(formula);
    solo.offer(start, assignment_of(std::ranges::find(costs, start) - costs.begin(), formula));
    check(formula, solo, *levels.begin());
  }
}

TEST(Totalizers, ForceAnOutputExactlyWhenTheCountReachesIt) {
  const Formula formula = parse("1 1 2 3 4 5 6 7 0");
  SatSolver solver(formula, Softs::ignored);
  Meter meter;
  ASSERT_TRUE(solver.load(meter));
  Totalizers totalizers;
  const std::vector<Literal> inputs = {0, 2, 4, 6, 8, 10, 12};
  const auto counter = totalizers.count(inputs);
  ASSERT_EQ(totalizers.most(counter), 7);
  for (int value = 1; value <= 7; ++value) {
    const Literal output = totalizers.at_least(counter, value, solver);
    for (unsigned bits = 0; bits < 128; ++bits) {
      std::vector<Literal> assumptions = {negation(output)};
      for (Variable input = 0; input < 7; ++input) {
        assumptions.push_back(literal_of(input, ((bits >> input) & 1U) != 0));
      }
      const int count = std::popcount(bits);
      EXPECT_EQ(solver.solve(assumptions, meter),
                count >= value ? Answer::unsatisfiable : Answer::satisfiable);
    }
  }
}

TEST(SatStart, FindsASolutionOrProvesThatThereIsNone) {
  int infeasible = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Formula formula = random_formula({.variables = 12, .clauses = 80, .hard_share = 0.6}, random);
    const bool feasible = optimum_of(formula).has_value();
    for (const TaskPointer& task : {sat_start(formula, ample_bytes), lean_start(formula)}) {
      Solo solo(formula);
      solo.run(*task, 1000);
      EXPECT_EQ(solo.board().incumbent() != nullptr, feasible);
      EXPECT_EQ(solo.board().lower() == hard, !feasible);
    }
    infeasible += feasible ? 0 : 1;
  }
  EXPECT_THAT(infeasible, testing::AllOf(testing::Gt(10), testing::Lt(90)));
}

TEST(SatStart, ResumesAHardRefutationOverSeveralSlices) {
  Random random(1);
  const Shape shape = {.variables = 160, .clauses = 760, .shortest = 3, .hard_share = 1};
  const Formula formula = random_formula(shape, random);
  Solo solo(formula);
  EXPECT_EQ(solo.run(*sat_start(formula, ample_bytes), 10'000), Turn::finished);
  EXPECT_EQ(solo.board().lower(), hard);
}

TEST(SatStart, SatisfiesAllSoftClausesOrProvesTheLeastWeight) {
  int satisfiable = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Formula formula = random_formula({.clauses = 30, .shortest = 2, .heaviest = 9}, random);
    Solo solo(formula);
    EXPECT_EQ(solo.run(*sat_start(formula, ample_bytes), 1000), Turn::finished);
    const Weight optimum = optimum_of(formula).value_or(hard);
    EXPECT_EQ(solo.board().upper() == 0, optimum == 0);
    EXPECT_EQ(solo.board().lower() > 0, optimum > 0);
    EXPECT_LE(solo.board().lower(), optimum);
    satisfiable += optimum == 0 ? 1 : 0;
  }
  EXPECT_THAT(satisfiable, testing::AllOf(testing::Gt(5), testing::Lt(55)));
}

TEST(CoreGuided, ProvesTheOptimumOfSmallFormulas) {
  for_feasible_formulas(1500, [](const Formula& formula, Solo& solo, Weight optimum) {
    solo.run(*core_guided(formula, ample_bytes), 1'000'000);
    EXPECT_EQ(solo.board().upper(), optimum);
    EXPECT_EQ(solo.board().lower(), optimum);
  });
}

TEST(CoreGuided, SharesOnlyFixingsThatEveryBetterSolutionObeys) {
  std::size_t shared = 0;
  for_feasible_formulas(300, [&shared](const Formula& formula, Solo& solo, Weight optimum) {
    const auto fixings = std::make_shared<Fixings>(formula);
    const auto task = core_guided(formula, ample_bytes, fixings);
    while (solo.run(*task, 1) == Turn::working && solo.board().upper() > optimum) {
      ASSERT_TRUE(hold_below(solo.board().upper(), fixings->after(0), formula));
      shared += fixings->size();
    }
  });
  EXPECT_GT(shared, 100);
}

TEST(Propagator, ExplainsEachConflictByAssumptionsThatNoModelHas) {
  int conflicts = 0;
  for (std::uint64_t seed = 0; seed < 500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Formula formula =
        random_formula({.clauses = 22, .shortest = 2, .longest = 4, .hard_share = 1}, random);
    ClauseList given;
    std::vector<std::vector<Literal>> added;
    for (Clause clause = 0; clause < formula.clauses(); ++clause) {
      std::vector<Literal> literals(formula.literals(clause).begin(), formula.literals(clause).end());
      given.add(literals, clause % 2 == 0 ? hard : 1);
      if (clause % 2 == 1) added.push_back(literals);
    }
    const Formula half(std::move(given), formula.variables());
    Propagator propagator(half);
    Meter meter;
    ASSERT_TRUE(propagator.load(meter));
    for (const auto& clause : added) propagator.add(clause);
    const std::vector<Weight> costs = all_costs(formula);
    EXPECT_TRUE(hold_below(hard, {propagator.trail().begin(), propagator.trail().end()}, formula));
    EXPECT_TRUE(!propagator.is_refuted() || !optimum_of(formula));
    std::vector<Literal> assumed;
    while (assumed.size() < 12 && !propagator.is_refuted()) {
      assumed.push_back(random.below(2 * formula.variables()));
      if (propagator.assume(assumed.back())) continue;
      const auto levels = propagator.explain(12);
      for (std::size_t bits = 0; bits < costs.size(); ++bits) {
        if (costs[bits] == hard) continue;
        const Assignment model = assignment_of(bits, formula);
        ASSERT_FALSE(
            std::ranges::all_of(levels, [&](auto level) { return holds(assumed[level - 1], model); }));
      }
      ++conflicts;
      assumed.pop_back();
      propagator.backtrack(assumed.size());
    }
  }
  EXPECT_GT(conflicts, 500);
}

TEST(CoreSweep, TakesManyCoresInOnePassAndLeavesTheLargeOnes) {
  const Formula formula =
      parse("2 -1 0  3 -2 0  4 -3 0  5 -4 0  1 -5 0  1 -6 0  1 -7 0  h 1 2 0  h 3 4 0  h 5 6 7 0");
  SatSolver solver(formula, Softs::selected);
  solver.add_propagator();
  Meter meter;
  ASSERT_TRUE(solver.load(meter));
  Objective objective(formula, solver);
  CoreSweep sweep(objective, solver.propagator());
  sweep.start(1, 2);
  ASSERT_TRUE(sweep.run(meter));
  EXPECT_EQ(objective.constant(), 2 + 4);
  EXPECT_EQ(sweep.harvest().too_large, 1);
  EXPECT_EQ(solver.conflicts(), 0);
}

TEST(SatPolish, ReachesTheOptimumOfSmallFormulas) {
  for_feasible_formulas(300, [](const Formula& formula, Solo& solo, Weight optimum) {
    solo.run(*sat_polish(formula, Random(1)), 20'000, optimum);
    EXPECT_EQ(solo.board().upper(), optimum);
  });
}

TEST(SatPolish, FindsAFirstSolutionWhereThereIsOne) {
  int infeasible = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Formula formula = random_formula({.variables = 12, .clauses = 80, .hard_share = 0.6}, random);
    Solo solo(formula);
    const Turn turn = solo.run(*sat_polish(formula, random), 1000, hard - 1);
    EXPECT_EQ(solo.board().incumbent() != nullptr, optimum_of(formula).has_value()) << seed;
    infeasible += turn == Turn::waiting ? 1 : 0;
  }
  EXPECT_GT(infeasible, 10);
}

// Its clauses are simplified, and it learns enough to forget some. The board checks each solution.
TEST(SatPolish, AgreesWithCoresOnLargerFormulas) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    ClauseList list;
    const Formula clauses =
        random_formula({.variables = 150, .clauses = 570, .shortest = 3, .hard_share = 1}, random);
    for (Clause clause = 0; clause < clauses.clauses(); ++clause) {
      std::vector literals(clauses.literals(clause).begin(), clauses.literals(clause).end());
      list.add(literals, hard);
      if (clause < 40) list.add(std::span(literals).first(1 + clause % 2), 1 + clause % 7);
    }
    const Formula formula(std::move(list), 150);
    Solo exact(formula);
    exact.run(*sat_start(formula, ample_bytes), 1'000'000);
    exact.run(*core_guided(formula, ample_bytes), 1'000'000);
    Solo solo(formula);
    solo.run(*sat_polish(formula, random), seed == 0 ? 60'000 : 300'000,
             seed == 0 ? 0 : exact.board().lower());
    EXPECT_EQ(solo.board().upper(), exact.board().lower()) << seed;
  }
}

TEST(SatTasks, WaitForASolutionAndRetireWithoutMemory) {
  const Formula formula = parse("h 1 2 0  3 -1 0  4 -2 0");
  const auto task = core_guided(formula, 100);
  Solo solo(formula);
  EXPECT_EQ(solo.run(*task, 10), Turn::waiting);
  solo.offer(7, {1, 1});
  EXPECT_EQ(solo.run(*task, 10), Turn::finished);
  EXPECT_LT(solo.board().lower(), solo.board().upper());
}

}  // namespace
}  // namespace cabs::maxsat
