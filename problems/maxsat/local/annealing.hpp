// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) for formulas with few hard clauses. Where a good
// solution still falsifies many clauses, as in random MAX-SAT and max-cut, the true weights guide better than
// penalties do, and a refused flip costs a few nanoseconds.
//
// The temperature is steered so that the rate of worsening flips falls geometrically, which needs no scale
// for the weights. Each cooling is longer than the last, so there is a good solution at any moment.
#pragma once

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

/// A hard clause counts as `hard_weight` mean soft ones. The task takes the memory of a local search.
TaskPointer annealing(const Formula& formula, double hard_weight, Random random);

}  // namespace cabs::maxsat
