// The engine's types for this module's tasks.
#pragma once

#include <memory>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/task.hpp"

namespace cabs::maxsat {

using Run = Slice<Weight, Assignment>;
using FormulaTask = Task<Weight, Assignment>;
using TaskPointer = std::unique_ptr<FormulaTask>;

/// Publishes a solution if it beats the incumbent, and charges for the engine's check.
inline bool offer(Run& slice, const Formula& formula, Weight cost, const Assignment& values) {
  if (cost >= slice.upper()) return false;
  slice.spend(3 * formula.total_length());
  return slice.offer(cost, values);
}

/// The same for a solution whose cost is not known yet.
inline bool offer(Run& slice, const Formula& formula, const Assignment& values) {
  return offer(slice, formula, formula.cost(values).value(), values);
}

}  // namespace cabs::maxsat
