#pragma once

#include "cabs/solver/run/slice.hpp"

namespace cabs {

/// How a slice ended.
enum class Turn {
  working,   ///< there is more to do
  waiting,   ///< nothing to do until something else has moved on, such as to a first solution
  finished,  ///< never call again
};

/// An improver or a bounder: work that the engine runs in slices beside the trees.
///
/// A task has no clock and no thread. `step` charges its work to the slice and returns soon after
/// `slice.over()`. Calls may come from different threads, but never two at once. The constructor is cheap:
/// set-up belongs in the first steps, where it is counted and can be stopped.
template <CostType Cost, class Solution>
class Task {
 public:
  virtual ~Task() = default;
  virtual Turn step(Slice<Cost, Solution>& slice) = 0;
};

}  // namespace cabs
