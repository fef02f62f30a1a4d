#include "cabs/solver/run/promise.hpp"

#include <algorithm>

namespace cabs {
namespace {

/// Nothing starves. More hedges better against a wrong estimate, and slows the one that is right.
constexpr double least_promise = 0.02;

/// With the decay below, closing c in each e-fold of work keeps the recent sum at c / 2.
constexpr double promise_per_closed = 8;

}  // namespace

void Promise::record(Ticks spent, const Payoff& payoff) {
  const double decay = work_ / (work_ + static_cast<double>(spent));
  work_ += static_cast<double>(spent);
  recently_closed_ = recently_closed_ * decay * decay + payoff.closed;
  if (payoff.improved) work_at_improvement_ = work_;
}

double Promise::value() const {
  return std::clamp(std::max(work_at_improvement_ / work_, promise_per_closed * recently_closed_),
                    least_promise, 1.0);
}

}  // namespace cabs
