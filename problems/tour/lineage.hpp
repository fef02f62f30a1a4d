#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "cabs/problems/tour/champion.hpp"
#include "cabs/problems/tour/population.hpp"
#include "cabs/problems/tour/timetable.hpp"

namespace cabs::tour {

/// Ever wider populations, one after another, and the champion that learns from them all. The champion is no
/// parent, since its edges would soon crowd out all others. Any thread may use a lineage.
class Lineage {
 public:
  Lineage(const Instance& instance, std::shared_ptr<Timetable> timetable, Random random)
      : instance_(instance), timetable_(std::move(timetable)), random_(random), champion_(instance) {}

  Timetable& timetable() const { return *timetable_; }

  /// The present population, which is a new one after `finish`.
  std::shared_ptr<Population> population();

  /// Does the population's last job.
  void finish(Population& population, const Population::Job& job, Crossover& crossover, TourSlice& slice);

  /// Shows the champion the child of a mating.
  void show(const SegmentedTour& child, const Population::Job& job, Crossover& crossover, Meter& meter);

  /// Ends a slice: trades tours with the incumbent, and accounts for the work.
  void report(Crossover& crossover, TourSlice& slice);

 private:
  const Instance& instance_;
  std::shared_ptr<Timetable> timetable_;

  std::mutex population_mutex_;
  Random random_;
  std::shared_ptr<Population> population_;
  std::size_t last_size_ = 0;
  std::atomic<Ticks> population_work_ = 0;

  std::mutex champion_mutex_;
  Champion champion_;
  std::atomic<Length> champion_length_ = infinite<Length>;
  Length length_at_last_finish_ = infinite<Length>;
  std::atomic<int> fruitless_populations_ = 0;
};

}  // namespace cabs::tour
