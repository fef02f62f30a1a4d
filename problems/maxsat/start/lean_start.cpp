#include "cabs/problems/maxsat/start/lean_start.hpp"

#include <limits>
#include <optional>

#include "cabs/problems/maxsat/sat/guided_solver.hpp"

namespace cabs::maxsat {
namespace {

using Outcome = GuidedSolver::Outcome;

class LeanStart final : public FormulaTask {
 public:
  explicit LeanStart(const Formula& formula) : formula_(formula) {}

  Turn step(Run& slice) override {
    if (slice.upper() == hard && search(slice)) return Turn::working;
    solver_.reset();
    return Turn::finished;
  }

 private:
  /// Says whether there is more to do.
  bool search(Run& slice) {
    if (!solver_) {
      solver_.emplace(formula_);
      solver_->begin_any(std::numeric_limits<std::uint64_t>::max());
    }
    const Outcome outcome = solver_->load(slice) ? solver_->run(slice) : Outcome::paused;
    if (outcome == Outcome::failed) slice.prove(hard);  // its conflicts are never used up
    if (outcome == Outcome::found) {
      solver_->take_changes();
      offer(slice, formula_, solver_->model());
    }
    return outcome == Outcome::paused;
  }

  const Formula& formula_;
  std::optional<GuidedSolver> solver_;
};

}  // namespace

TaskPointer lean_start(const Formula& formula) { return std::make_unique<LeanStart>(formula); }

std::size_t lean_start_bytes(const Formula& formula) { return GuidedSolver::bytes(formula); }

}  // namespace cabs::maxsat
