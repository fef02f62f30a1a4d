#pragma once

// A small population is there to give a good tour soon, and loses more to chance than it could win by care.
// A large one repays better seeds, more children to choose from and better merges.

#include <algorithm>
#include <cstddef>

#include "cabs/problems/tour/instance.hpp"

namespace cabs::tour {

/// The care that a population takes over each member. Every setting gives shorter tours as it rises, at a
/// cost in time.
struct Effort {
  int seed_depth;        ///< steps in a move of a seed's descent
  double seed_noise;     ///< of a seed's greedy tour
  std::size_t children;  ///< cycles that a mating chooses among
  City merge_reach;      ///< cities of a subtour at which a merge is tried
  int patience;          ///< poor sweeps in a row that end a strategy
  double work;           ///< for each member, as a multiple of that in the smallest population
};

constexpr Effort effort_for(std::size_t members) {
  const int size = static_cast<int>(members);
  return {.seed_depth = std::clamp(size / 6, 1, 5),
          .seed_noise = std::clamp(size / 60.0, 1.0, 2.0),
          .children = std::clamp<std::size_t>(members * 4 / 5, 8, 30),
          .merge_reach = std::clamp(15 * size, 150, 1500),
          .patience = std::clamp(size / 12, 1, 6),
          .work = std::clamp(size / 12.0, 1.0, 3.0)};
}

}  // namespace cabs::tour
