#include "cabs/problems/tour/lineage.hpp"

#include <algorithm>

namespace cabs::tour {
namespace {

/// After this many populations in a row without a better tour, a fitter population no longer counts as
/// progress. The incumbent is then likely optimal, and the work goes to the proof.
constexpr int most_fruitless_populations = 2;

}  // namespace

std::shared_ptr<Population> Lineage::population() {
  const std::scoped_lock lock(population_mutex_);
  if (!population_) {
    last_size_ = timetable_->next_population(last_size_, population_work_.exchange(0));
    population_ = std::make_shared<Population>(instance_, last_size_, random_.fork());
  }
  return population_;
}

void Lineage::finish(Population& population, const Population::Job& job, Crossover& crossover,
                     TourSlice& slice) {
  const std::scoped_lock lock(champion_mutex_, population_mutex_);
  champion_.catch_up(slice, crossover);
  SegmentedTour& best = population.member(job.a);
  const Length own = best.length();
  crossover.absorb(best, champion_.tour(), {}, slice);
  champion_.learn_from(best, crossover, slice);
  champion_length_ = champion_.length();

  if (champion_.length() < length_at_last_finish_) {
    fruitless_populations_ = 0;
  } else {
    // To reach the same length again from a fresh start is the strongest sign of an optimum.
    fruitless_populations_ += own == champion_.length() ? most_fruitless_populations : 1;
  }
  length_at_last_finish_ = champion_.length();
  population_.reset();
  timetable_->note_population();
}

void Lineage::show(const SegmentedTour& child, const Population::Job& job, Crossover& crossover,
                   Meter& meter) {
  if (!job.leads && child.length() >= champion_length_) return;
  const std::unique_lock lock(champion_mutex_, std::try_to_lock);
  if (!lock) return;
  if (child.length() < champion_.length()) {
    champion_.learn_from(child, crossover, meter);
  } else {
    crossover.absorb(champion_.tour(), child,
                     {job.window, job.strategy.effort.children, job.strategy.most_edges}, meter);
  }
  champion_length_ = champion_.length();
}

void Lineage::report(Crossover& crossover, TourSlice& slice) {
  if (const std::unique_lock lock(champion_mutex_, std::try_to_lock); lock) {
    champion_.catch_up(slice, crossover);
    champion_.publish(slice);
    champion_length_ = champion_.length();
    if (length_at_last_finish_ == infinite<Length>) length_at_last_finish_ = champion_.length();
  }
  if (fruitless_populations_ < most_fruitless_populations) slice.improved();
  population_work_ += slice.spent();
  timetable_->note_evolution(slice.spent());
}

}  // namespace cabs::tour
