#include "cabs/solver/run/plan.hpp"

#include "cabs/problems/maxsat/local_search.hpp"
#include "cabs/problems/maxsat/problem.hpp"
#include "cabs/problems/maxsat/sat_start.hpp"
#include "cabs/problems/maxsat/tree.hpp"

namespace cabs::maxsat {
namespace {

/// Branching seldom settles a large formula, so there the improvers get most of the work.
constexpr double sparse_tree_share = 0.3;

}  // namespace

void Problem::plan(Plan<Cost, Solution>& plan) const {
  const BoundKind kind = choose_bound(formula_);
  plan.tree("beam", Tree(formula_, kind), kind == BoundKind::sparse ? sparse_tree_share : 1);
  if (plan.beam_only()) return;
  for (unsigned thread = 0; thread < plan.threads(); ++thread) {
    if (thread > 0 && (thread + 1) * local_search_bytes(formula_) > plan.memory_bytes() / 2) break;
    plan.improver("local-search", local_search(formula_, plan.random()));
    if (thread == 0 && formula_.hard_clauses() > 0) plan.improver("sat", sat_start(formula_));
  }
}

}  // namespace cabs::maxsat
