#include "cabs/problems/tsp/ascent.hpp"

#include <algorithm>
#include <cmath>

namespace cabs::tsp {
namespace {

constexpr Ticks ticks_per_end = 7;

}  // namespace

void Ascent::start(const OneTree& tree, std::size_t links, const Schedule& schedule) {
  schedule_ = schedule;
  iteration_ = 0;
  step_length_ = schedule.first_step;
  decay_ = std::pow(schedule.last_step / schedule.first_step, 1.0 / schedule.iterations);
  shifts_.assign(tree.vertices().size(), 0);
  direction_.assign(shifts_.size(), 0);
  step_.resize(shifts_.size());
  usage_.assign(links, 0);
  total_usage_ = 0;
}

Ascent::Outcome Ascent::run(OneTree& tree, const StepScales& scales, Wide cutoff, Meter& meter) {
  for (; iteration_ < schedule_.iterations; ++iteration_) {
    if (meter.over()) return Outcome::paused;
    if (!tree.solve(shifts_, meter) || tree.bound() > cutoff) return Outcome::exceeded;
    record(tree);
    if (tree.is_tour()) return Outcome::converged;
    step(tree, scales, cutoff);
    meter.spend(ticks_per_end * shifts_.size());
  }
  if (tree.bound() < best_bound_) tree.solve(best_shifts_, meter);
  return Outcome::converged;
}

void Ascent::record(const OneTree& tree) {
  if (iteration_ == 0 || tree.bound() > best_bound_) {
    best_bound_ = tree.bound();
    best_shifts_ = shifts_;
  }
  const auto weight = static_cast<float>(iteration_ + 1);
  for (const std::uint32_t position : tree.chosen()) usage_[position] += weight;
  total_usage_ += weight;
}

void Ascent::step(const OneTree& tree, const StepScales& scales, Wide cutoff) {
  const double momentum = schedule_.momentum;
  const auto excess = tree.excess();
  for (std::size_t end = 0; end < excess.size(); ++end) {
    direction_[end] = momentum * direction_[end] + (1 - momentum) * excess[end];
  }
  scales.apply(tree.vertices(), direction_, step_, scratch_);
  double length = step_length_;
  if (schedule_.polyak == 1) {
    double norm = 1e-9;
    for (std::size_t end = 0; end < excess.size(); ++end) norm += step_[end] * direction_[end];
    length *= static_cast<double>(cutoff + 65536 - best_bound_) / norm;
  }
  for (std::size_t end = 0; end < excess.size(); ++end) shifts_[end] += length * step_[end];
  step_length_ *= decay_;
}

}  // namespace cabs::tsp
