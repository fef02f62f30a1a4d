// A first solution from the small clause learner, which takes a fraction of CaDiCaL's memory and set-up.
#pragma once

#include "cabs/problems/maxsat/run.hpp"

namespace cabs::maxsat {

/// The task for a formula on which CaDiCaL has no room. It finishes once there is a solution.
TaskPointer lean_start(const Formula& formula);
std::size_t lean_start_bytes(const Formula& formula);

}  // namespace cabs::maxsat
