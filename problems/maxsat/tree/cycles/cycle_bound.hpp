// The bound for formulas of unit and binary clauses, such as MAX-2-SAT and max-cut: a fractional packing of
// the odd cycles of their signed graph. At its optimum it is at least what unit propagation, failed
// literals and max-resolution on chains and cycles can give. Each node goes on from its parent's packing.
// While the graph is dense, the semidefinite relaxation gets the first try at closing a node.
#pragma once

#include <memory>

#include "cabs/problems/maxsat/tree/bound.hpp"

namespace cabs::maxsat {

/// Whether the formula fits a `SignedGraph`, and is not ruled by hard or heavy clauses.
bool suits_cycle_bound(const Formula& formula);

/// The formula fits a `SignedGraph`.
std::unique_ptr<Bound> cycle_bound(const Formula& formula);

/// About the size of one warm start.
std::size_t cycle_warm_start_bytes(const Formula& formula);

}  // namespace cabs::maxsat
