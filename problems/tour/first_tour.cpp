#include "cabs/problems/tour/first_tour.hpp"

#include <numeric>

#include "cabs/problems/tour/greedy.hpp"

namespace cabs::tour {

Turn FirstTour::step(TourSlice& slice) {
  const auto candidates = store_->neighbours(slice);
  if (!candidates) {
    slice.improved();
    if (slice.upper() == infinite<Length> && instance_.fixed_edges().empty()) {
      Tour tour(instance_.size());
      std::iota(tour.begin(), tour.end(), 0);
      slice.offer(instance_.length(tour), tour);
    }
    return Turn::working;
  }
  if (const auto tour = greedy_tour(instance_, *candidates, 0, random_, slice)) {
    slice.offer(instance_.length(*tour), *tour);
  }
  timetable_->note_first_tour();
  return Turn::finished;
}

}  // namespace cabs::tour
