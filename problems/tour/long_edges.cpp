#include "cabs/problems/tour/long_edges.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <numeric>

#include "cabs/problems/tour/kd_tree.hpp"
#include "cabs/problems/tour/lin_kernighan.hpp"

namespace cabs::tour {
namespace {

/// There are few long edges and much to gain at each, so the search can be wide and deep.
constexpr std::size_t coarse_neighbours = 10;
constexpr int coarse_depth = 10;

constexpr Ticks ticks_per_city = 30;
constexpr Ticks ticks_per_list = 1200;

/// In rising order.
std::vector<City> ends_of_longest_edges(const SegmentedTour& tour, City count) {
  std::vector<City> cities(tour.size());
  std::iota(cities.begin(), cities.end(), 0);
  std::vector<Length> longer(tour.size());
  for (const City city : cities) {
    longer[city] = std::max(tour.length_at(entry_of(city)), tour.length_at(opposite(entry_of(city))));
  }
  const auto last = cities.begin() + std::min(2 * count, tour.size());
  std::ranges::nth_element(cities, last, std::greater(), [&](City city) { return longer[city]; });
  cities.erase(last, cities.end());
  std::ranges::sort(cities);
  return cities;
}

std::shared_ptr<const CandidateGraph> lists_among(const Instance& instance, const std::vector<City>& cities) {
  const KdTree tree(instance, cities);
  auto graph = std::make_shared<CandidateGraph>();
  std::vector<City> near;
  std::vector<Candidate> list;
  for (const City city : cities) {
    while (graph->outgoing.size() < city) graph->outgoing.end_list();
    tree.nearest(instance.position(city), coarse_neighbours + 1, near);
    list.clear();
    for (const City other : near) {
      if (other != city) list.push_back({other, instance.distance(city, other)});
    }
    graph->outgoing.add_list_by_length(list);
  }
  while (graph->outgoing.size() < instance.size()) graph->outgoing.end_list();
  return graph;
}

}  // namespace

std::vector<City> exchange_long_edges(const Instance& instance, SegmentedTour& tour, City count,
                                      Meter& meter) {
  std::vector<City> cities = ends_of_longest_edges(tour, count);
  LinKernighan search(instance, lists_among(instance, cities), coarse_depth);
  meter.spend(ticks_per_city * instance.size() + ticks_per_list * cities.size());
  for (const City city : cities) {
    if (!meter.stopped()) search.descend(tour, city, meter);
  }
  return cities;
}

}  // namespace cabs::tour
