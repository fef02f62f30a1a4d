#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "cabs/solver/random.hpp"
#include "cabs/solver/run/options.hpp"
#include "cabs/solver/run/task.hpp"
#include "cabs/solver/search/tree.hpp"

namespace cabs {

template <CostType Cost, class Solution>
class Plan {
 public:
  /// Adds a tree. `share` scales its claim on the work against the others'.
  template <Tree T>
  void tree(std::string name, T tree, double share = 1);

  /// Adds a task that finds solutions. Tasks get their first slices in the order in which they are added,
  /// before any tree. For several threads, add several copies with seeds of their own.
  void improver(std::string name, std::unique_ptr<Task<Cost, Solution>> task, double share = 1);

  /// Adds a task that raises the lower bound.
  void bounder(std::string name, std::unique_ptr<Task<Cost, Solution>> task, double share = 1);

  /// No task will run, so a module need not prepare any.
  bool beam_only() const;
  unsigned threads() const;

  /// A fresh stream from the run's seed.
  Random random();

  /// The work that the limits allow one thread, or `unlimited_ticks`. It may size a parameter.
  Ticks expected_work() const;

  /// What the tasks and expanders together may take of the memory limit.
  std::size_t memory_bytes() const;
};

}  // namespace cabs
