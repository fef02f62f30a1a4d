// A first solution from the small clause learner, which takes a fraction of CaDiCaL's memory and set-up.
#pragma once

#include <optional>
#include <utility>

#include "cabs/problems/maxsat/run.hpp"
#include "cabs/problems/maxsat/sat/guided_solver.hpp"

namespace cabs::maxsat {

/// Clause learning on the hard clauses, from any start and without a limit on its conflicts.
class Learning {
 public:
  Learning(const Formula& formula, Assignment start) : solver_(formula), start_(std::move(start)) {}

  GuidedSolver::Outcome advance(Meter& meter);
  const Assignment& model() const { return solver_.model(); }

 private:
  GuidedSolver solver_;
  std::optional<Assignment> start_;  ///< until the clauses are loaded
};

/// The task for a formula on which CaDiCaL has no room. It finishes once there is a solution.
TaskPointer lean_start(const Formula& formula);
std::size_t lean_start_bytes(const Formula& formula);

}  // namespace cabs::maxsat
