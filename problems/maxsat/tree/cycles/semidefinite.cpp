#include "cabs/problems/maxsat/tree/cycles/semidefinite.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cabs::maxsat {
namespace {

/// Below this mean degree, odd cycles prove more.
constexpr std::size_t least_degree = 15;

/// The sweeps end when one gains less than this share of the pulls. Less is tighter and slower.
constexpr double tolerance = 2e-5;
constexpr int most_sweeps = 200;

/// The vectors that one node has settled span too few dimensions for the next, so they get this much noise.
constexpr float shake = 0.1F;

/// How far below the relaxation's value a proof is tried, as shares of the pulls.
constexpr std::array slacks = {0.002, 0.01, 0.05};

/// Rounding in a factorisation of up to `most_vertices` rows, and in the sums around it, moves no eigenvalue
/// by more than 2^-44 of the magnitudes that `proves` scales this with.
constexpr double rounding_margin = 0x1p-40;

}  // namespace

Semidefinite::Semidefinite(const SignedGraph& graph)
    : graph_(graph),
      vectors_(graph.ground() + 1),
      pulls_(vectors_.size()),
      rows_(vectors_.size()),
      costs_(graph.edges()) {}

bool Semidefinite::is_promising() const {
  const std::size_t vertices = graph_.free_vertices().size();
  return vertices <= most_vertices && graph_.arc_count() >= (least_degree + 2) * vertices;
}

void Semidefinite::start() {
  vertices_.assign(graph_.free_vertices().begin(), graph_.free_vertices().end());
  vertices_.push_back(graph_.ground());
  for (std::size_t row = 0; row < vertices_.size(); ++row) rows_[vertices_[row]] = row;
  for (const SignedGraph::Vertex vertex : vertices_) {
    for (float& coordinate : vectors_[vertex]) {
      coordinate += shake * static_cast<float>(random_.fraction() - 0.5);
    }
  }
  std::ranges::copy(graph_.costs(), costs_.begin());
  middle_ = graph_.mean_cost();
  work_ += 2 * costs_.size();
}

/// Gives the relaxation's value, which falls towards its optimum.
double Semidefinite::sweep() {
  pull_sum_ = 0;
  for (const SignedGraph::Vertex vertex : vertices_) {
    Vector pull{};
    for (const auto [to, edge] : graph_.arcs(vertex)) {
      for (std::size_t i = 0; i < rank; ++i) pull[i] += costs_[edge] * vectors_[to][i];
    }
    const float length = std::sqrt(std::inner_product(pull.begin(), pull.end(), pull.begin(), 0.0F));
    pulls_[vertex] = length;
    pull_sum_ += length;
    if (length == 0) continue;
    for (std::size_t i = 0; i < rank; ++i) vectors_[vertex][i] = pull[i] / length;
  }
  work_ += 3 * graph_.arc_count() / 2 + 20 * vertices_.size();
  return middle_ - pull_sum_ / 8;
}

// With sides s of 1 or -1, an assignment costs middle - s'Cs / 8, where C holds the edges' costs. If D - C is
// positive definite for a diagonal D, then s'Cs is less than the sum of D. So each costs more than `bound`.
bool Semidefinite::proves(double bound) {
  const std::size_t size = vertices_.size();
  const double sum = 8 * (middle_ - bound);
  const double margin =
      rounding_margin * (std::abs(sum) + pull_sum_ + 8 * static_cast<double>(graph_.total()));
  const double shift = (sum - pull_sum_) / static_cast<double>(size) - margin;
  factor_.assign(size * size, 0);
  work_ += size * size * (size + 30) / 10;
  for (std::size_t row = 0; row < size; ++row) {
    double* const entries = &factor_[row * size];
    for (const auto [to, edge] : graph_.arcs(vertices_[row])) entries[rows_[to]] = -graph_.costs()[edge];
    entries[row] = pulls_[vertices_[row]] + shift;
    for (std::size_t above = 0; above < row; ++above) {
      const double* const earlier = &factor_[above * size];
      const double multiple = earlier[row];
      for (std::size_t column = row; column < size; ++column) entries[column] -= multiple * earlier[column];
    }
    if (!(entries[row] > 0)) return false;
    const double pivot = std::sqrt(entries[row]);
    for (std::size_t column = row; column < size; ++column) entries[column] /= pivot;
  }
  return true;
}

Weight Semidefinite::bound(Weight upper, Meter& meter) {
  start();
  double value = sweep();
  for (int sweeps = 1; sweeps < most_sweeps; ++sweeps) {
    const double before = std::exchange(value, sweep());
    if (std::abs(before - value) <= tolerance * pull_sum_ / 8) break;
  }
  Weight proved = 0;
  if (const auto goal = static_cast<double>(upper - 1); value > goal && proves(goal)) proved = upper;
  for (const double slack : slacks) {
    const double below = std::floor(value - slack * pull_sum_ / 8);
    if (proved == 0 && below >= 0 && proves(below)) proved = static_cast<Weight>(below) + 1;
  }
  meter.spend(std::exchange(work_, 0));
  return proved;
}

}  // namespace cabs::maxsat
