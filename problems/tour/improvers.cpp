#include "cabs/problems/tour/improvers.hpp"

#include "cabs/problems/tour/chained_search.hpp"
#include "cabs/problems/tour/first_tour.hpp"
#include "cabs/solver/run/plan.hpp"

namespace cabs::tour {

void add_improvers(Plan<Length, Tour>& plan, const Instance& instance,
                   const std::shared_ptr<CandidateStore>& store) {
  if (plan.beam_only() || instance.contradictory()) return;
  plan.improver("greedy", std::make_unique<FirstTour>(instance, store, plan.random()));
  if (instance.size() < 3) return;
  plan.improver("lin-kernighan", std::make_unique<ChainedSearch>(instance, store, plan.random()));
}

}  // namespace cabs::tour
