#include "cabs/problems/tour/box_tree.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace cabs::tour {
namespace {

constexpr std::size_t leaf_size = 8;
constexpr Ticks ticks_per_node = 25;
constexpr double far = std::numeric_limits<double>::infinity();

void enclose(Box& box, const Box& part) {
  for (std::size_t axis = 0; axis < box.low.size(); ++axis) {
    box.low[axis] = std::min(box.low[axis], part.low[axis]);
    box.high[axis] = std::max(box.high[axis], part.high[axis]);
  }
}

}  // namespace

struct BoxTree::Query {
  Coordinates point;
  Box region;
  Meter& meter;
  City nearest = no_city;
  double square = far;

  /// No city of the region that is in the box has a smaller squared distance.
  double square_to(const Box& box) const {
    if (!box.meets(region)) return far;
    double sum = 0;
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      const double gap = std::max({box.low[axis] - point[axis], point[axis] - box.high[axis], 0.0});
      sum += gap * gap;
    }
    return sum;
  }
};

BoxTree::BoxTree(const Instance& instance, std::span<const City> cities)
    : instance_(instance),
      cities_(cities),
      leaves_(std::bit_ceil(cities.size() / leaf_size + 1)),
      boxes_(2 * leaves_, Box{{far, far, far}, {-far, -far, -far}}) {
  for (std::size_t i = 0; i < cities.size(); ++i) enclose(boxes_[leaves_ + i / leaf_size], box_of(cities[i]));
  for (std::size_t node = boxes_.size() - 1; node > 1; --node) enclose(boxes_[node / 2], boxes_[node]);
}

Box BoxTree::box_of(City city) const {
  const Coordinates point = coordinates(instance_.position(city));
  return {point, point};
}

City BoxTree::nearest(const Coordinates& point, const Box& region, Meter& meter) const {
  Query query{point, region, meter};
  search(1, query);
  return query.nearest;
}

void BoxTree::search(std::size_t node, Query& query) const {
  query.meter.spend(ticks_per_node);
  if (node >= leaves_) {
    const std::size_t first = (node - leaves_) * leaf_size;
    for (std::size_t i = first; i < std::min(first + leaf_size, cities_.size()); ++i) {
      const double square = query.square_to(box_of(cities_[i]));
      if (square >= query.square) continue;
      query.square = square;
      query.nearest = cities_[i];
    }
    return;
  }
  const std::array squares{query.square_to(boxes_[2 * node]), query.square_to(boxes_[2 * node + 1])};
  const std::size_t nearer = squares[1] < squares[0] ? 1 : 0;
  for (const std::size_t child : {nearer, 1 - nearer}) {
    if (squares[child] < query.square) search(2 * node + child, query);
  }
}

}  // namespace cabs::tour
