#pragma once

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/task.hpp"

namespace cabs::maxsat {

/// One task by itself. The board throws if a claimed cost is false.
class Solo {
 public:
  explicit Solo(const Formula& formula)
      : board_([&formula](const Assignment& values) { return formula.cost(values); }, stop_) {}

  /// Runs short slices until the task finishes, the goal is reached or they are used up.
  Turn run(Task<Weight, Assignment>& task, int slices, Weight goal = 0) {
    Turn turn = Turn::working;
    for (; slices > 0 && turn == Turn::working && board_.upper() > goal; --slices) {
      Slice<Weight, Assignment> slice(board_, 3'000);
      turn = task.step(slice);
    }
    return turn;
  }

  /// Makes a feasible assignment the incumbent.
  void offer(Weight cost, Assignment values) {
    Slice<Weight, Assignment>(board_, 0).offer(cost, std::move(values));
  }

  const Board<Weight, Assignment>& board() const { return board_; }

 private:
  Stop stop_;
  Board<Weight, Assignment> board_;
};

}  // namespace cabs::maxsat
