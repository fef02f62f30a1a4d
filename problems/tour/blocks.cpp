#include "cabs/problems/tour/blocks.hpp"

#include <limits>
#include <utility>

namespace cabs::tour {
namespace {

/// The tabu search for few seams ends after this many steps in vain, and bars a cycle for up to as many.
constexpr int patience = 10;

constexpr Ticks ticks_per_join = 15;
constexpr Ticks ticks_per_step = 30;
constexpr Ticks ticks_per_choice = 3;

}  // namespace

void Blocks::connect(const AbCycles& cycles, Meter& meter) {
  if (cycles_.size() < cycles.size()) cycles_.resize(cycles.size());
  for (std::uint32_t cycle = 0; cycle < cycles.size(); ++cycle) {
    cycles_[cycle].touching.clear();
    cycles_[cycle].in_component = false;
    for (const Join& join : cycles.joins(cycle)) {
      for (const City city : {city_of(join.from), city_of(join.to)}) {
        const std::uint32_t other = std::exchange(cycle_at_[city], cycle);
        if (other == none || other == cycle) continue;
        cycles_[cycle].touching.push_back(other);
        cycles_[other].touching.push_back(cycle);
      }
    }
    meter.spend(ticks_per_join * cycles.joins(cycle).size());
  }
  for (std::uint32_t cycle = 0; cycle < cycles.size(); ++cycle) {
    for (const Join& join : cycles.joins(cycle))
      cycle_at_[city_of(join.from)] = cycle_at_[city_of(join.to)] = none;
  }
}

std::span<const std::uint32_t> Blocks::component(std::uint32_t cycle) {
  block_.clear();
  const auto include = [this](std::uint32_t member) {
    if (!std::exchange(cycles_[member].in_component, true)) block_.push_back(member);
  };
  include(cycle);
  for (std::size_t done = 0; done < block_.size();) {
    for (const std::uint32_t other : cycles_[block_[done++]].touching) include(other);
  }
  return block_;
}

std::span<const std::uint32_t> Blocks::around(std::uint32_t centre, const AbCycles& cycles, Random& random,
                                              Meter& meter) {
  seams_ = 0;
  reach_.assign(1, centre);
  cycles_[centre].in_reach = true;
  cycles_[centre].tabu_until = std::numeric_limits<std::int32_t>::max();
  toggle(centre);
  for (std::size_t i = 1, touching = reach_.size(); i < touching; ++i) {
    if (cycles.joins(reach_[i]).size() < cycles.joins(centre).size() && random.below(2) == 0)
      toggle(reach_[i]);
  }

  std::int32_t fewest = std::numeric_limits<std::int32_t>::max();
  for (std::int32_t step = 1, last_step = 1; step <= last_step; ++step) {
    if (seams_ < fewest) {
      fewest = seams_;
      last_step = step + patience;
      block_ = reach_;
      std::erase_if(block_, [this](std::uint32_t cycle) { return !cycles_[cycle].in_block; });
    }
    std::uint32_t choice = none;
    for (const std::uint32_t cycle : reach_) {
      const Cycle& state = cycles_[cycle];
      if (state.tabu_until >= step || (!state.in_block && state.shared_with_block == 0)) continue;
      if (choice == none || seams_added_by(cycle) < seams_added_by(choice)) choice = cycle;
    }
    meter.spend(ticks_per_step + ticks_per_choice * reach_.size());
    if (choice == none || fewest == 0) break;
    toggle(choice);
    cycles_[choice].tabu_until = step + 1 + random.below(patience);
  }

  for (const std::uint32_t cycle : reach_) {
    Cycle& state = cycles_[cycle];
    state.shared_with_block = state.tabu_until = 0;
    state.in_block = state.in_reach = false;
  }
  return block_;
}

/// Were the cycle to enter the block, or to leave it.
std::int32_t Blocks::seams_added_by(std::uint32_t cycle) const {
  const Cycle& state = cycles_[cycle];
  const auto entering = static_cast<std::int32_t>(state.touching.size()) - 2 * state.shared_with_block;
  return state.in_block ? -entering : entering;
}

void Blocks::toggle(std::uint32_t cycle) {
  seams_ += seams_added_by(cycle);
  Cycle& state = cycles_[cycle];
  state.in_block = !state.in_block;
  for (const std::uint32_t other : state.touching) {
    cycles_[other].shared_with_block += state.in_block ? 1 : -1;
    if (!std::exchange(cycles_[other].in_reach, true)) reach_.push_back(other);
  }
}

}  // namespace cabs::tour
