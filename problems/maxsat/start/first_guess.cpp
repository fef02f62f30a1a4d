#include "cabs/problems/maxsat/start/first_guess.hpp"

#include <utility>

#include "cabs/problems/maxsat/start/greedy.hpp"
#include "cabs/problems/maxsat/start/repair.hpp"

namespace cabs::maxsat {

std::optional<Assignment> first_guess(const Formula& formula, Meter& meter) {
  std::optional<Guess> guess = greedy_guess(formula, meter);
  if (!guess || !(guess->is_feasible || repair(formula, guess->values, meter))) return std::nullopt;
  return std::move(guess->values);
}

}  // namespace cabs::maxsat
