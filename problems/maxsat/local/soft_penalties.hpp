// What local search does to the falsified soft clauses at a feasible local optimum.
#pragma once

#include <deque>
#include <vector>

#include "cabs/problems/maxsat/local/flip_state.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

/// One clause gets a penalty that soon expires. That pushes the search on much as a tabu list does, and
/// leaves the true weights to guide it.
class ExpiringPenalties {
 public:
  /// At most `tenure` penalties stay in force.
  void raise(FlipState& state, Clause clause, FlipState::Penalty amount, std::size_t tenure);

 private:
  std::deque<std::pair<Clause, FlipState::Penalty>> in_force_;  ///< oldest first
};

/// All falsified clauses get a little heavier, up to a cap, and now and then all penalties fade (SATLike: Lei
/// and Cai). That moves a conflict along chains of clauses, as in a circuit, until it meets another.
class LastingPenalties {
 public:
  /// Gives its work.
  Ticks raise(const Formula& formula, FlipState& state, Random& random);

 private:
  FlatArray<std::uint8_t> raises_;  ///< for each clause
  std::vector<Clause> raised_;
};

}  // namespace cabs::maxsat
