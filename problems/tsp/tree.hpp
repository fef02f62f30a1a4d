#pragma once

// The search tree on the 1-tree bound (Volgenant and Jonker, European Journal of Operational Research 9,
// 1982).
//
// The root computes the Held-Karp bound. Its child keeps the links of least reduced cost as a sparse core,
// and leaves any others that could still matter to a sibling with a larger quota. Within a core, a node
// branches on one or two links at a vertex: forbid the first; require it and forbid the second; require both.
// Each child gets its own ascent at once, so the engine's rules see true costs.

#include <memory>
#include <optional>
#include <vector>

#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tsp/elimination.hpp"
#include "cabs/problems/tsp/held_karp.hpp"
#include "cabs/problems/tsp/node_bound.hpp"
#include "cabs/problems/tsp/repair.hpp"
#include "cabs/solver/search/tree.hpp"

namespace cabs::tsp {

class OneTreeSearch {
 public:
  using Cost = Length;
  using Solution = Tour;
  using Node = std::shared_ptr<const NodeState>;  ///< null at the root

  struct Settings {
    /// The first quota. More means slower nodes, and fewer cores.
    std::size_t links_per_vertex = 16;

    /// For the warm starts on one path. Deeper nodes share the last, so a dive takes linear memory.
    std::size_t path_bytes = std::size_t{32} << 20U;

    std::size_t core_bytes = unlimited;  ///< tours that need a larger core stay unsearched
    bool repairs = true;                 ///< 1-trees are repaired into tours
    bool suggests = false;               ///< the root hands its alpha-nearness to the store
  };

  class Expander;

  /// For a network whose fixed links leave two paths or more.
  OneTreeSearch(std::shared_ptr<const Network> network, std::shared_ptr<tour::CandidateStore> store,
                Settings settings)
      : network_(std::move(network)), store_(std::move(store)), settings_(settings) {}

  Expander expander() const;
  std::size_t node_bytes() const;
  std::size_t expander_bytes() const;

 private:
  std::size_t largest_quota() const;

  std::shared_ptr<const Network> network_;
  std::shared_ptr<tour::CandidateStore> store_;
  Settings settings_;
};

class OneTreeSearch::Expander {
 public:
  using Expansion = cabs::Expansion<Cost, Node, Solution>;

  explicit Expander(const OneTreeSearch& search)
      : search_(search), network_(*search.network_), node_bound_(network_) {}

  static Node root() { return nullptr; }
  void expand(const Node& node, Expansion& expansion);

 private:
  /// What an expansion has done so far. The steps below say whether they are done, and go on from here if
  /// not.
  struct Progress {
    Node node;
    std::optional<HeldKarp> held_karp;
    OneTree whole_tree;
    std::optional<Elimination> elimination;
    std::shared_ptr<const WarmStart> start;
    std::vector<Path<Choice>> waiting;  ///< the children to bound, the next one last
    bool bounding = false;
    std::vector<Node> children;
    int cut = 0;
  };

  bool prepare(Expansion& expansion);
  bool finish_repair(Expansion& expansion) { return !repair_ || repair_->run(expansion.slice()); }
  bool bound_root(Expansion& expansion);
  bool choose_core(Expansion& expansion);
  void branch();
  bool bound_children(Expansion& expansion);
  void learn(const Path<Choice>& choices, Wide bound) const;

  const OneTreeSearch& search_;
  const Network& network_;
  NodeBound node_bound_;
  std::shared_ptr<const tour::CandidateGraph> neighbours_;
  std::optional<Repair> repair_;
  std::unique_ptr<Progress> progress_;
};

}  // namespace cabs::tsp
