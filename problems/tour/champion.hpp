#pragma once

// Two good tours differ in many separate places, and each is the better one in some of them. A champion
// takes the better side of every difference, so no task's progress is lost when another one gets ahead.

#include <optional>

#include "cabs/problems/tour/crossover.hpp"
#include "cabs/problems/tour/improver.hpp"

namespace cabs::tour {

/// A task's best tour, which trades improvements with the incumbent.
class Champion {
 public:
  /// `regions` is the number of equal ranges of cities on which tasks work apart.
  explicit Champion(const Instance& instance, City regions = 1) : instance_(instance), regions_(regions) {}

  /// Valid after the first `learn_from` or `catch_up`.
  SegmentedTour& tour() { return *tour_; }
  Length length() const { return tour_ ? tour_->length() : infinite<Length>; }

  /// Becomes no longer than `other`, and takes what is better in either.
  void learn_from(const SegmentedTour& other, Crossover& crossover, Meter& meter);

  /// Learns from the incumbent, if there is one that it has not seen.
  void catch_up(TourSlice& slice, Crossover& crossover);

  /// Offers the tour if it beats the incumbent.
  void publish(TourSlice& slice);

 private:
  const Instance& instance_;
  City regions_;
  std::optional<SegmentedTour> tour_;
  Length seen_ = infinite<Length>;  ///< the last incumbent that it learned from or gave
};

}  // namespace cabs::tour
