// Linear search: a SAT solver is asked again and again for a solution that costs less than the best one (see
// `cost_limit.hpp`), with its decisions guided by that one. Unlike a flip, one call can change many things
// at once, and a refutation is a lower bound: the optimum, if no weight was rounded.
#pragma once

#include <memory>

#include "cabs/problems/maxsat/formula.hpp"
#include "cabs/solver/run/task.hpp"

namespace cabs::maxsat {

/// The task waits for a first solution, and whenever it needs a much better one to go on. It rounds the
/// weights as far as `most_bytes` demands, and finishes when it outgrows them.
std::unique_ptr<Task<Weight, Assignment>> linear_search(const Formula& formula, std::size_t most_bytes);

/// About its memory once it has loaded the formula.
std::size_t linear_search_bytes(const Formula& formula);

}  // namespace cabs::maxsat
