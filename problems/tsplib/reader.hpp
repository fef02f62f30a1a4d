#pragma once

// Instances of the types TSP and ATSP (Reinelt, "TSPLIB 95").

#include "cabs/problems/tour/instance.hpp"
#include "cabs/solver/io/input.hpp"

namespace cabs::tsplib {

/// Whether a line near the start opens with a TSPLIB keyword. It consumes nothing.
bool recognises(Input& input);

/// The instance is directed where its matrix is asymmetric, whatever TYPE says, and where an ATSP file
/// fixes edges. Throws `InputError`.
tour::Instance read(Input& input);

}  // namespace cabs::tsplib
