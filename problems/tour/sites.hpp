#pragma once

// Cities may share a point. The instance numbers such copies one after the other.

#include <vector>

#include "cabs/problems/tour/instance.hpp"

namespace cabs::tour {

/// The first city at each point of an instance with coordinates.
std::vector<City> distinct_sites(const Instance& instance);

/// About how many entries the neighbour lists of any instance gain by copies. A list holds the first and the
/// last city of each near site, and the two copies beside its own.
std::size_t candidates_for_copies(const Instance& instance);

}  // namespace cabs::tour
