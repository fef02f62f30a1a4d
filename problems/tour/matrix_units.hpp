#pragma once

// Real weights in fixed point. The unit follows the length of a short route and not the largest weight, so
// that a huge number for "no road" does not blur the rest.

#include <vector>

#include "cabs/problems/tour/route.hpp"

namespace cabs::tour {

struct MatrixUnits {
  std::vector<Length> weights;  ///< with `no_edge` for infinity, and the capacity for a hub
  Scale scale;
  bool has_negative_legs;
};

/// `forbids` says that legs will be forbidden besides the infinite ones, which takes some of the range.
/// `checkpoint` is passed before each row, and must not be empty. Throws `RangeError`.
MatrixUnits to_units(const RealMatrix& matrix, bool forbids, const Checkpoint& checkpoint);

}  // namespace cabs::tour
