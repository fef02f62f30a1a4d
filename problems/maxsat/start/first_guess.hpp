// A solution of a large formula before anything slow is set up. A greedy pass mostly falsifies few hard
// clauses or none. A walk mends those of a random formula.
#pragma once

#include <optional>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// Gives up after a few passes' work, or when the meter is over. It takes less memory than a local search.
std::optional<Assignment> first_guess(const Formula& formula, Meter& meter);

}  // namespace cabs::maxsat
