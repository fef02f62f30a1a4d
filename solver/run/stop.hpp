#pragma once

#include <atomic>

namespace cabs {

/// Why a run ended.
enum class Ending {
  proof,
  time_limit,
  work_limit,
  target,
  gap,
  passes,
  memory,
  interrupted,
  exhausted,
  failure
};

/// The one flag that ends a run, with the first reason given for it. Any thread may use it.
class Stop {
 public:
  void request(Ending reason) {
    int expected = running;
    state_.compare_exchange_strong(expected, static_cast<int>(reason));
  }

  bool requested() const { return state_.load(std::memory_order_relaxed) != running; }

  /// Valid once a stop is requested.
  Ending reason() const { return static_cast<Ending>(state_.load()); }

 private:
  static constexpr int running = -1;
  std::atomic<int> state_ = running;
};

}  // namespace cabs
