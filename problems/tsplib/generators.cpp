#include "cabs/problems/tsplib/generators.hpp"

#include <fmt/format.h>

#include <array>
#include <ostream>

#include "cabs/solver/search/settings.hpp"

namespace cabs::tsplib {
namespace {

using Arguments = Generator::Arguments;
using Position = std::array<std::int64_t, 2>;

constexpr std::int64_t largest_side = 1'000'000'000;
constexpr std::int64_t largest_weight = 1'000'000'000'000;

template <class Draw>
void write_points(std::string_view kind, std::int64_t cities, std::ostream& out, Draw draw) {
  out << fmt::format(
      "NAME : {0}{1}\nTYPE : TSP\nDIMENSION : {1}\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n", kind,
      cities);
  for (std::int64_t city = 1; city <= cities && out; ++city) {
    const auto [x, y] = draw();
    out << fmt::format("{} {} {}\n", city, x, y);
  }
  out << "EOF\n";
}

Position in_square(std::int64_t side, Random& random) { return {random.below(side), random.below(side)}; }

/// A sum of twelve uniform draws is nearly normal, with their range as its deviation.
std::int64_t nearly_normal(std::int64_t deviation, Random& random) {
  std::int64_t sum = -6 * deviation;
  for (int draw = 0; draw < 12; ++draw) sum += random.between(0, deviation);
  return sum;
}

void write_uniform(const Arguments& arguments, Random& random, std::ostream& out) {
  const std::int64_t side = arguments.at("side");
  write_points("uniform", arguments.at("cities"), out, [&] { return in_square(side, random); });
}

void write_clustered(const Arguments& arguments, Random& random, std::ostream& out) {
  const std::int64_t cities = arguments.at("cities");
  const std::int64_t side = arguments.at("side");
  const std::int64_t cluster_size = arguments.at("cluster-size");
  std::vector<Position> centres((cities + cluster_size - 1) / cluster_size);
  for (Position& centre : centres) centre = in_square(side, random);
  std::int64_t root = 1;
  while (root * root < cities) ++root;
  write_points("clustered", cities, out, [&] {
    Position position = centres[random.below(centres.size())];
    for (std::int64_t& coordinate : position) coordinate += nearly_normal(side / root, random);
    return position;
  });
}

void write_matrix(bool directed, const Arguments& arguments, Random& random, std::ostream& out) {
  const std::int64_t cities = arguments.at("cities");
  const std::int64_t least = arguments.at("min-weight");
  const std::int64_t most = arguments.at("max-weight");
  if (least > most) throw UsageError("--min-weight is above --max-weight");
  out << fmt::format(
      "NAME : {0}{1}\nTYPE : {2}\nDIMENSION : {1}\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : {3}\n"
      "EDGE_WEIGHT_SECTION\n",
      directed ? "asymmetric" : "symmetric", cities, directed ? "ATSP" : "TSP",
      directed ? "FULL_MATRIX" : "LOWER_DIAG_ROW");
  std::vector<std::int64_t> row;
  for (std::int64_t from = 0; from < cities && out; ++from) {
    row.resize(directed ? cities : from + 1);
    for (std::int64_t& weight : row) weight = random.between(least, most);
    row[from] = 0;
    out << fmt::format("{}\n", fmt::join(row, " "));
  }
  out << "EOF\n";
}

}  // namespace

std::vector<Generator> generators() {
  const Generator::Parameter points{"cities", "number of cities", 100, 1, 100'000'000};
  const Generator::Parameter side{"side", "side of the square", 1'000'000, 1, largest_side};
  const Generator::Parameter cluster_size{"cluster-size", "mean number of cities in a cluster", 100, 1,
                                          points.most};
  const std::vector<Generator::Parameter> matrix{
      {"cities", "number of cities", 100, 1, 50'000},
      {"min-weight", "least weight", 1, -largest_weight, largest_weight},
      {"max-weight", "greatest weight", 1000, -largest_weight, largest_weight}};
  return {
      {"uniform", "TSP: points spread evenly over a square", {points, side}, write_uniform},
      {"clustered", "TSP: points around random centres", {points, side, cluster_size}, write_clustered},
      {"symmetric", "TSP: a symmetric matrix of random weights", matrix,
       std::bind_front(write_matrix, false)},
      {"asymmetric", "ATSP: a matrix of random weights", matrix, std::bind_front(write_matrix, true)},
  };
}

}  // namespace cabs::tsplib
