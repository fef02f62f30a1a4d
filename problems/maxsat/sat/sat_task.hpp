#pragma once

#include <algorithm>
#include <optional>

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/problems/maxsat/sat/sat_solver.hpp"

namespace cabs::maxsat {

/// A task that owns a SAT solver. It loads the solver, and retires if that outgrows its memory.
class SatTask : public FormulaTask {
 public:
  Turn step(Run& slice) final {
    if (!solver_) return Turn::finished;
    Turn turn = status(slice);
    while (turn == Turn::working && !slice.over()) {
      const bool goes_on = !solver_->load(slice) || advance(slice);
      turn = goes_on && solver_->bytes() <= most_bytes_ ? status(slice) : Turn::finished;
    }
    // Freeing a large solver would delay the result of a run that has ended.
    if (turn == Turn::finished && !slice.stopped()) solver_.reset();
    return turn;
  }

 protected:
  SatTask(const Formula& formula, Softs softs, std::size_t most_bytes)
      : formula_(formula), most_bytes_(most_bytes), solver_(std::in_place, formula, softs) {}

  const Formula& formula() const { return formula_; }
  SatSolver& solver() { return solver_.value(); }

  /// What the solver may still grow by.
  std::size_t spare_bytes() { return most_bytes_ - std::min(most_bytes_, solver().bytes()); }

  /// Whether the task has a use now. By default, it has between a first solution and the proof.
  virtual Turn status(const Run& slice) const {
    if (slice.lower() >= slice.upper()) return Turn::finished;
    return slice.upper() == hard ? Turn::waiting : Turn::working;
  }

 private:
  /// Does a short piece of work, with at most one call of the solver. Says whether there is more.
  virtual bool advance(Run& slice) = 0;

  const Formula& formula_;
  std::size_t most_bytes_;
  std::optional<SatSolver> solver_;
};

}  // namespace cabs::maxsat
