#include "cabs/problems/maxsat/start/first_guess.hpp"

#include <utility>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/start/greedy.hpp"
#include "cabs/problems/maxsat/start/lean_start.hpp"
#include "cabs/problems/maxsat/start/repair.hpp"

namespace cabs::maxsat {
namespace {

/// For each literal, with the loading. More solves more formulas, and delays the search on the others.
constexpr Ticks learning_ticks = 100;
constexpr Ticks least_learning_ticks = 1'000'000;

}  // namespace

std::optional<Assignment> first_guess(const Formula& formula, Meter& meter, std::size_t bytes) {
  std::optional<Guess> guess = greedy_guess(formula, meter);
  if (!guess) return std::nullopt;
  if (guess->is_feasible) return std::move(guess->values);
  if (Assignment values = guess->values; repair(formula, values, meter)) return values;
  // The tasks of a formula that is too large to simplify start at once.
  if (is_huge(formula)) return std::nullopt;
  if (meter.over() || lean_start_bytes(formula) > bytes) return std::nullopt;
  Learning learning(formula, std::move(guess->values));
  const Ticks budget = meter.shorten(learning_ticks * formula.total_length() + least_learning_ticks);
  const bool found = learning.advance(meter) == GuidedSolver::Outcome::found;
  meter.restore(budget);
  return found ? std::optional(learning.model()) : std::nullopt;
}

}  // namespace cabs::maxsat
