#include "cabs/problems/tour/champion.hpp"

#include <utility>

namespace cabs::tour {
namespace {

constexpr Ticks ticks_to_copy_a_city = 4;
constexpr Ticks ticks_to_publish_a_city = 12;

}  // namespace

void Champion::learn_from(const SegmentedTour& other, Crossover& crossover, Meter& meter) {
  if (other.length() >= length()) return crossover.absorb(*tour_, other, {}, meter, regions_);
  const std::optional<SegmentedTour> former = std::exchange(tour_, other);
  meter.spend(ticks_to_copy_a_city * other.size());
  if (former) crossover.absorb(*tour_, *former, {}, meter, regions_);
}

void Champion::catch_up(TourSlice& slice, Crossover& crossover) {
  if (slice.upper() >= seen_) return;
  const auto incumbent = slice.incumbent();
  seen_ = incumbent->cost;
  SegmentedTour other(instance_, incumbent->solution);
  slice.spend(other.take_work());
  learn_from(other, crossover, slice);
}

void Champion::publish(TourSlice& slice) {
  if (length() >= slice.upper()) return;
  slice.spend(ticks_to_publish_a_city * instance_.size());
  if (slice.offer(length(), tour_->cities())) seen_ = length();
}

}  // namespace cabs::tour
