// Improving a solution by clause learning, which repairs the hard clauses around a change where local search
// gets lost. Each decision takes the value of the present model, but soft clauses are tried true (Nadel,
// "Anytime weighted MaxSAT with improved polarity selection and bit-vector optimization", 2019), so a model
// comes quickly and is near the last. A round demands falsified soft clauses one at a time, each under a
// conflict budget:
//
// - A greedy round goes from heavy clauses to light ones, and holds on to each that it has got (OBV-BS, as in
//   that paper). It can leave a local optimum.
// - An exchange demands one clause, as Polosat does (Nadel, 2020), but holds on to most heavier ones. It
//   tries to win back the lighter ones that it has lost, and is undone unless the cost is about as low.
#pragma once

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

/// While no source has a solution, the task looks for one.
TaskPointer sat_polish(const Formula& formula, Random random);

/// About the most memory that one such task holds.
std::size_t sat_polish_bytes(const Formula& formula);

}  // namespace cabs::maxsat
