#include "cabs/problems/tour/population.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cabs::tour {
namespace {

/// A sweep is poor where less than this part of the matings succeed. With less, a population runs longer.
constexpr double poor_success = 0.1;

/// The limit on a cycle's edges doubles after each sweep in which less than this part of the matings succeed,
/// and is dropped once it is high. A slower rise keeps more diversity, and takes more sweeps.
constexpr double fair_success = 0.5;
constexpr std::size_t first_cycle_limit = 80;
constexpr std::size_t last_cycle_limit = 640;

}  // namespace

Population::Population(const Instance& instance, std::size_t size, Random random)
    : cities_(instance.size()),
      random_(random),
      counts_(instance, size),
      members_(size),
      taken_(size),
      ring_(size),
      strategy_{effort_for(size), first_cycle_limit} {
  std::iota(ring_.begin(), ring_.end(), 0);
}

std::optional<Population::Job> Population::claim() {
  const std::scoped_lock lock(mutex_);
  if (seeds_claimed_ < size()) {
    ++jobs_open_;
    return Job{Job::Kind::seed, seeds_claimed_++, 0, 0, strategy_};
  }
  if (stage_ == Stage::seeding && jobs_open_ == 0) stage_ = Stage::mating;
  if (stage_ == Stage::mating) {
    // Rather than wait for a member that is taken, a generation forgoes its last matings.
    if (auto job = claim_mating()) return job;
    start_generation();
    return claim_mating();
  }
  if (stage_ != Stage::converged || jobs_open_ > 0) return std::nullopt;
  stage_ = Stage::finished;
  const auto best = std::ranges::min_element(members_, {}, [](const auto& tour) { return tour->length(); });
  return Job{Job::Kind::finish, static_cast<std::size_t>(best - members_.begin())};
}

std::optional<Population::Job> Population::claim_mating() {
  const bool leads = due_.size() == size();
  for (auto place = due_.end(); place != due_.begin();) {
    --place;
    const std::size_t a = ring_[*place];
    const std::size_t b = ring_[(*place + 1) % size()];
    if (taken_[a] != 0 || taken_[b] != 0) continue;
    taken_[a] = taken_[b] = 1;
    ++jobs_open_;
    due_.erase(place);
    return Job{Job::Kind::mate, a, b, window_, strategy_, leads};
  }
  return std::nullopt;
}

void Population::start_generation() {
  random_.shuffle(ring_);
  due_.resize(size());
  std::iota(due_.rbegin(), due_.rend(), 0);
  const Tally last = std::exchange(generation_, {});
  if (last.matings > 0) window_ = static_cast<City>((window_ + last.scanned / last.matings + 1) % cities_);
}

void Population::seeded(const Job& job, SegmentedTour tour) {
  counts_.add(tour);
  members_[job.a] = std::move(tour);
  const std::scoped_lock lock(mutex_);
  --jobs_open_;
}

void Population::mated(const Job& job, const Crossover::Outcome& outcome) {
  const std::scoped_lock lock(mutex_);
  taken_[job.a] = taken_[job.b] = 0;
  --jobs_open_;
  for (Tally* tally : {&generation_, &sweep_}) {
    ++tally->matings;
    tally->successes += outcome.gain > 0 ? 1 : 0;
    tally->scanned += outcome.scanned;
  }
  if (sweep_.scanned >= static_cast<std::int64_t>(size()) * cities_) end_sweep();
}

/// A sweep is over when each member has, on average, looked at every city.
void Population::end_sweep() {
  const Tally sweep = std::exchange(sweep_, {});
  const double success = static_cast<double>(sweep.successes) / static_cast<double>(sweep.matings);
  if (std::size_t& limit = strategy_.most_edges; limit != Scope::unlimited) {
    if (success < fair_success) limit = limit < last_cycle_limit ? 2 * limit : Scope::unlimited;
    return;
  }
  poor_sweeps_ = success < poor_success ? poor_sweeps_ + 1 : 0;
  if (poor_sweeps_ < strategy_.effort.patience) return;
  poor_sweeps_ = 0;
  if (std::exchange(strategy_.blocks, true)) stage_ = Stage::converged;
}

}  // namespace cabs::tour
