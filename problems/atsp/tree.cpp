#include "cabs/problems/atsp/tree.hpp"

#include <algorithm>
#include <utility>

namespace cabs::atsp {
namespace {

constexpr Ticks ticks_per_city = 3;
constexpr Ticks ticks_per_change = 3;
constexpr Ticks ticks_per_step = 20;
constexpr Ticks ticks_per_child = 120;
constexpr Ticks ticks_to_rank = 40;

/// The tree gets this many nodes before it may retire. They are cheap, and patching finds good tours at them.
constexpr std::size_t trial_nodes_per_city = 20;

/// A typical augmenting path changes the prices of one city in this many.
constexpr std::size_t cities_per_change = 8;

}  // namespace

AssignmentSearch::Expander AssignmentSearch::expander() const { return {instance_, root_bytes_ / arc_bytes}; }

std::size_t AssignmentSearch::node_bytes() const {
  return 2 * sizeof(Step) + sizeof(Augmentation::Change) * instance_.size() / cities_per_change;
}

void AssignmentSearch::Expander::expand(const Node& node, Expansion& expansion) {
  if (!node.root) {
    if (solve_root(expansion)) return;
    if (ranked_arcs_ <= most_arcs_) return expansion.suspend();
    unfinished_.reset();
    return expansion.abandon();
  }
  if (is_outdone(expansion)) return expansion.abandon();
  move_to(node, expansion);
  patch(*assignment_, node.cost, arcs_, expansion);
  if (node.cost < expansion.upper()) branch(node, expansion);
}

/// A bound above an open node's cost comes from elsewhere. If it leaves less than half of this node's gap,
/// the assignment bound is too weak for the instance.
bool AssignmentSearch::Expander::is_outdone(Expansion& expansion) {
  const Length lower = expansion.slice().lower();
  if (++expanded_ < trial_nodes_per_city * instance_.size() || lower <= expansion.cost()) return false;
  return difference(lower, expansion.cost()) > difference(std::max(expansion.upper(), lower), lower);
}

/// Its only child is the solved root. Patching gives an upper bound before the arcs are ranked.
bool AssignmentSearch::Expander::solve_root(Expansion& expansion) {
  expansion.slice().improved();  // The root shows nothing until it is solved, and then often nearly all.
  const Arcs all(instance_.size());
  if (!unfinished_) unfinished_.emplace(Root{Assignment(instance_)});
  auto& [assignment, ranking] = *unfinished_;
  if (!assignment.complete(all, expansion.slice())) return false;
  const Length cost = assignment.cost();
  if (ranking.empty()) patch(assignment, cost, all, expansion);
  while (expansion.raise(cost) && std::ssize(ranking) < instance_.size()) {
    ranking.push_back(assignment.rank_arcs(static_cast<City>(ranking.size()), cost, expansion.upper()));
    expansion.spend(ticks_per_city * instance_.size() + ticks_to_rank * ranking.back().heads.size());
    ranked_arcs_ += ranking.back().heads.size();
    if (expansion.slice().over() || ranked_arcs_ > most_arcs_) return false;
  }
  expansion.child({std::make_shared<const Root>(std::move(*unfinished_)), {}, cost}, cost);
  unfinished_.reset();
  ranked_arcs_ = 0;
  return true;
}

void AssignmentSearch::Expander::move_to(const Node& node, Expansion& expansion) {
  if (root_ != node.root) {
    root_ = node.root;
    assignment_ = root_->assignment;
    cursor_ = {};
    arcs_upper_.reset();
  }
  if (const Length upper = expansion.upper(); arcs_upper_ != upper) {
    arcs_.restrict(root_->ranking, upper);
    arcs_upper_ = upper;
  }
  const auto set = [&](const Step& step, bool taken) {
    assignment_->set_forbidden(step.forbidden, taken);
    for (const City head : step.locked) assignment_->set_locked(head, taken);
    taken ? assignment_->apply(step.augmentation) : assignment_->undo(step.augmentation);
    expansion.spend(ticks_per_step + ticks_per_change * step.augmentation.changes.size());
  };
  cursor_.move_to(
      node.path, [&](const Step& step) { set(step, false); }, [&](const Step& step) { set(step, true); });
}

void AssignmentSearch::Expander::patch(const Assignment& assignment, Length cost, const Arcs& arcs,
                                       Expansion& expansion) {
  if (auto tour =
          patching_.patch(assignment.successors(), cost, arcs, expansion.upper(), expansion.slice())) {
    const Length length = instance_.length(*tour);
    expansion.solution(length, std::move(*tour));
  }
}

void AssignmentSearch::Expander::choose_subtour() {
  const std::span successors = assignment_->successors();
  seen_.assign(successors.size(), 0);
  for (City first = 0; first < instance_.size(); ++first) {
    if (seen_[first] != 0) continue;
    subtour_.clear();
    for (City tail = first; seen_[tail] == 0; tail = successors[tail]) {
      seen_[tail] = 1;
      if (!assignment_->is_locked(successors[tail])) subtour_.push_back(tail);
    }
    if (first == 0 || subtour_.size() < tails_.size()) std::swap(subtour_, tails_);
  }
}

void AssignmentSearch::Expander::branch(const Node& node, Expansion& expansion) {
  choose_subtour();
  expansion.spend(ticks_per_city * instance_.size());
  std::vector<City> locked;
  children_.clear();
  for (const City tail : tails_) {
    if (expansion.slice().stopped()) break;
    const City head = assignment_->successors()[tail];
    if (auto path = assignment_->reassign(tail, arcs_, expansion.upper() - node.cost, expansion.slice())) {
      const Length cost = node.cost + path->increase;
      children_.push_back({root_, node.path.then({{tail, head}, locked, std::move(*path)}), cost});
      expansion.spend(ticks_per_child);
    } else {
      expansion.cut();
    }
    assignment_->set_locked(head, true);
    locked.push_back(head);
  }
  for (const City head : locked) assignment_->set_locked(head, false);
  if (locked.size() < tails_.size()) return expansion.suspend();
  for (Node& child : children_) {
    const Length cost = child.cost;
    expansion.child(std::move(child), cost);
  }
}

}  // namespace cabs::atsp
