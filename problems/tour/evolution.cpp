#include "cabs/problems/tour/evolution.hpp"

#include <utility>

#include "cabs/problems/tour/greedy.hpp"

namespace cabs::tour {
namespace {

constexpr Ticks ticks_per_job = 300;
constexpr Ticks ticks_to_count_an_edge = 10;

}  // namespace

Evolution::Evolution(const Instance& instance, std::shared_ptr<CandidateStore> store,
                     std::shared_ptr<Lineage> lineage, Random random)
    : instance_(instance),
      lineage_(std::move(lineage)),
      random_(random),
      toolkit_(instance, std::move(store)) {}

Turn Evolution::step(TourSlice& slice) {
  if (!lineage_->timetable().may_evolve()) return Turn::waiting;
  toolkit_.refresh(random_, slice);
  const auto population = lineage_->population();
  bool worked = false;
  while (!slice.over() && do_next_job(*population, slice)) worked = true;
  if (!worked && !slice.over()) return Turn::waiting;
  lineage_->report(toolkit_.crossover(), slice);
  return Turn::working;
}

bool Evolution::do_next_job(Population& population, TourSlice& slice) {
  if (seed_) {
    grow_seed(population, slice);
    return true;
  }
  const auto job = population.claim();
  if (!job) return false;
  slice.spend(ticks_per_job);
  Crossover& crossover = toolkit_.crossover();
  if (job->kind == Population::Job::Kind::seed) {
    const auto tour =
        greedy_tour(instance_, toolkit_.candidates(), job->strategy.effort.seed_noise, random_, slice);
    if (tour) seed_ = Seed{*job, SegmentedTour(instance_, *tour)};
  } else if (job->kind == Population::Job::Kind::mate) {
    SegmentedTour& a = population.member(job->a);
    const Crossover::Outcome outcome =
        crossover.mate(a, population.member(job->b), job->window, job->strategy, population.counts(), slice);

    lineage_->show(a, *job, crossover, slice);
    population.mated(*job, outcome);
  } else {
    lineage_->finish(population, *job, crossover, slice);
  }
  return true;
}

void Evolution::grow_seed(Population& population, Meter& meter) {
  toolkit_.search().set_depth(seed_->job.strategy.effort.seed_depth);
  for (; seed_->descended < instance_.size(); ++seed_->descended) {
    if (meter.over()) return;
    toolkit_.search().descend(seed_->tour, seed_->descended, meter);
  }
  meter.spend(ticks_to_count_an_edge * instance_.size());
  population.seeded(seed_->job, std::move(seed_->tour));
  seed_.reset();
}

}  // namespace cabs::tour
