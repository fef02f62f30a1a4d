#include "cabs/problems/tsp/ascent.hpp"

#include <algorithm>
#include <cmath>

namespace cabs::tsp {
namespace {

/// The newest subgradient's extra share in a step. It reacts sooner to an overshoot, and zigzags more.
constexpr double look_ahead = 0.2;

constexpr Ticks ticks_per_end = 10;

}  // namespace

void Ascent::start(const OneTree& tree, std::size_t links, const Schedule& schedule, Wide gap) {
  gap_ = static_cast<double>(std::max(gap, Wide{1}));
  schedule_ = schedule;
  iteration_ = 0;
  step_length_ = schedule.first_step;
  decay_ = std::pow(schedule.last_step / schedule.first_step, 1.0 / schedule.iterations);
  shifts_.assign(tree.vertices().size(), 0);
  mean_excess_.assign(shifts_.size(), 0);
  direction_.resize(shifts_.size());
  usage_.assign(links, 0);
  total_usage_ = 0;
}

Ascent::Outcome Ascent::run(OneTree& tree, const StepScales& scales, Wide cutoff, Meter& meter) {
  while (!meter.over()) {
    if (!tree.solve(shifts_, meter) || tree.bound() > cutoff) return Outcome::exceeded;
    // Later trees are nearer to the optimum, so they weigh more.
    const auto weight = static_cast<float>(++iteration_);
    for (const std::uint32_t position : tree.chosen()) usage_[position] += weight;
    total_usage_ += weight;
    if (tree.is_tour() || iteration_ == schedule_.iterations) return Outcome::converged;
    step(tree, scales);
    meter.spend(ticks_per_end * shifts_.size());
  }
  return Outcome::paused;
}

void Ascent::step(const OneTree& tree, const StepScales& scales) {
  const double momentum = schedule_.momentum;
  const double length = step_length_;
  const auto excess = tree.excess();
  for (std::size_t end = 0; end < excess.size(); ++end) {
    mean_excess_[end] = momentum * mean_excess_[end] + (1 - momentum) * excess[end];
    direction_[end] = length * ((1 - look_ahead) * mean_excess_[end] + look_ahead * excess[end]);
  }
  scales.move(tree.vertices(), direction_, gap_, shifts_, scratch_);
  step_length_ *= decay_;
}

}  // namespace cabs::tsp
