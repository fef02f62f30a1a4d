// The colouring bound for independent sets, on bit sets (San Segundo, Rodríguez-Losada and Jiménez, "An exact
// bit-parallel algorithm for the maximum clique problem", 2011).
//
// A colour is a group of vertices that all conflict, so a solution picks at most one. Each colour takes the
// same weight from all its vertices, and a heavy vertex is spread over several. Colours are made until their
// weights add up to the gain that would only match the incumbent. So a better solution picks a vertex that
// has weight left, and only those are branched on.
//
// Read as clauses, colours allow unit propagation (Li and Quan, "An efficient branch-and-bound algorithm
// based on MaxSAT for the maximum clique problem", 2010). If picking a vertex leaves some colours no way to
// be all used, they pay for that vertex too, which spares its branch.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/maxsat/clique/conflict_graph.hpp"

namespace cabs::maxsat {

class Colouring {
 public:
  using Vertex = ConflictGraph::Vertex;
  using Word = ConflictGraph::Word;

  struct Branch {
    Vertex vertex;
    Weight most_gain;  ///< of an independent set that has no vertex of a later branch
  };

  /// Gives vertices of `set` without which no independent set in it gains more than `budget`.
  /// The result is valid until the next call.
  std::span<const Branch> branches(const ConflictGraph& graph, std::span<const Word> set, Weight budget,
                                   Meter& meter);

 private:
  template <std::size_t Words>
  class Sweep;

  std::vector<Branch> branches_;
  std::vector<Weight> left_;  ///< each vertex's weight that nothing has paid for

  // By colour.
  std::vector<Word> members_;
  std::vector<Weight> spare_;  ///< its weight that no conflict has used

  // By step of a propagation.
  std::vector<Word> excluded_;
  std::vector<std::uint32_t> reasons_;

  std::vector<std::uint32_t> usable_, waiting_;
};

}  // namespace cabs::maxsat
