#include "cabs/problems/tour/chained_search.hpp"

#include <algorithm>
#include <utility>

namespace cabs::tour {
namespace {

/// Deeper moves reach better tours with fewer kicks, and make each kick slower.
constexpr int move_depth = 25;

/// The first descent is shallow, since the greedy tour has so much to gain that deep moves are wasted on it.
constexpr int descent_depth = 3;

/// A kick starts at the city with the longest edge among this many. More of them leave some cities alone.
constexpr int kick_choices = 8;

/// Kicks sweep through the cities in strides of up to this many, which keeps their data in the cache.
constexpr City kick_stride = 8;

/// Learning from the incumbent reads every city, so it waits for this much work at each.
constexpr int exchange_ticks_per_city = 400;

}  // namespace

ChainedSearch::ChainedSearch(const Instance& instance, std::shared_ptr<CandidateStore> store,
                             std::shared_ptr<Timetable> timetable, Region region, Random random)
    : timetable_(std::move(timetable)),
      region_(region),
      random_(random),
      toolkit_(instance, std::move(store), move_depth),
      champion_(instance),
      exchange_interval_(static_cast<Ticks>(exchange_ticks_per_city) * instance.size()),
      since_exchange_(exchange_interval_),
      descended_(region.first) {}

/// An edge counts as long by how far it exceeds the shortest at its city.
City ChainedSearch::next_to_kick(const SegmentedTour& tour) {
  const auto excess = [&](City city) {
    const End entry = entry_of(city);
    return std::max(tour.length_at(entry), tour.length_at(opposite(entry))) -
           toolkit_.candidates().outgoing.of(city).front().length;
  };
  City choice = no_city;
  for (int count = 0; count < kick_choices; ++count) {
    kicked_ = (kicked_ + 1 + random_.below(kick_stride)) % (region_.stop - region_.first);
    if (choice == no_city || excess(region_.first + kicked_) > excess(choice))
      choice = region_.first + kicked_;
  }
  return choice;
}

Turn ChainedSearch::step(TourSlice& slice) {
  if (!timetable_->may_kick() || slice.upper() == infinite<Length>) return Turn::waiting;
  toolkit_.refresh(random_, slice);
  if (since_exchange_ >= exchange_interval_) {
    since_exchange_ = 0;
    champion_.catch_up(slice, toolkit_.crossover());
  }
  SegmentedTour& tour = champion_.tour();
  const Length before = tour.length();
  toolkit_.search().set_depth(descent_depth);
  while (descended_ < region_.stop && !slice.over()) toolkit_.search().descend(tour, descended_++, slice);
  toolkit_.search().set_depth(move_depth);
  while (!slice.over()) toolkit_.search().kick(tour, next_to_kick(tour), random_, slice);
  if (tour.length() < before) slice.improved();
  champion_.publish(slice);
  since_exchange_ += slice.spent();
  timetable_->note_kicks(slice.spent());
  return Turn::working;
}

}  // namespace cabs::tour
