#pragma once

#include <memory>

#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tour/improver.hpp"
#include "cabs/problems/tour/timetable.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::tour {

/// Offers the greedy tour. Where the candidates take more than a slice to find, it first offers the cities
/// in their own order, which for coordinates is that of a space-filling curve.
class FirstTour : public Improver {
 public:
  FirstTour(const Instance& instance, std::shared_ptr<CandidateStore> store,
            std::shared_ptr<Timetable> timetable, Random random)
      : instance_(instance), store_(std::move(store)), timetable_(std::move(timetable)), random_(random) {}

  Turn step(TourSlice& slice) override;

 private:
  const Instance& instance_;
  std::shared_ptr<CandidateStore> store_;
  std::shared_ptr<Timetable> timetable_;
  Random random_;
};

}  // namespace cabs::tour
