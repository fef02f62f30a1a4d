#pragma once

#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"

namespace cabs::maxsat {

/// The best assignment that a series of flips has passed. The flips since the last best are replayed, so that
/// a long descent does not copy the assignment at each step.
class BestSeen {
 public:
  /// Forgets the best. The next flips start from these values.
  void reset(const Assignment& values) {
    values_ = values;
    flipped_.clear();
    cost_ = hard;
  }

  void note_flip(Variable variable) {
    if (flipped_.size() < values_.size()) flipped_.push_back(variable);
  }

  /// Makes the present values the best.
  void take(const Assignment& values, Weight cost) {
    if (flipped_.size() >= values_.size()) values_ = values;
    for (const Variable variable : flipped_) values_[variable] = values[variable];
    flipped_.clear();
    cost_ = cost;
  }

  /// `hard` while there is none.
  Weight cost() const { return cost_; }
  const Assignment& values() const { return values_; }

 private:
  Assignment values_;
  Weight cost_ = hard;
  std::vector<Variable> flipped_;  ///< cut off at the number of variables
};

}  // namespace cabs::maxsat
