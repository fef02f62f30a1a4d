#pragma once

// Points that are near along a Hilbert curve are near in the plane, so this order keeps the data that one
// local move touches in a few cache lines (Hilbert, Mathematische Annalen 38, 1891).

#include <span>
#include <vector>

#include "cabs/problems/tour/instance.hpp"

namespace cabs::tour {

/// The indices of finite points, in the order of the curve through their x and y. Equal points are adjacent.
std::vector<City> hilbert_order(std::span<const Point> points);

}  // namespace cabs::tour
