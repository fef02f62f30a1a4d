#pragma once

// The greedy tour takes the shortest edge that still fits, again and again. Its few long edges are easy to
// repair, which makes it the best start for local search (Bentley, Fast algorithms for geometric traveling
// salesman problems, 1992).

#include <optional>

#include "cabs/problems/tour/candidates.hpp"
#include "cabs/solver/random.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::tour {

/// A tour with all the fixed edges of an instance that is not contradictory, or nothing if the run stops.
/// `noise` blurs each length by up to that multiple of the spread of the lengths at its city.
/// The `preferred` edges go in before all others, in their order and where they fit.
std::optional<Tour> greedy_tour(const Instance& instance, const CandidateGraph& candidates, double noise,
                                Random& random, Meter& meter, std::span<const Edge> preferred = {});

}  // namespace cabs::tour
