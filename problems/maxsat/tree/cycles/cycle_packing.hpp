// A fractional packing of odd cycles: the dual of the cycle relaxation of a signed graph.
//
// Each cycle takes its weight from the costs of its edges and gives it to the bound. The weights come from
// a proximal method: sweeps of Hildreth's row updates, between which the fractional assignment moves on.
// Plain coordinate ascent on the same dual stalls far below the optimum. Floating point only chooses the
// weights: any that are not negative give a valid bound, and `certify` works that out in integers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/tree/bound.hpp"
#include "cabs/problems/maxsat/tree/cycles/odd_cycles.hpp"

namespace cabs::maxsat {

class CyclePacking {
 public:
  struct State : WarmStart {
    std::vector<OddCycle> cycles;
    std::vector<std::int8_t> leanings;
  };

  explicit CyclePacking(const SignedGraph& graph);

  /// Starts on the graph as it is now contracted, from the state of an ancestor or from nothing.
  void start(const State* ancestor);
  std::shared_ptr<const State> state() const;

  /// Adds violated cycles through so many vertices, which take turns.
  void separate(std::size_t sources);

  /// Gives an estimate of the bound. It need not rise from sweep to sweep.
  double sweep();

  /// Gives a proved bound on the cost of each assignment.
  Weight certify();

  /// After `certify`: the same for the assignments in which this literal of a free vertex is true.
  Weight bound_if(Literal literal) const;

  /// From -1/2, where the fractional assignment has the edge's ends equal, to 1/2.
  float leaning(SignedGraph::Edge edge) const { return leanings_[edge]; }

  /// The work since the last call.
  Ticks take_work() { return std::exchange(work_, 0); }

 private:
  template <std::size_t Length>
  float update_cycles();
  Weight rounded_up(std::int64_t scaled) const;

  const SignedGraph& graph_;
  CyclePool pool_;
  CycleSeparator separator_;
  std::size_t next_source_ = 0;

  float unit_;                   ///< the cost that a weight of 1 stands for
  double middle_ = 0;            ///< the cost where all leanings are 0
  std::vector<float> leanings_;  ///< the centre of the proximal term
  std::vector<float> pulls_;     ///< each leaning minus its edge's reduced cost

  int scale_bits_;
  std::vector<std::int64_t> reduced_;  ///< in fixed point, as is the next
  std::int64_t certified_ = 0;
  Ticks work_ = 0;
};

}  // namespace cabs::maxsat
