#pragma once

#include <memory>
#include <optional>

#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tour/improver.hpp"
#include "cabs/problems/tour/lin_kernighan.hpp"

namespace cabs::tour {

/// Chained Lin-Kernighan on the incumbent: one descent from every city, and then kicks.
class ChainedSearch : public Improver {
 public:
  ChainedSearch(const Instance& instance, std::shared_ptr<CandidateStore> store, Random random)
      : instance_(instance), store_(std::move(store)), random_(random) {}

  Turn step(TourSlice& slice) override;

 private:
  const Instance& instance_;
  std::shared_ptr<CandidateStore> store_;
  Random random_;
  std::optional<LinKernighan> search_;
  std::optional<SegmentedTour> tour_;
  City descended_ = 0;
  City kicked_ = 0;
};

}  // namespace cabs::tour
