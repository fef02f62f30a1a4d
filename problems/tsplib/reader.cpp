#include "cabs/problems/tsplib/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "cabs/problems/tsplib/document.hpp"
#include "cabs/problems/tsplib/labels.hpp"
#include "cabs/problems/tsplib/matrix.hpp"
#include "cabs/problems/tsplib/scanner.hpp"
#include "cabs/solver/io/words.hpp"

namespace cabs::tsplib {
namespace {

using tour::Instance;
using tour::Metric;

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

bool has_directed_fixed_edges(const Document& document) {
  return document.type.value == "ATSP" && !document.fixed_ends.empty();
}

tour::Details details_of(const Document& document, std::vector<std::int64_t> labels, const Input& input) {
  const Labels index(labels);
  if (const auto cities = index.repeated()) {
    const auto& lines = document.coordinates.lines;
    input.fail_at(lines[cities->second],
                  fmt::format("city {} is already on line {}", labels[cities->first], lines[cities->first]));
  }
  const auto city = [&](const Located<std::int64_t>& end) {
    const auto found = index.find(end.value);
    if (!found) input.fail_at(end.line, fmt::format("a fixed edge has the unknown city {}", end.value));
    return *found;
  };
  tour::Details details{document.name, std::move(labels)};
  for (std::size_t end = 0; end < document.fixed_ends.size(); end += 2) {
    details.fixed_edges.push_back({city(document.fixed_ends[end]), city(document.fixed_ends[end + 1])});
  }
  return details;
}

const WeightType& weight_type_of(const Document& document, const Input& input) {
  const auto& [name, line] = document.weight_type;
  if (line == 0) input.fail("the file has no EDGE_WEIGHT_TYPE, such as EUC_2D or EXPLICIT");
  const auto* const type = std::ranges::find(weight_types, name, &WeightType::name);
  if (type == weight_types.end()) {
    input.fail_at(line, fmt::format("EDGE_WEIGHT_TYPE {} is not supported", quote(name)));
  }
  return *type;
}

Instance from_coordinates(Document& document, const Input& input) {
  const WeightType& type = weight_type_of(document, input);
  Coordinates& cities = document.coordinates;
  if (!document.weights.numbers.empty()) {
    input.fail_at(document.weight_type.line, "with an EDGE_WEIGHT_SECTION, this must be EXPLICIT");
  }
  if (cities.points.empty()) input.fail(fmt::format("{} needs cities in a NODE_COORD_SECTION", type.name));
  if (cities.dimensions != type.dimensions) {
    input.fail_at(cities.lines.front(), fmt::format("{} needs {} coordinates after a city's number, not {}",
                                                    type.name, type.dimensions, cities.dimensions));
  }
  if (document.dimension.line != 0 && document.dimension.value != std::ssize(cities.points)) {
    input.fail_at(cities.lines.back(), fmt::format("DIMENSION is {}, but there are {} cities",
                                                   document.dimension.value, cities.points.size()));
  }
  if (has_directed_fixed_edges(document)) {
    input.fail_at(document.type.line, "fixed edges have a direction only with EXPLICIT weights: write TSP");
  }
  return Instance::from_points(type.metric, cities.points,
                               details_of(document, std::move(cities.labels), input));
}

Instance from_weights(Document& document, const Input& input) {
  if (document.weights.last_line == 0) input.fail("EXPLICIT needs an EDGE_WEIGHT_SECTION");
  Matrix matrix = take_matrix(document, input);
  std::vector<std::int64_t> labels(matrix.size);
  std::iota(labels.begin(), labels.end(), 1);
  const bool directed = has_directed_fixed_edges(document) || !matrix.symmetric();
  return Instance::from_matrix(matrix.size, std::move(matrix.weights), directed,
                               details_of(document, std::move(labels), input));
}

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

Instance read(Input& input) {
  Document document = read_document(input, {"TSP", "ATSP"});
  const bool is_explicit = document.weight_type.value == "EXPLICIT" ||
                           (document.weight_type.line == 0 && document.weights.last_line != 0);
  try {
    return is_explicit ? from_weights(document, input) : from_coordinates(document, input);
  } catch (const tour::RangeError& error) {
    input.fail_at(0, error.what());
  }
}

}  // namespace cabs::tsplib
