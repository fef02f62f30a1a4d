#pragma once

// A route as its user states it (open or closed, in whole or real units, with legs that it must have or
// avoid) reduced to the closed tour over whole numbers that the searches solve, and the way back.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cabs/problems/tour/instance.hpp"
#include "cabs/problems/tour/itinerary.hpp"
#include "cabs/problems/tour/scale.hpp"
#include "cabs/solver/any/amount.hpp"
#include "cabs/solver/any/drawing.hpp"
#include "cabs/solver/io/input.hpp"

namespace cabs::tour {

/// A square matrix of real weights, row by row. Infinity forbids a leg.
struct RealMatrix {
  City size = 0;
  std::span<const double> weights;    ///< must outlive the route
  std::shared_ptr<const void> owner;  ///< may see to that
};

/// The factories throw `RangeError` for data that they cannot take, and `UsageError` for such an itinerary.
/// Of `details` they take the name, the labels and the fixed edges.
class Route {
 public:
  /// The closed tours of an instance, as they are.
  Route(Instance instance) : instance_(std::move(instance)) {}

  /// With the whole distances that `metric` defines.
  static Route from_points(Metric metric, std::vector<Point> points, Details details,
                           const Itinerary& itinerary);
  static Route from_points(Distance distance, std::vector<Point> points, Details details,
                           const Itinerary& itinerary);

  /// The route is directed where the matrix is asymmetric.
  static Route from_matrix(City size, std::vector<Length> weights, Details details,
                           const Itinerary& itinerary, const Checkpoint& checkpoint = {});
  static Route from_matrix(RealMatrix matrix, Details details, const Itinerary& itinerary,
                           const Checkpoint& checkpoint = {});

  const Instance& instance() const& { return instance_; }
  Instance instance() && { return std::move(instance_); }

  bool is_open() const { return instance_.hub() != no_city; }
  City cities() const { return instance_.size() - (is_open() ? 1 : 0); }
  City legs() const { return cities() - (is_open() ? 1 : 0); }
  bool has_whole_lengths() const { return scale_.exact && scale_.digits == 0; }
  std::size_t bytes() const;

  /// The coordinates have fractions, and lie so close that whole distances blur them.
  bool is_coarse() const { return coarse_; }

  /// The user's cities in the order of travel, from the start or else from the lower label.
  std::vector<City> stops(const Tour& tour) const;

  /// The tour that makes these stops.
  Tour tour(std::vector<City> stops) const;

  /// Why a route cannot begin and end as these stops do; empty where it can.
  std::string wrong_ends(std::span<const City> stops) const;

  /// Like `Instance::violation`, but it refuses a forbidden leg too.
  std::string violation(const Tour& tour) const;

  /// The length, from the unrounded distances, of a tour that is `units` long in the instance.
  /// Nothing where it has a forbidden leg.
  std::optional<Amount> length(const Tour& tour, Length units) const;

  /// What a bound on the instance's tours says of the route. Nothing where it shows that there is none.
  std::optional<Amount> bound(Length units) const;

  /// Zero, unless a leg may be negative.
  std::optional<Amount> trivial_bound() const;

  /// By how much `length` may exceed `bound` for a tour that is optimal in the instance.
  double tolerance() const;

  /// Where to draw the cities of a matrix, in its order.
  void set_map(std::vector<Point> map) { map_ = std::move(map); }

  /// Empty without coordinates.
  Drawing drawing(const Tour& tour) const;

 private:
  /// Checks the itinerary and adds it to the details, from which `build` makes the instance. For an open
  /// route they gain a hub, which moves each of the `cities` up by one place.
  static Route assemble(std::size_t cities, Details details, const Itinerary& itinerary,
                        const std::function<Instance(Details)>& build);

  /// Weights that differ from their mirror images by no more than `asymmetry` count as symmetric.
  static Route from_units(City size, std::vector<Length> weights, Length asymmetry, Details details,
                          const Itinerary& itinerary, const Checkpoint& checkpoint);

  Length hub_units() const { return is_open() ? 2 * instance_.distance(0, 1) : 0; }
  Amount amount(Length units) const;

  Instance instance_;
  Scale scale_;
  RealMatrix matrix_;
  bool has_negative_legs_ = true;
  bool coarse_ = false;
  std::optional<std::int64_t> start_, end_;  ///< labels
  std::vector<Point> map_;
};

}  // namespace cabs::tour
