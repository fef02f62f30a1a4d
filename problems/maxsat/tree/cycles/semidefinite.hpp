// The semidefinite relaxation of a small signed graph. On a nearly complete graph, odd cycles can prove no
// more than a third of the edges lost, and this proves far more.
//
// Each vertex gets a unit vector in place of a side, and in turn points it along the pull of its neighbours
// (Wang and Kolter, "Low-rank semidefinite programming for the MAX2SAT problem", 2019). The lengths of the
// pulls, plus a shift, are dual multipliers. They prove a bound if they make the cost matrix positive
// definite, which a Cholesky factorisation with a margin for rounding shows (Rump, "Verification of positive
// definiteness", 2006).
#pragma once

#include <array>
#include <vector>

#include "cabs/problems/maxsat/tree/cycles/signed_graph.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

class Semidefinite {
 public:
  /// The work grows with the cube of this.
  static constexpr std::size_t most_vertices = 160;

  explicit Semidefinite(const SignedGraph& graph);

  /// Whether the graph, as it is now contracted, is small and dense enough for this bound to pay.
  bool is_promising() const;

  /// A proved bound on the cost of each assignment. Reaching `upper` is enough.
  Weight bound(Weight upper, Meter& meter);

 private:
  /// The vectors' dimension. At this size the optimum needs hardly more, and a lower one costs no validity.
  static constexpr std::size_t rank = 12;
  using Vector = std::array<float, rank>;

  void start();
  double sweep();
  bool proves(double bound);

  const SignedGraph& graph_;
  std::vector<Vector> vectors_;  ///< they stay from node to node, as a warm start
  std::vector<float> pulls_;
  Random random_{1};

  std::vector<SignedGraph::Vertex> vertices_;  ///< the free ones and the ground
  std::vector<std::size_t> rows_;              ///< each one's place among those
  std::vector<float> costs_;                   ///< by edge
  double middle_ = 0;                          ///< the mean cost of all assignments
  double pull_sum_ = 0;
  std::vector<double> factor_;
  Ticks work_ = 0;
};

}  // namespace cabs::maxsat
