#include "cabs/problems/tsp/one_tree.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>
#include <limits>
#include <utility>

namespace cabs::tsp {
namespace {

constexpr std::int64_t no_key = std::numeric_limits<std::int64_t>::max();

/// A weight with its position fills at most 58 bits of a key and a shift at most 59, so nothing overflows.
/// Weights are rounded down to fit, which keeps both the bound and the tree's minimality.
constexpr int weight_bits = 58;
constexpr int shift_bits = 59;

constexpr Ticks ticks_to_load = 6;
constexpr Ticks ticks_per_link = 3;
constexpr Ticks ticks_per_component = 6;

}  // namespace

void OneTree::number_ends(const Fragments& fragments, const Penalties& penalties) {
  end_of_.resize(fragments.size());
  vertices_.clear();
  demand_.clear();
  path_of_.clear();
  penalties_.clear();
  constant_ = fragments.weight();
  std::int32_t next_path = -1;
  for (Vertex vertex = 0; vertex < fragments.size(); ++vertex) {
    if (fragments.demand(vertex) == 0) continue;
    const Vertex other = fragments.other_end(vertex);
    end_of_[vertex] = static_cast<End>(vertices_.size());
    vertices_.push_back(vertex);
    demand_.push_back(fragments.demand(vertex));
    path_of_.push_back(other < vertex ? path_of_[end_of_[other]] : next_path++);
    penalties_.push_back(penalties[vertex]);
    constant_ -= Wide{penalties[vertex]} * fragments.demand(vertex);
  }
}

void OneTree::load(const Fragments& fragments, std::span<const Link> table, std::span<const LinkId> free,
                   const Penalties& penalties, Meter& meter) {
  paths_ = fragments.paths();
  number_ends(fragments, penalties);
  links_.clear();
  links_.reserve(free.size());
  std::uint64_t magnitude = 0;
  for (const LinkId id : free) {
    links_.push_back({penalised(table[id]), end_of_[table[id].u], end_of_[table[id].v]});
    magnitude |= std::abs(links_.back().key);
  }
  position_bits_ = static_cast<int>(std::bit_width(std::max(free.size(), vertices_.size())));
  position_mask_ = (Key{1} << position_bits_) - 1;
  dropped_bits_ = std::max(0, static_cast<int>(std::bit_width(magnitude)) + position_bits_ - weight_bits);

  ordinary_.clear();
  ordinary_.reserve(free.size());
  special_.clear();
  for (Key position = 0; Pair & link : links_) {
    link.key = (link.key >> dropped_bits_ << position_bits_) + position++;
    if (path_of_[link.b] < 0) std::swap(link.a, link.b);
    (path_of_[link.a] < 0 ? special_ : ordinary_).push_back(link);
  }
  shifts_.resize(vertices_.size());
  excess_.resize(vertices_.size());
  crossing_.resize(free.size());
  next_crossing_.resize(free.size());
  both_ends_.resize(free.size());
  chosen_.resize(paths_ + 1);
  cheapest_.resize(2 * paths_);
  hook_.resize(2 * paths_);
  merged_into_.resize(2 * paths_);
  meter.spend(ticks_to_load * (free.size() + vertices_.size()) + fragments.size());
}

bool OneTree::solve(std::span<const double> shifts, Meter& meter) {
  const double unit = 1 / static_cast<double>(Key{1} << dropped_bits_);
  const auto limit = static_cast<double>(Key{1} << (shift_bits - std::max(position_bits_, dropped_bits_)));
  const int bits = position_bits_;
  for (std::size_t end = 0; end < shifts.size(); ++end) {
    shifts_[end] = static_cast<Key>(std::min(std::max(shifts[end] * unit, -limit), limit)) << bits;
  }
  chosen_count_ = 0;
  if (!span_paths(meter) || !attach_special_path()) return false;
  add_up();
  return true;
}

bool OneTree::span_paths(Meter& meter) {
  std::int32_t begin = 0;
  std::int32_t end = paths_ - 1;
  std::fill_n(cheapest_.begin(), end, no_key);
  const Key mask = position_mask_;
  std::size_t count = 0;
  for (const Pair& link : ordinary_) {
    const Pair crossing{link.key + shifts_[link.a] + shifts_[link.b], path_of_[link.a], path_of_[link.b]};
    crossing_[count++] = crossing;
    both_ends_[crossing.key & mask] = crossing.a ^ crossing.b;
    cheapest_[crossing.a] = std::min(cheapest_[crossing.a], crossing.key);
    cheapest_[crossing.b] = std::min(cheapest_[crossing.b], crossing.key);
  }
  meter.spend(ticks_per_link * links_.size());
  while (end - begin > 1) {
    if (*std::max_element(cheapest_.begin() + begin, cheapest_.begin() + end) == no_key) return false;
    meter.spend(ticks_per_component * (end - begin) + ticks_per_link * count);
    begin = std::exchange(end, merge(begin, end));
    std::fill(cheapest_.begin() + begin, cheapest_.begin() + end, no_key);
    if (end - begin > 1) count = contract(count);
  }
  return true;
}

/// Merges each component along its cheapest link. The new ones are numbered from `end` up to the result.
std::int32_t OneTree::merge(std::int32_t begin, std::int32_t end) {
  const Key mask = position_mask_;
  std::int32_t next = end;
  std::size_t chosen = chosen_count_;
  for (std::int32_t component = begin; component < end; ++component) {
    const Key key = cheapest_[component];
    const std::int32_t other = both_ends_[key & mask] ^ component;
    // Exactly one link of each new component is chosen from both sides. Its lower side leads.
    const int leads = static_cast<int>(cheapest_[other] == key) & static_cast<int>(component < other);
    hook_[component] = other + leads * (component - other);
    merged_into_[component] = next;
    next += leads;
    chosen_[chosen] = static_cast<std::uint32_t>(key & mask);
    chosen += 1 - leads;
  }
  chosen_count_ = chosen;
  for (std::int32_t component = begin; component < end; ++component) {
    std::int32_t leader = hook_[hook_[hook_[component]]];
    while (hook_[leader] != leader) leader = hook_[leader] = hook_[hook_[leader]];
    hook_[component] = leader;
    merged_into_[component] = merged_into_[leader];
  }
  return next;
}

/// Moves the crossing links to the merged components, and says how many still cross.
std::size_t OneTree::contract(std::size_t count) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Pair link{crossing_[i].key, merged_into_[crossing_[i].a], merged_into_[crossing_[i].b]};
    next_crossing_[kept] = link;
    kept += static_cast<std::size_t>(link.a != link.b);
  }
  std::swap(crossing_, next_crossing_);
  const Key mask = position_mask_;
  for (const Pair link : std::span(crossing_).first(kept)) {
    both_ends_[link.key & mask] = link.a ^ link.b;
    cheapest_[link.a] = std::min(cheapest_[link.a], link.key);
    cheapest_[link.b] = std::min(cheapest_[link.b], link.key);
  }
  return kept;
}

bool OneTree::attach_special_path() {
  // A path of one vertex takes its two cheapest links, and a longer one the cheapest at each end.
  const bool single = demand_[0] == 2;
  Key first = no_key;
  Key second = no_key;
  for (const Pair& link : special_) {
    const Key key = link.key + shifts_[link.a] + shifts_[link.b];
    if (single) second = std::min(second, std::max(first, key));
    Key& cheapest = link.a == 0 ? first : second;
    cheapest = std::min(cheapest, key);
  }
  if (first == no_key || second == no_key) return false;
  chosen_[chosen_count_++] = static_cast<std::uint32_t>(first & position_mask_);
  chosen_[chosen_count_++] = static_cast<std::uint32_t>(second & position_mask_);
  dearest_at_first_end_ = single ? second : first;
  dearest_at_other_end_ = second;
  return true;
}

void OneTree::add_up() {
  const int bits = position_bits_;
  std::int64_t value = 0;
  std::ranges::transform(demand_, excess_.begin(), std::negate{});
  for (const std::uint32_t position : chosen()) {
    const Pair link = links_[position];
    value += link.key >> bits;
    ++excess_[link.a];
    ++excess_[link.b];
  }
  for (std::size_t end = 0; end < excess_.size(); ++end) value += (shifts_[end] >> bits) * excess_[end];
  value_ = value;
}

Weight OneTree::reduced_cost(const Link& link) const {
  End a = end_of_[link.u];
  End b = end_of_[link.v];
  if (path_of_[b] < 0) std::swap(a, b);
  Key displaced = std::numeric_limits<Key>::min();
  if (path_of_[a] < 0) {
    displaced = a == 0 ? dearest_at_first_end_ : dearest_at_other_end_;
  } else {
    for (std::int32_t x = path_of_[a], y = path_of_[b]; x != y; x = merged_into_[x], y = merged_into_[y]) {
      displaced = std::max({displaced, cheapest_[x], cheapest_[y]});
    }
  }
  const Weight weight = (penalised(link) >> dropped_bits_) + ((shifts_[a] + shifts_[b]) >> position_bits_);
  return std::max(Weight{0}, weight - (displaced >> position_bits_)) << dropped_bits_;
}

void OneTree::store(Penalties& penalties) const {
  for (std::size_t end = 0; end < vertices_.size(); ++end) {
    const Weight shifted = penalties_[end] + (shifts_[end] >> position_bits_ << dropped_bits_);
    penalties[vertices_[end]] = std::clamp(shifted, -largest_penalty, largest_penalty);
  }
}

}  // namespace cabs::tsp
