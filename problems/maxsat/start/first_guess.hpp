// A solution of a large formula before anything slow is set up. A greedy pass mostly falsifies few hard
// clauses or none. A walk mends those of a random formula, and clause learning those of a structured one.
#pragma once

#include <optional>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// Gives up after a few passes' work, or when the meter is over. `bytes` is at least `local_search_bytes`.
std::optional<Assignment> first_guess(const Formula& formula, Meter& meter, std::size_t bytes);

}  // namespace cabs::maxsat
