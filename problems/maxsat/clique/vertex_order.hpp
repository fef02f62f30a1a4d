// Orders of a conflict graph's vertices. Greedy colouring takes vertices from the front and the tree branches
// on those that are left, so the order decides both the bound and the branching.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/maxsat/clique/conflict_graph.hpp"

namespace cabs::maxsat {

using VertexOrder = std::vector<ConflictGraph::Vertex>;

/// In increasing order.
VertexOrder vertices_in(std::span<const ConflictGraph::Word> set);

/// The vertices of `set`, each with the most conflicts among those up to it, so that branching on a late one
/// leaves few (Carraghan and Pardalos, "An exact algorithm for the maximum clique problem", 1990).
VertexOrder degeneracy_order(const ConflictGraph& graph, std::span<const ConflictGraph::Word> set,
                             Meter& meter);

/// All vertices, one large group of pairwise conflicts after another. That recovers the domains of an encoded
/// constraint problem, which colouring in another order misses.
VertexOrder group_order(const ConflictGraph& graph, Meter& meter);

}  // namespace cabs::maxsat
