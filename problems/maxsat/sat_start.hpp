// A first solution from a SAT solver (CaDiCaL), or the proof that the hard clauses have none.
// Clause learning satisfies chains of hard constraints that defeat local search and plain branching.
#pragma once

#include <memory>

#include "cabs/problems/maxsat/formula.hpp"
#include "cabs/solver/run/task.hpp"

namespace cabs::maxsat {

/// The task finishes once there is an incumbent from any source.
std::unique_ptr<Task<Weight, Assignment>> sat_start(const Formula& formula);

}  // namespace cabs::maxsat
