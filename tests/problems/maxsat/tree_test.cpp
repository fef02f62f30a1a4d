#include <gtest/gtest.h>

#include "cabs/problems/maxsat/tree/tree.hpp"

#include "cabs/problems/maxsat/clique/clique_tree.hpp"
#include "cabs/problems/maxsat/problem.hpp"
#include "cabs/problems/maxsat/tree/cycles/signed_graph.hpp"
#include "cabs/solver/check.hpp"
#include "tests/problems/maxsat/formulas.hpp"

namespace cabs::maxsat {
namespace {

/// The tree alone, with a bound of the test's choice.
struct TreeProblem {
  using Cost = Weight;
  using Solution = Assignment;

  std::optional<Cost> evaluate(const Solution& solution) const { return formula.cost(solution); }
  void plan(Plan<Cost, Solution>& plan) const { plan.tree("beam", Tree(formula, kind, fixings)); }

  const Formula& formula;
  BoundKind kind;
  std::shared_ptr<Fixings> fixings;
};

std::vector<BoundKind> kinds_for(const Formula& formula) {
  std::vector kinds = {BoundKind::sparse, BoundKind::dense};
  if (SignedGraph::fits(formula)) kinds.push_back(BoundKind::cycles);
  return kinds;
}

TEST(MaxSatTree, EverySearchProvesTheOptimumWithEachBound) {
  for (std::uint64_t seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Formula formula = random_formula(random_shape(random, 13, seed % 3 == 0 ? 2 : 10), random);
    const std::optional<Weight> optimum = optimum_of(formula);
    for (const BoundKind kind : kinds_for(formula)) {
      check_searches(TreeProblem{formula, kind}, optimum, 59, seed);
    }
  }
}

TEST(MaxSatTree, EverySearchProvesTheOptimumWithTheLinearBound) {
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Formula formula = random_formula(random_shape(random, 10, 10), random);
    check_searches(TreeProblem{formula, BoundKind::linear}, optimum_of(formula), 211, seed);
  }
}

TEST(MaxSatTree, ObeysFixings) {
  const Formula formula = parse("1 1 0  2 2 0  4 -1 -2 0  8 -1 -3 0  16 3 0");
  for (const BoundKind kind : kinds_for(formula)) {
    const auto fixings = std::make_shared<Fixings>(formula);
    fixings->add(std::array{literal_of(0, true)});
    const auto result = solve(TreeProblem{formula, kind, fixings}, {.goals = {.target = 10}});
    EXPECT_EQ(result.solution, (Assignment{1, 0, 1}));
  }
}

/// The clique tree alone.
struct GraphProblem {
  using Cost = Weight;
  using Solution = Assignment;

  std::optional<Cost> evaluate(const Solution& solution) const { return graph.cost(solution); }
  void plan(Plan<Cost, Solution>& plan) const {
    plan.tree("beam", CliqueTree(graph, ConflictGraph::of(graph).value()));
  }

  Formula graph;
};

TEST(CliqueTree, EverySearchProvesTheOptimum) {
  for (std::uint64_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const GraphProblem problem = {random_graph(seed % 15, random)};
    check_searches(problem, optimum_of(problem.graph), 59, seed);
  }
}

TEST(CliqueTree, AgreesWithTheOtherTreeOnGraphsOfSeveralWords) {
  for (std::uint64_t seed = 0; seed < 10 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const GraphProblem problem = {random_graph(seed < 8 ? 70 : 135, random, seed < 8 ? 0.3 : 0.7)};
    const std::optional<Weight> optimum = solve(TreeProblem{problem.graph, BoundKind::sparse}).cost;
    EXPECT_EQ(check_run(problem, {.threads = 2}, optimum).ending, Ending::proof);
  }
}

TEST(MaxSatTree, TheBoundsAgreeBeyondTheReachOfExhaustiveSearch) {
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Shape shape = {.variables = 28,
                         .clauses = seed % 4 == 0 ? 90U : 190U,
                         .shortest = 2,
                         .longest = seed % 2 == 0 ? 2 : 4,
                         .heaviest = seed % 3 == 0 ? 1U : 20U,
                         .hard_share = seed % 5 == 0 ? 0.1 : 0,
                         .mirrored = seed % 4 == 0};
    const Formula formula = random_formula(shape, random);
    const std::optional<Weight> optimum = solve(TreeProblem{formula, BoundKind::sparse}).cost;
    for (const BoundKind kind : kinds_for(formula)) {
      EXPECT_EQ(check_run(TreeProblem{formula, kind}, {}, optimum).ending, Ending::proof);
    }
  }
}

TEST(MaxSatTree, ProvesTheOptimumOfGraphsDenseEnoughForTheSemidefiniteBound) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Shape shape = {.variables = 20,
                         .clauses = 600,
                         .shortest = 2,
                         .longest = 2,
                         .heaviest = seed % 4 < 2 ? 30U : 1U << 24U,
                         .hard_share = seed % 3 == 0 ? 0.005 : 0,
                         .mirrored = seed % 2 == 0};
    const Formula formula = random_formula(shape, random);
    ASSERT_EQ(choose_bound(formula), BoundKind::cycles);
    const std::optional<Weight> optimum = solve(TreeProblem{formula, BoundKind::dense}).cost;
    check_searches(TreeProblem{formula, BoundKind::cycles}, optimum, 97, seed);
  }
}

TEST(MaxSatTree, IsHonestWhereverItIsStopped) {
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Problem problem(random_formula(random_shape(random, 12, 10), random));
    check_stops(problem, optimum_of(problem.formula()), seed);
  }
}

TEST(MaxSatPlan, AgreesWithTheTreeAloneOnFormulasThatTakeSeveralSlices) {
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Problem problem(random_formula({.variables = 70,
                                          .clauses = 300,
                                          .heaviest = std::array{Weight{1}, Weight{50}, hard}[seed % 3],
                                          .hard_share = 0.3},
                                         random));
    const std::optional<Weight> optimum = solve(problem, {.beam_only = true}).cost;
    Options options;
    options.threads = 1 + seed % 2;
    EXPECT_EQ(check_run(problem, options, optimum).ending, Ending::proof);
  }
}

TEST(MaxSatTree, SolvesDegenerateFormulas) {
  const std::vector<std::pair<std::string_view, std::optional<Weight>>> cases = {
      {"", 0},
      {"p cnf 7 0", 0},
      {"h 0", std::nullopt},
      {"3 0  4 0", 7},
      {"h 1 0  h -1 0  2 2 0", std::nullopt},
      {"h 1 2 0  h 1 -2 0  h -1 2 0  h -1 -2 0", std::nullopt},
      {"h 1 -1 0  0 2 0  0 -2 0", 0},
      {"h 1 0  h 2 0  3 -1 0  4 -2 0  5 -1 -2 0", 12},
      {"h -1 0  9223372036854775807 1 0  9223372036854775807 1 0", hard - 1},
      {"9223372036854775807 1 0  9223372036854775806 -1 0  1 0", Weight{9223372036854775807}},
  };
  for (const auto& [text, optimum] : cases) {
    SCOPED_TRACE(text);
    const Problem problem(parse(text));
    check_searches(problem, optimum, 31, text.size());
    EXPECT_EQ(check_run(problem, {}, optimum).ending, Ending::proof);
  }
}

TEST(MaxSatTree, DivesThroughALargeFormulaInLinearWork) {
  Random random(1);
  const Problem problem(random_formula({.variables = 20'000, .clauses = 80'000, .heaviest = 9}, random));
  ASSERT_EQ(choose_bound(problem.formula()), BoundKind::sparse);
  const auto result = solve(TreeProblem{problem.formula(), BoundKind::sparse},
                            {.work_limit = 300'000'000, .goals = {.target = hard - 1}});
  EXPECT_EQ(result.ending, Ending::target);
}

TEST(MaxSatTree, ChoosesItsBoundByTheFormula) {
  Random random(1);
  const auto kind = [&](const Shape& shape) { return choose_bound(random_formula(shape, random)); };
  EXPECT_EQ(kind({.variables = 100, .clauses = 900, .longest = 2}), BoundKind::cycles);
  EXPECT_EQ(kind({.variables = 100, .clauses = 900, .longest = 2, .heaviest = hard}), BoundKind::dense);
  EXPECT_EQ(kind({.variables = 100, .clauses = 900, .longest = 3}), BoundKind::dense);
  EXPECT_EQ(kind({.variables = 200, .clauses = 12'000, .longest = 2, .hard_share = 1, .exclusive = true}),
            BoundKind::sparse);
}

}  // namespace
}  // namespace cabs::maxsat
