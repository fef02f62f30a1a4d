// Routes over a matrix: its symmetry, its range and the room for a hub. Each pass over it can be abandoned.

#include <fmt/core.h>

#include <algorithm>

#include "cabs/problems/tour/matrix_units.hpp"
#include "cabs/problems/tour/route.hpp"

namespace cabs::tour {
namespace {

/// Smaller matrices are set up too quickly to be abandoned.
constexpr City least_size_to_abandon = 300;

/// The side of the squares in which a matrix is compared with its transpose, so that both stay in the cache.
constexpr std::size_t tile = 32;

/// The checkpoint for a matrix of this size. It is never empty.
Checkpoint checkpoint_for(City size, const Checkpoint& given) {
  if (given && size >= least_size_to_abandon) return given;
  return [] {};
}

/// Calls `visit` with each entry below the diagonal and its mirror image, while it returns true.
template <class Weight>
bool all_mirrored(std::span<Weight> weights, std::size_t side, const Checkpoint& checkpoint, auto visit) {
  for (std::size_t top = 0; top < side; top += tile) {
    checkpoint();
    for (std::size_t left = 0; left <= top; left += tile) {
      for (std::size_t row = top; row < std::min(top + tile, side); ++row) {
        for (std::size_t column = left; column < std::min(left + tile, row); ++column) {
          if (!visit(weights[row * side + column], weights[column * side + row])) return false;
        }
      }
    }
  }
  return true;
}

/// Where no two mirrored weights differ by more than `asymmetry`, makes both the lesser and returns true.
bool make_symmetric(std::span<Length> weights, std::size_t side, Length asymmetry,
                    const Checkpoint& checkpoint) {
  bool equal = true;
  const auto near = [&](Length a, Length b) {
    if (a == b) return true;
    equal = false;
    return std::min(a, b) + asymmetry >= std::max(a, b);
  };
  if (!all_mirrored(weights, side, checkpoint, near)) return false;
  return equal || all_mirrored(weights, side, checkpoint, [](Length& a, Length& b) {
           a = b = std::min(a, b);
           return true;
         });
}

/// By the user's own numbers. Units cannot tell: they round small differences away, and cut huge weights
/// down.
bool is_symmetric(const RealMatrix& matrix, const Checkpoint& checkpoint) {
  constexpr double rounding = 1e-12;
  return all_mirrored(matrix.weights, matrix.size, checkpoint, [](double a, double b) {
    return a == b || std::abs(a - b) <= rounding * std::min(std::abs(a), std::abs(b));
  });
}

bool has_legs(const Details& details, const Itinerary& itinerary) {
  return !details.fixed_edges.empty() || !itinerary.fixed.empty() || !itinerary.forbidden.empty();
}

/// Makes room for a first row and a first column, in place.
void widen(std::vector<Length>& weights, std::ptrdiff_t side, const Checkpoint& checkpoint) {
  weights.reserve((side + 1) * (side + 1));
  weights.resize((side + 1) * (side + 1));
  for (std::ptrdiff_t row = side; row > 0; --row) {
    checkpoint();
    const auto end = weights.begin() + row * side;
    std::copy_backward(end - side, end, weights.begin() + (row + 1) * (side + 1));
  }
}

/// Off the diagonal, and at most 0. Refuses a weight that is out of range.
Length least_weight(City size, std::span<const Length> weights, std::span<const std::int64_t> labels,
                    const Checkpoint& checkpoint) {
  const Length most = Instance::longest_tour / size;
  const auto label = [&](City city) { return labels.empty() ? city : labels[city]; };
  Length least = 0;
  for (City from = 0; from < size; ++from) {
    checkpoint();
    for (City to = 0; to < size; ++to) {
      const Length weight = from == to ? 0 : weights[static_cast<std::size_t>(from) * size + to];
      least = std::min(least, weight);
      if (weight >= -most && weight <= most) continue;
      throw RangeError(
          fmt::format("the weight {} from city {} to city {} could overflow a tour's length; "
                      "write inf to forbid a leg",
                      weight, label(from), label(to)));
    }
  }
  return least;
}

}  // namespace

Route Route::from_units(City size, std::vector<Length> weights, Length asymmetry, Details details,
                        const Itinerary& itinerary, const Checkpoint& checkpoint) {
  const bool directed = (itinerary.directed && has_legs(details, itinerary)) ||
                        !make_symmetric(weights, size, asymmetry, checkpoint);
  return assemble(size, std::move(details), itinerary, [&](Details all) {
    const City side = size + (all.has_hub ? 1 : 0);
    if (all.has_hub) widen(weights, size, checkpoint);
    return Instance::from_matrix(side, std::move(weights), directed, std::move(all));
  });
}

Route Route::from_matrix(City size, std::vector<Length> weights, Details details, const Itinerary& itinerary,
                         const Checkpoint& checkpoint) {
  const Checkpoint each_row = checkpoint_for(size, checkpoint);
  const Length least = least_weight(size, weights, details.labels, each_row);
  Route route = from_units(size, std::move(weights), 0, std::move(details), itinerary, each_row);
  route.has_negative_legs_ = least < 0;
  return route;
}

Route Route::from_matrix(RealMatrix matrix, Details details, const Itinerary& itinerary,
                         const Checkpoint& checkpoint) {
  const Checkpoint each_row = checkpoint_for(matrix.size, checkpoint);
  auto [weights, scale, has_negative_legs] = to_units(matrix, !itinerary.forbidden.empty(), each_row);
  Itinerary meant = itinerary;
  meant.directed |= has_legs(details, itinerary) && !is_symmetric(matrix, each_row);
  Route route =
      from_units(matrix.size, std::move(weights), scale.exact ? 0 : 1, std::move(details), meant, each_row);
  route.scale_ = scale;
  route.has_negative_legs_ = has_negative_legs;
  if (!scale.exact) route.matrix_ = std::move(matrix);
  return route;
}

}  // namespace cabs::tour
