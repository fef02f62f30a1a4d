#include "cabs/problems/tsplib/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "cabs/problems/tsplib/document.hpp"
#include "cabs/problems/tsplib/labels.hpp"
#include "cabs/problems/tsplib/matrix.hpp"
#include "cabs/problems/tsplib/route_options.hpp"
#include "cabs/problems/tsplib/scanner.hpp"
#include "cabs/solver/io/words.hpp"

namespace cabs::tsplib {
namespace {

using tour::Metric;
using tour::Route;

struct WeightType {
  std::string_view name;
  Metric metric;
  int dimensions;
};

constexpr std::array<WeightType, 9> weight_types{{
    {"EUC_2D", Metric::euc_2d, 2},
    {"EUC_3D", Metric::euc_3d, 3},
    {"CEIL_2D", Metric::ceil_2d, 2},
    {"MAN_2D", Metric::man_2d, 2},
    {"MAN_3D", Metric::man_3d, 3},
    {"MAX_2D", Metric::max_2d, 2},
    {"MAX_3D", Metric::max_3d, 3},
    {"ATT", Metric::att, 2},
    {"GEO", Metric::geo, 2},
}};

class RouteReader {
 public:
  RouteReader(Document document, const Input& input, const Reading& reading)
      : input_(input), reading_(reading), distance_(distance_from(reading)), document_(std::move(document)) {}

  Route read() && {
    const bool is_explicit = document_.weight_type.value == "EXPLICIT" ||
                             (document_.weight_type.line == 0 && document_.weights.last_line != 0);
    try {
      return is_explicit && !distance_ ? from_weights() : from_coordinates();
    } catch (const tour::RangeError& error) {
      input_.fail_at(0, error.what());
    }
  }

 private:
  /// Finds the cities that the file's fixed edges and the options name.
  void identify(std::vector<std::int64_t> labels) {
    Labels index(labels);
    if (const auto cities = index.repeated()) {
      const auto& lines = document_.coordinates.lines;
      input_.fail_at(lines[cities->second], fmt::format("city {} is already on line {}",
                                                        labels[cities->first], lines[cities->first]));
    }
    const auto city = [&](const Located<std::int64_t>& end) {
      const auto found = index.find(end.value);
      if (!found) input_.fail_at(end.line, fmt::format("a fixed edge has the unknown city {}", end.value));
      return *found;
    };
    for (std::size_t end = 0; end < document_.fixed_ends.size(); end += 2) {
      details_.fixed_edges.push_back({city(document_.fixed_ends[end]), city(document_.fixed_ends[end + 1])});
    }
    if (reading_.from_zero) {
      std::iota(labels.begin(), labels.end(), 0);
      index = Labels(labels);
    }
    itinerary_ = itinerary_from(reading_, index);
    details_.name = document_.name;
    details_.labels = std::move(labels);
  }

  const WeightType& weight_type() const {
    const auto& [name, line] = document_.weight_type;
    if (line == 0) input_.fail("the file has no EDGE_WEIGHT_TYPE, such as EUC_2D or EXPLICIT");
    const auto* const type = std::ranges::find(weight_types, name, &WeightType::name);
    if (type == weight_types.end()) {
      input_.fail_at(line, fmt::format("EDGE_WEIGHT_TYPE {} is not supported", quote(name)));
    }
    return *type;
  }

  /// Of the file's own kind, where no option gives another.
  Metric metric() const {
    const WeightType& type = weight_type();
    const Coordinates& cities = document_.coordinates;
    if (!document_.weights.numbers.empty()) {
      input_.fail_at(document_.weight_type.line, "with an EDGE_WEIGHT_SECTION, this must be EXPLICIT");
    }
    if (!cities.points.empty() && cities.dimensions != type.dimensions) {
      input_.fail_at(cities.lines.front(),
                     fmt::format("{} needs {} coordinates after a city's number, not {}", type.name,
                                 type.dimensions, cities.dimensions));
    }
    return type.metric;
  }

  Route from_coordinates() {
    const Metric own = distance_ ? Metric::matrix : metric();
    Coordinates& cities = document_.coordinates;
    if (cities.points.empty()) {
      input_.fail(fmt::format("{} needs cities in a NODE_COORD_SECTION",
                              distance_ ? "the option 'distance'" : document_.weight_type.value));
    }
    if (document_.dimension.line != 0 && document_.dimension.value != std::ssize(cities.points)) {
      input_.fail_at(cities.lines.back(), fmt::format("DIMENSION is {}, but there are {} cities",
                                                      document_.dimension.value, cities.points.size()));
    }
    if (document_.type.value == "ATSP" && !document_.fixed_ends.empty()) {
      input_.fail_at(document_.type.line,
                     "fixed edges have a direction only with EXPLICIT weights: write TSP");
    }
    identify(std::move(cities.labels));
    if (distance_)
      return Route::from_points(*distance_, std::move(cities.points), std::move(details_), itinerary_);
    return Route::from_points(own, std::move(cities.points), std::move(details_), itinerary_);
  }

  Route from_weights() {
    if (document_.weights.last_line == 0) input_.fail("EXPLICIT needs an EDGE_WEIGHT_SECTION");
    Matrix matrix = take_matrix(document_, input_);
    std::vector<std::int64_t> labels(matrix.size);
    std::iota(labels.begin(), labels.end(), 1);
    identify(std::move(labels));
    itinerary_.directed |= document_.type.value == "ATSP";
    const auto reals = std::make_shared<const std::vector<double>>(std::move(matrix.reals));
    Route route = reals->empty() ? Route::from_matrix(matrix.size, std::move(matrix.weights),
                                                      std::move(details_), itinerary_, input_.checkpoint())
                                 : Route::from_matrix({matrix.size, *reals, reals}, std::move(details_),
                                                      itinerary_, input_.checkpoint());
    auto& map = document_.display.empty() ? document_.coordinates.points : document_.display;
    if (std::ssize(map) == matrix.size) route.set_map(std::move(map));
    return route;
  }

  const Input& input_;
  const Reading& reading_;
  std::optional<tour::Distance> distance_;
  Document document_;
  tour::Details details_;
  tour::Itinerary itinerary_;
};

}  // namespace

bool recognises(Input& input) {
  for (std::string_view text = input.peek(); !text.empty();) {
    const auto* const end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line = trim({text.begin(), end});
    // A DIMACS comment may be any word that starts with a small c.
    const auto keyword = line.starts_with('c') ? std::nullopt : Keyword::of(line);
    if (keyword && (keyword->is_setting() || keyword->opens_section())) return true;
    text = {end + static_cast<int>(end != text.end()), text.end()};
  }
  return false;
}

Route route_of(Document document, const Input& input, const Reading& reading) {
  return RouteReader(std::move(document), input, reading).read();
}

tour::Instance read(Input& input) {
  return route_of(read_document(input, {"TSP", "ATSP"}), input, {}).instance();
}

}  // namespace cabs::tsplib
