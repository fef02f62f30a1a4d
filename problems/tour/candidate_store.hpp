#pragma once

#include <memory>
#include <mutex>

#include "cabs/problems/tour/candidates.hpp"
#include "cabs/problems/tour/neighbours.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::tour {

/// The candidate edges that the improvers and the bounds of one run share. Any thread may use it.
class CandidateStore {
 public:
  explicit CandidateStore(const Instance& instance) : instance_(instance) {}

  /// About ten near cities for each city, nearest first; with coordinates, some in every direction.
  /// Each call builds on until the meter is over. Null until the lists are complete, then always the same.
  std::shared_ptr<const CandidateGraph> neighbours(Meter& meter);

  /// The latest suggested edges and the nearest few, by rising length; without a suggestion, `neighbours`.
  std::shared_ptr<const CandidateGraph> best(Meter& meter);

  /// Hands the improvers five to eight edges for each city, by rising reduced cost in a bound, such as
  /// alpha-nearness. A later call replaces them.
  void suggest(CandidateGraph graph) {
    const std::scoped_lock lock(mutex_);
    suggested_ = std::make_shared<const CandidateGraph>(std::move(graph));
  }

  /// Null while there is no suggestion.
  std::shared_ptr<const CandidateGraph> suggested() const {
    const std::scoped_lock lock(mutex_);
    return suggested_;
  }

 private:
  const Instance& instance_;
  std::mutex building_;
  std::unique_ptr<NeighbourFinder> finder_;
  std::shared_ptr<CandidateGraph> neighbours_ = std::make_shared<CandidateGraph>();
  std::shared_ptr<const CandidateGraph> united_, united_suggestion_;
  mutable std::mutex mutex_;
  std::shared_ptr<const CandidateGraph> suggested_;
};

}  // namespace cabs::tour
