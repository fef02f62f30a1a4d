#include "cabs/problems/maxsat/local/soft_penalties.hpp"

#include <algorithm>

namespace cabs::maxsat {
namespace {

/// A raise adds this part of a clause's first penalty. More leaves deeper optima, and strays further from the
/// true weights.
constexpr FlipState::Penalty raise_divisor = 12;

/// A clause is raised at most so often, and at one local optimum in as many each loses a raise. The long
/// chains of a large formula need a long memory.
unsigned memory_for(const Formula& formula) { return std::clamp(formula.variables() / 10, 50U, 250U); }

constexpr Ticks capped_ticks = 2;
constexpr Ticks raise_ticks = 10;

}  // namespace

void ExpiringPenalties::raise(FlipState& state, Clause clause, FlipState::Penalty amount,
                              std::size_t tenure) {
  if (tenure > 0) {
    state.penalise(clause, amount);
    in_force_.emplace_back(clause, amount);
  }
  for (; in_force_.size() > tenure; in_force_.pop_front()) {
    state.penalise(in_force_.front().first, -in_force_.front().second);
  }
}

Ticks LastingPenalties::raise(const Formula& formula, FlipState& state, Random& random) {
  raises_.resize(formula.clauses());
  const unsigned memory = memory_for(formula);
  Ticks work = capped_ticks * state.falsified_soft().size();
  const auto amount = [&](Clause clause) {
    work += raise_ticks;
    return state.first_penalty(clause) / raise_divisor;
  };
  for (const Clause clause : state.falsified_soft()) {
    if (raises_[clause] == memory) continue;
    if (raises_[clause]++ == 0) raised_.push_back(clause);
    state.penalise(clause, amount(clause));
  }
  if (random.below(memory) == 0) {
    for (const Clause clause : raised_) {
      state.penalise(clause, -amount(clause));
      --raises_[clause];
    }
    std::erase_if(raised_, [this](Clause clause) { return raises_[clause] == 0; });
  }
  return work;
}

}  // namespace cabs::maxsat
