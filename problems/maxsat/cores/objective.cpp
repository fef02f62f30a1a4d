#include "cabs/problems/maxsat/cores/objective.hpp"

#include <algorithm>
#include <iterator>

namespace cabs::maxsat {
namespace {

constexpr Ticks occurrence_ticks = 15;

/// The search for exclusive groups ends after this much work for each literal of the formula.
constexpr Ticks exclusion_ticks_per_literal = 1'000;

}  // namespace

Objective::Objective(const Formula& formula, SatSolver& solver)
    : formula_(formula), solver_(solver), unit_terms_(std::size_t{2} * formula.variables(), no_term) {
  for (const auto [clause, literal] : solver.goals()) {
    const bool is_unit = literal < unit_terms_.size();
    if (is_unit && unit_terms_[literal] != no_term) {
      terms_[unit_terms_[literal]].weight += formula.weight(clause);
      continue;
    }
    if (is_unit) unit_terms_[literal] = terms();
    terms_.push_back({literal, formula.weight(clause), {}});
  }
  for (Literal literal = 0; literal < unit_terms_.size(); literal += 2) {
    const auto opposites = std::span(unit_terms_).subspan(literal, 2);
    if (opposites[0] != no_term && opposites[1] != no_term) constant_ += lower_all(opposites);
  }
}

std::size_t Objective::bytes(const Formula& formula) {
  return 2 * (sizeof(Entry) * formula.soft_clauses() + sizeof(Term) * formula.variables());
}

std::size_t Objective::bytes() const {
  return sizeof(Entry) * terms_.capacity() + sizeof(Term) * unit_terms_.size() + totalizers_.bytes();
}

/// Takes the least of the terms' weights from each, and returns it.
Weight Objective::lower_all(std::span<const Term> terms) {
  Weight least = hard;
  for (const Term term : terms) least = std::min(least, weight(term));
  for (const Term term : terms) terms_[term].weight -= least;
  return least;
}

// Of k terms that exclude each other, k - 1 are false, and one more unless their disjunction holds (Ignatiev,
// Morgado and Marques-Silva, "RC2: an efficient MaxSAT solver", 2019).
bool Objective::take_exclusions(Meter& meter) {
  const Ticks allowed = exclusion_ticks_per_literal * formula_.total_length();
  while (next_seed_ < unit_terms_.size() && exclusion_ticks_ < allowed) {
    if (meter.over()) return false;
    const Ticks before = meter.spent();
    const std::vector<Term> group = exclusive_group(unit_terms_[next_seed_], meter);
    exclusion_ticks_ += meter.spent() - before;
    if (group.size() < 2) {
      ++next_seed_;
      continue;
    }
    const Weight least = lower_all(group);
    constant_ += least * (group.size() - 1);
    terms_.push_back({solver_.fresh(), least, {}});
    std::vector<Literal> any = {negation(terms_.back().literal)};
    for (const Term term : group) any.push_back(literal(term));
    solver_.add(any);
  }
  return true;
}

/// A maximal group, grown by the heaviest term that fits.
std::vector<Objective::Term> Objective::exclusive_group(Term seed, Meter& meter) {
  if (seed == no_term || weight(seed) == 0) return {};
  std::vector<Term> group = {seed};
  std::vector<Term> fitting = excluded_by(seed, meter);
  while (!fitting.empty() && !meter.stopped()) {
    group.push_back(std::ranges::max(fitting, {}, [this](Term term) { return weight(term); }));
    std::vector<Term> rest;
    std::ranges::set_intersection(fitting, excluded_by(group.back(), meter), std::back_inserter(rest));
    fitting = std::move(rest);
  }
  return group;
}

/// The terms with weight that a hard binary clause forbids beside `term`, in increasing order.
std::vector<Objective::Term> Objective::excluded_by(Term term, Meter& meter) const {
  const Literal lost = negation(literal(term));
  std::vector<Term> excluded;
  for (const Clause clause : formula_.occurrences(lost)) {
    if (formula_.literals(clause).size() != 2 || !formula_.is_hard(clause)) continue;
    const Term other = unit_terms_[negation(formula_.partner(clause, lost))];
    if (other != no_term && weight(other) > 0) excluded.push_back(other);
  }
  std::ranges::sort(excluded);
  meter.spend(occurrence_ticks * (formula_.occurrences(lost).size() + excluded.size() + 1));
  return excluded;
}

void Objective::take_core(std::span<const Term> core) {
  const Weight least = lower_all(core);
  constant_ = saturated_sum(constant_, least);
  std::vector<Literal> losses;
  for (const Term term : core) {
    losses.push_back(negation(literal(term)));
    if (const auto successor = std::exchange(terms_[term].successor, {})) waiting_.push_back(*successor);
  }
  solver_.add(losses);
  if (core.size() > 1) waiting_.push_back({totalizers_.count(losses), 2, least});
}

void Objective::relax() {
  for (const auto [counter, value, price] : std::exchange(waiting_, {})) {
    terms_.push_back({negation(totalizers_.at_least(counter, value, solver_)), price, {}});
    if (value < totalizers_.most(counter)) terms_.back().successor = {counter, value + 1, price};
  }
}

std::size_t Objective::counted(Term term) const {
  const auto& successor = terms_[term].successor;
  return successor ? totalizers_.most(successor->counter) : 0;
}

void Objective::harden(Weight upper) {
  for (Entry& term : terms_) {
    if (term.weight == 0 || saturated_sum(constant_, term.weight) < upper) continue;
    solver_.add({term.literal});
    term.weight = 0;
  }
}

}  // namespace cabs::maxsat
