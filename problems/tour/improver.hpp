#pragma once

#include "cabs/problems/tour/instance.hpp"
#include "cabs/solver/run/task.hpp"

namespace cabs::tour {

using Improver = Task<Length, Tour>;
using TourSlice = Slice<Length, Tour>;

}  // namespace cabs::tour
