#include "cabs/problems/maxsat/sat/propagator.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

namespace cabs::maxsat {

// The vectors may be half empty.
std::size_t Propagator::bytes(std::size_t variables, std::size_t clauses, std::size_t literals) {
  constexpr std::size_t variable_bytes = 160;
  constexpr std::size_t clause_bytes = 32;
  return variable_bytes * variables + clause_bytes * clauses + 2 * sizeof(Literal) * literals;
}

bool Propagator::load(Meter& meter) {
  if (!trail_.load(meter)) return false;
  refuted_ = trail_.is_refuted() || !trail_.propagate().empty();
  return true;
}

void Propagator::add_variable() {
  trail_.add_variable();
  seen_.push_back(0);
}

void Propagator::add(std::span<const Literal> clause) {
  if (level() == 0) return attach(clause);
  waiting_.push_back(clause.size());
  waiting_.insert(waiting_.end(), clause.begin(), clause.end());
}

void Propagator::attach(std::span<const Literal> clause) {
  if (refuted_ || std::ranges::any_of(clause, [this](Literal literal) { return is_true(literal); })) return;
  open_.clear();
  std::ranges::copy_if(clause, std::back_inserter(open_),
                       [this](Literal literal) { return !trail_.is_false(literal); });
  if (!open_.empty()) trail_.add(open_);
  refuted_ = open_.empty() || !trail_.propagate().empty();
}

bool Propagator::assume(Literal literal) {
  const bool denied = trail_.is_false(literal);
  last_assumed_ = literal;
  trail_.decide(denied ? negation(literal) : literal);
  conflict_ = trail_.propagate();
  return !denied && conflict_.empty();
}

void Propagator::backtrack(Level level) {
  trail_.backtrack(level);
  if (level > 0) return;
  for (std::size_t at = 0; at < waiting_.size(); at += waiting_[at] + 1) {
    attach(std::span(waiting_).subspan(at + 1, waiting_[at]));
  }
  waiting_.clear();
}

std::span<const Propagator::Level> Propagator::explain(std::size_t most) {
  const auto involve = [this](Literal literal) {
    const Variable variable = variable_of(literal);
    if (trail_.level(variable) > 0 && std::exchange(seen_[variable], 1) == 0) involved_.push_back(variable);
  };
  levels_.clear();
  std::ranges::for_each(conflict_, involve);
  if (conflict_.empty()) {
    levels_.push_back(level());
    involve(last_assumed_);
  }
  for (std::size_t next = 0; next < involved_.size() && levels_.size() <= most; ++next) {
    if (const Variable variable = involved_[next]; trail_.is_decided(variable)) {
      levels_.push_back(trail_.level(variable));
    } else {
      std::ranges::for_each(trail_.reason(variable), involve);
    }
  }
  for (const Variable variable : involved_) seen_[variable] = 0;
  involved_.clear();
  if (levels_.size() > most) levels_.clear();
  std::ranges::sort(levels_, std::greater());
  return levels_;
}

}  // namespace cabs::maxsat
