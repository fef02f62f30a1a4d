#include "cabs/solver/run/plan.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/core_guided.hpp"
#include "cabs/problems/maxsat/local_search.hpp"
#include "cabs/problems/maxsat/problem.hpp"
#include "cabs/problems/maxsat/sat_improver.hpp"
#include "cabs/problems/maxsat/sat_start.hpp"
#include "cabs/problems/maxsat/tree.hpp"

namespace cabs::maxsat {
namespace {

/// The prior claims on the work, where local search has 1.
struct Shares {
  double tree, cores, polish;
};

/// Branching seldom settles a large formula, and cores seldom one with many soft clauses on each variable.
constexpr Shares large_shares = {.tree = 0.2, .cores = 1.5, .polish = 1};
constexpr Shares small_shares = {.tree = 1, .cores = 1, .polish = 0.2};
constexpr Shares dense_shares = {.tree = 1, .cores = 0.03, .polish = 0};

/// A formula is dense from so many soft clauses for each variable.
constexpr std::size_t dense_ratio = 5;

/// Larger formulas are left to local search, as each SAT call on them takes a good part of a second.
constexpr std::size_t largest_loaded_solvers = std::size_t{1} << 30U;

/// A solver starts only with room to grow to so many times its size.
constexpr double least_growth = 1.25;

Shares shares_for(const Formula& formula, BoundKind kind) {
  if (kind == BoundKind::sparse) return large_shares;
  const bool dense = formula.clauses() - formula.hard_clauses() >= dense_ratio * formula.variables();
  return dense ? dense_shares : small_shares;
}

/// Adds those that fit in `bytes`, which they share in proportion to their sizes.
void add_sat_tasks(Plan<Weight, Assignment>& plan, const Formula& formula, Shares shares, std::size_t bytes) {
  const auto room =
      std::min(static_cast<std::size_t>(static_cast<double>(bytes) / least_growth), largest_loaded_solvers);
  std::size_t loaded = 0;
  const auto admit = [&](double share, std::size_t size) {
    const bool admitted = share > 0 && loaded + size <= room;
    if (admitted) loaded += size;
    return admitted ? size : 0;
  };
  const auto part = [&](std::size_t size) {
    return static_cast<std::size_t>(static_cast<double>(bytes) / static_cast<double>(loaded) *
                                    static_cast<double>(size));
  };

  // The search for a first solution ends before the other two begin, so it has all the memory.
  const bool all_soft = formula.hard_clauses() == 0;
  if (!all_soft) plan.improver("sat", sat_start(formula, bytes));
  const std::size_t start = all_soft ? admit(shares.cores, sat_start_bytes(formula)) : 0;
  const std::size_t polish = admit(shares.polish, sat_improver_bytes(formula));
  const std::size_t cores = admit(shares.cores, core_guided_bytes(formula));
  if (start > 0) plan.improver("sat", sat_start(formula, part(start)), shares.cores);
  if (polish > 0)
    plan.improver("sat-polish", sat_improver(formula, plan.random(), part(polish)), shares.polish);
  if (cores > 0) plan.bounder("cores", core_guided(formula, part(cores)), shares.cores);
}

}  // namespace

void Problem::plan(Plan<Cost, Solution>& plan) const {
  const BoundKind kind = choose_bound(formula_);
  const Shares shares = shares_for(formula_, kind);
  plan.tree("beam", Tree(formula_, kind), shares.tree);
  if (plan.beam_only()) return;

  const std::size_t each = local_search_bytes(formula_) + 1;
  const std::size_t copies = std::clamp<std::size_t>(plan.memory_bytes() / 2 / each, 1, plan.threads());
  plan.improver("local-search", local_search(formula_, plan.random()));
  add_sat_tasks(plan, formula_, shares, plan.memory_bytes() - std::min(plan.memory_bytes(), copies * each));
  for (std::size_t copy = 1; copy < copies; ++copy) {
    plan.improver("local-search", local_search(formula_, plan.random()));
  }
}

}  // namespace cabs::maxsat
