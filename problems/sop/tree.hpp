#pragma once

// The tree of prefixes. Two prefixes with the same sites and the same last site have the same completions,
// so the layered order is dynamic programming with a cap on each layer (Libralesso, Bouhassoun, Cambazard
// and Jost, ECAI 2020). The first expansion of the root finds the prices for the bound.

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "cabs/problems/sop/prefix.hpp"
#include "cabs/problems/sop/prefix_bound.hpp"
#include "cabs/problems/sop/relaxation.hpp"
#include "cabs/solver/search/tree.hpp"

namespace cabs::sop {

/// What a tree searches: the instance, its mirror image, or a part of it as an instance of its own.
struct Subject {
  std::shared_ptr<const Instance> instance;
  Ticks pricing_work = 0;                             ///< the most that the relaxation may take
  std::function<Sequence(const Sequence&)> original;  ///< a sequence as one of the user's instance
  Length offset = 0;                                  ///< the length of all that lies outside a part
  bool is_part = false;
};

/// For instances of at most 64 times `Words` sites.
template <std::size_t Words>
class PrefixTree {
  /// Written while the root is expanded, when no other node exists.
  struct Root {
    std::optional<Relaxation> relaxation;
    std::optional<PrefixBound<Words>> bound;
  };

 public:
  using Cost = Length;
  using Solution = Sequence;
  using Set = BitSet<Words>;
  using Node = Prefix<Words>;

  class Expander {
   public:
    explicit Expander(const PrefixTree& tree) : subject_(tree.subject_), root_(*tree.root_) {}

    Node root() const { return {Set(subject_.instance->later(0)), 0, 0}; }

    void expand(const Node& node, ExpansionOf<PrefixTree>& out) {
      if (!node.left.any()) return finish(sequence_of(out.moves()), out);
      if (node.last != 0) return extend(node, out);
      if (subject_.instance->contradictory()) return;
      if (!root_.bound && !find_prices(out)) return out.suspend();
      if (out.raise(cost_of(root_.bound->root()))) extend({node.left, root_.bound->root(), 0}, out);
    }

   private:
    static constexpr Ticks expansion_ticks = 70 + 12 * Words;
    static constexpr Ticks arc_ticks = 2;
    static constexpr Ticks child_ticks = 25 + 5 * Words;
    static constexpr Ticks table_ticks_per_pair = 50;

    Length cost_of(Length bound) const { return subject_.offset + root_.bound->rounded_up(bound); }

    /// False where the slice is over first, or the root has ceased to matter.
    bool find_prices(ExpansionOf<PrefixTree>& out) {
      const Instance& instance = *subject_.instance;
      if (!root_.relaxation) root_.relaxation.emplace(instance, subject_.pricing_work);
      const Length upper = out.upper() == infinite<Length> ? out.upper() : out.upper() - subject_.offset;
      const bool finished = root_.relaxation->improve(upper, out.slice());
      const Prices& prices = root_.relaxation->prices();
      const Length cost = subject_.offset + prices.rounded_up(prices.total());
      if (!subject_.is_part) out.slice().improved();  // the beam finds nothing before the prices are there
      if (!out.raise(cost) || !finished) return false;
      root_.bound.emplace(instance, prices);
      root_.relaxation.reset();
      out.spend(table_ticks_per_pair * instance.size() * instance.size());
      return true;
    }

    void extend(const Node& node, ExpansionOf<PrefixTree>& out) const {
      const PrefixBound<Words>& bound = *root_.bound;
      const Length departed = node.bound + bound.departure(node.last, node.left);
      const auto [ready, in_progress] = bound.outlook(node.left);
      // The heads are listed first, without a branch on each: whether one is ready is a coin toss.
      std::array<Site, Set::room> heads;
      std::size_t count = 0;
      std::size_t seen = 0;
      for (const auto [floor, head] : bound.arcs(node.last)) {
        if (!out.wants(cost_of(departed + floor), departed + floor)) break;
        heads[count] = head;
        count += ready.has(head) ? 1 : 0;
        ++seen;
      }
      for (const Site head : std::span(heads).first(count)) {
        const Length reached = departed + bound.rise(node.last, head, node.left, in_progress);
        out.child({node.left.without(head), reached, head}, cost_of(reached), reached);
      }
      out.spend(expansion_ticks + arc_ticks * seen + child_ticks * count);
    }

    void finish(Sequence sequence, ExpansionOf<PrefixTree>& out) const {
      const Length cost = subject_.offset + subject_.instance->length(sequence);
      out.solution(cost, subject_.original ? subject_.original(sequence) : std::move(sequence));
    }

    const Subject& subject_;
    Root& root_;
  };

  explicit PrefixTree(Subject subject) : subject_(std::move(subject)), root_(std::make_unique<Root>()) {}

  Expander expander() const { return Expander(*this); }
  static auto key(const Node& node) { return node.key(); }
  static Length paid(const Node& node) { return node.bound; }

  static Search defaults() {
    return {.order = Order::layered, .rules = {.width = 1}, .restart = Restart::root};
  }

 private:
  Subject subject_;
  std::unique_ptr<Root> root_;
};

}  // namespace cabs::sop
