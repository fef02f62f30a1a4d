// The tree for a formula that is a conflict graph. A node has picked some vertices, and keeps as a bit set
// those that could still join them. Its children each pick one of the vertices that the colouring leaves, and
// do without those of the earlier siblings.
//
// When the set has shrunk to half the width of its graph and much search is left below it, the node gets a
// graph of its own. That halves the work of each operation on a set, and renews the order of the vertices.
#pragma once

#include <memory>
#include <vector>

#include "cabs/problems/maxsat/clique/colouring.hpp"
#include "cabs/solver/search/path.hpp"
#include "cabs/solver/search/tree.hpp"

namespace cabs::maxsat {

class CliqueTree {
  using Vertex = ConflictGraph::Vertex;
  using Word = ConflictGraph::Word;
  using Set = std::vector<Word>;

  /// An expanded node, as its children need it.
  struct Fork {
    const ConflictGraph* graph;  ///< its own, or an ancestor's
    std::unique_ptr<const ConflictGraph> own_graph;
    bool keeps_order;  ///< a smaller graph takes over this one's order
    Literal picked;    ///< nothing at the root
    Weight cost;       ///< of picking no more
    Set candidates;
    std::vector<Vertex> branches;  ///< a child does without those before its own
  };

 public:
  using Cost = Weight;
  using Solution = Assignment;

  struct Node {
    Path<Fork> parent;
    std::uint32_t branch = 0;
  };

  class Expander {
   public:
    explicit Expander(const CliqueTree& tree) : whole_(*tree.graph_), cost_of_none_(tree.cost_of_none_) {}

    static Node root() { return {}; }
    void expand(const Node& node, Expansion<Cost, Node, Solution>& expansion);

   private:
    void enter_root(Meter& meter);
    void enter(const Node& node);
    bool repays_own_graph(std::size_t branches) const;
    void renumber(std::span<const Vertex> order, Meter& meter);
    void complete(const Node& node, Expansion<Cost, Node, Solution>& expansion) const;

    const ConflictGraph& whole_;
    Weight cost_of_none_;
    Colouring colouring_;
    Fork fork_{};  ///< of the node in hand
  };

  /// The graph is the formula's.
  CliqueTree(const Formula& formula, ConflictGraph graph);

  Expander expander() const { return Expander(*this); }
  Search defaults() const;
  std::size_t node_bytes() const;
  std::size_t expander_bytes() const;

 private:
  std::shared_ptr<const ConflictGraph> graph_;
  Weight cost_of_none_;
};

}  // namespace cabs::maxsat
