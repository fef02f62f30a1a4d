#pragma once

// Most of what a local optimum wastes lies at a few edges that are much longer than their cities need.
// Kicks go to each edge in proportion to that excess, in sweeps that keep their data in the cache.

#include "cabs/problems/tour/candidates.hpp"
#include "cabs/problems/tour/segmented_tour.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::tour {

/// The cities from `first` up to `stop`, of which there is at least one.
struct Region {
  City first, stop;
};

class KickSites {
 public:
  explicit KickSites(Region region) : region_(region), city_(region.stop) {}

  /// A city of the region, to be kicked at the edge that leaves it.
  City next(const SegmentedTour& tour, const Candidates& candidates, Random& random, Meter& meter);

 private:
  Region region_;
  City city_;
  double mean_weight_ = 0;  ///< at the start of the sweep
};

}  // namespace cabs::tour
