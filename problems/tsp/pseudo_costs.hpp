#pragma once

// Deciding a link tends to raise the bound by as much as it did elsewhere in the tree, so past gains choose
// the link to branch on (Benichou and others, Mathematical Programming 1, 1971). The product of the two
// sides' gains favours balanced trees (Achterberg, "Constraint integer programming", 2007).

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <vector>

#include "cabs/problems/tsp/subproblem.hpp"

namespace cabs::tsp {

/// All threads share one. An update that is lost in a race only changes a later choice.
class PseudoCosts {
 public:
  explicit PseudoCosts(std::size_t links) : by_link_(links) {}

  /// `usage` is the link's value in the relaxation, from 0 to 1.
  void record(Choice choice, double usage, double gain) {
    // The root keeps one lucky gain from ruling the mean.
    const double rate = std::sqrt(gain) / std::max(least_move, choice.required ? 1 - usage : usage);
    const std::size_t side = choice.required ? 1 : 0;
    by_link_[choice.link][side].add(rate);
    overall_[side].add(rate);
  }

  double score(LinkId link, double usage) const {
    return mean_rate(link, 0) * usage * mean_rate(link, 1) * (1 - usage);
  }

 private:
  /// A usage is only an estimate, so a gain is never scaled up by more than this allows.
  static constexpr double least_move = 0.1;

  struct Mean {
    std::atomic<float> sum = 0, count = 0;

    void add(double value) {
      sum.store(sum + static_cast<float>(value), std::memory_order_relaxed);
      count.store(count + 1, std::memory_order_relaxed);
    }
  };

  /// The mean over all links counts as one observation of each.
  double mean_rate(LinkId link, std::size_t side) const {
    const Mean& own = by_link_[link][side];
    return (own.sum + (overall_[side].sum + 1.0) / (overall_[side].count + 1.0)) / (own.count + 1.0);
  }

  std::vector<std::array<Mean, 2>> by_link_;
  std::array<Mean, 2> overall_;
};

}  // namespace cabs::tsp
