#include "cabs/problems/tour/candidate_store.hpp"

namespace cabs::tour {

std::shared_ptr<const CandidateGraph> CandidateStore::neighbours(Meter& meter) {
  const std::scoped_lock lock(building_);
  while (neighbours_->outgoing.size() < instance_.size()) {
    if (meter.over()) return nullptr;
    if (!finder_) finder_ = make_neighbour_finder(instance_, meter);
    finder_->extend(*neighbours_, meter);
  }
  finder_.reset();
  return neighbours_;
}

}  // namespace cabs::tour
