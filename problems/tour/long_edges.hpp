#pragma once

// Between clusters, a better tour exchanges long edges whose ends are nowhere near one another's neighbour
// lists. Among the ends of the long edges alone they are neighbours, so the same local search, with lists
// made from just those cities, improves the tour on a coarser scale.

#include "cabs/problems/tour/candidates.hpp"
#include "cabs/problems/tour/segmented_tour.hpp"

namespace cabs::tour {

/// Descends among the ends of the `count` longest edges, for an instance with coordinates.
/// Returns those cities, where the ordinary search may now have more to find.
std::vector<City> exchange_long_edges(const Instance& instance, SegmentedTour& tour, City count,
                                      Meter& meter);

}  // namespace cabs::tour
