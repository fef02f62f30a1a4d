#include "cabs/problems/tsp/repair.hpp"

#include <algorithm>
#include <utility>

#include "cabs/problems/tour/greedy.hpp"

namespace cabs::tsp {

using tour::TourSlice;

namespace {

constexpr int move_depth = 5;

/// Repairs get this much of the search's work right after a success, and never less than the least share.
/// More finds the optimum sooner and proves it later.
constexpr double greatest_share = 1;
constexpr double least_share = 0.02;

/// The start of a search counts as a success that lasts this long.
constexpr double grace_ticks = 2e6;

}  // namespace

Repair::Repair(const tour::Instance& instance, std::shared_ptr<const tour::CandidateGraph> neighbours,
               TourSlice& slice)
    : instance_(instance), neighbours_(std::move(neighbours)), search_(instance, neighbours_, move_depth) {
  if (slice.upper() == infinite<tour::Length>) start({}, slice);
}

bool Repair::is_due(Ticks search_work) {
  search_work_ += static_cast<double>(search_work);
  const double recency = (search_work_at_success_ + grace_ticks) / (search_work_ + grace_ticks);
  credit_ += std::max(least_share, greatest_share * recency) * static_cast<double>(search_work);
  return credit_ > 0;
}

void Repair::start(std::span<const tour::Edge> preferred, TourSlice& slice) {
  const Ticks before = slice.spent();
  Random random(0);
  if (const auto tour = tour::greedy_tour(instance_, *neighbours_, 0, random, slice, preferred)) {
    tour_.emplace(instance_, *tour);
    next_ = 0;
  }
  credit_ -= static_cast<double>(slice.spent() - before);
}

bool Repair::run(TourSlice& slice) {
  if (!tour_) return true;
  const Ticks before = slice.spent();
  while (next_ < instance_.size() && !slice.over()) search_.descend(*tour_, next_++, slice);
  credit_ -= static_cast<double>(slice.spent() - before);
  if (tour_->length() < slice.upper() && slice.offer(tour_->length(), tour_->cities())) {
    search_work_at_success_ = search_work_;
  }
  if (next_ == instance_.size()) tour_.reset();
  return !tour_;
}

}  // namespace cabs::tsp
