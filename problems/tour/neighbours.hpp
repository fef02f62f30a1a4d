#pragma once

// Good tours use short edges, but in a cluster or a row of points all the nearest cities lie in one clump.
// The nearest city of each quadrant adds the edges that lead out of it (Johnson and McGeoch, Experimental
// analysis of heuristics for the STSP, 2002).

#include <memory>

#include "cabs/problems/tour/candidates.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::tour {

/// Writes the lists of near cities, one city at a time.
class NeighbourFinder {
 public:
  virtual ~NeighbourFinder() = default;

  /// Appends the lists of the next city, each by rising length.
  virtual void extend(CandidateGraph& graph, Meter& meter) = 0;
};

std::unique_ptr<NeighbourFinder> make_neighbour_finder(const Instance& instance, Meter& meter);

}  // namespace cabs::tour
