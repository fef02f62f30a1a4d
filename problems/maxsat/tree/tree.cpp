#include "cabs/problems/maxsat/tree/tree.hpp"

#include <algorithm>
#include <utility>

#include "cabs/problems/maxsat/tree/cycles/cycle_bound.hpp"
#include "cabs/problems/maxsat/tree/dense/dense_bound.hpp"
#include "cabs/problems/maxsat/tree/linear/linear_bound.hpp"
#include "cabs/problems/maxsat/tree/sparse_bound.hpp"

namespace cabs::maxsat {
namespace {

constexpr Ticks step_ticks = 40;

/// The links of one branching and of a few fixed literals.
constexpr std::size_t path_bytes = 128;

/// A trail and a bound take about this many times the memory of the formula.
constexpr std::size_t expander_formulas = 2;

}  // namespace

BoundKind choose_bound(const Formula& formula) {
  if (suits_cycle_bound(formula)) return BoundKind::cycles;
  return suits_dense_bound(formula) ? BoundKind::dense : BoundKind::sparse;
}

std::unique_ptr<Bound> make_bound(const Formula& formula, BoundKind kind, Fixings* fixings) {
  if (kind == BoundKind::linear) return linear_bound(formula, fixings);
  if (kind == BoundKind::dense) return dense_bound(formula);
  if (kind == BoundKind::cycles) return cycle_bound(formula);
  return sparse_bound(formula, sparse_effort(formula));
}

// A strong bound ranks the nodes of a layer well. The sparse one is too weak for that, and its trees are so
// deep that a jump between two nodes of a layer can cost more than an expansion. So can a jump of
// the simplex method.
Search Tree::defaults() const {
  if (kind_ == BoundKind::sparse || kind_ == BoundKind::linear) return {};
  return {.order = Order::layered, .rules = {.width = 1}};
}

std::size_t Tree::expander_bytes() const {
  return expander_formulas * formula_->bytes() +
         (kind_ == BoundKind::linear ? linear_bound_bytes(*formula_) : 0);
}

std::size_t Tree::node_bytes() const {
  return path_bytes + (kind_ == BoundKind::cycles ? cycle_warm_start_bytes(*formula_) : 0);
}

void Tree::Expander::expand(const Node& node, Expansion<Cost, Node, Solution>& expansion) {
  if (!trail_) {
    trail_.emplace(formula_);
    bound_ = make_bound(formula_, kind_, fixings_.get());
  }
  obey_fixings();
  move_to(node.path);
  if (is_open(expansion)) {
    Verdict verdict{.warm_start = node.warm_start};
    bound_->examine(*trail_, expansion.upper(), expansion.slice(), verdict);
    if (verdict.solution) expansion.solution(verdict.solution_cost, std::move(*verdict.solution));
    if (node.path.is_root() && is_hopeful(verdict.bound, expansion.slice())) expansion.slice().expect_proof();
    if (expansion.raise(verdict.bound)) {
      if (verdict.suspended) {
        expansion.suspend();
      } else if (node.path.is_root() && is_outclassed(verdict.bound, expansion.slice())) {
        expansion.abandon();
      } else {
        branch(expansion, verdict);
      }
    }
  }
  expansion.spend(trail_->take_work());
}

/// Trees often settle a small formula, and so does a linear program that is far ahead of the other provers.
bool Tree::Expander::is_hopeful(Weight root_bound, const Slice<Cost, Solution>& slice) const {
  if (kind_ != BoundKind::linear) return kind_ != BoundKind::sparse;
  const Weight lower = slice.lower();
  return root_bound > lower && root_bound - lower >= (std::max(slice.upper(), lower) - lower) / 4;
}

/// A linear program's nodes are so slow that it must start well to catch up with the other provers.
bool Tree::Expander::is_outclassed(Weight root_bound, const Slice<Cost, Solution>& slice) const {
  if (kind_ != BoundKind::linear || !fixings_) return false;
  const Weight lower = slice.lower();
  const Weight upper = std::max(slice.upper(), lower);
  return root_bound <= trail_->cost() || (root_bound < lower && lower - root_bound > upper - lower);
}

// Each expansion starts with this, so the trail extends that of the node's parent in any thread.
void Tree::Expander::obey_fixings() {
  if (!fixings_ || fixings_->size() == obeyed_) return;
  move_to({});
  for (const Literal literal : fixings_->after(obeyed_)) {
    trail_->assign(literal);
    ++obeyed_;
  }
}

void Tree::Expander::move_to(const Path<Literal>& path) {
  const auto undo = [this](Literal) {
    trail_->undo(marks_.back());
    bound_->backtrack(marks_.back());
    marks_.pop_back();
  };
  const auto apply = [this](Literal literal) {
    marks_.push_back(trail_->mark());
    trail_->assign(literal);
  };
  cursor_.move_to(path, undo, apply);
}

/// Whether anything is left to decide below the trail. A complete one is given as a solution.
bool Tree::Expander::is_open(Expansion<Cost, Node, Solution>& expansion) {
  if (!expansion.raise(trail_->cost())) return false;
  if (!trail_->is_complete()) return true;
  expansion.spend(formula_.variables());
  expansion.solution(trail_->cost(), trail_->assignment());
  return false;
}

void Tree::Expander::branch(Expansion<Cost, Node, Solution>& expansion, Verdict& verdict) {
  Path<Literal> path = cursor_.at();
  for (const Literal literal : verdict.fixed) path = path.then(literal);
  expansion.spend(step_ticks * (verdict.fixed.size() + 2));
  move_to(path);
  if (!is_open(expansion)) return;
  if (!verdict.branch || !trail_->is_free(variable_of(*verdict.branch))) {
    return expansion.child({std::move(path), std::move(verdict.warm_start)}, expansion.cost());
  }
  expansion.child({path.then(*verdict.branch), verdict.warm_start}, verdict.bound_if_true);
  expansion.child({path.then(negation(*verdict.branch)), std::move(verdict.warm_start)},
                  verdict.bound_if_false);
}

}  // namespace cabs::maxsat
