// Davis-Putnam branching: a node is a list of literals, and its two children give one more variable each of
// its values (Borchers and Furman, "A two-phase exact algorithm for MAX-SAT and weighted MAX-SAT", 1999).
//
// A node's bound is computed when it is expanded, and depends on no earlier expansion for its validity. So a
// jump to another node only replays literals on the trail, which is cheap against one bound.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cabs/problems/maxsat/formula/fixings.hpp"
#include "cabs/problems/maxsat/tree/bound.hpp"
#include "cabs/solver/search/path.hpp"
#include "cabs/solver/search/tree.hpp"

namespace cabs::maxsat {

enum class BoundKind { sparse, dense, cycles, linear };

/// The bound that suits the formula's size and clause lengths.
BoundKind choose_bound(const Formula& formula);

/// The formula must be within the limits of that kind.
std::unique_ptr<Bound> make_bound(const Formula& formula, BoundKind kind, Fixings* fixings = nullptr);

class Tree {
 public:
  using Cost = Weight;
  using Solution = Assignment;

  struct Node {
    Path<Literal> path;
    std::shared_ptr<const WarmStart> warm_start;
  };

  class Expander {
   public:
    explicit Expander(const Tree& tree)
        : formula_(*tree.formula_), kind_(tree.kind_), fixings_(tree.fixings_) {}

    static Node root() { return {}; }
    void expand(const Node& node, Expansion<Cost, Node, Solution>& expansion);

   private:
    bool is_hopeful(Weight root_bound, const Slice<Cost, Solution>& slice) const;
    bool is_outclassed(Weight root_bound, const Slice<Cost, Solution>& slice) const;
    void obey_fixings();
    void move_to(const Path<Literal>& path);
    bool is_open(Expansion<Cost, Node, Solution>& expansion);
    void branch(Expansion<Cost, Node, Solution>& expansion, Verdict& verdict);

    const Formula& formula_;
    BoundKind kind_;
    std::shared_ptr<Fixings> fixings_;
    std::size_t obeyed_ = 0;  ///< so many fixings are on the trail, below the cursor's path
    std::optional<Trail> trail_;
    std::unique_ptr<Bound> bound_;
    Cursor<Literal> cursor_;
    std::vector<Trail::Mark> marks_;  ///< before each step of the cursor's path
  };

  /// The formula must outlive the tree.
  explicit Tree(const Formula& formula) : Tree(formula, choose_bound(formula)) {}
  Tree(const Formula& formula, BoundKind kind, std::shared_ptr<Fixings> fixings = {})
      : formula_(&formula), kind_(kind), fixings_(std::move(fixings)) {}

  Expander expander() const { return Expander(*this); }
  Search defaults() const;
  std::size_t node_bytes() const;
  std::size_t expander_bytes() const;

 private:
  const Formula* formula_;
  BoundKind kind_;
  std::shared_ptr<Fixings> fixings_;  ///< null where no other prover runs
};

}  // namespace cabs::maxsat
