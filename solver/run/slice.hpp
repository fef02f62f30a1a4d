#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "cabs/solver/run/board.hpp"
#include "cabs/solver/run/goals.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs {

/// What a slice of work brought. The scheduler shares out the work by it.
struct Payoff {
  bool improved = false;  ///< a better incumbent, or progress towards one
  double gained = 0;      ///< the fraction of the cost that was taken off, times the gap that is left
  double closed = 0;      ///< the fraction of what was left to prove that is now proved
  bool expects_proof = false;
};

/// One turn of a task or a tree: its work budget, and its access to the incumbent and the bound.
template <CostType Cost, class Solution>
class Slice : public Meter {
 public:
  /// `start` names the source, and gives the run's work before this slice.
  Slice(Board<Cost, Solution>& board, Ticks budget, Origin start = {"task"})
      : Meter(budget, &board.stop()), board_(board), start_(start) {}

  /// The incumbent's cost, or `infinite`. Another thread may lower it at any moment.
  Cost upper() const { return board_.upper(); }
  Cost lower() const { return board_.lower(); }

  /// Null while there is no solution.
  typename Board<Cost, Solution>::Best incumbent() const { return board_.incumbent(); }

  /// Publishes a solution that costs at most `cost`, and says whether it is the new incumbent.
  /// The engine re-costs it from the instance, so a task offers its best once, at the end of its slice.
  bool offer(Cost cost, Solution solution) {
    const Cost before = upper();
    if (!board_.offer(cost, std::move(solution), origin())) return false;
    payoff_.improved = true;
    if (before != infinite<Cost>)
      payoff_.gained += capped_gap(before, upper()) * capped_gap(upper(), lower());
    return true;
  }

  /// Publishes a lower bound on every solution that beats the incumbent: `infinite` where there is none.
  void prove(Cost bound) {
    const Cost before = lower();
    if (!board_.prove(bound, origin()) || upper() == infinite<Cost> || before == no_bound<Cost>) return;
    closed(static_cast<double>(difference(lower(), before)) /
           static_cast<double>(difference(upper(), before)));
  }

  /// Reports progress that the incumbent does not show yet, such as a fitter population.
  void improved() { payoff_.improved = true; }

  /// Reports progress that the bound does not show: this fraction of what was left to prove is done.
  void closed(double fraction) { payoff_.closed += (1 - payoff_.closed) * fraction; }

  /// Reports that a whole proof is likely within a few times the work so far, which then comes first.
  void expect_proof() { payoff_.expects_proof = true; }

  void report(const PassReport& pass) { board_.report(pass, origin()); }
  const Payoff& payoff() const { return payoff_; }

 private:
  static double capped_gap(Cost high, Cost low) { return std::clamp(relative_gap(high, low), 0.0, 1.0); }

  Origin origin() const { return {start_.source, start_.work + spent()}; }

  Board<Cost, Solution>& board_;
  Origin start_;
  Payoff payoff_;
};

}  // namespace cabs
