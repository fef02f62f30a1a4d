#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "cabs/solver/run/slice.hpp"

namespace cabs {

/// A node with what the engine knows about it.
template <CostType Cost, class Node>
struct Entry {
  Node node;
  Cost cost;                    ///< a lower bound on each solution below it that beats the incumbent
  Cost guide;                   ///< ranks it among others; smaller is better
  std::uint64_t increment = 0;  ///< its cost over its parent's; 0 where it is spared
  std::uint32_t depth = 0;
  std::uint32_t rank = 0;                ///< among its siblings, from 0
  std::uint32_t discrepancies : 31 = 0;  ///< departures from the best child on its path
  std::uint32_t spared : 1 = 0;          ///< from delta, as the cheapest child
  float portion = 1;                     ///< of the whole tree, if siblings had subtrees of equal size
};

/// Where an expander puts what it finds below one node.
///
/// The children and solutions together must cover the node: if some solution below it beats `upper()`,
/// then one that is as good is below a child, or was given to `solution`.
template <CostType Cost, class Node, class Solution>
class Expansion {
 public:
  enum class State { done, suspended, dropped, abandoned };

  Expansion(Slice<Cost, Solution>& slice, Cost cost, std::vector<Entry<Cost, Node>>& children)
      : slice_(slice), children_(children), cost_(cost) {}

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
    if (cost < upper()) {
      children_.push_back({std::move(node), cost, guide});
    } else {
      cut();
    }
  }

  /// Counts a child that was not worth building. It only sharpens the engine's estimate of its progress.
  void cut() { ++cut_; }

  void solution(Cost cost, Solution solution) { slice_.offer(cost, std::move(solution)); }

  /// Pauses a long expansion, before its first child, once `slice().over()`. A raised cost is published.
  /// The same expander's next call is for the same node, unless that node has ceased to matter.
  void suspend() { state_ = State::suspended; }

  /// Leaves this node unsearched for lack of memory. The search goes on, but no bound passes the node's cost.
  void drop() { state_ = State::dropped; }

  /// Retires the whole tree without a claim, for example because another does better.
  void abandon() { state_ = State::abandoned; }

  State state() const { return state_; }
  std::size_t cut_children() const { return cut_; }

 private:
  Slice<Cost, Solution>& slice_;
  std::vector<Entry<Cost, Node>>& children_;
  Cost cost_;
  std::size_t cut_ = 0;
  State state_ = State::done;
};

}  // namespace cabs
