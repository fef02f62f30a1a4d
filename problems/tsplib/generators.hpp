#pragma once

// Random instances after those of the DIMACS TSP challenge (Johnson and McGeoch, "Experimental analysis of
// heuristics for the STSP", 2002). All arithmetic is on integers, so a seed gives the same file everywhere.

#include <vector>

#include "cabs/solver/io/generator.hpp"

namespace cabs::tsplib {

/// The kinds `uniform`, `clustered`, `symmetric` and `asymmetric`.
std::vector<Generator> generators();

}  // namespace cabs::tsplib
