// The calls for files, points and matrices.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cabs/problems/api/call.hpp"
#include "cabs/problems/formats.hpp"
#include "cabs/problems/tour/route.hpp"
#include "cabs/problems/tsplib/route_options.hpp"
#include "cabs/solver/any/any_problem.hpp"
#include "cabs/solver/run/options.hpp"

namespace cabs::api {
namespace {

Result solve_route(std::string_view name, const std::function<tour::Route(const Checkpoint&)>& build,
                   const Options& options) {
  try {
    return call(
        name, [&](const Checkpoint& checkpoint) { return problem_of(build(checkpoint)); }, options);
  } catch (const tour::RangeError& error) {
    throw InputError(error.what());
  }
}

std::vector<tour::Point> points_of(const Points& given) {
  const auto [coordinates, dimensions, distance] = given;
  if (coordinates.empty()) throw InputError("points is empty: a route needs at least one city");
  if (distance == Distance::haversine && dimensions != 2) {
    throw InputError(fmt::format(
        "points must be pairs of latitude and longitude, but each has {} coordinates", dimensions));
  }
  if (dimensions < 1 || dimensions > 3) {
    throw InputError(
        fmt::format("points must have one row of 1 to 3 coordinates for each city, but a row has {}; "
                    "for other distances, give a matrix",
                    dimensions));
  }
  if (coordinates.size() % dimensions != 0) {
    throw InputError(
        fmt::format("{} coordinates do not make points of {} each", coordinates.size(), dimensions));
  }
  if (coordinates.size() / dimensions > tour::most_cities) {
    throw InputError(fmt::format("more than {} cities", tour::most_cities));
  }
  std::vector<tour::Point> points(coordinates.size() / dimensions);
  for (std::size_t city = 0; city < points.size(); ++city) {
    const auto axis = [&](std::size_t i) { return i < dimensions ? coordinates[city * dimensions + i] : 0; };
    points[city] = {axis(0), axis(1), axis(2)};
  }
  return points;
}

tour::City side_of(std::size_t weights) {
  if (weights == 0) throw InputError("matrix is empty: a route needs at least one city");
  const auto side = static_cast<std::size_t>(std::llround(std::sqrt(static_cast<double>(weights))));
  if (side * side != weights)
    throw InputError(fmt::format("{} weights do not make a square matrix", weights));
  return static_cast<tour::City>(side);
}

std::vector<tour::Length> copy_of(std::span<const std::int64_t> weights, std::size_t capacity,
                                  const Checkpoint& checkpoint) {
  constexpr std::size_t weights_between_checkpoints = std::size_t{1} << 20U;
  std::vector<tour::Length> copy;
  copy.reserve(capacity);
  while (copy.size() < weights.size()) {
    if (!copy.empty()) checkpoint();
    const auto part =
        weights.subspan(copy.size(), std::min(weights.size() - copy.size(), weights_between_checkpoints));
    copy.insert(copy.end(), part.begin(), part.end());
  }
  return copy;
}

}  // namespace

Result solve_file(const std::string& path, const Options& options, const Itinerary& itinerary,
                  std::optional<Distance> distance) {
  const auto read = [&](const Checkpoint& checkpoint) {
    Input input = Input::open(path, checkpoint);
    input.limit_memory(options.memory_limit.value_or(default_memory_limit()));
    return read_problem(formats(), input, tsplib::reading_for(distance, itinerary));
  };
  return call(path, read, options);
}

Result solve_points(const Points& points, const Options& options, const Itinerary& itinerary) {
  const auto build = [&](const Checkpoint& /*checkpoint*/) {
    return tour::Route::from_points(points.distance, points_of(points), {}, itinerary);
  };
  return solve_route("points", build, options);
}

Result solve_matrix(std::span<const double> weights, const Options& options, const Itinerary& itinerary) {
  const auto build = [&](const Checkpoint& checkpoint) {
    return tour::Route::from_matrix({side_of(weights.size()), weights}, {}, itinerary, checkpoint);
  };
  return solve_route("matrix", build, options);
}

Result solve_matrix(std::span<const std::int64_t> weights, const Options& options,
                    const Itinerary& itinerary) {
  const auto build = [&](const Checkpoint& checkpoint) {
    const tour::City side = side_of(weights.size());
    const std::size_t room = side + (itinerary.is_open() ? 1 : 0);
    return tour::Route::from_matrix(side, copy_of(weights, room * room, checkpoint), {}, itinerary,
                                    checkpoint);
  };
  return solve_route("matrix", build, options);
}

}  // namespace cabs::api
