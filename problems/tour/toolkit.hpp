#pragma once

#include <memory>
#include <optional>

#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tour/crossover.hpp"
#include "cabs/problems/tour/lin_kernighan.hpp"

namespace cabs::tour {

/// One task's operators, on the best candidates that there were at the last `refresh`.
class Toolkit {
 public:
  Toolkit(const Instance& instance, std::shared_ptr<CandidateStore> store)
      : instance_(instance), store_(std::move(store)) {}

  /// The store's neighbours must be complete. The other members are valid after the first call.
  void refresh(Random& random, Meter& meter) {
    auto latest = store_->best(meter);
    if (latest == candidates_) return;
    candidates_ = std::move(latest);
    search_.emplace(instance_, candidates_);
    crossover_.emplace(instance_, candidates_, random.fork());
  }

  const CandidateGraph& candidates() const { return *candidates_; }
  LinKernighan& search() { return *search_; }
  Crossover& crossover() { return *crossover_; }

 private:
  const Instance& instance_;
  std::shared_ptr<CandidateStore> store_;

  std::shared_ptr<const CandidateGraph> candidates_;
  std::optional<LinKernighan> search_;
  std::optional<Crossover> crossover_;
};

}  // namespace cabs::tour
