#pragma once

#include <algorithm>
#include <utility>

#include "cabs/problems/maxsat/run.hpp"

namespace cabs::maxsat {

/// A task that starts after about so much work of the others, so that an easy formula is settled without it.
class Delayed final : public FormulaTask {
 public:
  Delayed(TaskPointer task, Ticks delay) : task_(std::move(task)), delay_(delay) {}

  // A waiting task is asked again after each slice of another, and all slices are about as long.
  Turn step(Run& slice) override {
    if (delay_ == 0) return task_->step(slice);
    delay_ -= std::min(delay_, slice.left());
    return Turn::waiting;
  }

 private:
  TaskPointer task_;
  Ticks delay_;
};

}  // namespace cabs::maxsat
