#include "cabs/problems/maxsat/cores/core_sweep.hpp"

namespace cabs::maxsat {
namespace {

/// So many assumptions are made again to be rid of a term that is used up. One that lies deeper stays until
/// the next sweep. More means fewer sweeps, each with more repeated work.
constexpr Propagator::Level reach = 32;

constexpr Ticks term_ticks = 6;
constexpr Ticks core_member_ticks = 100;

}  // namespace

void CoreSweep::start(Weight stratum, std::size_t largest) {
  stratum_ = stratum;
  largest_ = largest;
  next_ = 0;
  harvest_ = {};
}

bool CoreSweep::run(Meter& meter) {
  while (next_ < objective_.terms() && !propagator_.is_refuted()) {
    if (meter.over()) return false;
    const Term term = next_++;
    if (is_assumable(term) && !propagator_.is_true(objective_.literal(term))) {
      assumed_.push_back(term);
      if (!propagator_.assume(objective_.literal(term))) resolve_conflict();
    }
    meter.spend(term_ticks + propagator_.take_work() + core_member_ticks * core_.size());
    core_.clear();
  }
  backtrack(0);
  return true;
}

void CoreSweep::resolve_conflict() {
  const auto levels = propagator_.explain(largest_);
  Propagator::Level used_up = 0;  // the highest such level, which is the cheapest to undo
  const auto note_used_up = [&] {
    for (const Propagator::Level level : levels) {
      if (used_up == 0 && !is_assumable(assumed_[level - 1])) used_up = level;
    }
  };
  note_used_up();
  const bool is_core = !levels.empty() && used_up == 0;
  if (is_core) {
    for (const Propagator::Level level : levels) core_.push_back(assumed_[level - 1]);
    objective_.take_core(core_);
    note_used_up();
  }
  const bool is_near = used_up != 0 && propagator_.level() - used_up < reach;
  harvest_.too_large += levels.empty() ? 1 : 0;
  harvest_.blocked += used_up != 0 && !is_near ? 1 : 0;
  if (is_near) next_ = assumed_[used_up - 1] + 1;
  backtrack((is_near ? used_up : propagator_.level()) - 1);
}

void CoreSweep::backtrack(Propagator::Level level) {
  propagator_.backtrack(level);
  assumed_.resize(level);
}

}  // namespace cabs::maxsat
