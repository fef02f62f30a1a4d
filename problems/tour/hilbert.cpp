#include "cabs/problems/tour/hilbert.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>
#include <ranges>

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

/// Sorts by the curve through the bounding box, and then the points that share a cell by a finer curve.
void sort_along_curve(std::span<const Point> points, std::span<City> order) {
  const auto x = [points](City index) { return points[index].x; };
  const auto y = [points](City index) { return points[index].y; };
  const auto [left, right] = std::ranges::minmax(order | std::views::transform(x));
  const auto [bottom, top] = std::ranges::minmax(order | std::views::transform(y));
  const double side = std::max(right - left, top - bottom);
  if (side == 0) {
    std::ranges::stable_sort(order, {}, [points](City index) { return points[index].z; });
    return;
  }
  const auto cell = [side](double offset) { return static_cast<std::uint32_t>(offset / side * last_cell); };

  std::vector<std::uint64_t> keys;
  keys.reserve(order.size());
  for (const City index : order) {
    keys.push_back((place_on_curve(cell(x(index) - left), cell(y(index) - bottom)) << 32U) | index);
  }
  boost::sort::pdqsort_branchless(keys.begin(), keys.end());
  std::ranges::transform(keys, order.begin(), [](std::uint64_t key) { return static_cast<City>(key); });
  for (std::size_t first = 0, stop = 1; stop <= keys.size(); ++stop) {
    if (stop < keys.size() && keys[stop] >> 32U == keys[first] >> 32U) continue;
    if (stop - first > 2) sort_along_curve(points, order.subspan(first, stop - first));
    first = stop;
  }
}

}  // namespace

std::vector<City> hilbert_order(std::span<const Point> points) {
  std::vector<City> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  sort_along_curve(points, order);
  return order;
}

}  // namespace cabs::tour
