#pragma once

// A penalised 1-tree is most of a good tour. Taking its edges greedily and descending once to a local optimum
// gives a tree its own incumbents long before a dive reaches a leaf.

#include <memory>
#include <optional>
#include <span>

#include "cabs/problems/tour/improver.hpp"
#include "cabs/problems/tour/lin_kernighan.hpp"

namespace cabs::tsp {

class Repair {
 public:
  /// Starts on a first tour where the run has none.
  Repair(const tour::Instance& instance, std::shared_ptr<const tour::CandidateGraph> neighbours,
         tour::TourSlice& slice);

  /// Whether a repair is worth its work now, given more work by the search. Its share falls while it
  /// finds nothing.
  bool is_due(Ticks search_work);

  /// Builds a tour that takes these edges in order, where they fit.
  void start(std::span<const tour::Edge> preferred, tour::TourSlice& slice);

  /// Goes on with any repair under way, offers its tour, and says whether it is done.
  bool run(tour::TourSlice& slice);

 private:
  const tour::Instance& instance_;
  std::shared_ptr<const tour::CandidateGraph> neighbours_;
  tour::LinKernighan search_;
  std::optional<tour::SegmentedTour> tour_;
  tour::City next_ = 0;
  double search_work_ = 0, search_work_at_success_ = 0, credit_ = 0;
};

}  // namespace cabs::tsp
