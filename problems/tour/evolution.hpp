#pragma once

#include <memory>
#include <optional>

#include "cabs/problems/tour/lineage.hpp"
#include "cabs/problems/tour/toolkit.hpp"

namespace cabs::tour {

/// Does the jobs of a lineage's populations. A run has one such task for each thread.
class Evolution : public Improver {
 public:
  Evolution(const Instance& instance, std::shared_ptr<CandidateStore> store, std::shared_ptr<Lineage> lineage,
            Random random);

  Turn step(TourSlice& slice) override;

 private:
  /// A seed is a blurred greedy tour after one descent, which may take several slices.
  struct Seed {
    Population::Job job;
    SegmentedTour tour;
    City descended = 0;
  };

  bool do_next_job(Population& population, TourSlice& slice);
  void grow_seed(Population& population, Meter& meter);

  const Instance& instance_;
  std::shared_ptr<Lineage> lineage_;
  Random random_;
  Toolkit toolkit_;
  std::optional<Seed> seed_;
};

}  // namespace cabs::tour
