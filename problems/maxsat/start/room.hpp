// Which of the searches for a first solution fit in memory. They borrow the part of the provers that
// wait for that solution, and only then take from the improvers'.
#pragma once

#include "cabs/problems/maxsat/formula/formula.hpp"

namespace cabs::maxsat {

struct StartRoom {
  std::size_t cadical_bytes = 0;  ///< that `sat_start` may grow to, or 0 where it does not fit
  bool has_lean_start = false;    ///< in its place
  bool has_walks = false;         ///< `first_solution`
  std::size_t taken = 0;          ///< from the improvers' part
};

struct Parts {
  std::size_t improvers, provers;
  std::size_t most_for_walks;
};

StartRoom make_start_room(const Formula& formula, const Parts& parts);

}  // namespace cabs::maxsat
