#pragma once

// Arc elimination: a tour with an arc is longer than the root's assignment by at least the arc's reduced
// cost. Each city lists its arcs by that cost, so a better incumbent only shortens the lists.

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "cabs/problems/tour/instance.hpp"

namespace cabs::atsp {

using tour::City;
using tour::Length;

/// The heads of the arcs out of one city, each with the least length of a tour that has it.
struct RankedArcs {
  std::vector<City> heads;
  std::vector<Length> bounds;  ///< rising
};

/// For each city, the heads of the arcs that may still be in a better tour.
class Arcs {
 public:
  /// All arcs, loops included.
  explicit Arcs(City size) : all_(size), heads_(size, all_) { std::iota(all_.begin(), all_.end(), 0); }
  Arcs(const Arcs&) = delete;
  Arcs& operator=(const Arcs&) = delete;

  std::span<const City> from(City city) const { return heads_[city]; }

  /// The ranking must outlive its use.
  void restrict(std::span<const RankedArcs> ranking, Length upper) {
    for (std::size_t city = 0; city < heads_.size(); ++city) {
      const auto& [heads, bounds] = ranking[city];
      heads_[city] = std::span(heads).first(std::ranges::lower_bound(bounds, upper) - bounds.begin());
    }
  }

 private:
  std::vector<City> all_;
  std::vector<std::span<const City>> heads_;
};

}  // namespace cabs::atsp
