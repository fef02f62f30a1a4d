#include "cabs/problems/tour/greedy.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>

#include "cabs/problems/tour/kd_tree.hpp"
#include "cabs/problems/tour/path_ends.hpp"

namespace cabs::tour {
namespace {

/// Each round offers this many edges at each loose end. More of them follow the greedy rule more closely.
constexpr std::size_t edges_per_end = 5;

constexpr Ticks ticks_per_edge = 45;
constexpr Ticks ticks_per_search = 600;
constexpr Ticks ticks_per_weight = 3;

struct Offer {
  double rank;
  Edge edge;
};

/// Disjoint paths that cover the cities.
class Fragments {
 public:
  explicit Fragments(const Instance& instance)
      : directed_(instance.directed()),
        hub_(instance.hub()),
        count_(instance.size()),
        links_(instance.size(), {no_city, no_city}),
        ends_(instance.size()) {
    for (const Edge edge : instance.fixed_edges()) add_if_it_fits(edge);
  }

  City count() const { return count_; }
  bool can_leave(City city) const { return links_[city][1] == no_city; }
  bool can_enter(City city) const { return links_[city][directed_ ? 0 : 1] == no_city; }

  bool fits(Edge edge) const {
    return can_leave(edge.from) && can_enter(edge.to) && edge.from != edge.to &&
           ends_.other(edge.from) != edge.to;
  }

  void add_if_it_fits(Edge edge) {
    if (!fits(edge)) return;
    links_[edge.from][directed_ || links_[edge.from][0] != no_city ? 1 : 0] = edge.to;
    links_[edge.to][links_[edge.to][0] != no_city ? 1 : 0] = edge.from;
    ends_.join(edge.from, edge.to);
    --count_;
  }

  /// A hub is equally far from all, so it waits until the rest is one path, and leaves its ends free to
  /// choose.
  void finish_at_hub() {
    if (hub_ == no_city || ends_.other(hub_) != hub_ || !can_leave(hub_)) return;
    for (City city = 0; count_ == 2; ++city) add_if_it_fits({hub_, city});
  }

  /// The cities of the one path that is left.
  Tour path() const {
    City city = 0;
    while (!can_enter(city)) ++city;
    Tour tour;
    tour.reserve(links_.size());
    for (City previous = no_city; city != no_city;) {
      tour.push_back(city);
      previous = std::exchange(city, links_[city][links_[city][0] == previous ? 1 : 0]);
    }
    return tour;
  }

 private:
  bool directed_;
  City hub_;
  City count_;
  std::vector<std::array<City, 2>> links_;  ///< if directed, the predecessor and the successor
  PathEnds ends_;
};

std::vector<Offer> candidate_offers(const Instance& instance, const Candidates& candidates, double noise,
                                    Random& random) {
  std::vector<Offer> offers;
  offers.reserve(edges_per_end * instance.size() * 2 / 3);
  for (City city = 0; city < instance.size(); ++city) {
    auto list = candidates.of(city);
    if (list.empty()) continue;
    list = list.first(std::min(list.size(), edges_per_end));
    // The half breaks ties at random where all the lengths are equal.
    const double blur = noise * (static_cast<double>(list.back().length - list.front().length) + 0.5);
    for (const auto [other, length] : list) {
      if (!instance.directed() && other < city) continue;
      offers.push_back({static_cast<double>(length) + blur * (random.fraction() - 0.5), {city, other}});
    }
  }
  return offers;
}

/// Edges between the loose ends of an instance with coordinates. At least one of them fits.
std::vector<Offer> near_offers(const Instance& instance, const std::vector<City>& ends, Meter& meter) {
  const KdTree tree(instance, ends);
  std::vector<Offer> offers;
  std::vector<City> near;
  for (const City city : ends) {
    tree.nearest(instance.position(city), edges_per_end + 2, near);
    for (const City other : near) {
      if (other != city)
        offers.push_back({static_cast<double>(instance.distance(city, other)), {city, other}});
    }
  }
  meter.spend(ticks_per_search * ends.size());
  return offers;
}

/// The shortest edges of a matrix that fit. Each row starts at its own city, which spreads the ties.
std::vector<Offer> matrix_offers(const Instance& instance, const Fragments& fragments,
                                 const std::vector<City>& ends, Meter& meter) {
  std::vector<Offer> offers;
  std::vector<Offer> row;
  // Where all rows prefer the same cities, a round joins only as many fragments as a row offers edges.
  const std::size_t kept = edges_per_end + ends.size() / 16;
  for (const City city : ends) {
    if (!fragments.can_leave(city)) continue;
    row.clear();
    for (const City other : ends) {
      if (!fragments.fits({city, other})) continue;
      const double tie_break = ((other - city + instance.size()) % instance.size()) / (2.0 * instance.size());
      row.push_back({static_cast<double>(instance.distance(city, other)) + tie_break, {city, other}});
    }
    const auto last = row.begin() + static_cast<std::ptrdiff_t>(std::min(kept, row.size()));
    std::ranges::nth_element(row, last, {}, &Offer::rank);
    offers.insert(offers.end(), row.begin(), last);
    meter.spend(ticks_per_weight * (ends.size() + 4 * row.size()));
  }
  return offers;
}

}  // namespace

std::optional<Tour> greedy_tour(const Instance& instance, const CandidateGraph& candidates, double noise,
                                Random& random, Meter& meter, std::span<const Edge> preferred) {
  Fragments fragments(instance);
  for (const Edge edge : preferred) fragments.add_if_it_fits(edge);
  std::vector<City> ends(instance.size());
  std::iota(ends.begin(), ends.end(), 0);
  std::vector<Offer> offers = candidate_offers(instance, candidates.outgoing, noise, random);
  while (!meter.stopped()) {
    boost::sort::pdqsort_branchless(offers.begin(), offers.end(),
                                    [](const Offer& a, const Offer& b) { return a.rank < b.rank; });
    if (meter.stopped()) break;
    for (const auto [rank, edge] : offers) {
      if (edge.from != instance.hub() && edge.to != instance.hub()) fragments.add_if_it_fits(edge);
    }
    fragments.finish_at_hub();
    meter.spend(ticks_per_edge * offers.size());
    if (fragments.count() == 1) return fragments.path();

    std::erase_if(ends, [&](City city) {
      return city == instance.hub() || (!fragments.can_leave(city) && !fragments.can_enter(city));
    });
    offers = instance.metric() == Metric::matrix ? matrix_offers(instance, fragments, ends, meter)
                                                 : near_offers(instance, ends, meter);
  }
  return std::nullopt;
}

}  // namespace cabs::tour
