#include "cabs/problems/maxsat/decimation.hpp"

namespace cabs::maxsat {
namespace {

/// The heaviest of so many soft unit clauses goes first. More is greedier, and makes starts more alike.
constexpr int unit_samples = 4;

constexpr Ticks decision_ticks = 60;

}  // namespace

bool Decimation::advance(Random& random, Meter& meter) {
  while (!trail_.is_complete() && !meter.over()) {
    trail_.assign(next_literal(random));
    meter.spend(trail_.take_work() + decision_ticks);
  }
  return trail_.is_complete();
}

Literal Decimation::next_literal(Random& random) {
  const auto fresh = trail_.units().subspan(units_taken_);
  units_.insert(units_.end(), fresh.begin(), fresh.end());
  units_taken_ += fresh.size();
  while (!units_.empty()) {
    std::size_t best = random.below(units_.size());
    for (int sample = 1; sample < unit_samples; ++sample) {
      const std::size_t other = random.below(units_.size());
      if (formula_.weight(units_[other]) > formula_.weight(units_[best])) best = other;
    }
    const Clause unit = std::exchange(units_[best], units_.back());
    units_.pop_back();
    if (trail_.open_length(unit) == 1) return trail_.remainder(unit);
  }
  return literal_of(trail_.first_free(), random.below(2) == 0);
}

}  // namespace cabs::maxsat
