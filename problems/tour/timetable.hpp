#pragma once

// Chained Lin-Kernighan gives the best tour in the first microseconds for each city, and the crossover from
// then on. The timetable divides the work between them, and sizes each population from the work that is left.

#include <atomic>
#include <cstddef>

#include "cabs/problems/tour/instance.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::tour {

/// What the run's limits allow.
struct Budget {
  Ticks work = unlimited_ticks;  ///< for each thread
  std::size_t bytes = 0;
  unsigned threads = 1;
};

/// Any thread may use it.
class Timetable {
 public:
  Timetable(City cities, Budget budget);

  /// Whether a population is affordable at all. If not, every thread kicks.
  bool evolves() const { return evolves_; }

  /// Whether the run ends within the opening, before a deep descent is sure to have reached every city.
  bool is_short() const { return budget_.work < opening_ / budget_.threads; }

  bool may_kick() const;
  bool may_evolve() const;

  /// The size of the population after one of `size` that took `work`; the first follows one of size 0.
  std::size_t next_population(std::size_t size, Ticks work) const;

  void note_first_tour() { has_first_tour_ = true; }
  void note_population() { ++populations_; }
  void note_kicks(Ticks work) { kicking_ += work; }
  void note_evolution(Ticks work) { evolving_ += work; }

 private:
  std::size_t affordable_members(double ticks_per_member) const;

  double cities_;
  Budget budget_;
  Ticks opening_;
  std::atomic<bool> has_first_tour_ = false;
  std::atomic<Ticks> kicking_ = 0, evolving_ = 0;
  std::atomic<int> populations_ = 0;  ///< that have finished
  bool evolves_;
};

}  // namespace cabs::tour
