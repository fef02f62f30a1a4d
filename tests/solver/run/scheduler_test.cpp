#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <thread>

#include "cabs/solver/run/promise.hpp"
#include "cabs/solver/solve.hpp"
#include "tests/solver/toy_problems.hpp"

namespace cabs::test {
namespace {

using Cost = RandomTree::Cost;
using Choices = RandomTree::Solution;
using Step = std::function<Turn(Slice<Cost, Choices>&)>;

struct Scripted final : Task<Cost, Choices> {
  explicit Scripted(Step step) : script(std::move(step)) {}
  Turn step(Slice<Cost, Choices>& slice) override { return script(slice); }
  Step script;
};

/// A problem whose plan is the test's.
struct Staged {
  using Cost = RandomTree::Cost;
  using Solution = Choices;

  std::optional<Cost> evaluate(const Solution& choices) const { return tree.evaluate(choices); }

  void plan(PlanOf<Staged>& plan) const {
    for (const Step& step : tasks) plan.improver("task", std::make_unique<Scripted>(step));
    if (more) more(plan);
  }

  std::vector<Step> tasks;
  std::function<void(PlanOf<Staged>&)> more;
  RandomTree tree = {.height = 2, .largest_step = 1000};
};

Turn toil(Slice<Cost, Choices>& slice) {
  slice.spend(slice.left());
  return Turn::working;
}

Turn offer_a_leaf(Slice<Cost, Choices>& slice) {
  slice.offer(*Staged().evaluate({0, 0}), {0, 0});
  return Turn::finished;
}

TEST(Scheduler, WorkGoesToWhatPays) {
  const Step improves = [](auto& slice) {
    slice.improved();
    return toil(slice);
  };
  const Step proves = [](auto& slice) {
    slice.closed(0.05);
    return toil(slice);
  };
  for (const Step& pays : {improves, proves}) {
    const auto usage = solve(Staged{{toil, pays}}, {.work_limit = 10 * ticks_per_second}).usage;
    EXPECT_GT(usage[1].work, 5 * usage[0].work);
    EXPECT_GT(usage[0].work, usage[1].work / 100) << "nothing starves";
  }
}

TEST(Scheduler, ASmallShareWaitsForItsFirstSlice) {
  Ticks work_of_other = 0;
  const Step counts = [&](auto& slice) {
    work_of_other += slice.left();
    return toil(slice);
  };
  Ticks waited_slices = 0;
  const Step late = [&](auto& slice) {
    waited_slices = work_of_other / slice.left();
    return Turn::finished;
  };
  const auto more = [&](auto& plan) { plan.improver("late", std::make_unique<Scripted>(late), 0.1); };
  solve(Staged{{counts}, more}, {.work_limit = ticks_per_second / 100});
  EXPECT_GE(waited_slices, 8);
  EXPECT_LE(waited_slices, 10);
}

TEST(Promise, ALargeGainRaisesItUntilTheWorkHasDoubled) {
  Promise large(0);
  Promise small(0);
  large.record(1000, {.improved = true, .gained = 0.2});
  small.record(1000, {.improved = true, .gained = 0.001});
  EXPECT_GT(large.value(), 4);
  EXPECT_EQ(small.value(), 1);
  large.record(1000, {});
  EXPECT_LT(large.value(), 1);
}

TEST(Scheduler, AnExpectedProofComesFirstButNotForLong) {
  const Step improves = [](auto& slice) {
    slice.improved();
    return toil(slice);
  };
  for (const Ticks hopeful : {unlimited_ticks, ticks_per_second / 10}) {
    const Step expects = [hopeful, work = Ticks{0}](auto& slice) mutable {
      work += slice.left();
      if (work < hopeful) slice.expect_proof();
      return toil(slice);
    };
    const auto usage = solve(Staged{{improves, expects}}, {.work_limit = 10 * ticks_per_second}).usage;
    EXPECT_EQ(usage[1].work > 5 * usage[0].work, hopeful == unlimited_ticks);
    EXPECT_EQ(usage[1].work < usage[0].work / 5, hopeful != unlimited_ticks);
  }
}

TEST(Scheduler, QuickProgressRenewsAnExpectationButMakesNone) {
  const Step improves = [](auto& slice) {
    slice.improved();
    return toil(slice);
  };
  for (const bool expects_at_first : {true, false}) {
    const Step proves = [expects = expects_at_first](auto& slice) mutable {
      if (std::exchange(expects, false)) slice.expect_proof();
      slice.closed(0.1);
      return toil(slice);
    };
    const auto usage = solve(Staged{{improves, proves}}, {.work_limit = 10 * ticks_per_second}).usage;
    EXPECT_EQ(usage[1].work > 2 * usage[0].work, expects_at_first);
  }
}

TEST(Scheduler, AWaitingTaskWakesWithTheFirstSolution) {
  const Step bounder = [](auto& slice) {
    if (!slice.incumbent()) return Turn::waiting;
    slice.prove(infinite<Cost>);
    return Turn::finished;
  };
  for (const unsigned threads : {1U, 3U}) {
    EXPECT_EQ(solve(Staged{{bounder, offer_a_leaf}}, {.threads = threads}).status, Status::optimal);
    EXPECT_EQ(solve(Staged{{bounder}}, {.threads = threads}).ending, Ending::exhausted);
  }
}

TEST(Scheduler, ATaskIsNeverSteppedTwiceAtOnce) {
  std::atomic<int> inside = 0;
  const Step alone = [&](auto& slice) {
    EXPECT_EQ(++inside, 1);
    std::this_thread::yield();
    --inside;
    return toil(slice);
  };
  EXPECT_EQ(solve(Staged{{alone}}, {.work_limit = ticks_per_second, .threads = 4}).ending,
            Ending::work_limit);
}

TEST(Scheduler, BeamOnlyRunsNoTask) {
  const Staged problem = {{offer_a_leaf}, [](auto& plan) { plan.tree("tree", Staged().tree); }};
  const auto result = solve(problem, {.beam_only = true});
  EXPECT_EQ(result.cost, problem.tree.optimum());
  EXPECT_EQ(result.usage.size(), 1U);
}

TEST(Pacing, ASuccessorTakesItsPartOfTheWorkAfterTheHeadStart) {
  const RandomTree endless = {.height = 38, .largest_step = 1000, .ticks = 10'000'000};
  const auto work_of_successor = [&](double head_start) {
    const auto add_trees = [&](auto& plan) {
      plan.tree("first", endless);
      plan.successor("second", endless, {.head_start = head_start, .part = [](const auto&) { return 0.25; }});
    };
    const Options options = {.work_limit = 2 * ticks_per_second};
    const auto usage = solve(Staged{{toil}, add_trees, endless}, options).usage;
    return static_cast<double>(usage.back().work);
  };
  EXPECT_NEAR(work_of_successor(0), 0.5e9, 0.05e9);
  EXPECT_NEAR(work_of_successor(1e9), 0.25e9, 0.05e9);
  EXPECT_NEAR(work_of_successor(2e9), 0, 0.01e9);
}

TEST(Pacing, ThePartSeesTheBoundsAndTheLastImprovement) {
  const RandomTree endless = {.height = 38, .largest_step = 1000, .ticks = 10'000'000};
  const Choices leaf = *solve(endless, {.work_limit = 10 * ticks_per_second}).solution;
  const Step offers_late = [&, work = Ticks{0}](auto& slice) mutable {
    work += slice.left();
    if (work > ticks_per_second) slice.offer(*endless.evaluate(leaf), leaf);
    return toil(slice);
  };
  Pace::Situation last{};
  const auto part = [&](const Pace::Situation& situation) {
    last = situation;
    return 0.0;
  };
  const auto add_tree = [&](auto& plan) { plan.successor("idle", endless, {.part = part}); };
  const auto result = solve(Staged{{offers_late}, add_tree, endless}, {.work_limit = 2 * ticks_per_second});
  EXPECT_EQ(static_cast<Cost>(last.upper), result.cost);
  EXPECT_NEAR(last.work_at_improvement, 1e9, 0.05e9);
}

TEST(Limits, TimeAndInterruptsReachInsideASlice) {
  const Step stubborn = [](auto& slice) {
    while (!slice.stopped()) std::this_thread::yield();
    return offer_a_leaf(slice);
  };
  EXPECT_EQ(solve(Staged{{stubborn}}, {.time_limit = 0.01}).ending, Ending::time_limit);

  std::stop_source source;
  const Step interrupts = [&](auto& slice) {
    source.request_stop();
    return stubborn(slice);
  };
  const auto result = solve(Staged{{interrupts}}, {.stop_token = source.get_token()});
  EXPECT_EQ(result.ending, Ending::interrupted);
  EXPECT_EQ(result.status, Status::feasible) << "the last slice's solution is kept";
}

TEST(Limits, TargetAndGap) {
  const Cost cost = *Staged().evaluate({0, 0});
  const Step bounder = [&](auto& slice) {
    slice.prove(cost - cost / 10);
    return Turn::finished;
  };
  const Staged problem = {{offer_a_leaf, bounder}};
  EXPECT_EQ(solve(problem, {.goals = {.target = cost}}).ending, Ending::target);
  EXPECT_EQ(solve(problem, {.goals = {.target = cost - 1}}).ending, Ending::exhausted);
  EXPECT_EQ(solve(problem, {.goals = {.gap = 0.1}}).ending, Ending::gap);
  EXPECT_EQ(solve(problem, {.goals = {.gap = 0.09}}).ending, Ending::exhausted);
}

TEST(Board, AFalseClaimIsNeverReported) {
  const Step boasts = [](auto& slice) {
    slice.offer(-100, {0, 0});
    return Turn::finished;
  };
  const Step overproves = [](auto& slice) {
    slice.prove(100'000);
    return offer_a_leaf(slice);
  };
  const ListenerOf<Staged> listener = {.solution = [](const auto&, const Origin&) { ADD_FAILURE(); }};
  EXPECT_THROW(solve(Staged{{boasts}}, {.threads = 2}, listener), std::logic_error);
  EXPECT_THROW(solve(Staged{{overproves}}, {}, listener), std::logic_error);
}

TEST(Board, TheResultIsNoWorseThanTheInitialSolution) {
  EXPECT_EQ(solve(Staged{}, {}, {}, Choices{1, 2}).solution, (Choices{1, 2}));
  EXPECT_THROW(solve(Staged{}, {}, {}, Choices{1}), UsageError);
}

TEST(Neighbourhoods, YieldSolutionsButNoBound) {
  struct Once {
    std::optional<Neighbourhood<RandomTree>> next(Slice<Cost, Choices>&) {
      if (*verdict) return std::nullopt;
      return Neighbourhood<RandomTree>{tree, work};
    }
    void searched(bool exhausted) const { *verdict = exhausted; }

    RandomTree tree;
    Ticks work;
    std::optional<bool>* verdict;
  };
  const RandomTree tree = {.height = 10, .ticks = 1000};
  for (const Ticks work : {Ticks{5000}, unlimited_ticks}) {
    std::optional<bool> exhausted;
    const auto result = solve(Staged{{},
                                     [&](auto& plan) {
                                       plan.neighbourhoods("near", Once{tree, work, &exhausted});
                                     },
                                     tree});
    EXPECT_EQ(exhausted, work == unlimited_ticks);
    EXPECT_EQ(result.cost, *exhausted ? tree.optimum() : std::nullopt);
    EXPECT_EQ(result.bound, std::nullopt);
  }
}

}  // namespace
}  // namespace cabs::test
