// WalkSAT (Selman, Kautz and Cohen, "Noise strategies for improving local search", 1994) on the hard clauses,
// for a start that falsifies few. It keeps only a byte for each clause, so it is set up in one pass. The
// falsified clauses wait in a queue, which tells what to fetch ahead.
#pragma once

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// Flips values while the falsified hard clauses get fewer and the meter lasts. Says whether none is left.
bool repair(const Formula& formula, Assignment& values, Meter& meter);

}  // namespace cabs::maxsat
