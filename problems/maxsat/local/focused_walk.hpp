// A focused random walk for formulas that are satisfiable or nearly so (probSAT: Balint and Schöning, 2012):
// take a falsified clause, and flip one of its variables with a chance that falls with the clauses that it
// would break. Near the threshold of random formulas, neither penalties nor clause learning come close.
#pragma once

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

/// The task takes all clauses as equal, and finishes if it stays far from satisfying them. It needs no more
/// memory than a local search.
TaskPointer focused_walk(const Formula& formula, Random random);

}  // namespace cabs::maxsat
