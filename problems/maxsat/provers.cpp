#include "cabs/problems/maxsat/provers.hpp"

#include "cabs/problems/maxsat/clique/clique_tree.hpp"
#include "cabs/problems/maxsat/cores/core_guided.hpp"
#include "cabs/problems/maxsat/delayed.hpp"
#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/tree/linear/linear_bound.hpp"
#include "cabs/problems/maxsat/tree/tree.hpp"
#include "cabs/solver/run/plan.hpp"

namespace cabs::maxsat {
namespace {

struct Shares {
  double tree, cores, linear;
};

/// Branching seldom settles a large formula, and clause learning seldom a dense one.
constexpr Shares large_shares = {.tree = 0.1, .cores = 1, .linear = 0.4};
constexpr Shares large_dense_shares = {.tree = 0.2, .cores = 0.2, .linear = 0.2};
constexpr Shares small_shares = {.tree = 1, .cores = 1.5, .linear = 1};
constexpr Shares small_dense_shares = {.tree = 2, .cores = 0.03, .linear = 0.1};
constexpr Shares dense_cycle_shares = {.tree = 2, .cores = 0.03, .linear = 0};
constexpr Shares dense_graph_shares = {.tree = 1.5, .cores = 0.03, .linear = 0.05};

/// Without tasks, the linear program gets this much less than the other tree, which finds the first solution.
constexpr double beam_only_divisor = 4;

/// The linear program may take this part of the provers' memory.
constexpr std::size_t linear_memory_divisor = 2;

/// A graph is dense from so many conflicts for each vertex.
constexpr double dense_degree = 10;

/// Beyond this, each SAT call takes a good part of a second, and local search does more with the time.
constexpr std::size_t largest_loaded_cores = std::size_t{1} << 29U;

/// The tree settles a tiny formula in less than it takes to set up a SAT solver.
constexpr std::size_t tiny_length = 1'000;
constexpr Ticks cores_delay = 200'000;

/// Core-guided search starts only with room to grow by this fraction of its size.
constexpr std::size_t growth_divisor = 4;

Shares shares_for(const Formula& formula, BoundKind kind) {
  const bool dense = is_dense(formula);
  if (kind == BoundKind::sparse) return dense ? large_dense_shares : large_shares;
  if (!dense) return small_shares;
  return kind == BoundKind::cycles ? dense_cycle_shares : small_dense_shares;
}

Shares add_tree(Plan<Weight, Assignment>& plan, const Formula& formula,
                const std::shared_ptr<Fixings>& fixings) {
  if (std::optional<ConflictGraph> graph = ConflictGraph::of(formula)) {
    const Shares shares = graph->mean_degree() >= dense_degree ? dense_graph_shares : small_shares;
    plan.tree("beam", CliqueTree(formula, std::move(*graph)), shares.tree);
    return shares;
  }
  const BoundKind kind = choose_bound(formula);
  const Shares shares = shares_for(formula, kind);
  plan.tree("beam", Tree(formula, kind, fixings), shares.tree);
  return shares;
}

}  // namespace

void add_provers(Plan<Weight, Assignment>& plan, const Formula& formula, std::size_t bytes) {
  const auto fixings = plan.beam_only() ? nullptr : std::make_shared<Fixings>(formula);
  const Shares shares = add_tree(plan, formula, fixings);
  const bool has_room = linear_bound_bytes(formula) <= bytes / linear_memory_divisor;
  if (shares.linear > 0 && has_room && suits_linear_bound(formula)) {
    const double share = plan.beam_only() ? shares.tree / beam_only_divisor : shares.linear;
    plan.tree("beam-lp", Tree(formula, BoundKind::linear, fixings), share);
    bytes -= linear_bound_bytes(formula);
  }
  if (plan.beam_only()) return;
  const std::size_t loaded = core_guided_bytes(formula);
  if (loaded > largest_loaded_cores || loaded + loaded / growth_divisor > bytes) return;
  TaskPointer cores = core_guided(formula, bytes, fixings);
  if (formula.total_length() <= tiny_length) cores = std::make_unique<Delayed>(std::move(cores), cores_delay);
  plan.bounder("cores", std::move(cores), shares.cores);
}

}  // namespace cabs::maxsat
