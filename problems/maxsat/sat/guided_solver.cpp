#include "cabs/problems/maxsat/sat/guided_solver.hpp"

#include <algorithm>

namespace cabs::maxsat {
namespace {

/// A restart lets the variables of recent conflicts be decided first, and costs a pass over the formula.
constexpr std::uint64_t conflicts_between_restarts = 64;

/// A strong literal implies at least so many.
constexpr std::size_t strong_implications = 10;

constexpr unsigned deepest_minimisation = 30;

constexpr Ticks query_ticks = 100;
constexpr Ticks decision_ticks = 30;
constexpr Ticks passing_ticks = 1;
constexpr Ticks undoing_ticks = 8;
constexpr Ticks analysed_ticks = 70;

}  // namespace

GuidedSolver::GuidedSolver(const Formula& formula)
    : trail_(formula),
      queue_(formula.variables()),
      model_(formula.variables()),
      preferred_(formula.variables()),
      is_weak_(2 * formula.variables()),
      marks_(formula.variables()),
      work_(decision_ticks * formula.variables()) {}

std::size_t GuidedSolver::bytes(const Formula& formula) {
  constexpr std::size_t variable_bytes = 48;
  return WatchedTrail::bytes(formula) + variable_bytes * formula.variables();
}

void GuidedSolver::set_model(const Assignment& model) {
  let_go();
  model_ = model;
}

void GuidedSolver::hold(Literal literal) {
  backtrack(held_.size());
  held_.push_back(literal);
}

void GuidedSolver::let_go() {
  backtrack(0);
  held_.clear();
}

void GuidedSolver::put_first(Variable variable) {
  queue_.move_to_front(variable);
  queue_.note_free(variable);
  work_ += decision_ticks;
}

void GuidedSolver::begin(Literal demand, std::uint64_t conflicts) {
  restart();
  demand_ = demand;
  conflicts_left_ = conflicts;
}

void GuidedSolver::begin_any(std::uint64_t conflicts) {
  let_go();
  demand_.reset();
  conflicts_left_ = conflicts;
}

GuidedSolver::Outcome GuidedSolver::run(Meter& meter) {
  Outcome outcome = is_refuted_ || trail_.is_refuted() ? Outcome::failed : Outcome::paused;
  while (outcome == Outcome::paused) {
    outcome = advance();
    meter.spend(trail_.take_work() + std::exchange(work_, 0));
    if (meter.over()) break;
  }
  return outcome;
}

/// Up to the next conflict or decision.
GuidedSolver::Outcome GuidedSolver::advance() {
  if (const auto conflict = trail_.propagate(); !conflict.empty()) {
    is_refuted_ = trail_.level() == 0;
    if (!is_refuted_) resolve(conflict);
    return is_refuted_ || conflicts_left_-- == 0 ? Outcome::failed : Outcome::paused;
  }
  note_strength();
  if (const std::optional<Literal> literal = next_decision()) {
    if (trail_.is_false(*literal)) return Outcome::failed;
    trail_.decide(*literal);
    work_ += decision_ticks;
    return Outcome::paused;
  }
  // The model has all that the held literals imply.
  const auto decided = trail_.literals().subspan(demand_ ? trail_.end_of(held_.size()) : 0);
  changes_.clear();
  std::ranges::copy_if(decided, std::back_inserter(changes_),
                       [this](Literal literal) { return !holds(literal, model_); });
  work_ += 2 * decided.size();
  return Outcome::found;
}

/// Nothing once all variables have values. Only the demand can be false.
std::optional<Literal> GuidedSolver::next_decision() {
  if (trail_.level() < held_.size()) return held_[trail_.level()];
  if (trail_.level() == held_.size() && demand_) return demand_;
  const auto is_free = [this](Variable variable) { return trail_.is_free(variable); };
  const auto is_strong = [&](Variable variable) {
    work_ += passing_ticks;
    return is_free(variable) && !is_weak_[wish(variable)];
  };
  auto variable = strong_first_ ? queue_.next(DecisionQueue::first, is_strong) : std::nullopt;
  if (!variable) variable = queue_.next(DecisionQueue::second, is_free);
  return variable ? std::optional(wish(*variable)) : std::nullopt;
}

Literal GuidedSolver::wish(Variable variable) const {
  return literal_of(variable, preferred_[variable] != 0 ? preferred_[variable] == 3 : model_[variable] != 0);
}

/// Of the last decision, once it is propagated.
void GuidedSolver::note_strength() {
  if (trail_.level() <= held_.size()) return;
  const auto level = trail_.literals().subspan(trail_.end_of(trail_.level() - 1));
  if (!level.empty()) is_weak_[level.front()] = level.size() <= strong_implications ? 1 : 0;
}

void GuidedSolver::take_changes() {
  for (const Literal literal : changes_) model_[variable_of(literal)] ^= 1U;
}

void GuidedSolver::restart() {
  backtrack(trail_.is_crowded() ? 0 : held_.size());
  if (trail_.is_crowded()) trail_.forget_worst();
  work_ += query_ticks;
}

void GuidedSolver::backtrack(Level level) {
  if (level >= trail_.level()) return;
  const auto undone = trail_.literals().subspan(trail_.end_of(level));
  for (const Literal literal : undone) queue_.note_free(variable_of(literal));
  if (!demand_) {
    for (const Literal literal : undone) model_[variable_of(literal)] = is_positive(literal) ? 1 : 0;
  }
  work_ += undoing_ticks * undone.size();
  trail_.backtrack(level);
}

/// Learns from the conflict, and jumps back to where the new clause implies a literal.
void GuidedSolver::resolve(std::span<const Literal> conflict) {
  analyse(conflict);
  minimise();
  const auto level_of = [this](Literal literal) { return trail_.level(variable_of(literal)); };
  std::ranges::sort(std::span(learned_).subspan(1), std::greater(),
                    [&](Literal literal) { return std::pair(level_of(literal), literal); });
  std::uint32_t glue = 0;
  for (std::size_t at = 1; at < learned_.size(); ++at) {
    glue += level_of(learned_[at]) != level_of(learned_[at - 1]) ? 1 : 0;
  }
  backtrack(learned_.size() == 1 ? 0 : level_of(learned_[1]));
  trail_.learn(learned_, glue);
  if (conflicts_left_ % conflicts_between_restarts == 0) restart();
}

/// Resolves up to the first unique implication point, which comes first in `learned_`.
void GuidedSolver::analyse(std::span<const Literal> conflict) {
  learned_.assign(1, 0);
  std::size_t open = 0;
  auto next = trail_.literals().end();
  for (std::span<const Literal> clause = conflict;; clause = trail_.reason(variable_of(*next))) {
    for (const Literal literal : clause) {
      const Variable variable = variable_of(literal);
      if (marks_[variable] != Mark::none || trail_.level(variable) == 0) continue;
      marks_[variable] = Mark::seen;
      marked_.push_back(variable);
      if (trail_.level(variable) == trail_.level()) {
        ++open;
      } else {
        learned_.push_back(literal);
      }
    }
    for (--next; marks_[variable_of(*next)] == Mark::none;) --next;
    if (--open == 0) break;
  }
  learned_.front() = negation(*next);

  std::ranges::sort(marked_, {}, [this](Variable variable) { return queue_.stamp(variable); });
  for (const Variable variable : marked_) queue_.move_to_front(variable);
  work_ += analysed_ticks * (marked_.size() + learned_.size());
}

/// Drops the literals that the others imply (Sörensson and Biere, "Minimizing learned clauses", 2009).
void GuidedSolver::minimise() {
  const auto is_implied = [this](Literal literal) { return is_redundant(variable_of(literal), 0); };
  learned_.erase(std::remove_if(learned_.begin() + 1, learned_.end(), is_implied), learned_.end());
  for (const Variable variable : marked_) marks_[variable] = Mark::none;
  marked_.clear();
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
bool GuidedSolver::is_redundant(Variable variable, unsigned depth) {
  if (trail_.level(variable) == 0) return true;
  if (depth > 0 && marks_[variable] != Mark::none) return marks_[variable] != Mark::needed;
  if (trail_.is_decided(variable) || depth > deepest_minimisation) return false;
  bool redundant = true;
  for (const Literal literal : trail_.reason(variable)) {
    redundant = is_redundant(variable_of(literal), depth + 1);
    if (!redundant) break;
  }
  if (depth > 0) {
    marks_[variable] = redundant ? Mark::redundant : Mark::needed;
    marked_.push_back(variable);
  }
  return redundant;
}

}  // namespace cabs::maxsat
