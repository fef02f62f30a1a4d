// The linear relaxation of a formula (see `inequalities.hpp`). On covering, packing and facility location
// with many different weights it is close to the optimum, where cores gain ever smaller remainders of weight.
//
// A node fixes the variables whose reduced costs reach the gap, and rounds the fractional solution under unit
// propagation. It branches by pseudo-costs that start from strong branching (Achterberg, Koch and Martin,
// "Branching rules revisited", 2005).
#pragma once

#include <memory>

#include "cabs/problems/maxsat/formula/fixings.hpp"
#include "cabs/problems/maxsat/tree/bound.hpp"

namespace cabs::maxsat {

/// Whether the formula is small enough, and has a shape for which the relaxation can say something.
bool suits_linear_bound(const Formula& formula);

/// It adds to `fixings`, unless that is null, what the root's reduced costs imply as the incumbent improves.
std::unique_ptr<Bound> linear_bound(const Formula& formula, Fixings* fixings = nullptr);

/// About its memory with the most rows that it keeps.
std::size_t linear_bound_bytes(const Formula& formula);

}  // namespace cabs::maxsat
