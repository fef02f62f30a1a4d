#include "cabs/problems/maxsat/local/flip_state.hpp"

#include "cabs/problems/maxsat/formula/shape.hpp"

namespace cabs::maxsat {
namespace {

/// From so many clauses on, a second look at a flip's clauses costs less than the cache misses that it hides.
constexpr Clause fewest_uncached_clauses = 1'000'000;

/// Loading fetches the variables of the clause so many places ahead.
constexpr Clause loading_lookahead = 8;

}  // namespace

FlipState::FlipState(const Formula& formula, Assignment start, Weight upper)
    : formula_(formula),
      upper_(upper),
      outgrows_caches_(formula.clauses() >= fewest_uncached_clauses),
      values_(std::move(start)),
      variables_(formula.variables()),
      visit_ticks_(1 + 2 * visit_ticks(formula)),
      work_(Ticks{10} * formula.variables()) {
  clauses_.reserve(formula.clauses());
  places_.reserve(formula.clauses());
  Weight soft_weight = 0;
  Clause soft_clauses = 0;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    has_hard_clauses_ |= formula.weight(clause) >= upper;
    if (formula.weight(clause) >= upper || formula.literals(clause).empty()) continue;
    soft_weight += formula.weight(clause);
    ++soft_clauses;
  }
  if (soft_clauses > 0) {
    penalty_per_weight_ = 1.0 * unit_penalty * soft_clauses / static_cast<double>(soft_weight);
  }
  work_ += formula.clauses();
}

std::size_t FlipState::bytes(const Formula& formula) {
  return (sizeof(ClauseState) + 2 * sizeof(Clause)) * formula.clauses() +
         (sizeof(VariableState) + 2 * sizeof(Variable)) * formula.variables();
}

FlipState::Penalty FlipState::first_penalty(Clause clause) const {
  if (formula_.weight(clause) >= upper_ || formula_.literals(clause).empty()) return unit_penalty;
  return std::max<Penalty>(
      1, static_cast<Penalty>(penalty_per_weight_ * static_cast<double>(formula_.weight(clause))));
}

bool FlipState::load(Meter& meter) {
  for (Clause clause = clauses_.size(); clause < formula_.clauses() && !meter.over(); ++clause) {
    if (outgrows_caches_ && formula_.clauses() - clause > loading_lookahead) {
      for (const Literal literal : formula_.literals(clause + loading_lookahead)) {
        __builtin_prefetch(&variables_[variable_of(literal)]);
      }
    }
    std::uint32_t satisfiers = 0;
    Variable satisfiers_xor = 0;
    for (const Literal literal : formula_.literals(clause)) {
      const std::uint32_t holding = holds(literal, values_) ? 1 : 0;
      satisfiers += holding;
      satisfiers_xor ^= holding * variable_of(literal);
    }
    const ClauseState state{first_penalty(clause), satisfiers_xor, satisfiers,
                            formula_.weight(clause) >= upper_};
    clauses_.push_back(state);
    places_.push_back(0);
    if (satisfiers == 0) note_falsified(clause);
    if (satisfiers == 1) add_gain(satisfiers_xor, state, -state.penalty);
    meter.spend(take_work() + visit_ticks_ + 4 * formula_.literals(clause).size());
  }
  return clauses_.size() == formula_.clauses();
}

inline void FlipState::nominate(Variable variable) {
  if (gain(variable) <= 0 || variables_[variable].is_candidate) return;
  variables_[variable].is_candidate = true;
  candidates_.push_back(variable);
}

void FlipState::dismiss_candidate(std::size_t index) {
  variables_[candidates_[index]].is_candidate = false;
  candidates_[index] = candidates_.back();
  candidates_.pop_back();
}

inline void FlipState::add_gain(Variable variable, const ClauseState& state, Penalty change) {
  variables_[variable].gains[state.is_hard] += change;
  if (change > 0) nominate(variable);
}

inline void FlipState::add_gains(Clause clause, Penalty change) {
  const auto literals = formula_.literals(clause);
  for (const Literal literal : literals) add_gain(variable_of(literal), clauses_[clause], change);
  work_ += visit_ticks_ * literals.size();
}

void FlipState::note_falsified(Clause clause) {
  const ClauseState& state = clauses_[clause];
  add_gains(clause, state.penalty);
  if (formula_.literals(clause).empty()) {
    // No flip can help it, so it stays off the lists.
    sure_cost_ = saturated_sum(sure_cost_, formula_.weight(clause));
    return;
  }
  places_[clause] = falsified_[state.is_hard].size();
  falsified_[state.is_hard].push_back(clause);
  if (!state.is_hard) cost_ += formula_.weight(clause);
}

void FlipState::note_satisfied(Clause clause) {
  const ClauseState& state = clauses_[clause];
  add_gains(clause, -state.penalty);
  std::vector<Clause>& list = falsified_[state.is_hard];
  places_[list.back()] = places_[clause];
  list[places_[clause]] = list.back();
  list.pop_back();
  if (!state.is_hard) cost_ -= formula_.weight(clause);
}

/// Starts to load what a flip changes beyond these clauses, each of which loses `leaving` satisfiers: 0 or 1.
void FlipState::fetch_affected(std::span<const Clause> clauses, std::uint32_t leaving,
                               Variable variable) const {
  for (const Clause clause : clauses) {
    const ClauseState& state = clauses_[clause];
    const std::uint32_t others = state.satisfiers - leaving;
    __builtin_prefetch(&variables_[others == 1 ? state.satisfiers_xor ^ (leaving * variable) : variable]);
    const Clause changing = others == 0 ? clause : 0;
    formula_.prefetch_clause(changing);
    __builtin_prefetch(&places_[changing]);
  }
}

void FlipState::flip(Variable variable) {
  const auto [soft_gain, hard_gain] = variables_[variable].gains;
  values_[variable] ^= 1U;
  const Literal literal = literal_of(variable, values_[variable] != 0);
  const auto gaining = formula_.occurrences(literal);
  const auto losing = formula_.occurrences(negation(literal));
  for (const auto clauses : {gaining, losing}) {
    for (const Clause clause : clauses) __builtin_prefetch(&clauses_[clause]);
  }
  if (outgrows_caches_) {
    fetch_affected(gaining, 0, variable);
    fetch_affected(losing, 1, variable);
  }
  for (const Clause clause : gaining) {
    ClauseState& state = clauses_[clause];
    if (state.satisfiers == 0) note_satisfied(clause);
    if (state.satisfiers == 1) add_gain(state.satisfiers_xor, state, state.penalty);
    ++state.satisfiers;
    state.satisfiers_xor ^= variable;
  }
  for (const Clause clause : losing) {
    ClauseState& state = clauses_[clause];
    --state.satisfiers;
    state.satisfiers_xor ^= variable;
    if (state.satisfiers == 0) note_falsified(clause);
    if (state.satisfiers == 1) add_gain(state.satisfiers_xor, state, -state.penalty);
  }
  variables_[variable].gains = {-soft_gain, -hard_gain};
  variables_[variable].flipped_at = ++flips_;
  nominate(variable);
  work_ += visit_ticks_ * (gaining.size() + losing.size() + 4);
}

void FlipState::penalise(Clause clause, Penalty change) {
  ClauseState& state = clauses_[clause];
  state.penalty += change;
  if (state.satisfiers == 0) add_gains(clause, change);
  if (state.satisfiers == 1) add_gain(state.satisfiers_xor, state, -change);
  work_ += visit_ticks_;
}

// A gain can only turn positive through a falsified clause of the kind that now counts for more.
void FlipState::set_soft_factor(double factor) {
  const bool rises = factor > std::exchange(soft_factor_, factor);
  for (const Clause clause : rises ? falsified_soft() : falsified_hard()) {
    const auto literals = formula_.literals(clause);
    for (const Literal literal : literals) nominate(variable_of(literal));
    work_ += visit_ticks_ * literals.size() / 2;
  }
}

}  // namespace cabs::maxsat
