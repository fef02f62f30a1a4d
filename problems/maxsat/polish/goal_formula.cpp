#include "cabs/problems/maxsat/polish/goal_formula.hpp"

#include <algorithm>
#include <array>

namespace cabs::maxsat {
namespace {

constexpr Ticks building_ticks = 25;

}  // namespace

GoalFormula::GoalFormula(const Formula& given, const Assignment* known, Meter& meter) : given_(given) {
  if (is_worth_simplifying(given)) {
    simplified_ = simplify(given, {.keep = Keep::costs, .known = known}, meter);
  }
  losses_.resize(2 * base().variables());
  for (Clause clause = 0; clause < base().clauses(); ++clause) {
    if (base().is_hard(clause)) continue;
    const auto literals = base().literals(clause);
    if (literals.size() > 1) {
      long_clauses_.push_back(clause);
      losses_.insert(losses_.end(), {0, base().weight(clause)});
    } else {
      (literals.empty() ? constant_ : losses_[negation(literals.front())]) += base().weight(clause);
    }
  }
  for (Literal literal = 0; literal < losses_.size(); literal += 2) {
    const Weight sure = std::min(losses_[literal], losses_[negation(literal)]);
    constant_ += sure;
    for (const Literal either : {literal, negation(literal)}) {
      losses_[either] -= sure;
      if (losses_[either] > 0) costly_.push_back(either);
    }
  }
  if (!long_clauses_.empty()) define_long_clauses();
  meter.spend(2 * base().clauses() + (defined_ ? building_ticks * defined_->total_length() : 0));
}

// Every variable of the base stays in some clause, and so keeps its number.
void GoalFormula::define_long_clauses() {
  ClauseList list;
  std::vector<Literal> literals;
  Variable next = base().variables();
  for (Clause clause = 0; clause < base().clauses(); ++clause) {
    literals.assign(base().literals(clause).begin(), base().literals(clause).end());
    if (base().is_hard(clause) || literals.size() <= 1) {
      list.add(literals, base().weight(clause));
      continue;
    }
    const Literal satisfied = literal_of(next++, true);
    for (const Literal literal : literals) {
      std::array implication = {negation(literal), satisfied};
      list.add(implication, hard);
    }
    literals.push_back(negation(satisfied));
    list.add(literals, hard);
  }
  defined_.emplace(std::move(list), next);
}

Weight GoalFormula::cost(const Assignment& values) const {
  Weight total = constant_;
  for (const Literal literal : costly_) total += holds(literal, values) ? loss(literal) : 0;
  return total;
}

Assignment GoalFormula::project(const Assignment& solution) const {
  Assignment values = simplified_ ? simplified_->map.project(solution) : solution;
  for (const Clause clause : long_clauses_) values.push_back(base().satisfies(values, clause) ? 1 : 0);
  return values;
}

Assignment GoalFormula::restore(Assignment values) const {
  values.resize(base().variables());
  return simplified_ ? simplified_->map.restore(values) : values;
}

}  // namespace cabs::maxsat
