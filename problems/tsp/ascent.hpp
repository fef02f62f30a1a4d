#pragma once

// Subgradient ascent on the penalties of a 1-tree: vertices with too many links get dearer, and leaves
// cheaper (Held and Karp, Mathematical Programming 1, 1971). Steps follow a running mean of the subgradients,
// which damps their zigzag. The same mean of the trees estimates the linear relaxation's solution (Barahona
// and Anbil, Mathematical Programming 87, 2000). Floating point only chooses penalties: each bound is exact.

#include <span>
#include <vector>

#include "cabs/problems/tsp/one_tree.hpp"
#include "cabs/problems/tsp/step_scales.hpp"

namespace cabs::tsp {

class Ascent {
 public:
  /// Steps shrink geometrically. They are in units of the `StepScales`.
  struct Schedule {
    int iterations;
    double first_step, last_step;
    double momentum;  ///< the share of the last direction in the next
  };

  enum class Outcome {
    paused,     ///< the meter is over
    exceeded,   ///< there is no 1-tree that weighs at most the cutoff
    converged,  ///< the schedule is done or the tree is a tour
  };

  /// For a tree that is loaded with this many free links, and whose bound is `gap` below the incumbent.
  void start(const OneTree& tree, std::size_t links, const Schedule& schedule, Wide gap);

  Outcome run(OneTree& tree, const StepScales& scales, Wide cutoff, Meter& meter);

  /// The share of recent trees that had the link at this position.
  float usage(std::size_t position) const { return usage_[position] / total_usage_; }

 private:
  void step(const OneTree& tree, const StepScales& scales);

  Schedule schedule_{};
  int iteration_ = 0;
  double step_length_ = 0, decay_ = 1, gap_ = 0;
  std::vector<double> shifts_, mean_excess_, direction_, scratch_;
  std::vector<float> usage_;
  float total_usage_ = 0;
};

}  // namespace cabs::tsp
