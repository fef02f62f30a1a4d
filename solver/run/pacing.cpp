#include "cabs/solver/run/pacing.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <tuple>

namespace cabs {
namespace {

/// So far above any other share that the scheduler always asks such an activity first.
constexpr double overriding_share = 1e4;

/// The account of one paced tree. Any thread may use it.
class Pacing {
 public:
  Pacing(Pace pace, std::function<std::pair<Wide, Wide>()> bounds)
      : part_(std::move(pace.part)),
        bounds_(std::move(bounds)),
        run_work_(pace.head_start),
        credit_(-pace.savings),
        situation_{.work_at_improvement = pace.head_start} {
    std::tie(situation_.lower, situation_.upper) = bounds_();
  }

  bool admits(Ticks run_work) {
    const std::scoped_lock lock(mutex_);
    read_bounds();
    const double passed = std::max(0.0, static_cast<double>(run_work) - run_work_);
    run_work_ += passed;
    situation_.work = others();
    credit_ += part_(situation_) * passed;
    return is_alone_ || credit_ > 0;
  }

  void charge(const Activity::Outcome& outcome) {
    const std::scoped_lock lock(mutex_);
    is_active_ = outcome.turn != Turn::finished;
    own_work_ += static_cast<double>(outcome.spent);
    credit_ -= static_cast<double>(outcome.spent);
  }

  void relieve(Activity::Outcome& of_predecessor) {
    const std::scoped_lock lock(mutex_);
    is_alone_ |= of_predecessor.turn == Turn::finished;
    if (is_active_) of_predecessor.payoff.closed = 0;
  }

 private:
  double others() const { return std::max(1.0, run_work_ - own_work_); }

  /// The scheduler asks the tree after nearly every slice, so an improvement dates from the last request.
  void read_bounds() {
    const auto [lower, upper] = bounds_();
    if (upper < std::exchange(situation_.upper, upper)) situation_.work_at_improvement = others();
    situation_.lower = lower;
  }

  const std::function<double(const Pace::Situation&)> part_;
  const std::function<std::pair<Wide, Wide>()> bounds_;

  std::mutex mutex_;
  bool is_alone_ = false;
  bool is_active_ = false;  ///< the tree has started and not given up
  double run_work_;         ///< the head start, until the run has passed it
  double own_work_ = 0;
  double credit_;
  Pace::Situation situation_;
};

}  // namespace

void pace_successor(std::vector<Activity>& activities, Pace pace,
                    std::function<std::pair<Wide, Wide>()> bounds) {
  const auto pacing = std::make_shared<Pacing>(std::move(pace), std::move(bounds));
  Activity& successor = activities.back();
  successor.share = overriding_share;
  successor.step = [pacing, step = std::move(successor.step)](Ticks budget, const Origin& start) {
    if (!pacing->admits(start.work)) return Activity::Outcome{Turn::waiting, 0};
    const Activity::Outcome outcome = step(budget, start);
    pacing->charge(outcome);
    return outcome;
  };

  const auto predecessor =
      std::find_if(activities.rbegin() + 1, activities.rend(), std::mem_fn(&Activity::is_tree));
  if (predecessor != activities.rend()) {
    predecessor->step = [pacing, step = std::move(predecessor->step)](Ticks budget, const Origin& start) {
      Activity::Outcome outcome = step(budget, start);
      pacing->relieve(outcome);
      return outcome;
    };
  }
}

}  // namespace cabs
