#include "cabs/problems/tour/improvers.hpp"

#include <gtest/gtest.h>

#include "cabs/problems/tour/timetable.hpp"
#include "cabs/solver/solve.hpp"
#include "tests/problems/tour/instances.hpp"

namespace cabs::tour {
namespace {

/// The improvers with no tree beside them. The engine checks every tour that they offer.
struct ImproversAlone {
  using Cost = Length;
  using Solution = Tour;

  const Instance& instance;

  std::size_t size() const { return instance.size(); }
  std::optional<Length> evaluate(const Tour& tour) const { return instance.evaluate(tour); }
  void plan(Plan<Length, Tour>& plan) const {
    add_improvers(plan, instance, std::make_shared<CandidateStore>(instance));
  }
};

Result<ImproversAlone> improve(const Instance& instance, Ticks work, unsigned threads = 1,
                               std::optional<Length> target = {}) {
  Options options;
  options.work_limit = work;
  options.threads = threads;
  options.goals.target = target;
  return solve(ImproversAlone{instance}, options);
}

Ticks work_of(const Summary& summary, std::string_view source) {
  Ticks work = 0;
  for (const Usage& usage : summary.usage) work += usage.source == source ? usage.work : 0;
  return work;
}

/// The shortest tour takes only steps of 10, if `side` is even.
Instance grid(int side) {
  std::vector<Point> points;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) points.push_back({10.0 * x, 10.0 * y});
  }
  return Instance::from_points(Metric::euc_2d, points);
}

TEST(Improvers, FindTheOptimumOfSmallInstances) {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const Instance instance = random_instance(1 + random.below(9), random);
    const auto optimum = shortest_tour(instance);
    ASSERT_EQ(improve(instance, 20'000'000, 1, optimum).cost, optimum) << round;
  }
}

TEST(Improvers, RunThroughPopulationsOnAnyNumberOfThreads) {
  Random random(2);
  for (unsigned round = 0; round < 12; ++round) {
    const Instance instance = random_instance(3 + random.below(40), random);
    const auto result = improve(instance, 30'000'000, 1 + round % 3);
    ASSERT_EQ(instance.evaluate(*result.solution), result.cost);
    ASSERT_GT(work_of(result, "edge-assembly"), 1'000'000);
  }
}

TEST(Improvers, FindTheOptimumOfAGrid) { EXPECT_EQ(improve(grid(30), 1'000'000'000, 1, 9000).cost, 9000); }

TEST(Improvers, KickInRegionsWhereNoPopulationIsAffordable) {
  const auto result = improve(grid(60), 90'000'000, 3);
  EXPECT_EQ(std::ranges::count(result.usage, "lin-kernighan", &Usage::source), 3);
  EXPECT_EQ(work_of(result, "edge-assembly"), 0);
  EXPECT_LT(*result.cost, 36000 * 1.02);
}

TEST(Improvers, RepeatThemselvesOnOneThread) {
  Random random(3);
  const Instance instance = Instance::from_points(Metric::euc_2d, random_points(400, 10000, random));
  EXPECT_EQ(improve(instance, 100'000'000).solution, improve(instance, 100'000'000).solution);
}

TEST(Timetable, WidensWithinTheWorkAndTheMemory) {
  constexpr std::size_t plenty = std::size_t{1} << 40U;
  constexpr Ticks work = 100'000'000;
  const Timetable unlimited(1000, {.bytes = plenty});
  const Timetable short_of_work(1000, {.work = 3 * work, .bytes = plenty});
  const Timetable short_of_memory(1000, {.bytes = 3'000'000});
  EXPECT_GE(unlimited.next_population(100, work), 200);
  EXPECT_LT(short_of_work.next_population(100, 2 * work), 150);
  EXPECT_LT(short_of_memory.next_population(100, work) * 1000 * SegmentedTour::bytes_per_city, 3'000'000);
  EXPECT_FALSE(Timetable(1'000'000, {.work = 10 * ticks_per_second, .bytes = plenty}).evolves());
}

}  // namespace
}  // namespace cabs::tour
