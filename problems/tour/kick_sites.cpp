#include "cabs/problems/tour/kick_sites.hpp"

#include <algorithm>

namespace cabs::tour {
namespace {

/// A sweep kicks about one city in this many, and none twice. More lets the longest edges take more kicks.
constexpr double cities_per_kick = 50;

constexpr Ticks ticks_per_weight = 8;

/// Positive, so that a sweep moves on where no edge has any excess.
double weight_at(City city, const SegmentedTour& tour, const Candidates& candidates) {
  const End exit = tour.exit_of(city);
  const Length shortest =
      (candidates.of(city).front().length + candidates.of(city_of(tour.mate(exit))).front().length) / 2;
  return static_cast<double>(std::max<Length>(tour.length_at(exit) - shortest, 0)) + 0.5;
}

}  // namespace

City KickSites::next(const SegmentedTour& tour, const Candidates& candidates, Random& random, Meter& meter) {
  const City size = region_.stop - region_.first;
  if (city_ == region_.stop) {
    double sum = 0;
    for (City city = region_.first; city < region_.stop; ++city) sum += weight_at(city, tour, candidates);
    meter.spend(ticks_per_weight * size);
    mean_weight_ = sum / size;
    city_ = region_.first;
  }
  double skipped = 2 * random.fraction() * std::min<double>(cities_per_kick, size) * mean_weight_;
  for (; city_ < region_.stop; ++city_) {
    meter.spend(ticks_per_weight);
    skipped -= weight_at(city_, tour, candidates);
    if (skipped < 0) return city_++;
  }
  return region_.first + random.below(size);
}

}  // namespace cabs::tour
