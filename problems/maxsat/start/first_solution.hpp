// Local search for any solution, where the hard clauses are hard to satisfy. Without the soft clauses, most
// of the variables that define the cost can be resolved away, and nothing pulls the search off its course.
// Clause penalties and the focused walk take turns on what is left: one suits tight counting constraints, and
// the other random clauses.
#pragma once

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

/// The task finishes once any source has a solution, or simplification shows that there is none.
TaskPointer first_solution(const Formula& formula, Random random);

/// About the most memory that it holds.
std::size_t first_solution_bytes(const Formula& formula);

}  // namespace cabs::maxsat
