#pragma once

// An edge's reduced cost in a well-penalised 1-tree predicts the edges of an optimal tour far better than its
// length does (Helsgaun, European Journal of Operational Research 126, 2000).

#include "cabs/problems/tsp/held_karp.hpp"

namespace cabs::tsp {

/// The best few links of the bound's graph at each city, by rising reduced cost and then length.
tour::CandidateGraph alpha_nearest(const Network& network, const HeldKarp& bound, Meter& meter);

}  // namespace cabs::tsp
