#pragma once

#include <vector>

#include "cabs/solver/io/generator.hpp"

namespace cabs::maxsat {

/// `maxsat`: uniform random MAX-k-SAT, with or without weights and hard clauses.
std::vector<Generator> generators();

}  // namespace cabs::maxsat
