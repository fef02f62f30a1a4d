#include "cabs/problems/tour/crossover.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace cabs::tour {
namespace {

/// Blocks are made from this many cycles for each child, since they need the cycles around them.
constexpr std::size_t cycles_per_block = 2;

/// A child counts as costing at least this much entropy. With more, the gain alone decides more often, and
/// the population converges sooner.
constexpr double least_loss = 3;

/// The entropy that merging subtours is hoped to bring back. With more, fewer good children are passed over.
constexpr double hoped_entropy = 4;

constexpr Ticks ticks_per_count = 10;

}  // namespace

Crossover::Crossover(const Instance& instance, std::shared_ptr<const CandidateGraph> candidates,
                     Random random)
    : random_(random),
      cycles_(instance),
      blocks_(instance.size()),
      merger_(instance, std::move(candidates)) {}

Crossover::Outcome Crossover::mate(SegmentedTour& a, const SegmentedTour& b, City start,
                                   const Strategy& strategy, EdgeCounts& counts, Meter& meter) {
  const bool single = !strategy.blocks;
  const Scope scope{start, strategy.effort.children * (single ? 1 : cycles_per_block), strategy.most_edges};
  const City scanned = cycles_.trace(a, b, scope, random_, meter);
  if (!single) blocks_.connect(cycles_, meter);
  prospects_.clear();
  members_.clear();
  for (std::uint32_t cycle = 0; cycle < cycles_.size(); ++cycle) {
    add_prospect(a, single ? std::span(&cycle, 1) : blocks_.around(cycle, cycles_, random_, meter), counts,
                 meter);
  }
  std::ranges::sort(prospects_, std::greater(), &Prospect::score);

  double best_score = 0;
  for (const Prospect& prospect : prospects_) {
    if (prospect.score <= best_score) break;
    const auto cycles = std::span(members_).subspan(prospect.first, prospect.size);
    // All the cycles together make B, and a second copy of a tour adds nothing.
    if (cycles.size() == cycles_.size() && a.length() - gain_of(cycles) == b.length()) continue;
    if (!breed(a, cycles, {static_cast<Length>(best_score * prospect.loss), strategy.effort.merge_reach},
               meter))
      continue;
    const double score = static_cast<double>(child_.gain) / std::max(counts.loss_by(child_), least_loss);
    if (score <= best_score) continue;
    best_score = score;
    std::swap(child_, best_child_);
  }
  if (best_score > 0) {
    best_child_.apply_to(a);
    counts.apply(best_child_);
  }
  meter.spend(a.take_work());
  return {scanned, best_score > 0 ? best_child_.gain : 0};
}

void Crossover::absorb(SegmentedTour& a, const SegmentedTour& b, const Scope& scope, Meter& meter,
                       City regions) {
  cycles_.trace(a, b, scope, random_, meter);
  blocks_.connect(cycles_, meter);
  const auto take = [&](std::span<const std::uint32_t> block) {
    const auto intact = [&](std::uint32_t cycle) { return cycles_.intact(cycle, a); };
    if (gain_of(block) <= 0 || !std::ranges::all_of(block, intact) || meter.stopped()) return;
    if (breed(a, block, {}, meter)) child_.apply_to(a);
  };
  if (regions > 1) {
    std::vector<std::vector<std::uint32_t>> in_region(regions);
    for (std::uint32_t cycle = 0; cycle < cycles_.size(); ++cycle) {
      in_region[std::int64_t{city_of(cycles_.joins(cycle)[0].from)} * regions / a.size()].push_back(cycle);
    }
    std::ranges::for_each(in_region, take);
  }
  for (std::uint32_t cycle = 0; cycle < cycles_.size(); ++cycle) take(std::span(&cycle, 1));
  for (std::uint32_t cycle = 0; cycle < cycles_.size(); ++cycle) {
    if (const auto component = blocks_.component(cycle); component.size() > 1) take(component);
  }
  meter.spend(a.take_work());
}

Length Crossover::gain_of(std::span<const std::uint32_t> cycles) const {
  Length gain = 0;
  for (const std::uint32_t cycle : cycles) gain += cycles_.gain(cycle);
  return gain;
}

/// Merging subtours seldom gains anything, so cycles that do not gain by themselves get no further look.
void Crossover::add_prospect(const SegmentedTour& a, std::span<const std::uint32_t> cycles,
                             const EdgeCounts& counts, Meter& meter) {
  const Length gain = gain_of(cycles);
  if (gain <= 0) return;
  double loss = -hoped_entropy;
  for (const std::uint32_t cycle : cycles) {
    for (const Join& join : cycles_.joins(cycle)) {
      loss += counts.loss_by_adding(edge_between(join.from, join.to)) +
              counts.loss_by_removing(edge_between(join.from, a.mate(join.from)));
    }
    meter.spend(ticks_per_count * cycles_.joins(cycle).size());
  }
  loss = std::max(loss, least_loss);
  prospects_.push_back({static_cast<double>(gain) / loss, loss, members_.size(), cycles.size()});
  members_.insert(members_.end(), cycles.begin(), cycles.end());
}

/// Leaves in `child_` a change that shortens `a`, or fails.
bool Crossover::breed(SegmentedTour& a, std::span<const std::uint32_t> cycles,
                      const SubtourMerger::Limits& limits, Meter& meter) {
  joins_.clear();
  for (const std::uint32_t cycle : cycles) {
    joins_.insert(joins_.end(), cycles_.joins(cycle).begin(), cycles_.joins(cycle).end());
  }
  return merger_.complete(a, joins_, limits, child_, meter);
}

}  // namespace cabs::tour
