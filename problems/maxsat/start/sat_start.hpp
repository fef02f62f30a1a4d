// One SAT query. Clause learning satisfies chains of constraints that defeat local search and branching.
//
// On the hard clauses it gives a first solution, or the proof that there is none. Where all clauses are soft
// it takes them all, and gives a solution of cost 0, or the proof that one of them must be falsified.
#pragma once

#include "cabs/problems/maxsat/run.hpp"

namespace cabs::maxsat {

/// The task finishes once any source has answered its question, or when it outgrows `most_bytes`.
TaskPointer sat_start(const Formula& formula, std::size_t most_bytes);

/// About its memory once it has loaded the formula.
std::size_t sat_start_bytes(const Formula& formula);

}  // namespace cabs::maxsat
