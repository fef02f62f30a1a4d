#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cabs/solver/run/meter.hpp"

namespace cabs {

/// A checked solution. It never changes, so any thread may keep it.
template <class Cost, class Solution>
struct Incumbent {
  Cost cost;
  Solution solution;
  std::string source;
};

/// A finished pass over a tree.
struct PassReport {
  std::uint64_t number = 0;
  std::string rules;  ///< such as "delta 3, discrepancy 2", or "none"
  std::uint64_t expanded = 0;
  std::uint64_t discarded = 0;
};

/// Where and when an event came about.
struct Origin {
  std::string_view source;
  Ticks work = 0;  ///< of the whole run
};

enum class Status { optimal, feasible, infeasible, unknown };

/// The work of one tree or task.
struct Usage {
  std::string source;
  Ticks work = 0;
  double seconds = 0;
};

/// How a run ended, apart from its solution and bound.
struct Summary {
  Status status = Status::unknown;
  Ending ending = Ending::exhausted;
  Ticks work = 0;
  std::vector<Usage> usage;
};

/// What a caller hears of a run. Calls come from the run's threads, one at a time and in order.
template <class Cost, class Solution>
struct Listener {
  std::function<void(const std::shared_ptr<const Incumbent<Cost, Solution>>&, const Origin&)> solution;
  std::function<void(Cost, const Origin&)> bound;
  std::function<void(const PassReport&, const Origin&)> pass;
  std::function<void(const Summary&)> end;  ///< before the search frees its memory, which can take a while
};

}  // namespace cabs
