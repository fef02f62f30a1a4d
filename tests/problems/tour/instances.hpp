#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tour/segmented_tour.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::tour {

inline constexpr std::array point_metrics{Metric::euc_2d, Metric::ceil_2d, Metric::att,
                                          Metric::euc_3d, Metric::man_2d,  Metric::man_3d,
                                          Metric::max_2d, Metric::max_3d,  Metric::geo};

inline Tour random_tour(City size, Random& random) {
  Tour tour(size);
  std::iota(tour.begin(), tour.end(), 0);
  random.shuffle(tour);
  return tour;
}

/// Whole coordinates below `side`: a small side makes ties and duplicates.
inline std::vector<Point> random_points(City size, int side, Random& random) {
  const auto draw = [&] { return static_cast<double>(random.below(side)); };
  std::vector<Point> points(size);
  for (Point& point : points) point = {draw(), draw(), draw()};
  return points;
}

/// Half the time none, and else some edges of one tour, up to all of them.
inline Details random_fixed_edges(City size, Random& random) {
  Details details;
  const Tour tour = random_tour(size, random);
  const double share = random.below(2) == 0 ? 0 : 1.1 * random.fraction();
  for (City i = 0; i < size; ++i) {
    if (random.fraction() < share) details.fixed_edges.push_back({tour[i], tour[(i + 1) % size]});
  }
  return details;
}

/// Of any metric, with ties, negative weights, weights at the limit and fixed edges among them.
inline Instance random_instance(City size, Random& random) {
  Details details = random_fixed_edges(size, random);
  if (random.below(2) == 0) {
    const int side = std::array{2, 10, 90}[random.below(3)];
    const Metric metric = point_metrics[random.below(point_metrics.size())];
    return Instance::from_points(metric, random_points(size, side, random), details);
  }
  const bool directed = random.below(2) == 0;
  const Length high =
      std::array<Length, 3>{2, 1000, Instance::longest_tour / size / 1000 * 999}[random.below(3)];
  const Length low = random.below(2) == 0 ? 0 : -high;
  std::vector<Length> weights(size * size);
  for (City from = 0; from < size; ++from) {
    for (City to = 0; to < size; ++to) {
      weights[from * size + to] =
          directed || to > from ? random.between(low, high) : weights[to * size + from];
    }
  }
  return Instance::from_matrix(size, weights, directed, details);
}

inline std::shared_ptr<const CandidateGraph> neighbours_of(const Instance& instance) {
  Meter meter;
  return CandidateStore(instance).neighbours(meter);
}

inline std::set<Edge> edges_of(const Tour& tour, bool directed) {
  std::set<Edge> edges;
  for (std::size_t i = 0; i < tour.size(); ++i) {
    const City next = tour[(i + 1) % tour.size()];
    edges.insert(directed || tour[i] < next ? Edge{tour[i], next} : Edge{next, tour[i]});
  }
  return edges;
}

/// The places, the mates and the lengths all describe one feasible tour of the stated length.
inline bool is_sound(const SegmentedTour& tour, const Instance& instance) {
  for (End end = 0; end < 2 * tour.size(); ++end) {
    const End mate = tour.mate(end);
    const std::uint32_t place = tour.place(end);
    if (tour.mate(mate) != end || tour.place(opposite(end)) != (place ^ 1U)) return false;
    if (place % 2 == 0) continue;
    const bool fixed = instance.is_fixed(city_of(end), city_of(mate));
    const Length length = fixed ? SegmentedTour::pinned : instance.distance(city_of(end), city_of(mate));
    if (tour.place(mate) != (place + 1) % (2 * tour.size())) return false;
    if (tour.length_at(end) != length || tour.length_at(mate) != length) return false;
  }
  return instance.evaluate(tour.cities()) == tour.length();
}

/// By trying every order; nothing where there is no tour.
inline std::optional<Length> shortest_tour(const Instance& instance) {
  Tour tour(instance.size());
  std::iota(tour.begin(), tour.end(), 0);
  std::optional<Length> best;
  do {
    if (!best || instance.length(tour) < *best) {
      if (const auto length = instance.evaluate(tour)) best = length;
    }
  } while (std::next_permutation(tour.begin() + 1, tour.end()));
  return best;
}

}  // namespace cabs::tour
