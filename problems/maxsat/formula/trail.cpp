#include "cabs/problems/maxsat/formula/trail.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/formula/shape.hpp"

namespace cabs::maxsat {

Trail::Trail(const Formula& formula)
    : formula_(formula), truth_(2 * formula.variables()), visit_ticks_(visit_ticks(formula)) {
  counts_.reserve(formula.clauses());
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    Counts counts{.is_hard = formula.is_hard(clause)};
    for (const Literal literal : formula.literals(clause)) {
      ++counts.length;
      counts.remainder ^= literal;
    }
    counts_.push_back(counts);
    if (counts.length <= 1) note_short(clause);
  }
  work_ = 3 * (formula.clauses() + formula.total_length());
  propagate();
}

void Trail::assign(Literal literal) {
  if (is_false(literal)) cost_ = hard;
  if (!is_free(variable_of(literal))) return;
  push(literal);
  propagate();
}

void Trail::push(Literal literal) {
  literals_.push_back(literal);
  for (const Clause clause : formula_.occurrences(negation(literal))) __builtin_prefetch(&counts_[clause]);
  for (const Clause clause : visit(literal)) ++counts_[clause].satisfiers;
  suppose(literal, [this](Clause clause) {
    if (!is_satisfied(clause)) note_short(clause);
  });
}

void Trail::note_short(Clause clause) {
  if (length(clause) == 1) {
    (counts_[clause].is_hard ? pending_ : units_).push_back(clause);
  } else {
    falsified_.push_back(clause);
    cost_ = saturated_sum(cost_, formula_.weight(clause));
  }
}

// It goes on after a conflict, because decimation wants a complete assignment in any case.
void Trail::propagate() {
  for (std::size_t next = 0; next < pending_.size();) {
    const Clause clause = pending_[next++];
    if (open_length(clause) == 1) push(remainder(clause));
  }
  pending_.clear();
}

Trail::Mark Trail::mark() const {
  return {size(), static_cast<std::uint32_t>(units_.size()), static_cast<std::uint32_t>(falsified_.size()),
          cost_};
}

void Trail::undo(const Mark& mark) {
  for (; size() > mark.literals; literals_.pop_back()) {
    const Literal literal = literals_.back();
    for (const Clause clause : visit(literal)) --counts_[clause].satisfiers;
    withdraw(literal, [](Clause) {});
    first_free_ = std::min(first_free_, variable_of(literal));
  }
  units_.resize(mark.units);
  falsified_.resize(mark.falsified);
  cost_ = mark.cost;
}

Variable Trail::first_free() {
  for (; first_free_ < formula_.variables() && !is_free(first_free_); ++work_) ++first_free_;
  return first_free_;
}

Assignment Trail::assignment() const {
  Assignment values(formula_.variables());
  for (Variable variable = 0; variable < values.size(); ++variable) {
    values[variable] = truth_[literal_of(variable, true)];
  }
  return values;
}

}  // namespace cabs::maxsat
