#include "cabs/problems/maxsat/start/lean_start.hpp"

#include <limits>

namespace cabs::maxsat {
namespace {

class LeanStart final : public FormulaTask {
 public:
  explicit LeanStart(const Formula& formula) : formula_(formula) {}

  Turn step(Run& slice) override {
    if (slice.upper() == hard) {
      if (!learning_) learning_.emplace(formula_, Assignment(formula_.variables()));
      const GuidedSolver::Outcome outcome = learning_->advance(slice);
      if (outcome == GuidedSolver::Outcome::paused) return Turn::working;
      if (outcome == GuidedSolver::Outcome::found) offer(slice, formula_, learning_->model());
      if (outcome == GuidedSolver::Outcome::failed) slice.prove(hard);  // its conflicts are never used up
    }
    learning_.reset();
    return Turn::finished;
  }

 private:
  const Formula& formula_;
  std::optional<Learning> learning_;
};

}  // namespace

GuidedSolver::Outcome Learning::advance(Meter& meter) {
  if (start_) {
    if (!solver_.load(meter)) return GuidedSolver::Outcome::paused;
    solver_.set_model(*start_);
    start_.reset();
    solver_.begin_any(std::numeric_limits<std::uint64_t>::max());
  }
  const GuidedSolver::Outcome outcome = solver_.run(meter);
  if (outcome == GuidedSolver::Outcome::found) solver_.take_changes();
  return outcome;
}

TaskPointer lean_start(const Formula& formula) { return std::make_unique<LeanStart>(formula); }

std::size_t lean_start_bytes(const Formula& formula) { return GuidedSolver::bytes(formula); }

}  // namespace cabs::maxsat
