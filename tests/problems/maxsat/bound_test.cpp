#include <gmock/gmock.h>

#include <bit>
#include <functional>
#include <ranges>
#include <sstream>

#include "cabs/problems/maxsat/clique/colouring.hpp"
#include "cabs/problems/maxsat/tree/cycles/cycle_bound.hpp"
#include "cabs/problems/maxsat/tree/cycles/semidefinite.hpp"
#include "cabs/problems/maxsat/tree/cycles/signed_graph.hpp"
#include "cabs/problems/maxsat/tree/dense/dense_bound.hpp"
#include "cabs/problems/maxsat/tree/linear/dual_bound.hpp"
#include "cabs/problems/maxsat/tree/linear/linear_bound.hpp"
#include "cabs/problems/maxsat/tree/sparse_bound.hpp"
#include "tests/problems/maxsat/formulas.hpp"

namespace cabs::maxsat {
namespace {

using MakeBound = std::function<std::unique_ptr<Bound>(const Formula&)>;

std::unique_ptr<Bound> ample_sparse_bound(const Formula& formula) {
  return sparse_bound(formula, sparse_effort(formula));
}

std::unique_ptr<Bound> lone_linear_bound(const Formula& formula) { return linear_bound(formula); }

/// Walks down and up at random, and checks each verdict against all completions of the trail.
class Walk {
 public:
  Walk(const Formula& formula, const MakeBound& make, Random& random)
      : formula_(formula),
        costs_(all_costs(formula)),
        trail_(formula),
        bound_(make(formula)),
        random_(random) {
    const Weight room = random.below(4) * static_cast<Weight>(formula.mean_soft_weight() / 2 + 1);
    upper_ = random.below(8) == 0 ? hard : saturated_sum(saturated_sum(cheapest({}), 1), room);
  }

  void descend(const std::shared_ptr<const WarmStart>& warm_start) {
    if (trail_.is_complete() || trail_.cost() >= upper_ || ++nodes_ > 24) return;
    Verdict verdict{.warm_start = warm_start};
    Meter meter;
    bound_->examine(trail_, upper_, meter, verdict);
    check(verdict);
    if (verdict.bound >= upper_) return;
    Variable variable = random_.below(formula_.variables());
    if (!trail_.is_free(variable)) variable = trail_.first_free();
    for (const bool value : {false, true}) {
      const Trail::Mark mark = trail_.mark();
      trail_.assign(literal_of(variable, value));
      descend(verdict.warm_start);
      trail_.undo(mark);
      bound_->backtrack(mark);
    }
  }

 private:
  /// The least cost of a completion of the trail that has these literals.
  Weight cheapest(std::vector<Literal> literals) const {
    literals.insert(literals.end(), trail_.literals().begin(), trail_.literals().end());
    std::size_t ones = 0;
    std::size_t zeros = 0;
    for (const Literal literal : literals) {
      (is_positive(literal) ? ones : zeros) |= 1U << variable_of(literal);
    }
    Weight least = hard;
    for (std::size_t bits = 0; bits < costs_.size(); ++bits) {
      if ((bits & ones) == ones && (bits & zeros) == 0) least = std::min(least, costs_[bits]);
    }
    return least;
  }

  void check(const Verdict& verdict) const {
    if (verdict.solution) {
      EXPECT_EQ(formula_.cost(*verdict.solution).value_or(hard), verdict.solution_cost);
    }
    const Weight least = cheapest({});
    if (least >= upper_) return;
    ASSERT_LE(verdict.bound, least);
    ASSERT_EQ(cheapest(verdict.fixed), least);
    if (!verdict.branch) {
      EXPECT_THAT(verdict.fixed, testing::Contains(testing::Truly([this](Literal literal) {
                    return trail_.is_free(variable_of(literal));
                  })));
      return;
    }
    const auto keeps_optimum = [&](Literal literal, Weight bound) {
      std::vector<Literal> literals = verdict.fixed;
      literals.push_back(literal);
      return cheapest(literals) == least && bound <= least;
    };
    EXPECT_TRUE(keeps_optimum(*verdict.branch, verdict.bound_if_true) ||
                keeps_optimum(negation(*verdict.branch), verdict.bound_if_false));
  }

  const Formula& formula_;
  std::vector<Weight> costs_;
  Trail trail_;
  std::unique_ptr<Bound> bound_;
  Random& random_;
  Weight upper_;
  int nodes_ = 0;
};

void expect_sound(const MakeBound& make, bool only_graphs = false, std::uint64_t seeds = 1500) {
  for (std::uint64_t seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Formula formula = random_formula(random_shape(random, 11, only_graphs ? 2 : 10), random);
    if (!only_graphs || SignedGraph::fits(formula)) Walk(formula, make, random).descend(nullptr);
  }
}

TEST(SparseBound, IsSound) { expect_sound(ample_sparse_bound); }

TEST(SparseBound, IsSoundWhenItRunsOutOfEffortAndKeepsItsSubsets) {
  expect_sound(
      [](const Formula& formula) { return sparse_bound(formula, 1 + 37 * formula.clauses() % 900); });
}

TEST(DenseBound, IsSound) { expect_sound(dense_bound); }

TEST(DenseBound, IsSoundWithMoreClausesThanItHasRoomFor) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const Shape shape = {.variables = 10, .clauses = 9000, .longest = 4, .heaviest = 1 + seed % 2};
    const Formula formula = random_formula(shape, random);
    Walk(formula, dense_bound, random).descend(nullptr);
  }
}

TEST(CycleBound, IsSound) { expect_sound(cycle_bound, true); }

// The graph stands a weight in for each hard clause. Where its mirror image weighs the same, the graph is
// symmetric and the formula is not.
TEST(CycleBound, TakesNoSymmetryFromARelaxedHardClause) {
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    std::ostringstream text;
    for (int edge = 0; edge < 12; ++edge) {
      const bool is_hard = edge < 3;  // a triangle, so that no assignment cuts them all
      const std::int64_t a = is_hard ? 1 + edge : random.between(1, 8);
      const std::int64_t b = is_hard ? 1 + a % 3 : 1 + (a + random.below(7)) % 8;
      text << (is_hard ? "h " : "1 ") << a << ' ' << b << " 0\n";
      for (std::uint64_t copy = 0; copy <= (is_hard ? seed % 10 : 0); ++copy) {
        text << "1 " << -a << ' ' << -b << " 0\n";
      }
    }
    const Formula formula = parse(text.str());
    Walk(formula, cycle_bound, random).descend(nullptr);
  }
}

TEST(LinearBound, IsSound) { expect_sound(lone_linear_bound, false, 500); }

TEST(LinearBound, SharesOnlyFixingsThatEveryBetterSolutionObeys) {
  std::size_t shared = 0;
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Formula formula = random_formula({.clauses = 25, .heaviest = 30, .hard_share = 0.4}, random);
    Trail trail(formula);
    const Weight upper = saturated_sum(optimum_of(formula).value_or(hard), 1 + random.below(10U));
    if (trail.is_complete() || trail.cost() >= upper) continue;
    Fixings fixings(formula);
    Meter meter;
    Verdict verdict;
    linear_bound(formula, &fixings)->examine(trail, upper, meter, verdict);
    EXPECT_TRUE(hold_below(upper, fixings.after(0), formula));
    shared += fixings.size();
  }
  EXPECT_GT(shared, 300);
}

TEST(DualBound, IsSoundForAnyMultipliers) {
  for (std::uint64_t seed = 0; seed < 500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Formula formula = random_formula(random_shape(random, 8, 4), random);
    const Weight optimum = optimum_of(formula).value_or(hard);
    Inequalities program(formula);
    std::vector<double> values(program.columns());
    for (double& value : values) value = random.fraction() * random.fraction();
    Meter meter;
    const std::vector<Inequality> rows = program.separate(values, saturated_sum(optimum, 1), 100, meter);
    std::vector<double> multipliers(rows.size());
    const double scale = std::array{1.0, formula.mean_soft_weight(), 1e300}[seed % 3];
    for (double& multiplier : multipliers) multiplier = scale * (random.fraction() - 0.3);
    DualBound bound;
    bound.compute(program, rows, multipliers, seed % 5 == 0 ? 0 : 1, Trail(formula), formula.variables());
    EXPECT_LE(bound.value(), optimum);
  }
}

/// The most that an independent set of these vertices gains.
Weight most_gain(const ConflictGraph& graph, ConflictGraph::Word set) {
  if (set == 0) return 0;
  const ConflictGraph::Vertex vertex = std::countr_zero(set);
  set &= set - 1;
  return std::max(most_gain(graph, set), graph.weight(vertex) + most_gain(graph, set & ~*graph.row(vertex)));
}

TEST(Colouring, LeavesNoBetterSetOutsideItsBranches) {
  for (std::uint64_t seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ConflictGraph graph = ConflictGraph::of(random_graph(random.between(5, 26), random)).value();
    ConflictGraph::Word set = (ConflictGraph::Word{1} << graph.size()) - 1;
    const Weight best = most_gain(graph, set);
    const Weight budget = best - random.below(best / 4 + 1);
    Meter meter;
    Colouring colouring;
    for (const auto [vertex, gain] :
         std::views::reverse(colouring.branches(graph, {&set, 1}, budget, meter))) {
      EXPECT_LE(most_gain(graph, set), gain);
      set ^= ConflictGraph::Word{1} << vertex;
    }
    EXPECT_LE(most_gain(graph, set), budget);
  }
}

TEST(Colouring, ProvesByPropagationWhatColoursAloneCannot) {
  const Formula pentagon =
      parse("1 1 0  1 2 0  1 3 0  1 4 0  1 5 0  h -1 -2 0  h -2 -3 0  h -3 -4 0  h -4 -5 0  h -5 -1 0");
  const ConflictGraph::Word set = 0b11111;
  Meter meter;
  EXPECT_TRUE(Colouring().branches(ConflictGraph::of(pentagon).value(), {&set, 1}, 2, meter).empty());
}

TEST(ConflictGraph, TakesOnlyFormulasThatItStatesExactly) {
  EXPECT_TRUE(ConflictGraph::of(parse("3 -1 0  5 2 0  1 -2 0  3 1 -2 0  7 0")));
  EXPECT_FALSE(ConflictGraph::of(parse("3 -1 0  5 2 0  2 1 -2 0"))) << "the conflict may be worth its price";
  EXPECT_FALSE(ConflictGraph::of(parse("1 1 0  1 2 0  1 3 0  h -1 -2 0  h 2 -3 0")));
  EXPECT_FALSE(ConflictGraph::of(parse("1 1 0  1 2 0  1 3 0  h -1 -2 -3 0")));
  EXPECT_FALSE(ConflictGraph::of(parse("1 1 0  h 2 0  h -1 -2 0")));
}

// On small graphs the relaxation is often exact, which leaves no room for a rounding error.
TEST(Semidefinite, IsSoundAndOftenTight) {
  int tight = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    Shape shape = random_shape(random, 10, 2);
    shape.hard_share = 0;
    const Formula formula = random_formula(shape, random);
    if (!SignedGraph::fits(formula)) continue;
    SignedGraph graph(formula);
    graph.contract(Trail(formula));
    const Weight optimum = optimum_of(formula).value();
    Meter meter;
    Semidefinite relaxation(graph);
    ASSERT_LE(relaxation.bound(optimum + 1, meter), optimum) << seed;
    tight += optimum > 0 && relaxation.bound(optimum, meter) == optimum ? 1 : 0;
  }
  EXPECT_GT(tight, 200);
}

Verdict root_verdict(const MakeBound& make, std::string_view text, Weight upper = 100) {
  const Formula formula = parse(text);
  Trail trail(formula);
  Meter meter;
  Verdict verdict;
  make(formula)->examine(trail, upper, meter, verdict);
  return verdict;
}

TEST(Bounds, FindAChainAndItsLeastWeight) {
  for (const auto make : {ample_sparse_bound, dense_bound, cycle_bound, lone_linear_bound}) {
    EXPECT_EQ(root_verdict(make, "5 1 0  4 -1 2 0  3 -2 3 0  6 -3 0").bound, 3);
  }
}

TEST(Bounds, FixAUnitClauseThatWeighsAsMuchAsTheGap) {
  constexpr std::string_view text = "7 1 0  4 -1 2 0  4 -1 3 0  1 -2 -3 0";
  for (const auto make : {ample_sparse_bound, dense_bound}) {
    EXPECT_THAT(root_verdict(make, text, 5).fixed, testing::Contains(literal_of(0, true)));
    EXPECT_THAT(root_verdict(make, text, 50).fixed, testing::IsEmpty());
  }
}

TEST(SparseBound, LosesAllButOneOfAnAtMostOneGroup) {
  constexpr std::string_view text =
      "2 1 0  2 2 0  2 3 0  2 4 0  h -1 -2 0  h -1 -3 0  h -1 -4 0  h -2 -3 0  h -2 -4 0  100 -3 -4 0";
  EXPECT_EQ(root_verdict(ample_sparse_bound, text).bound, 6);
}

// Three pigeons and two holes. The clauses alone admit halves, and soft ones join a group only below `upper`.
TEST(LinearBound, CountsWithGroupsOfTheClausesThatNoBetterSolutionFalsifies) {
  constexpr std::string_view text =
      "p cnf 6 9\n1 2 0  3 4 0  5 6 0  -1 -3 0  -1 -5 0  -3 -5 0  -2 -4 0  -2 -6 0  -4 -6 0";
  EXPECT_GE(root_verdict(lone_linear_bound, text, 1).bound, 1);
  EXPECT_EQ(root_verdict(lone_linear_bound, text, 2).bound, 0);
}

TEST(DenseBound, ResolvesBinaryClausesThatDifferInOneSign) {
  EXPECT_EQ(root_verdict(dense_bound, "p cnf 2 4\n1 2 0  1 -2 0  -1 2 0  -1 -2 0").bound, 1);
}

TEST(DenseBound, FindsAVariableThatFailsBothWays) {
  constexpr std::string_view text = "p cnf 5 6\n-1 2 0  -1 3 0  -2 -3 0  1 4 0  1 5 0  -4 -5 0";
  EXPECT_EQ(root_verdict(dense_bound, text).bound, 1);
  EXPECT_EQ(root_verdict(ample_sparse_bound, text).bound, 0);
}

// The first chain, from 1 to 2, blocks both of the disjoint ones unless it is given back in reverse.
TEST(DenseBound, ReroutesAChainByMaxResolution) {
  constexpr std::string_view text = "p cnf 6 9\n1 0  -2 0  3 0  -4 0  -1 2 0  -1 5 0  -5 4 0  -3 6 0  -6 2 0";
  EXPECT_EQ(root_verdict(dense_bound, text).bound, 2);
}

// Cutting the complete graph on five vertices leaves four edges. Only two of its triangles are disjoint.
TEST(CycleBound, PacksOddCyclesFractionally) {
  std::string text;
  for (int a = 1; a <= 5; ++a) {
    for (int b = 1; b < a; ++b) {
      text += "1 " + std::to_string(a) + " " + std::to_string(b) + " 0 ";
      text += "1 " + std::to_string(-a) + " " + std::to_string(-b) + " 0 ";
    }
  }
  const Verdict verdict = root_verdict(cycle_bound, text);
  EXPECT_EQ(verdict.bound, 4);
  EXPECT_EQ(verdict.bound_if_false, hard) << "the two sides of a cut are alike";
}

}  // namespace
}  // namespace cabs::maxsat
