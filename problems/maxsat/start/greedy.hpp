// One pass that gives each variable the value under which a random completion is expected to cost less
// (Johnson, "Approximation algorithms for combinatorial problems", 1974), with unit propagation of the hard
// clauses. It goes in the variables' own order, in which encoders put inputs first and the occurrence lists
// can be fetched ahead.
#pragma once

#include <optional>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

struct Guess {
  Assignment values;
  bool is_feasible;
};

/// It cannot pause, so it works past the meter's budget. Nothing if the run ends first.
std::optional<Guess> greedy_guess(const Formula& formula, Meter& meter);

}  // namespace cabs::maxsat
