// Disjoint inconsistent subsets by unit propagation (Li, Manyà and Planes, "Exploiting unit propagation to
// compute lower bounds in branch and bound Max-SAT solvers", 2005), for formulas of any size.
//
// Propagating soft clauses as if they were hard ends in conflicts. Every completion falsifies one clause of
// those behind a conflict, so their least weight moves from each of them into the bound. Only the literals
// that rested on a spent clause are then taken back (Abramé and Habet, "Ahmaxsat", 2015), so that one sweep
// finds all subsets. Before that, unit clauses that exclude each other in pairs form at-most-one groups,
// of which all but one are falsified.
//
// The work at a node is capped. Where the cap is reached, the subsets stay for the nodes below, which add to
// them. Otherwise each node starts afresh, which finds smaller subsets and so more of them.
#pragma once

#include <memory>

#include "cabs/problems/maxsat/tree/bound.hpp"

namespace cabs::maxsat {

/// The cap on the work at a node that keeps one dive to a leaf within seconds.
Ticks sparse_effort(const Formula& formula);

std::unique_ptr<Bound> sparse_bound(const Formula& formula, Ticks effort);

}  // namespace cabs::maxsat
