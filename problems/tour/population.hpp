#pragma once

// The course of one run of the genetic algorithm: first seeds, then matings of single cycles, then of blocks,
// each until few matings succeed (Nagata and Kobayashi, INFORMS Journal on Computing 25, 2013). Short cycles
// go first: they clear away the local flaws, which would otherwise decide between long cycles by chance. In a
// generation, each member is A once and B once, and all look at the same window of cities. The window moves
// on with each generation, so a large instance is swept in parts that fit the cache.

#include <mutex>
#include <optional>
#include <vector>

#include "cabs/problems/tour/crossover.hpp"

namespace cabs::tour {

/// Deals out the jobs of one population to any number of threads. A job owns the members that it names.
class Population {
 public:
  struct Job {
    enum class Kind {
      seed,    ///< make the member `a`
      mate,    ///< improve `a` with `b`
      finish,  ///< the last job, which owns all members; `a` is the shortest
    };
    Kind kind;
    std::size_t a = 0, b = 0;
    City window = 0;
    Strategy strategy;
    bool leads = false;  ///< the first mating of its generation
  };

  Population(const Instance& instance, std::size_t size, Random random);

  std::size_t size() const { return members_.size(); }
  SegmentedTour& member(std::size_t index) { return *members_[index]; }
  EdgeCounts& counts() { return counts_; }

  /// Nothing where other jobs must end first.
  std::optional<Job> claim();

  void seeded(const Job& job, SegmentedTour tour);
  void mated(const Job& job, const Crossover::Outcome& outcome);

 private:
  struct Tally {
    std::int64_t matings = 0, successes = 0, scanned = 0;
  };

  std::optional<Job> claim_mating();
  void start_generation();
  void end_sweep();

  City cities_;
  Random random_;
  EdgeCounts counts_;
  std::vector<std::optional<SegmentedTour>> members_;

  std::mutex mutex_;
  std::size_t seeds_claimed_ = 0;
  std::size_t jobs_open_ = 0;
  std::vector<std::uint8_t> taken_;
  std::vector<std::size_t> ring_;  ///< each member is mated with the next
  std::vector<std::size_t> due_;   ///< places in the ring, the next one last
  City window_ = 0;
  Tally generation_, sweep_;
  int poor_sweeps_ = 0;
  Strategy strategy_;
  enum class Stage { seeding, mating, converged, finished } stage_ = Stage::seeding;
};

}  // namespace cabs::tour
