#include <gtest/gtest.h>

#include "cabs/problems/tour/greedy.hpp"
#include "cabs/problems/tour/lin_kernighan.hpp"
#include "cabs/problems/tour/long_edges.hpp"
#include "tests/problems/tour/instances.hpp"

namespace cabs::tour {
namespace {

/// Cuts a tour into paths, and strings them together in a random order and, unless directed, direction.
Tour rearranged(Tour tour, bool directed, Random& random) {
  const auto somewhere = [&] { return tour.begin() + random.below(std::ssize(tour) + 1); };
  for (int moves = 1 + random.below(4); moves > 0; --moves) {
    std::array cuts{somewhere(), somewhere(), somewhere()};
    std::ranges::sort(cuts);
    std::rotate(cuts[0], cuts[1], cuts[2]);
    if (!directed && random.below(2) == 0) std::reverse(cuts[0], cuts[1]);
  }
  return tour;
}

/// Joins the edges that `target` has and the tour lacks.
void change_into(SegmentedTour& tour, const Tour& target, const Instance& instance) {
  const auto wanted = edges_of(target, instance.directed());
  const auto present = edges_of(tour.cities(), instance.directed());
  if (wanted == present) return;
  std::set<End> loose;
  for (End end = 0; end < 2 * tour.size(); ++end) {
    const auto [from, to] = edge_between(end, tour.mate(end));
    if (!wanted.contains({from, to}) && (instance.directed() || !wanted.contains({to, from})))
      loose.insert(end);
  }
  const SegmentedTour::Mark before = tour.mark();
  for (const Edge edge : wanted) {
    if (present.contains(edge)) continue;
    const End from = loose.extract(std::prev(loose.upper_bound(opposite(entry_of(edge.from))))).value();
    const End to = loose.extract(loose.lower_bound(entry_of(edge.to))).value();
    tour.join({from, to, instance.distance(edge.from, edge.to)});
  }
  tour.settle(before);
}

TEST(SegmentedTour, FollowsAPlainArrayThroughChangesAndUndoing) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    const Instance instance = random_instance(3 + random.below(round % 4 == 0 ? 200 : 10), random);
    if (!instance.fixed_edges().empty()) continue;
    Tour plain = random_tour(instance.size(), random);
    SegmentedTour tour(instance, plain);
    for (int step = 0; step < 100; ++step) {
      const SegmentedTour::Mark before = tour.mark();
      Tour changed = plain;
      for (int depth = 0; depth < 3; ++depth) {
        changed = rearranged(changed, instance.directed(), random);
        change_into(tour, changed, instance);
      }
      if (random.below(2) == 0) {
        tour.undo(before);
      } else {
        tour.commit(instance.length(plain) - instance.length(changed));
        plain = changed;
      }
      ASSERT_TRUE(is_sound(tour, instance)) << round;
      ASSERT_EQ(edges_of(tour.cities(), instance.directed()), edges_of(plain, instance.directed()));
    }
  }
}

TEST(Greedy, MakesAFeasibleTour) {
  Random random(2);
  Meter meter;
  for (int round = 0; round < 1000; ++round) {
    const Instance instance = random_instance(1 + random.below(round % 10 == 0 ? 200 : 12), random);
    const auto tour = greedy_tour(instance, *neighbours_of(instance), round % 3, random, meter);
    ASSERT_EQ(instance.violation(*tour), "") << round;
  }
}

TEST(Greedy, TakesThePreferredEdges) {
  Random random(3);
  Meter meter;
  const Instance instance = Instance::from_points(Metric::euc_2d, random_points(50, 1000, random));
  const auto edges = edges_of(random_tour(50, random), false);
  const std::vector<Edge> preferred(edges.begin(), edges.end());
  EXPECT_EQ(edges_of(*greedy_tour(instance, *neighbours_of(instance), 0, random, meter, preferred), false),
            edges);
}

TEST(LinKernighan, KeepsTheTourFeasibleAndNeverLengthensIt) {
  Random random(4);
  Meter meter;
  for (int round = 0; round < 400; ++round) {
    const Instance instance = random_instance(3 + random.below(round % 4 == 0 ? 150 : 10), random);
    const auto graph = neighbours_of(instance);
    SegmentedTour tour(instance, *greedy_tour(instance, *graph, 5, random, meter));
    LinKernighan search(instance, graph, 1 + round % 7);
    for (int step = 0; step < 30; ++step) {
      const Length before = tour.length();
      search.descend(tour, random.below(instance.size()), meter);
      search.kick(tour, random.below(instance.size()), random, meter);
      ASSERT_TRUE(is_sound(tour, instance)) << round;
      ASSERT_LE(tour.length(), before);
    }
  }
}

TEST(LongEdges, UncrossTheWaysBetweenClusters) {
  // Four rows of cities at the corners of a square, visited crosswise.
  std::vector<Point> points;
  for (const Point corner : {Point{0, 0}, Point{1e6, 1e6}, Point{1e6, 0}, Point{0, 1e6}}) {
    for (int i = 0; i < 50; ++i) points.push_back({corner.x + i, corner.y});
  }
  const Instance instance = Instance::from_points(Metric::euc_2d, points);
  Tour crosswise(points.size());
  for (City city = 0; city < instance.size(); ++city) crosswise[instance.label(city) - 1] = city;
  SegmentedTour tour(instance, crosswise);
  Meter meter;
  EXPECT_EQ(exchange_long_edges(instance, tour, 4, meter).size(), 8);
  EXPECT_TRUE(is_sound(tour, instance));
  EXPECT_LT(tour.length(), 4'001'000);
}

/// Whether any exchange of two or three edges shortens the tour.
bool has_three_opt_move(const Instance& instance, const Tour& tour) {
  const auto size = std::ssize(tour);
  for (std::ptrdiff_t code = 0; code < size * size * size * 8; ++code) {
    const std::array cuts{code / 8 % size, code / 8 / size % size, code / 8 / size / size};
    if (!std::ranges::is_sorted(cuts) || (instance.directed() && code % 8 != 4)) continue;
    Tour moved = tour;
    const auto at = [&](std::size_t cut) { return moved.begin() + cuts[cut]; };
    if ((code & 1) != 0) std::reverse(at(0), at(1));
    if ((code & 2) != 0) std::reverse(at(1), at(2));
    if ((code & 4) != 0) std::rotate(at(0), at(1), at(2));
    if (instance.length(moved) < instance.length(tour)) return true;
  }
  return false;
}

TEST(LinKernighan, LeavesNoThreeOptMoveWhereEveryEdgeIsACandidate) {
  Random random(5);
  Meter meter;
  for (int round = 0; round < 1000; ++round) {
    const Instance instance = random_instance(3 + random.below(9), random);
    if (!instance.fixed_edges().empty() || instance.metric() != Metric::matrix) continue;
    SegmentedTour tour(instance, random_tour(instance.size(), random));
    LinKernighan search(instance, neighbours_of(instance), 1);
    for (Length before = tour.length() + 1; std::exchange(before, tour.length()) != tour.length();) {
      for (City city = 0; city < instance.size(); ++city) search.descend(tour, city, meter);
    }
    ASSERT_FALSE(has_three_opt_move(instance, tour.cities())) << round;
  }
}

TEST(LinKernighan, ALongDescentPausesAndGoesOn) {
  Random random(5);
  const Instance instance = random_instance(3000, random);
  const auto graph = neighbours_of(instance);
  Meter building;
  SegmentedTour tour(instance, *greedy_tour(instance, *graph, 100, random, building));
  SegmentedTour paused = tour;
  LinKernighan search(instance, graph, 25);
  Meter whole;
  search.descend(tour, 0, whole);
  Meter none(0);
  search.descend(paused, 0, none);
  EXPECT_LT(none.spent(), whole.spent() / 2);
  const Length at_pause = paused.length();
  search.descend(paused, 0, whole);
  EXPECT_LT(paused.length(), at_pause);
}

}  // namespace
}  // namespace cabs::tour
