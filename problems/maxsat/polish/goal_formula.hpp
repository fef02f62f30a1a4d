// A formula in the form that `GuidedSolver` needs: its soft clauses are units, each of another variable,
// and it has no variable that resolution can remove cheaply.
//
// A longer soft clause gets a new variable that is equivalent to it, and not only implies it, so that
// propagation shows a gain as well as a loss.
#pragma once

#include <optional>
#include <vector>

#include "cabs/problems/maxsat/simplify/simplification.hpp"

namespace cabs::maxsat {

class GoalFormula {
 public:
  /// The given formula must outlive this one. Solutions that cost more than a `known` one may be lost.
  GoalFormula(const Formula& given, const Assignment* known, Meter& meter);

  /// Its soft clauses are to be ignored.
  const Formula& clauses() const { return defined_ ? *defined_ : base(); }

  /// What an assignment pays for having this literal. One of a variable's two is free.
  Weight loss(Literal literal) const { return losses_[literal]; }

  /// The literals that have a loss.
  const std::vector<Literal>& costly() const { return costly_; }

  Weight cost(const Assignment& values) const;

  /// Between solutions of the given formula and models of `clauses`. Neither raises the cost.
  Assignment project(const Assignment& solution) const;
  Assignment restore(Assignment values) const;

 private:
  const Formula& base() const { return simplified_ ? simplified_->formula : given_; }
  void define_long_clauses();

  const Formula& given_;
  std::optional<Simplified> simplified_;
  std::optional<Formula> defined_;
  std::vector<Clause> long_clauses_;  ///< of the base, one for each new variable
  std::vector<Weight> losses_;
  std::vector<Literal> costly_;
  Weight constant_ = 0;
};

}  // namespace cabs::maxsat
