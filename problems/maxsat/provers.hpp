// Which trees and bounders a formula gets, and their prior shares of the work, where local search has 1.
#pragma once

#include <cstddef>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/problem.hpp"

namespace cabs::maxsat {

/// Adds the trees, and core-guided search if it fits in `bytes`.
void add_provers(Plan<Weight, Assignment>& plan, const Formula& formula, std::size_t bytes);

}  // namespace cabs::maxsat
