// Which improvers a formula gets, and their prior shares of the work.
#pragma once

#include <string>
#include <vector>

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

struct Improver {
  std::string name;
  TaskPointer task;
  double share;
};

struct Improvers {
  std::vector<Improver> list;  ///< of equal shares, the earlier starts first
  std::size_t bytes = 0;       ///< what they may take together
};

/// One local search in any case, and what else suits the formula and fits in `bytes`.
Improvers choose_improvers(const Formula& formula, unsigned threads, std::size_t bytes, Random random,
                           bool has_solution = false);

}  // namespace cabs::maxsat
