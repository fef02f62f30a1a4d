#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "cabs/solver/run/slice.hpp"
#include "cabs/solver/search/entry.hpp"
#include "cabs/solver/search/history.hpp"

namespace cabs {

/// Where an expander puts what it finds below one node.
///
/// The children and solutions together must cover the node: if some solution below it beats `upper()`,
/// then one that is as good is below a child, or was given to `solution`.
template <CostType Cost, class Node, class Solution>
class Expansion {
 public:
  enum class State { done, suspended, dropped, abandoned };

  /// What the search around the node adds.
  struct Surroundings {
    const Entry<Cost, Node>* parent = nullptr;  ///< the node itself
    const History* history = nullptr;
    Cost worst_guide = infinite<Cost>;  ///< a child with a larger one is discarded for good
  };

  Expansion(Slice<Cost, Solution>& slice, Cost cost, std::vector<Entry<Cost, Node>>& children,
            Surroundings around)
      : slice_(slice), children_(children), cost_(cost), around_(around) {}
  Expansion(Slice<Cost, Solution>& slice, Cost cost, std::vector<Entry<Cost, Node>>& children)
      : Expansion(slice, cost, children, {}) {}

  /// The work meter, and the incumbent. A tree's bounds go through `raise`, never through `prove`.
  Slice<Cost, Solution>& slice() { return slice_; }
  void spend(Ticks ticks) { slice_.spend(ticks); }

  /// Only solutions that cost less than this matter. It is `infinite` while there is no incumbent.
  Cost upper() const { return slice_.upper(); }

  /// The node's cost; `no_bound` at a fresh root.
  Cost cost() const { return cost_; }

  /// Gives the node a higher cost, and says whether it still matters.
  bool raise(Cost cost) {
    cost_ = std::max(cost_, cost);
    return cost_ < upper();
  }

  /// Adds a child. Children rank by cost, and equal ones in the order in which they came.
  /// A cost below the node's own is lifted to it.
  void child(Node node, Cost cost) { child(std::move(node), cost, std::max(cost, cost_)); }

  /// Adds a child that ranks by `guide`, which need not be a bound. A tree uses one scale throughout.
  void child(Node node, Cost cost, Cost guide) {
    if (wants(cost, guide)) children_.emplace_back(std::move(node), cost, guide);
  }

  /// Whether a child is worth building. A refusal accounts for that child, and for any others of no lower
  /// cost and guide, so an expander that makes its children best first stops there.
  bool wants(Cost cost) { return wants(cost, std::max(cost, cost_)); }

  bool wants(Cost cost, Cost guide) {
    if (cost >= upper()) {
      cut();
      return false;
    }
    if (guide <= around_.worst_guide) return true;
    least_refused_ = std::min(least_refused_, cost);
    return false;
  }

  /// The `last_move` of each node from the root's child down to this one.
  std::vector<std::uint32_t> moves() const requires TracedNode<Node> {
    if (around_.history != nullptr) return around_.history->moves_to(around_.parent->trace.place);
    return path_through(*around_.parent).steps();
  }

  /// Counts a child that was not worth building. It only sharpens the engine's estimate of its progress.
  void cut() { ++cut_; }

  void solution(Cost cost, Solution solution) { slice_.offer(cost, std::move(solution)); }

  /// Pauses a long expansion, before its first child, once `slice().over()`. A raised cost is published.
  /// The same expander's next call is for the same node, unless that node has ceased to matter or memory has
  /// run out. Another expander may then get the node.
  void suspend() { state_ = State::suspended; }

  /// Leaves this node unsearched for lack of memory. The search goes on, but no bound passes the node's cost.
  void drop() { state_ = State::dropped; }

  /// Retires the whole tree, for example because another does better. The root's cost stays a bound.
  void abandon() { state_ = State::abandoned; }

  State state() const { return state_; }
  std::size_t cut_children() const { return cut_; }
  Cost least_refused() const { return least_refused_; }

 private:
  Slice<Cost, Solution>& slice_;
  std::vector<Entry<Cost, Node>>& children_;
  Cost cost_;
  Surroundings around_;
  Cost least_refused_ = infinite<Cost>;
  std::size_t cut_ = 0;
  State state_ = State::done;
};

}  // namespace cabs
