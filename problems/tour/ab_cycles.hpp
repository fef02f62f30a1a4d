#pragma once

// The edges that only one of two tours A and B has fall into cycles that take an edge of A and an edge of B
// in turn. Exchanging the edges of any such cycles leaves every city of A with two edges (Nagata and
// Kobayashi, INFORMS Journal on Computing 25, 2013).

#include <array>
#include <limits>
#include <span>
#include <vector>

#include "cabs/problems/tour/segmented_tour.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::tour {

/// Which cycles to look for: those through `start` and the cities after it, until there are `wanted`.
struct Scope {
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  City start = 0;
  std::size_t wanted = unlimited;
  std::size_t most_edges = unlimited;  ///< a walk that grows longer is given up, with its edges
};

class AbCycles {
 public:
  explicit AbCycles(const Instance& instance) : directed_(instance.directed()), visits_(instance.size()) {}

  /// Finds cycles that share no edge, and returns how many cities it looked at for their starts.
  City trace(const SegmentedTour& a, const SegmentedTour& b, const Scope& scope, Random& random,
             Meter& meter);

  std::size_t size() const { return gains_.size(); }

  /// The edges of B, between ends of A. Each one leads to an edge of A, and that to the next one.
  std::span<const Join> joins(std::size_t cycle) const {
    return std::span(joins_).subspan(starts_[cycle], starts_[cycle + 1] - starts_[cycle]);
  }

  /// How much longer the cycle's edges of A are than its edges of B.
  Length gain(std::size_t cycle) const { return gains_[cycle]; }

  /// Whether A, which may have changed, still has all its edges of the cycle.
  bool intact(std::size_t cycle, const SegmentedTour& a) const;

 private:
  struct Visit {
    std::uint32_t trace = 0;  ///< the rest is valid only during this trace
    std::uint32_t open = 0;   ///< a bit for each end that is still to be walked: two of A, then two of B
    std::array<std::int32_t, 2> left_at{};  ///< where the walk left by an edge of A, and of B; or -1
  };

  Visit& visit(City city);
  void walk_from(City city, std::size_t most_edges, Random& random);
  void retreat_to(std::size_t size);
  void close_cycle(std::size_t first);

  bool directed_;
  const SegmentedTour* a_ = nullptr;
  const SegmentedTour* b_ = nullptr;
  Ticks steps_ = 0;

  std::uint32_t trace_ = 0;
  std::vector<Visit> visits_;
  std::vector<End> walk_;  ///< the ends by which the walk left its cities: of A at the even positions
  std::vector<Join> joins_;
  std::vector<std::size_t> starts_;
  std::vector<Length> gains_;
};

}  // namespace cabs::tour
