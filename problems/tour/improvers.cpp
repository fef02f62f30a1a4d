#include "cabs/problems/tour/improvers.hpp"

#include <algorithm>

#include "cabs/problems/tour/chained_search.hpp"
#include "cabs/problems/tour/evolution.hpp"
#include "cabs/problems/tour/first_tour.hpp"
#include "cabs/solver/run/plan.hpp"

namespace cabs::tour {
namespace {

/// Kicks in a smaller region would mostly reach into the next one.
constexpr City least_region = 1000;

/// Each task that kicks holds its own tour, and a copy of the incumbent while it learns from that.
constexpr std::size_t kicking_bytes_per_city = 140;

/// How many tasks kick: one beside a population, and else as many as the threads and the memory allow.
City count_regions(const Instance& instance, const Timetable& timetable, const Budget& budget) {
  if (timetable.evolves()) return 1;
  const auto most = std::min<std::size_t>(instance.size() / least_region,
                                          budget.bytes / (kicking_bytes_per_city * instance.size()));
  return static_cast<City>(std::clamp<std::size_t>(most, 1, budget.threads));
}

}  // namespace

void add_improvers(Plan<Length, Tour>& plan, const Instance& instance,
                   const std::shared_ptr<CandidateStore>& store) {
  if (plan.beam_only() || instance.contradictory()) return;
  const Budget budget{plan.expected_work(), plan.memory_bytes(), plan.threads()};
  const auto timetable = std::make_shared<Timetable>(instance.size(), budget);
  plan.improver("greedy", std::make_unique<FirstTour>(instance, store, timetable, plan.random()));
  if (instance.size() < 3) return;

  const City regions = count_regions(instance, *timetable, budget);
  for (City region = 0; region < regions; ++region) {
    plan.improver("lin-kernighan", std::make_unique<ChainedSearch>(instance, store, timetable, region,
                                                                   regions, plan.random()));
  }

  if (!timetable->evolves()) return;
  const auto lineage = std::make_shared<Lineage>(instance, timetable, plan.random());
  for (unsigned thread = 0; thread < budget.threads; ++thread) {
    plan.improver("edge-assembly", std::make_unique<Evolution>(instance, store, lineage, plan.random()));
  }
}

}  // namespace cabs::tour
