#pragma once

// A population that loses an edge rarely gets it back. The entropy of its edges measures what is left, and
// choosing the child that gains most for the entropy it costs keeps a small population useful for long
// (Nagata and Kobayashi, INFORMS Journal on Computing 25, 2013).

#include <algorithm>
#include <atomic>
#include <cmath>
#include <vector>

#include "cabs/problems/tour/subtour_merger.hpp"

namespace cabs::tour {

/// How many tours of a population have each edge. Edges whose far cities are equal modulo `slots` share a
/// count, which blurs the entropy a little and keeps the counts at a city in one cache line.
/// Any thread may use it.
class EdgeCounts {
 public:
  static constexpr std::size_t slots = 32;
  static constexpr std::size_t bytes_per_city = 2 * slots;

  EdgeCounts(const Instance& instance, std::size_t tours)
      : directed_(instance.directed()), counts_(slots * instance.size()), rise_(2 * tours + 1) {
    const auto term = [](double count) { return count > 0 ? count * std::log(count) : 0; };
    for (std::size_t count = 0; count < rise_.size(); ++count) {
      rise_[count] = term(static_cast<double>(count + 1)) - term(static_cast<double>(count));
    }
  }

  void add(const SegmentedTour& tour) {
    for (End end = 0; end < 2 * tour.size(); ++end) {
      if (end < tour.mate(end)) ++counts_[index(edge_between(end, tour.mate(end)))];
    }
  }

  void apply(const Change& change) {
    for (const Edge edge : change.added) ++counts_[index(edge)];
    for (const Edge edge : change.removed) --counts_[index(edge)];
  }

  /// What the entropy, times the number of tours, would lose were one tour to take or to drop an edge.
  double loss_by_adding(Edge edge) const { return rise_[count(edge)]; }
  double loss_by_removing(Edge edge) const { return -rise_[std::max<std::size_t>(count(edge), 1) - 1]; }

  double loss_by(const Change& change) const {
    double loss = 0;
    for (const Edge edge : change.added) loss += loss_by_adding(edge);
    for (const Edge edge : change.removed) loss += loss_by_removing(edge);
    return loss;
  }

 private:
  std::size_t index(Edge edge) const {
    if (directed_) return slots * edge.from + edge.to % slots;
    return slots * std::min(edge.from, edge.to) + std::max(edge.from, edge.to) % slots;
  }

  std::size_t count(Edge edge) const {
    return std::min<std::size_t>(counts_[index(edge)].load(std::memory_order_relaxed), rise_.size() - 1);
  }

  bool directed_;
  std::vector<std::atomic<std::uint16_t>> counts_;
  std::vector<double> rise_;  ///< of count * log(count), from each count to the next
};

}  // namespace cabs::tour
