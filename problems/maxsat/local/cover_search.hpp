// Swap search for formulas that are `is_covering`, with the variables as columns and the hard clauses as
// rows.
//
// The search stays just below the best cost. A step covers a random open row by its best column, and drops
// the columns that cover least for their cost. Rows that stay open get heavier (NuMVC: Cai, Su, Luo and
// Sattar, 2013; RWLS: Gao, Yao, Weise and Li, 2015).
#pragma once

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

/// The formula must be covering. The task takes no more memory than a local search.
TaskPointer cover_search(const Formula& formula, Random random);

}  // namespace cabs::maxsat
