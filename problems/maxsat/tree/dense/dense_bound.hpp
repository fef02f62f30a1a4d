// Disjoint inconsistent subsets for formulas of a few hundred variables, on bit sets.
//
// Each node starts from what is left of the formula, and works on it in order of rising cost:
//  - resolution of unit and binary clauses that differ in one sign, which loses nothing;
//  - unit propagation from each soft unit clause, with max-resolution on the conflicts;
//  - failed literals (Li, Manyà and Planes, "Detecting disjoint inconsistent subformulas", 2006). The
//    negation of one is propagated in turn, and may help to refute others, as in the solver akmaxsat.
// Literals that follow from clauses which a better solution cannot afford to falsify are fixed.
#pragma once

#include <memory>

#include "cabs/problems/maxsat/tree/bound.hpp"

namespace cabs::maxsat {

/// Whether the formula is small enough, with clauses short enough, for this bound to see nearly all of it.
bool suits_dense_bound(const Formula& formula);

/// The formula has at most `BitPropagator::most_variables`.
std::unique_ptr<Bound> dense_bound(const Formula& formula);

}  // namespace cabs::maxsat
