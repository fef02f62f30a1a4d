#include "cabs/problems/tour/crossover.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "cabs/problems/tour/greedy.hpp"
#include "cabs/problems/tour/lin_kernighan.hpp"
#include "tests/problems/tour/instances.hpp"

namespace cabs::tour {
namespace {

/// A random instance, and some different tours of it.
struct Parents {
  Parents(City cities, Random& random)
      : instance(random_instance(cities, random)), graph(neighbours_of(instance)) {
    for (int count = 0; count < 4; ++count)
      tours.emplace_back(instance, *greedy_tour(instance, *graph, 4, random, meter));
  }

  std::set<Edge> edges(std::size_t index) const {
    return edges_of(tours[index].cities(), instance.directed());
  }
  Edge normal(Edge edge) const {
    return instance.directed() || edge.from < edge.to ? edge : Edge{edge.to, edge.from};
  }

  Instance instance;
  std::shared_ptr<const CandidateGraph> graph;
  std::vector<SegmentedTour> tours;
  Meter meter;
};

TEST(AbCycles, TogetherTurnAIntoB) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    Parents parents(3 + random.below(60), random);
    const SegmentedTour& a = parents.tours[0];
    AbCycles cycles(parents.instance);
    cycles.trace(a, parents.tours[1], {.start = random.below(a.size())}, random, parents.meter);
    std::set<Edge> edges = parents.edges(0);
    Length gain = 0;
    for (std::size_t cycle = 0; cycle < cycles.size(); ++cycle) {
      ASSERT_TRUE(cycles.intact(cycle, a));
      gain += cycles.gain(cycle);
      for (const Join& join : cycles.joins(cycle)) {
        ASSERT_EQ(edges.erase(parents.normal(edge_between(join.from, a.mate(join.from)))), 1);
        ASSERT_TRUE(edges.insert(parents.normal(edge_between(join.from, join.to))).second);
      }
    }
    ASSERT_EQ(edges, parents.edges(1));
    ASSERT_EQ(gain, a.length() - parents.tours[1].length());
  }
}

TEST(SubtourMerger, DescribesItsChangeExactly) {
  Random random(2);
  int merged = 0;
  for (int round = 0; round < 600; ++round) {
    Parents parents(3 + random.below(80), random);
    SegmentedTour& a = parents.tours[0];
    AbCycles cycles(parents.instance);
    cycles.trace(a, parents.tours[1], {}, random, parents.meter);
    if (cycles.size() == 0) continue;
    const auto joins = cycles.joins(random.below(cycles.size()));
    std::set<Edge> edges = parents.edges(0);
    Change change;
    SubtourMerger merger(parents.instance, parents.graph);
    const bool complete =
        merger.complete(a, joins, {-4 * parents.instance.longest(), 1 + round % 50}, change, parents.meter);
    ASSERT_EQ(parents.edges(0), edges);
    if (!complete) continue;
    merged += change.joins.size() > joins.size() ? 1 : 0;
    change.apply_to(a);
    ASSERT_TRUE(is_sound(a, parents.instance)) << round;
    for (const Edge edge : change.removed) ASSERT_EQ(edges.erase(parents.normal(edge)), 1);
    for (const Edge edge : change.added) edges.insert(parents.normal(edge));
    ASSERT_EQ(parents.edges(0), edges);
  }
  EXPECT_GT(merged, 100);
}

TEST(Crossover, ChildrenAreFeasibleAndTheCountsFollowThem) {
  Random random(3);
  Length successes = 0;
  for (int round = 0; round < 300; ++round) {
    Parents parents(3 + random.below(round % 2 == 0 ? 30 : 200), random);
    EdgeCounts counts(parents.instance, 4);
    for (const SegmentedTour& tour : parents.tours) counts.add(tour);
    Crossover crossover(parents.instance, parents.graph, random.fork());
    for (int step = 0; step < 12; ++step) {
      SegmentedTour& a = parents.tours[step % 4];
      const Length before = a.length();
      const auto outcome =
          crossover.mate(a, parents.tours[(step + 1) % 4], random.below(a.size()),
                         {effort_for(4 * step), step % 2 == 0 ? 10 : Scope::unlimited, step % 3 == 0}, counts,
                         parents.meter);
      ASSERT_TRUE(is_sound(a, parents.instance)) << round;
      ASSERT_EQ(a.length(), before - outcome.gain);
      successes += outcome.gain > 0 ? 1 : 0;
    }
    // No two edges of a small instance share a count.
    if (parents.instance.size() > static_cast<City>(EdgeCounts::slots)) continue;
    std::map<Edge, double> plain;
    for (std::size_t index = 0; index < 4; ++index) {
      for (const Edge edge : parents.edges(index)) ++plain[edge];
    }
    for (const auto& [edge, count] : plain) {
      ASSERT_NEAR(counts.loss_by_adding(edge), (count + 1) * std::log(count + 1) - count * std::log(count),
                  1e-6);
    }
  }
  EXPECT_GT(successes, 500);
}

TEST(Crossover, AbsorbsWholeRegionsOfThousandsOfEdges) {
  Random random(4);
  const Instance instance = Instance::from_points(Metric::euc_2d, random_points(20000, 100000, random));
  const auto graph = neighbours_of(instance);
  Meter meter;
  SegmentedTour a(instance, *greedy_tour(instance, *graph, 3, random, meter));
  SegmentedTour b = a;
  const Length start = a.length();
  LinKernighan search(instance, graph);
  for (City city = 0; city < instance.size(); ++city) search.descend(city < 10000 ? a : b, city, meter);
  const Length gains = 2 * start - a.length() - b.length();
  Crossover(instance, graph, random).absorb(a, b, {}, meter, 2);
  EXPECT_TRUE(is_sound(a, instance));
  // Each parent has about half the gains, and some near the border count twice.
  EXPECT_GT(start - a.length(), gains * 7 / 10);
}

TEST(Crossover, AbsorbsTheBetterSideOfEachDifference) {
  std::vector<Point> circle(40);
  for (std::size_t i = 0; i < circle.size(); ++i) {
    const double angle = 6.283 * static_cast<double>(i) / 40;
    circle[i] = {1000 * std::cos(angle), 1000 * std::sin(angle)};
  }
  const Instance instance = Instance::from_points(Metric::euc_2d, circle);
  Tour round(40);
  for (City city = 0; city < 40; ++city) round[instance.label(city) - 1] = city;
  Tour first = round;
  Tour second = round;
  std::reverse(first.begin() + 3, first.begin() + 8);
  std::rotate(second.begin() + 20, second.begin() + 23, second.begin() + 30);

  SegmentedTour a(instance, first);
  Meter meter;
  Crossover(instance, neighbours_of(instance), Random(1))
      .absorb(a, SegmentedTour(instance, second), {}, meter);
  EXPECT_EQ(a.length(), instance.length(round));
  EXPECT_TRUE(is_sound(a, instance));
}

}  // namespace
}  // namespace cabs::tour
