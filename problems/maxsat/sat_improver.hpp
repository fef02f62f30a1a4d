// Improving a solution with a SAT solver, which repairs the hard clauses around a change where local search
// gets lost. Each decision takes the value of the best model, but goals are tried true (Nadel, "Anytime
// weighted MaxSAT with improved polarity selection and bit-vector optimization", 2019), so a model comes
// quickly and is near the best. Rounds of two kinds take turns, each demanding falsified goals one at a time
// under a conflict budget:
//
// - A flipping round demands nothing else, and keeps a model that costs no more (Polosat: Nadel, 2020).
// - A greedy round goes from heavy goals to light ones, and holds on to each that it has got (OBV-BS: Nadel
//   and Ryvchin, 2016). It can leave a local optimum.
#pragma once

#include <memory>

#include "cabs/problems/maxsat/formula.hpp"
#include "cabs/solver/random.hpp"
#include "cabs/solver/run/task.hpp"

namespace cabs::maxsat {

/// The task waits for a first solution. It finishes when it outgrows `most_bytes`.
std::unique_ptr<Task<Weight, Assignment>> sat_improver(const Formula& formula, Random random,
                                                       std::size_t most_bytes);

/// About its memory once it has loaded the formula.
std::size_t sat_improver_bytes(const Formula& formula);

}  // namespace cabs::maxsat
