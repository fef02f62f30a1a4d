#include <gmock/gmock.h>

#include <functional>

#include "cabs/problems/maxsat/cycle_bound.hpp"
#include "cabs/problems/maxsat/dense_bound.hpp"
#include "cabs/problems/maxsat/semidefinite.hpp"
#include "cabs/problems/maxsat/signed_graph.hpp"
#include "cabs/problems/maxsat/sparse_bound.hpp"
#include "tests/problems/maxsat/formulas.hpp"

namespace cabs::maxsat {
namespace {

using MakeBound = std::function<std::unique_ptr<Bound>(const Formula&)>;

std::unique_ptr<Bound> ample_sparse_bound(const Formula& formula) {
  return sparse_bound(formula, sparse_effort(formula));
}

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

void expect_sound(const MakeBound& make, bool only_graphs = false) {
  for (std::uint64_t seed = 0; seed < 1500 && !testing::Test::HasFailure(); ++seed) {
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
  for (const auto make : {ample_sparse_bound, dense_bound, cycle_bound}) {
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
