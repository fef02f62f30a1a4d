#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace cabs::tour {

using City = std::int32_t;
using Length = std::int64_t;

/// Every city once, in the order of travel. The last leads back to the first.
using Tour = std::vector<City>;

inline constexpr City no_city = -1;

/// TSPLIB's weight types.
enum class Metric { euc_2d, ceil_2d, att, euc_3d, man_2d, man_3d, max_2d, max_3d, geo, matrix };

/// For `geo`, x is the latitude and y the longitude, both as degrees.minutes.
struct Point {
  double x = 0, y = 0, z = 0;
};

struct Edge {
  City from, to;
  friend auto operator<=>(const Edge&, const Edge&) = default;
};

/// What a file says besides the distances. Cities are counted from 0 in the file's order.
struct Details {
  std::string name;
  std::vector<std::int64_t> labels;  ///< the file's distinct numbers for its cities; if empty, 1 to n
  std::vector<Edge> fixed_edges;     ///< may repeat, and may contradict each other
};

/// An instance in which the length of a tour could overflow. The message is for the user.
struct RangeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A travelling salesman instance, symmetric or directed, with one city or more.
///
/// `from_points` renumbers the cities along a Hilbert curve, so that near cities are near in memory.
/// Everything but the factories' arguments uses the new numbers; `label` leads back to the file's.
/// A matrix keeps its order.
class Instance {
 public:
  /// `size() * longest()` is at most this, so sums and differences of a few tour lengths cannot overflow.
  static constexpr Length longest_tour = Length{1} << 61U;

  /// Takes memory linear in the number of cities. Both factories throw `RangeError`.
  static Instance from_points(Metric metric, std::span<const Point> points, Details details = {});

  /// `weights[from * size + to]`, with the diagonal ignored. Unless `directed`, it must be symmetric.
  static Instance from_matrix(City size, std::vector<Length> weights, bool directed, Details details = {});

  City size() const { return size_; }
  bool directed() const { return directed_; }
  Metric metric() const { return metric_; }
  const std::string& name() const { return name_; }
  std::int64_t label(City city) const { return labels_[city]; }
  std::size_t bytes() const;

  /// No distance has a larger absolute value.
  Length longest() const { return longest_; }

  /// Zero from a city to itself.
  [[gnu::always_inline]] Length distance(City from, City to) const {
    if (metric_ == Metric::euc_2d) return nearest_integer(std::sqrt(squared_2d(from, to)));
    if (metric_ == Metric::matrix) return weights_[static_cast<std::size_t>(from) * size_ + to];
    if (metric_ == Metric::ceil_2d) return round_up(std::sqrt(squared_2d(from, to)));
    return other_distance(from, to);
  }

  /// The distances from one city, for `Metric::matrix` only.
  std::span<const Length> row(City from) const {
    return std::span(weights_).subspan(static_cast<std::size_t>(from) * size_, size_);
  }

  /// Of the space that `position` lies in: 2 or 3, and 0 for a matrix.
  int dimensions() const;

  /// The coordinates; for `geo`, the point on the unit sphere, where a longer chord is a longer way.
  Point position(City city) const {
    return {plane_[city][0], plane_[city][1], heights_.empty() ? 0 : heights_[city]};
  }

  /// The edges that every tour must use, sorted and without repeats; `from <= to` unless directed.
  std::span<const Edge> fixed_edges() const { return fixed_edges_; }

  /// No tour has all the fixed edges: the instance is infeasible.
  bool contradictory() const { return contradictory_; }

  /// The cities tied to this one by fixed edges, or `no_city`. If directed: its successor, then its
  /// predecessor. Like `is_fixed`, this has a meaning only where the instance is not contradictory.
  std::array<City, 2> fixed_partners(City city) const {
    return partners_.empty() ? std::array{no_city, no_city} : partners_[city];
  }

  bool is_fixed(City from, City to) const {
    return !partners_.empty() && (partners_[from][0] == to || (!directed_ && partners_[from][1] == to));
  }

  /// Of the closed walk through these cities, with no check.
  Length length(std::span<const City> tour) const;

  /// The length, or nothing where this is no tour or lacks a fixed edge.
  std::optional<Length> evaluate(const Tour& tour) const;

  /// Why `evaluate` refuses the tour, in the file's labels; empty where it does not.
  std::string violation(const Tour& tour) const;

 private:
  Instance() = default;

  // NOLINTNEXTLINE(bugprone-incorrect-roundings): TSPLIB defines its rounding this way
  static Length nearest_integer(double value) { return static_cast<Length>(value + 0.5); }

  static Length round_up(double value) {
    const auto whole = static_cast<Length>(value);
    return whole + static_cast<Length>(static_cast<double>(whole) < value);
  }

  double squared_2d(City from, City to) const {
    const double dx = plane_[from][0] - plane_[to][0];
    const double dy = plane_[from][1] - plane_[to][1];
    return dx * dx + dy * dy;
  }

  [[gnu::pure]] Length other_distance(City from, City to) const;
  Length geo_distance(City from, City to) const;
  void place(const Point& point);
  void adopt(Details details, std::span<const City> file_order);
  void check_range(double longest);
  bool tie_fixed_edges();
  bool has_fixed_subtour() const;

  Metric metric_ = Metric::matrix;
  City size_ = 0;
  bool directed_ = false;
  bool contradictory_ = false;
  Length longest_ = 0;
  std::vector<std::array<double, 2>> plane_;
  std::vector<double> heights_;
  std::vector<std::array<double, 2>> radians_;
  std::vector<Length> weights_;
  std::vector<std::array<City, 2>> partners_;
  std::vector<Edge> fixed_edges_;
  std::vector<std::int64_t> labels_;
  std::string name_;
};

}  // namespace cabs::tour
