#include "cabs/problems/tour/chained_search.hpp"

namespace cabs::tour {
namespace {

constexpr int move_depth = 10;

/// Kicks sweep through the cities in strides of up to this many, which keeps their data in the cache.
constexpr City kick_stride = 32;

}  // namespace

Turn ChainedSearch::step(TourSlice& slice) {
  if (!search_) {
    auto candidates = store_->neighbours(slice);
    if (!candidates) return Turn::working;
    search_.emplace(instance_, std::move(candidates), move_depth);
  }
  const auto incumbent = slice.incumbent();
  if (!incumbent) return Turn::waiting;
  if (!tour_ || incumbent->cost < tour_->length()) {
    tour_.emplace(instance_, incumbent->solution);
    descended_ = 0;
  }
  while (descended_ < instance_.size() && !slice.over()) search_->descend(*tour_, descended_++, slice);
  while (!slice.over()) {
    kicked_ = (kicked_ + 1 + random_.below(kick_stride)) % instance_.size();
    search_->kick(*tour_, kicked_, random_, slice);
  }
  if (tour_->length() < slice.upper()) slice.offer(tour_->length(), tour_->cities());
  return Turn::working;
}

}  // namespace cabs::tour
