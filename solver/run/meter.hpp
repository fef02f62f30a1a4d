#pragma once

#include <cstdint>
#include <limits>
#include <utility>

#include "cabs/solver/run/stop.hpp"

namespace cabs {

/// Work, counted and not timed, so that a run repeats exactly. Code charges a fixed number of ticks for
/// each of its basic steps, chosen so that a tick takes about a nanosecond on a current core.
using Ticks = std::uint64_t;

inline constexpr Ticks ticks_per_second = 1'000'000'000;
inline constexpr Ticks unlimited_ticks = std::numeric_limits<Ticks>::max();

/// Counts the work of one slice. A default meter is never over.
class Meter {
 public:
  Meter() = default;
  explicit Meter(Ticks budget, const Stop* stop = nullptr) : budget_(budget), stop_(stop) {}

  void spend(Ticks ticks) { spent_ += ticks; }
  Ticks spent() const { return spent_; }
  Ticks left() const { return spent_ < budget_ ? budget_ - spent_ : 0; }

  /// Leaves at most `ticks` for a part of the work, and returns the budget to `restore` after it.
  Ticks shorten(Ticks ticks) { return std::exchange(budget_, ticks < left() ? spent_ + ticks : budget_); }
  void restore(Ticks budget) { budget_ = budget; }

  /// Time to return at the next point from which the work can resume. Cheap enough for inner loops.
  bool over() const { return spent_ >= budget_ || stopped(); }

  /// The whole run has ended, so work that cannot resume may be thrown away.
  bool stopped() const { return stop_ != nullptr && stop_->requested(); }

 private:
  Ticks spent_ = 0;
  Ticks budget_ = unlimited_ticks;
  const Stop* stop_ = nullptr;
};

}  // namespace cabs
