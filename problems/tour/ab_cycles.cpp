#include "cabs/problems/tour/ab_cycles.hpp"

#include <algorithm>

namespace cabs::tour {
namespace {

constexpr Ticks ticks_per_city = 3;

/// A step takes longer once the parents no longer fit the cache.
constexpr Ticks ticks_per_step = 36;
constexpr Ticks ticks_per_step_in_memory = 52;
constexpr City most_cities_in_cache = 8000;

std::array<City, 2> neighbours(const SegmentedTour& tour, City city) {
  return {city_of(tour.mate(entry_of(city))), city_of(tour.mate(opposite(entry_of(city))))};
}

/// A bit for each end whose edge the other tour lacks. A directed walk goes along A and against B.
std::uint32_t differing_ends(std::array<City, 2> a, std::array<City, 2> b, bool directed) {
  const auto bit = [](bool set, unsigned position) { return static_cast<std::uint32_t>(set) << position; };
  if (directed) return bit(a[1] != b[1], 1) | bit(a[0] != b[0], 2);
  return (bit(a[0] != b[0], 0) & bit(a[0] != b[1], 0)) | (bit(a[1] != b[0], 1) & bit(a[1] != b[1], 1)) |
         (bit(b[0] != a[0], 2) & bit(b[0] != a[1], 2)) | (bit(b[1] != a[0], 3) & bit(b[1] != a[1], 3));
}

}  // namespace

City AbCycles::trace(const SegmentedTour& a, const SegmentedTour& b, const Scope& scope, Random& random,
                     Meter& meter) {
  a_ = &a;
  b_ = &b;
  if (++trace_ == 0) {
    std::ranges::fill(visits_, Visit{});
    trace_ = 1;
  }
  joins_.clear();
  gains_.clear();
  starts_.assign(1, 0);

  const City cities = a.size();
  City seen = 0;
  for (City city = scope.start; seen < cities; city = city + 1 == cities ? 0 : city + 1) {
    ++seen;
    const auto in_a = neighbours(a, city);
    const auto in_b = neighbours(b, city);
    if (!directed_ && in_a[0] + in_a[1] == in_b[0] + in_b[1] &&
        std::min(in_a[0], in_a[1]) == std::min(in_b[0], in_b[1])) {
      continue;
    }
    while ((visit(city).open & 3U) != 0) walk_from(city, scope.most_edges, random);
    if (size() >= scope.wanted) break;
  }
  const Ticks per_step = cities > most_cities_in_cache ? ticks_per_step_in_memory : ticks_per_step;
  meter.spend(ticks_per_city * seen + per_step * std::exchange(steps_, 0));
  return seen;
}

AbCycles::Visit& AbCycles::visit(City city) {
  Visit& state = visits_[city];
  if (state.trace != trace_) {
    state = {trace_, differing_ends(neighbours(*a_, city), neighbours(*b_, city), directed_), {-1, -1}};
  }
  return state;
}

/// Walks at random, and takes out each cycle as soon as it closes, which keeps the cycles short.
/// A city has as many differing edges in A as in B, so only what an abandoned walk left is a dead end.
void AbCycles::walk_from(City city, std::size_t most_edges, Random& random) {
  Visit* here = &visit(city);
  do {
    const std::size_t parent = walk_.size() % 2;
    const std::uint32_t open = (here->open >> (2 * parent)) & 3U;
    if (open == 0 || walk_.size() >= most_edges) return retreat_to(0);
    ++steps_;
    const auto side =
        static_cast<std::uint32_t>(open >> 1U) & ~(open & static_cast<std::uint32_t>(random.next()));
    here->open &= ~(1U << (2 * parent + side));
    here->left_at[parent] = static_cast<std::int32_t>(walk_.size());
    walk_.push_back(entry_of(city) + static_cast<End>(side));

    const End arrival = (parent == 0 ? a_ : b_)->mate(walk_.back());
    city = city_of(arrival);
    here = &visit(city);
    here->open &= ~(1U << (2 * parent + (arrival & 1)));
    if (const std::int32_t first = here->left_at[1 - parent]; first >= 0) close_cycle(first);
  } while (!walk_.empty());
}

void AbCycles::retreat_to(std::size_t size) {
  for (std::size_t i = size; i < walk_.size(); ++i) visits_[city_of(walk_[i])].left_at[i % 2] = -1;
  walk_.resize(size);
}

void AbCycles::close_cycle(std::size_t first) {
  if (first % 2 == 1) walk_.push_back(walk_[first]);

  const auto cycle = std::span(walk_).subspan(first + first % 2);
  Length gain = 0;
  for (std::size_t i = 0; i < cycle.size(); i += 2) {
    joins_.push_back(
        {a_->mate(cycle[i]), cycle[i + 2 == cycle.size() ? 0 : i + 2], b_->length_at(cycle[i + 1])});
    gain += a_->length_at(cycle[i]) - joins_.back().length;
  }
  gains_.push_back(gain);
  starts_.push_back(joins_.size());
  walk_.resize(walk_.size() - first % 2);
  retreat_to(first);
}

bool AbCycles::intact(std::size_t cycle, const SegmentedTour& a) const {
  End previous = joins(cycle).back().to;
  return std::ranges::all_of(
      joins(cycle), [&](const Join& join) { return a.mate(std::exchange(previous, join.to)) == join.from; });
}

}  // namespace cabs::tour
