#include "cabs/solver/run/plan.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/improvers.hpp"
#include "cabs/problems/maxsat/local/local_search.hpp"
#include "cabs/problems/maxsat/problem.hpp"
#include "cabs/problems/maxsat/provers.hpp"
#include "cabs/problems/maxsat/start/lean_start.hpp"
#include "cabs/problems/maxsat/tree/tree.hpp"

namespace cabs::maxsat {
namespace {

/// A tree of at most this size runs under any memory limit.
constexpr std::size_t small_tree_bytes = std::size_t{1} << 20U;

/// Sets the memory of the tree's first expander aside, or else gives up the trees. Says whether there are
/// any. The search for a first solution comes before them.
bool make_room_for_tree(Plan<Weight, Assignment>& plan, const Formula& formula) {
  const std::size_t bytes = Tree(formula, BoundKind::sparse).expander_bytes();
  const bool needs_start = !plan.has_solution() && is_hard_to_start(formula);
  const std::size_t room = plan.memory_bytes();
  const std::size_t spare = room - std::min(room, needs_start ? lean_start_bytes(formula) : 0);
  const bool fits = plan.wants_trees() || bytes <= std::max(std::min(room / 2, spare), small_tree_bytes);
  fits ? plan.set_aside(bytes) : plan.forgo_trees();
  return fits;
}

}  // namespace

// The first local search is counted with the instance. The other improvers may take two thirds of what the
// tree leaves, and the other provers have the rest.
void Problem::plan(Plan<Cost, Solution>& plan) const {
  const bool has_tree = make_room_for_tree(plan, formula_);
  if (!plan.beam_only()) {
    const std::size_t first = local_search_bytes(formula_);
    const std::size_t further = plan.memory_bytes() - plan.memory_bytes() / 3;
    Improvers improvers =
        choose_improvers(formula_, plan.threads(), first + further, plan.random(), plan.has_solution());
    for (auto& [name, task, share] : improvers.list) plan.improver(std::move(name), std::move(task), share);
    plan.set_aside(improvers.bytes - first);
  }
  if (has_tree) add_provers(plan, formula_, plan.memory_bytes());
}

}  // namespace cabs::maxsat
