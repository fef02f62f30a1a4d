#include "cabs/problems/tour/candidate_store.hpp"

#include <algorithm>

namespace cabs::tour {
namespace {

/// A suggestion already has the short edges that matter, so few neighbours need to stay beside it.
constexpr std::size_t neighbours_kept = 3;

constexpr Ticks ticks_per_list = 200;

Candidates unite(const Candidates& suggested, const Candidates& neighbours, Meter& meter) {
  Candidates united;
  std::vector<Candidate> list;
  for (City city = 0; city < neighbours.size(); ++city) {
    list.clear();
    if (city < suggested.size()) list.assign(suggested.of(city).begin(), suggested.of(city).end());
    const auto near = neighbours.of(city);
    for (const Candidate candidate : near.first(std::min(near.size(), neighbours_kept))) {
      if (std::ranges::count(list, candidate.city, &Candidate::city) == 0) list.push_back(candidate);
    }
    united.add_list_by_length(list);
  }
  meter.spend(ticks_per_list * neighbours.size());
  return united;
}

}  // namespace

std::shared_ptr<const CandidateGraph> CandidateStore::best(Meter& meter) {
  auto near = neighbours(meter);
  const std::scoped_lock lock(building_);
  const auto suggestion = suggested();
  if (!near || !suggestion) return near;
  if (suggestion != united_suggestion_) {
    united_suggestion_ = suggestion;
    united_ = std::make_shared<const CandidateGraph>(
        CandidateGraph{unite(suggestion->outgoing, near->outgoing, meter),
                       unite(suggestion->incoming, near->incoming, meter)});
  }
  return united_;
}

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
