// An upper limit on the cost, in clauses: the dynamic polynomial watchdog (Paxian, Reimer and Becker, 2018).
//
// One totalizer for each bit of the weights counts the lost goals that have this bit, and half of the count
// of the bit below. The last one thus has the cost divided by a power of two. A tare, given by assumptions,
// shifts any limit onto a multiple of that power. Where this takes too many clauses, the weights lose their
// low bits, as in LinSBPS (Demirović and Stuckey, 2019).
#pragma once

#include <optional>
#include <vector>

#include "cabs/problems/maxsat/totalizers.hpp"

namespace cabs::maxsat {

class CostLimit {
 public:
  /// Counts in multiples of `unit`, rounding each weight down, for solutions that cost at most `upper`.
  /// It adds no clause until `below`.
  CostLimit(const Formula& formula, SatSolver& solver, Weight upper, Weight unit);

  /// No fewer than the clauses that it will add.
  std::size_t clauses() const;

  /// In units.
  Weight coarse_cost(const Assignment& assignment) const;

  /// Assumptions that admit only coarse costs below `limit`, and all such solutions that cost at most
  /// `upper`. The limit is positive, and the coarse cost of some solution.
  std::vector<Literal> below(Weight limit, SatSolver& solver);

 private:
  const Formula& formula_;
  const std::vector<Goal>& goals_;
  Weight upper_, unit_;
  std::vector<Literal> tare_;  ///< from the lowest bit
  Totalizers totalizers_;
  std::optional<Totalizers::Counter> top_;  ///< none if no weight reaches the unit
};

}  // namespace cabs::maxsat
