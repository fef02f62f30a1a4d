#include "cabs/problems/maxsat/tree/cycles/cycle_bound.hpp"

#include <algorithm>
#include <cmath>

#include "cabs/problems/maxsat/tree/cycles/cycle_packing.hpp"
#include "cabs/problems/maxsat/tree/cycles/semidefinite.hpp"

namespace cabs::maxsat {
namespace {

using Vertex = SignedGraph::Vertex;

// A round looks for cycles through some vertices, and then sweeps. More of either gives fewer, slower nodes.
constexpr std::size_t most_sources = 16;
constexpr std::size_t vertices_per_source = 4;
constexpr int sweeps_per_round = 5;
constexpr int settling_sweeps = 2;

/// A node goes on while so many more rounds like the last would close it.
constexpr double horizon = 10;

/// Caps on the work at a node. The root has more, because all nodes inherit from it.
constexpr int most_rounds = 10;
constexpr int root_rounds = 40;
constexpr Ticks longest_ascent = 20'000'000;

constexpr int rounding_passes = 2;

/// Binary clauses that weigh so many times as much as the unit clauses are hard in all but name. Such
/// formulas, and those with a larger share of hard clauses, do better with propagation.
constexpr double heavy_ratio = 16;
constexpr double most_hard_share = 0.3;

/// With more, the rounds at a node reach too few of the vertices.
constexpr Variable most_variables = 2000;

class CycleBound final : public Bound {
 public:
  explicit CycleBound(const Formula& formula)
      : formula_(formula), graph_(formula), packing_(graph_), semidefinite_(graph_) {}

  void examine(Trail& trail, Weight upper, Meter& meter, Verdict& verdict) override {
    graph_.contract(trail);
    meter.spend(3 * graph_.edges());
    if (semidefinite_.is_promising()) verdict.bound = semidefinite_.bound(upper, meter);
    if (verdict.bound >= upper) return;
    const bool at_root = !verdict.warm_start;
    packing_.start(static_cast<const CyclePacking::State*>(verdict.warm_start.get()));
    verdict.bound = std::max(verdict.bound, ascend(upper, at_root, meter));
    if (verdict.bound < upper) {
      round(upper, verdict);
      decide(upper, verdict);
      verdict.warm_start = packing_.state();
      meter.spend(6 * graph_.arc_count());
    }
    meter.spend(packing_.take_work());
  }

 private:
  double sweep(int times) {
    while (--times > 0) packing_.sweep();
    return packing_.sweep();
  }

  Weight ascend(Weight upper, bool at_root, Meter& meter) {
    const auto goal = static_cast<double>(upper - 1);
    const std::size_t sources = std::min(most_sources, graph_.free_vertices().size() / vertices_per_source);
    const Ticks limit = meter.spent() + longest_ascent;
    double estimate = sweep(settling_sweeps);
    for (int rounds = at_root ? root_rounds : most_rounds; rounds > 0 && meter.spent() < limit; --rounds) {
      if (estimate > goal && packing_.certify() >= upper) return upper;
      packing_.separate(sources);
      const double before = std::exchange(estimate, sweep(sweeps_per_round));
      meter.spend(packing_.take_work());
      if (!at_root && estimate + horizon * (estimate - before) < goal) break;
    }
    return packing_.certify();
  }

  /// Rounds the fractional assignment, and flips variables while that pays.
  void round(Weight upper, Verdict& verdict) {
    values_.resize(graph_.ground() + 1);
    for (Vertex vertex = 0; vertex < graph_.ground(); ++vertex) {
      values_[vertex] = graph_.is_free(vertex) ? packing_.leaning(vertex) > 0 : graph_.side(vertex);
    }
    const auto costs = graph_.costs();
    for (int pass = 0; pass < rounding_passes; ++pass) {
      for (const Vertex vertex : graph_.free_vertices()) {
        std::int64_t if_true = 0;
        for (const auto [to, edge] : graph_.arcs(vertex)) if_true += (1 - 2 * values_[to]) * costs[edge];
        values_[vertex] = if_true < 0 ? 1 : 0;
      }
    }
    std::int64_t doubled = graph_.constant();
    for (std::size_t edge = 0; edge < costs.size(); ++edge) {
      doubled += (values_[graph_.ends(edge).low] ^ values_[graph_.ends(edge).high]) * costs[edge];
    }
    if (static_cast<Weight>(doubled / 2) >= upper) return;
    verdict.solution.emplace(values_.begin(), values_.end() - 1);
    verdict.solution_cost = formula_.cost(*verdict.solution).value_or(hard);
  }

  /// Fixes by reduced cost and by dominance, and branches on the vertex with the heaviest edges.
  void decide(Weight upper, Verdict& verdict) const {
    bool symmetric = true;
    std::int64_t heaviest = -1;
    for (const Vertex vertex : graph_.free_vertices()) {
      const std::int64_t field = graph_.costs()[vertex];
      std::int64_t coupling = -std::abs(field);
      for (const SignedGraph::Arc arc : graph_.arcs(vertex)) coupling += std::abs(graph_.costs()[arc.edge]);
      symmetric &= field == 0 && graph_.is_exact(vertex);
      const Literal liked = literal_of(vertex, packing_.leaning(vertex) > 0);
      if (packing_.bound_if(negation(liked)) >= upper) {
        verdict.fixed.push_back(liked);
      } else if (graph_.is_exact(vertex) && std::abs(field) >= coupling) {
        verdict.fixed.push_back(literal_of(vertex, field < 0));
      } else if (coupling > heaviest) {
        heaviest = coupling;
        verdict.branch = liked;
      }
    }
    if (!verdict.branch) return;
    verdict.bound_if_true = packing_.bound_if(*verdict.branch);
    // Where no edge meets the ground, flipping all free variables keeps the cost: one child is enough.
    verdict.bound_if_false = symmetric ? hard : packing_.bound_if(negation(*verdict.branch));
  }

  const Formula& formula_;
  SignedGraph graph_;
  CyclePacking packing_;
  Semidefinite semidefinite_;
  Assignment values_;  ///< and 0 for the ground
};

}  // namespace

bool suits_cycle_bound(const Formula& formula) {
  if (formula.variables() > most_variables || !SignedGraph::fits(formula)) return false;
  if (formula.hard_clauses() > most_hard_share * formula.clauses()) return false;
  std::array<double, 3> weights{};
  std::array<double, 3> counts{};
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    if (formula.is_hard(clause)) continue;
    weights[formula.literals(clause).size()] += static_cast<double>(formula.weight(clause));
    ++counts[formula.literals(clause).size()];
  }
  return weights[2] * counts[1] <= heavy_ratio * weights[1] * counts[2];
}

std::unique_ptr<Bound> cycle_bound(const Formula& formula) { return std::make_unique<CycleBound>(formula); }

std::size_t cycle_warm_start_bytes(const Formula& formula) {
  return (sizeof(OddCycle) + 1) * (formula.variables() + formula.clauses());
}

}  // namespace cabs::maxsat
