#include "cabs/solver/run/plan.hpp"

#include "cabs/problems/maxsat/local_search.hpp"
#include "cabs/problems/maxsat/problem.hpp"
#include "cabs/problems/maxsat/sat_start.hpp"
#include "cabs/problems/maxsat/tree.hpp"

namespace cabs::maxsat {

void Problem::plan(Plan<Cost, Solution>& plan) const {
  plan.tree("beam", Tree(formula_));
  if (plan.beam_only()) return;
  if (formula_.hard_clauses() > 0) plan.improver("sat", sat_start(formula_));
  for (unsigned thread = 0; thread < plan.threads(); ++thread) {
    if (thread > 0 && (thread + 1) * local_search_bytes(formula_) > plan.memory_bytes() / 2) break;
    plan.improver("local-search", local_search(formula_, plan.random()));
  }
}

}  // namespace cabs::maxsat
