#include "cabs/problems/tour/neighbours.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "cabs/problems/tour/box_tree.hpp"
#include "cabs/problems/tour/kd_tree.hpp"
#include "cabs/problems/tour/sites.hpp"

namespace cabs::tour {
namespace {

/// Longer lists let a move reach farther, and slow every search that runs through them.
constexpr std::size_t nearest_sites = 8;
constexpr std::size_t matrix_neighbours = 10;

/// Where forbidden legs leave a city fewer candidates than this, it looks farther for allowed ones.
constexpr std::size_t fewest_allowed = 3;

constexpr Ticks ticks_to_index_a_city = 250;
constexpr Ticks ticks_per_list = 900;
constexpr Ticks ticks_per_weight = 2;
constexpr Ticks ticks_per_far_city = 100;

/// Four regions around a point that share the two axes' plane among them, and leave out the point itself.
std::array<Box, 4> quadrants(const Coordinates& point, std::size_t across, std::size_t up) {
  constexpr double far = std::numeric_limits<double>::max();
  std::array<Box, 4> boxes;
  boxes.fill({{-far, -far, -far}, {far, far, far}});
  boxes[0].low[across] = std::nextafter(point[across], far);
  boxes[0].low[up] = point[up];
  boxes[1].high[across] = point[across];
  boxes[1].low[up] = std::nextafter(point[up], far);
  boxes[2].high[across] = std::nextafter(point[across], -far);
  boxes[2].high[up] = point[up];
  boxes[3].low[across] = point[across];
  boxes[3].high[up] = std::nextafter(point[up], -far);
  return boxes;
}

/// Searches among distinct points, so that copies of a point do not crowd the other cities out of a list.
/// The copies are listed as a chain, which other cities enter at either end.
class PointNeighbours : public NeighbourFinder {
 public:
  explicit PointNeighbours(const Instance& instance)
      : instance_(instance),
        sites_(distinct_sites(instance)),
        tree_(instance, sites_),
        boxes_(instance, sites_) {
    last_copy_.resize(instance.size());
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      last_copy_[sites_[i]] = (i + 1 < sites_.size() ? sites_[i + 1] : instance.size()) - 1;
    }
  }

  void extend(CandidateGraph& graph, Meter& meter) override {
    const City city = graph.outgoing.size();
    if (city == 0)
      graph.outgoing.reserve((nearest_sites + 1) * instance_.size() + candidates_for_copies(instance_));
    if (city == 0 || city > last_copy_[site_]) find_sites_near(city, meter);

    list_.clear();
    const auto add = [&](City other) { list_.push_back({other, instance_.distance(city, other)}); };
    if (city > site_) add(city - 1);
    if (city < last_copy_[site_]) add(city + 1);
    for (const City site : near_) {
      add(site);
      if (last_copy_[site] != site) add(last_copy_[site]);
    }
    const std::size_t allowed =
        std::ranges::count_if(list_, [this](Candidate near) { return is_allowed(near); });
    if (allowed < std::min(fewest_allowed, list_.size())) add_allowed(city, meter);
    graph.outgoing.add_list_by_length(list_);
    meter.spend(ticks_per_list);
  }

 private:
  bool is_allowed(Candidate candidate) const { return candidate.length < instance_.ceiling(); }

  /// Without them, the local search would drag the city's forbidden legs all over the tour.
  void add_allowed(City city, Meter& meter) {
    std::vector<City> others;
    std::vector<Candidate> found;
    for (std::size_t count = 4 * nearest_sites;
         found.size() < fewest_allowed && std::ssize(others) < instance_.size(); count *= 4) {
      list_at_least(count, city, others);
      found.clear();
      for (const City other : others) {
        const Candidate candidate{other, instance_.distance(city, other)};
        if (other != city && is_allowed(candidate) &&
            std::ranges::count(list_, other, &Candidate::city) == 0) {
          found.push_back(candidate);
        }
      }
      meter.spend(ticks_per_far_city * others.size());
    }
    const auto end = found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), nearest_sites));
    std::ranges::partial_sort(found, end, {}, &Candidate::length);
    list_.insert(list_.end(), found.begin(), end);
  }

  /// So many of the nearest sites, or else all cities: the tree's time grows with the square of the count.
  void list_at_least(std::size_t count, City city, std::vector<City>& others) const {
    if (count * count < 16 * static_cast<std::size_t>(instance_.size()))
      return tree_.nearest(instance_.position(city), count, others);
    others.resize(instance_.size());
    std::iota(others.begin(), others.end(), 0);
  }

  void find_sites_near(City site, Meter& meter) {
    site_ = site;
    tree_.nearest(instance_.position(site), nearest_sites + 1, near_);
    std::erase(near_, site);

    const Coordinates point = coordinates(instance_.position(site));
    const std::size_t normal = normal_axis(point);
    for (const Box& quadrant : quadrants(point, (normal + 1) % 3, (normal + 2) % 3)) {
      const auto inside = [&](City other) {
        const Coordinates there = coordinates(instance_.position(other));
        return quadrant.meets({there, there});
      };
      if (std::ranges::any_of(near_, inside)) continue;
      if (const City other = boxes_.nearest(point, quadrant, meter); other != no_city) near_.push_back(other);
    }
  }

  /// The axis that quadrants ignore: on the globe, the one closest to the vertical.
  std::size_t normal_axis(const Coordinates& point) const {
    if (!instance_.on_globe()) return 2;
    return std::ranges::max_element(point, {}, [](double value) { return std::abs(value); }) - point.begin();
  }

  const Instance& instance_;
  std::vector<City> sites_;
  std::vector<City> last_copy_;
  KdTree tree_;
  BoxTree boxes_;
  City site_ = 0;
  std::vector<City> near_;
  std::vector<Candidate> list_;
};

class MatrixNeighbours : public NeighbourFinder {
 public:
  explicit MatrixNeighbours(const Instance& instance) : instance_(instance) {}

  void extend(CandidateGraph& graph, Meter& meter) override {
    const City city = graph.outgoing.size();
    add_list(graph.outgoing, 1, [&](City other) { return instance_.distance(city, other); });
    meter.spend(ticks_per_weight * instance_.size() + ticks_per_list);
    if (!instance_.directed()) return;
    add_list(graph.incoming, instance_.size() - 1,
             [&](City other) { return instance_.distance(other, city); });
    meter.spend(2 * ticks_per_weight * instance_.size() + ticks_per_list);
  }

 private:
  /// Ties go to the cities that follow in steps of `stride`, so that no few cities are on every list.
  void add_list(Candidates& lists, City stride, auto length_to) {
    list_.clear();
    for (City other = lists.size(), count = 1; count < instance_.size(); ++count) {
      other += stride - (other + stride >= instance_.size() ? instance_.size() : 0);
      const Length length = length_to(other);
      if (list_.size() == matrix_neighbours) {
        if (length >= list_.back().length) continue;
        list_.pop_back();
      }
      list_.insert(std::ranges::upper_bound(list_, length, {}, &Candidate::length), {other, length});
    }
    lists.add_list_by_length(list_);
  }

  const Instance& instance_;
  std::vector<Candidate> list_;
};

}  // namespace

std::unique_ptr<NeighbourFinder> make_neighbour_finder(const Instance& instance, Meter& meter) {
  if (instance.metric() == Metric::matrix) return std::make_unique<MatrixNeighbours>(instance);
  meter.spend(ticks_to_index_a_city * instance.size());
  return std::make_unique<PointNeighbours>(instance);
}

}  // namespace cabs::tour
