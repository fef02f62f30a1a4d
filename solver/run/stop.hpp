#pragma once

#include <atomic>
#include <chrono>
#include <optional>

namespace cabs {

using Clock = std::chrono::steady_clock;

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
  explicit Stop(std::optional<Clock::time_point> deadline = {}) : deadline_(deadline) {}

  void request(Ending reason) {
    int expected = running;
    state_.compare_exchange_strong(expected, static_cast<int>(reason));
  }

  bool requested() const { return state_.load(std::memory_order_relaxed) != running; }

  /// Like `requested`, but looks at the clock first.
  bool due() {
    if (deadline_ && Clock::now() >= *deadline_) request(Ending::time_limit);
    return requested();
  }

  /// Valid once a stop is requested.
  Ending reason() const { return static_cast<Ending>(state_.load()); }

 private:
  static constexpr int running = -1;
  std::atomic<int> state_ = running;
  std::optional<Clock::time_point> deadline_;
};

}  // namespace cabs
