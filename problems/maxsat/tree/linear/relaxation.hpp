// The linear program of a formula, with the rows that recent solutions have needed.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/lp/linear_program.hpp"
#include "cabs/problems/maxsat/tree/linear/dual_bound.hpp"

namespace cabs::maxsat {

class Relaxation {
 public:
  explicit Relaxation(const Formula& formula);

  /// The most literals that its rows have together, apart from those of the last `add_violated_rows`.
  static std::size_t most_literals(const Formula& formula);

  /// Solves for the completions of the trail. Unless it has paused, `optimal` is the only status with values.
  lp::Status solve(const Trail& trail, Weight upper, Meter& meter);

  /// Of the last solve, whatever its status.
  const DualBound& bound() const { return bound_; }

  double objective() const { return program_.objective(); }
  double value(Variable variable) const { return program_.values()[variable]; }

  /// After an optimal solve. Says whether there are any, and then drops the rows that have long been slack.
  bool add_violated_rows(Weight upper, Meter& meter);

  /// After an optimal solve, estimates the objective with each of the literals true.
  std::vector<double> probe(std::span<const Literal> literals, Weight upper, Meter& meter);

 private:
  void follow(const Trail& trail);
  double cutoff(Weight upper) const;
  void drop_idle_rows();

  const Formula& formula_;
  Inequalities inequalities_;
  double unit_ = 1;  ///< the weight of a cost of 1 in the program
  lp::LinearProgram program_;
  DualBound bound_;
  std::vector<Inequality> rows_;
  std::vector<std::uint32_t> idle_;  ///< by row, the solves since it was last tight
  std::size_t literals_ = 0;
};

}  // namespace cabs::maxsat
