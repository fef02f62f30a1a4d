#include "cabs/problems/tour/matrix_units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>

namespace cabs::tour {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Every whole number up to this is a double.
constexpr double most_exact_units = 0x1p53;

/// Weights with more decimals than this are not worth keeping exact.
constexpr int most_decimals = 12;

/// A weight above this multiple of a short route's length may be cut down to fit the range. Bounds still
/// hold, but a route that needs such a leg is not proved optimal.
constexpr double absurd_weight = 100;

/// The rows of a matrix, with a checkpoint before each.
struct Rows {
  std::span<const double> operator[](City row) const {
    checkpoint();
    return matrix.weights.subspan(static_cast<std::size_t>(row) * matrix.size, matrix.size);
  }

  const RealMatrix& matrix;
  const Checkpoint& checkpoint;
};

/// What one pass tells of the finite weights off the diagonal.
struct Survey {
  explicit Survey(const Rows& rows) {
    for (City from = 0; from < rows.matrix.size; ++from) read(from, rows[from]);
  }

  void read(City from, std::span<const double> row) {
    double nearest = infinity;
    for (City to = 0; to < std::ssize(row); ++to) {
      if (to == from) continue;
      const double weight = row[to];
      if (std::isnan(weight) || weight == -infinity) {
        throw RangeError(fmt::format("matrix[{}][{}] is {}; write inf to forbid a leg", from, to,
                                     std::isnan(weight) ? "NaN" : "-inf"));
      }
      forbids |= weight == infinity;
      if (weight == infinity || weight == 0) continue;
      low = std::min(low, weight);
      high = std::max(high, weight);
      nearest = std::min(nearest, std::abs(weight));
      while (decimals <= most_decimals && std::rint(weight * factor) / factor != weight) {
        ++decimals;
        factor *= 10;
      }
    }
    if (nearest != infinity) nearest_legs.push_back(nearest);
  }

  double low = 0, high = 0;
  bool forbids = false;
  int decimals = 0;                  ///< that the weights need, or more than `most_decimals`
  double factor = 1;                 ///< 10^decimals
  std::vector<double> nearest_legs;  ///< the least size above zero in each row
};

/// The size of a tree that Prim's algorithm grows along the rows. For symmetric weights without a sign, no
/// route is shorter.
double tree_length(const Rows& rows) {
  std::vector<double> nearest(rows.matrix.size, infinity);
  std::vector<City> outside(rows.matrix.size - 1);
  std::iota(outside.begin(), outside.end(), 1);
  double length = 0;
  for (City last = 0; !outside.empty();) {
    const std::span row = rows[last];
    double least = infinity;
    last = outside.front();
    for (const City city : outside) {
      nearest[city] = std::min(nearest[city], std::abs(row[city]));
      if (nearest[city] < least) least = nearest[last = city];
    }
    if (least != infinity) length += least;
    outside.erase(std::ranges::lower_bound(outside, last));
  }
  return length;
}

/// Of the order of a short route's length. A row of zeros makes the tree too short, and twin cities the
/// nearest legs.
double typical_length(const Rows& rows, Survey& survey) {
  std::vector<double>& legs = survey.nearest_legs;
  const auto median = legs.begin() + (std::ssize(legs) - 1) / 2;
  std::ranges::nth_element(legs, median);
  return std::max({tree_length(rows), *median * static_cast<double>(legs.size()) / 2, -survey.low});
}

Scale scale_for(const Rows& rows, Survey& survey, double room) {
  const City size = rows.matrix.size;
  const double largest = std::max(survey.high, -survey.low);
  const double most_exact = std::min(room, survey.decimals == 0 ? most_exact_units : most_exact_units / size);
  const bool can_be_exact = survey.decimals <= most_decimals && largest * survey.factor <= most_exact;
  if (can_be_exact && survey.decimals == 0) return {};
  const double length = typical_length(rows, survey);
  const Scale rounded = Scale::choose(length, size, std::min(largest, absurd_weight * length), room);
  return can_be_exact && survey.decimals <= rounded.digits ? Scale{.digits = survey.decimals} : rounded;
}

std::vector<Length> in_units(const Rows& rows, double factor, double room) {
  const auto side = static_cast<std::size_t>(rows.matrix.size);
  std::vector<Length> units;
  units.reserve((side + 1) * (side + 1));  // with room for a hub
  for (City from = 0; from < rows.matrix.size; ++from) {
    for (City to = 0; const double given : rows[from]) {
      const double weight = to++ == from ? 0 : given;
      units.push_back(weight == infinity ? no_edge : std::llrint(std::clamp(weight * factor, -room, room)));
    }
  }
  return units;
}

}  // namespace

MatrixUnits to_units(const RealMatrix& matrix, bool forbids, const Checkpoint& checkpoint) {
  const Rows rows{matrix, checkpoint};
  Survey survey(rows);
  const Length most = Instance::most_length(matrix.size + 1, forbids || survey.forbids);
  const double room = std::nextafter(static_cast<double>(most), 0);
  const Scale scale = scale_for(rows, survey, room);
  return {in_units(rows, scale.factor(), room), scale, survey.low < 0};
}

}  // namespace cabs::tour
