#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "cabs/solver/search/open_nodes.hpp"

namespace cabs {

/// How the lanes treat children in one pass.
struct Policy {
  Rules rules;
  bool keep_cheapest = true;
  bool keep_discarded = false;
  bool dives = true;
  std::size_t tallest_stack = unlimited;
};

/// One thread's part of a pass: an expander and the nodes in its hands. It takes no lock.
template <Tree T>
class Lane {
 public:
  using Cost = typename T::Cost;
  using Entries = std::vector<EntryOf<T>>;
  using State = typename ExpansionOf<T>::State;

  explicit Lane(const T& tree) : tree_(tree) {}

  EntryOf<T> root() { return EntryOf<T>::root(expander().root()); }

  /// Expands the last node of `stack`, and applies the rules to its children.
  State expand(const Policy& policy, const Intake<Cost>& intake, Slice<Cost, typename T::Solution>& slice) {
    EntryOf<T>& parent = stack.back();
    // An order with a history has no rule that asks about siblings, so children go straight to it.
    const bool straight = TracedNode<typename T::Node> && intake.history != nullptr;
    const std::size_t earlier = outbox.size();
    const Cost worst_guide =
        policy.keep_discarded ? infinite<Cost> : intake.worst_guide.load(std::memory_order_relaxed);
    ExpansionOf<T> expansion(slice, parent.cost, straight ? outbox : children_,
                             {&parent, intake.history, worst_guide});
    slice.spend(node_ticks);
    if (parent.cost < slice.upper()) {
      expander().expand(parent.node, expansion);
      if (parent.spared == 0) parent.increment += difference(expansion.cost(), parent.cost);
      parent.cost = expansion.cost();
      if (parent.depth == 0) root_cost = parent.cost;
      if (expansion.state() == State::dropped) {
        frontier.drop(parent.cost);
        stack.pop_back();
      }
      if (expansion.state() != State::done) return expansion.state();
      ++expanded;
    }
    if (expansion.least_refused() != infinite<Cost>) {
      frontier.forget(std::max(expansion.least_refused(), parent.cost), Reason::width);
      parent.portion = 0;
    }
    if (straight) {
      adopt(std::span(outbox).subspan(earlier), parent);
      stack.pop_back();
    } else {
      adopt(children_, parent);
      rank_children(parent, expansion, policy);
      stack.pop_back();
      slice.spend(child_ticks * children_.size());
      apply_rules(policy);
    }
    return State::done;
  }

  /// Gives up the older half of a stack that does not fit. The search goes on, but can no longer prove.
  void shed() {
    const auto end = stack.begin() + stack.size() / 2;
    for (auto entry = stack.begin(); entry != end; ++entry) frontier.drop(entry->cost);
    stack.erase(stack.begin(), end);
  }

  /// The least cost on the stack and among the discarded nodes.
  Cost least() const {
    Cost least = std::min(frontier.least(), frontier.least_dropped());
    for (const auto& entry : stack) least = std::min(least, entry.cost);
    return least;
  }

  Entries stack;   ///< to expand, the next one last
  Entries outbox;  ///< for the order
  Frontier<T> frontier;
  Scratch<Cost> scratch;
  Cost root_cost = no_bound<Cost>;  ///< as this lane has last raised it
  std::uint64_t expanded = 0;
  double closed_portion = 0;

 private:
  static constexpr Ticks node_ticks = 15;
  static constexpr Ticks child_ticks = 10;

  using Expander = decltype(std::declval<const T&>().expander());

  // Made on first use, because a thread that never gets a node should cost no memory.
  Expander& expander() {
    // NOLINTNEXTLINE(modernize-make-unique): an expander need not be movable.
    if (!expander_) expander_.reset(new Expander(tree_.expander()));
    return *expander_;
  }

  /// Gives children what they inherit.
  static void adopt(std::span<EntryOf<T>> children, const EntryOf<T>& parent) {
    for (auto& child : children) {
      child.cost = std::max(child.cost, parent.cost);
      child.depth = parent.depth + 1;
      if constexpr (TracedNode<typename T::Node>) child.trace.place = parent.trace.place;
    }
  }

  /// Drops the children that cannot matter, sorts the rest and notes what the rules will ask about them.
  void rank_children(const EntryOf<T>& parent, const ExpansionOf<T>& expansion, const Policy& policy) {
    const std::size_t born = children_.size() + expansion.cut_children();
    const Cost upper = expansion.upper();
    std::erase_if(children_, [&](const auto& child) { return child.cost >= upper; });
    if (children_.empty()) {
      closed_portion += parent.portion;
      return;
    }
    const float portion = parent.portion / static_cast<float>(born);
    closed_portion += portion * static_cast<float>(born - children_.size());

    std::uint32_t rank = 0;
    for (auto& child : children_) child.rank = rank++;  // breaks ties in the order of birth
    std::ranges::sort(children_, by_guide);
    const auto cheapest = std::ranges::min_element(children_, {}, &EntryOf<T>::cost);
    const bool parent_has_cost = parent.depth > 0 || parent.cost != no_bound<Cost>;
    const Cost base = parent_has_cost ? parent.cost : cheapest->cost;
    rank = 0;
    for (auto& child : children_) {
      child.increment = difference(child.cost, base);
      child.discrepancies = parent.discrepancies + (rank > 0 ? 1 : 0);
      child.rank = rank++;
      child.portion = portion;
    }
    if (policy.keep_cheapest) {
      cheapest->increment = 0;
      cheapest->spared = 1;
    }
    // A cost that rose past delta in the expansion holds back the children, as the node would have been.
    if (parent.increment > policy.rules.delta) {
      for (auto& child : children_) child.increment = std::max(child.increment, parent.increment);
    }
    if constexpr (TracedNode<typename T::Node>) {
      const auto path = path_through(parent);
      for (auto& child : children_) child.trace.before = path;
    }
  }

  /// Leaves the best survivor last on the stack, or first among its siblings in the outbox.
  void apply_rules(const Policy& policy) {
    Entries& survivors = policy.dives ? stack : outbox;
    const std::size_t earlier = survivors.size();
    for (auto child = children_.rbegin(); child != children_.rend(); ++child) {
      if (const auto reason = rule_against(*child, policy.rules)) {
        frontier.discard(std::move(*child), *reason);
      } else {
        survivors.push_back(std::move(*child));
      }
    }
    if (!policy.dives) std::reverse(survivors.begin() + earlier, survivors.end());
    children_.clear();
  }

  const T& tree_;
  std::unique_ptr<Expander> expander_;
  Entries children_;
};

}  // namespace cabs
