#include "cabs/problems/maxsat/tree/dense/residual_formula.hpp"

#include <algorithm>

namespace cabs::maxsat {
namespace {

/// The rest of the propagator's room is for binary clauses and those that a bound adds.
constexpr std::size_t most_residents = BitPropagator::most_clauses * 3 / 4;
constexpr std::size_t spare_clauses = 256;

constexpr Ticks visitor_ticks = 2;
constexpr Ticks copy_ticks = 16;
constexpr Ticks variable_ticks = 14;

ShortClause shortened(std::span<const Literal> literals, const Trail* trail) {
  ShortClause clause;
  for (const Literal literal : literals) {
    if (trail == nullptr || !trail->is_false(literal)) clause.codes[clause.size++] = code_of(literal);
  }
  return clause;
}

}  // namespace

ResidualFormula::ResidualFormula(const Formula& formula)
    : formula_(formula),
      propagator_(formula.variables(), 3 * std::size_t{formula.clauses()} / 2 + spare_clauses),
      weights_(first_unit + code_of(2 * formula.variables())),
      decided_(code_of(2 * formula.variables())),
      binaries_(codes() * codes()) {
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const auto literals = formula.literals(clause);
    if (literals.size() > 2 && literals.size() <= ShortClause::longest &&
        propagator_.size() < most_residents) {
      propagator_.add(shortened(literals, nullptr).literals());
      resident_weights_.push_back(formula.weight(clause));
    } else if (literals.size() >= 2) {
      visitors_.push_back(clause);
    }
  }
  propagator_.make_resident();
}

Weight ResidualFormula::load(const Trail& trail) {
  assign_trail(trail);
  std::ranges::copy(resident_weights_, weights_.begin());
  for (const Clause clause : trail.units()) {
    if (trail.open_length(clause) == 1) add_unit(code_of(trail.remainder(clause)), formula_.weight(clause));
  }
  for (const auto [a, b, index] : propagator_.evict_short_residents()) add_binary(a, b, weights_[index]);
  for (const Clause clause : visitors_) {
    if (trail.open_length(clause) >= 2) copy_clause(trail, clause);
  }
  propagator_.spend(visitor_ticks * (visitors_.size() + 2 * trail.units().size()) +
                    variable_ticks * formula_.variables() +
                    copy_ticks * (propagator_.size() - resident_weights_.size()));
  return saturated_sum(trail.cost(), cancel_units());
}

void ResidualFormula::assign_trail(const Trail& trail) {
  propagator_.reset(trail.literals());
  std::ranges::fill(decided_, 0);
  for (const Literal literal : trail.literals()) {
    decided_[code_of(literal)] = decided_[opposite(code_of(literal))] = 1;
  }
  std::fill(weights_.begin() + first_unit, weights_.end(), 0);
  free_.resize(formula_.variables());
  std::size_t count = 0;
  for (std::size_t code = code_of(0); code < codes(); code += 2) {
    free_[count] = code;
    count += 1 - decided_[code];
  }
  free_.resize(count);
}

void ResidualFormula::add_unit(Code code, Weight weight) {
  weights_[unit_of(code)] = saturated_sum(unit_weight(code), weight);
}

void ResidualFormula::copy_clause(const Trail& trail, Clause clause) {
  if (trail.length(clause) > ShortClause::longest || propagator_.is_full()) return;
  const ShortClause copy = shortened(formula_.literals(clause), &trail);
  if (copy.size == 2) return add_binary(copy.codes[0], copy.codes[1], formula_.weight(clause));
  weights_[propagator_.size()] = formula_.weight(clause);
  propagator_.add(copy.literals());
}

inline void ResidualFormula::add_binary(Code a, Code b, Weight weight) {
  weight = resolve(a, opposite(b), weight, a);
  weight = resolve(opposite(a), b, weight, b);
  if (weight == 0) return;
  binaries_[a * codes() + b] = propagator_.is_full() ? 0 : propagator_.size();
  add(std::array{a, b}, weight);
}

/// (x or y) and (x or not y) are worth exactly (x). Resolves a new clause with (a or b), if that is there,
/// and gives the weight that the new one keeps.
inline Weight ResidualFormula::resolve(Code a, Code b, Weight weight, Code common) {
  const Reason other = binaries_[a * codes() + b];
  const auto& found = propagator_.clause(other).codes;
  if (((found[0] ^ a) | (found[1] ^ b) | found[2]) != 0 || other >= propagator_.size()) return weight;
  const Weight shared = std::min(weight, weights_[other]);
  take(other, shared);
  add_unit(common, shared);
  return weight == hard ? hard : weight - shared;
}

/// Of two opposite unit clauses, the lighter one's weight is lost in any case.
Weight ResidualFormula::cancel_units() {
  Weight lost = 0;
  for (const Code code : free_) {
    const Weight shared = std::min(unit_weight(code), unit_weight(opposite(code)));
    lost = saturated_sum(lost, shared);
    for (const Code side : {code, opposite(code)}) {
      weights_[unit_of(side)] -= unit_weight(side) == hard ? 0 : shared;
      propagator_.set_unit(side, unit_weight(side) > 0);
    }
  }
  return lost;
}

}  // namespace cabs::maxsat
