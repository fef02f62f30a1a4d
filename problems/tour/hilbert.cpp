#include "cabs/problems/tour/hilbert.hpp"

#include <algorithm>
#include <utility>

namespace cabs::tour {
namespace {

constexpr std::uint32_t last_cell = (1U << 16U) - 1;

std::uint64_t place_on_curve(std::uint32_t x, std::uint32_t y) {
  std::uint64_t place = 0;
  for (unsigned bit = 16; bit-- > 0;) {
    const std::uint32_t right = (x >> bit) & 1U;
    const std::uint32_t upper = (y >> bit) & 1U;
    place = (place << 2U) | ((3 * right) ^ upper);
    // The lower quadrants are transposed, and the lower right one is mirrored as well.
    const std::uint32_t lower = upper - 1;
    const std::uint32_t change = ((x ^ y) & lower) ^ (lower & (0 - right));
    x ^= change;
    y ^= change;
  }
  return place;
}

}  // namespace

std::vector<City> hilbert_order(std::span<const Point> points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
  const double side = std::max({right.x - left.x, top.y - bottom.y, 1e-9});
  const auto cell = [side](double offset) { return static_cast<std::uint32_t>(offset / side * last_cell); };

  std::vector<std::uint64_t> keys;
  keys.reserve(points.size());
  for (const Point& point : points) {
    keys.push_back((place_on_curve(cell(point.x - left.x), cell(point.y - bottom.y)) << 32U) | keys.size());
  }
  std::ranges::sort(keys);
  std::vector<City> order(keys.size());
  std::ranges::transform(keys, order.begin(), [](std::uint64_t key) { return static_cast<City>(key); });
  return order;
}

}  // namespace cabs::tour
