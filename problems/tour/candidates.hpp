#pragma once

#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "cabs/problems/tour/instance.hpp"

namespace cabs::tour {

/// The far end of an edge, and the edge's length.
struct Candidate {
  City city;
  Length length;
};

/// For each city, a short list of the edges that a good tour is likely to use.
class Candidates {
 public:
  /// Lists are written in the order of the cities: `add` to the open one, then `end_list`.
  void add(Candidate candidate) { entries_.push_back(candidate); }
  void end_list() { starts_.push_back(entries_.size()); }
  void reserve(std::size_t entries) { entries_.reserve(entries); }

  /// Writes a whole list by rising length. Equal lengths keep their order.
  void add_list_by_length(std::span<const Candidate> list) {
    for (const Candidate candidate : list) {
      const auto open = entries_.begin() + static_cast<std::ptrdiff_t>(starts_.back());
      auto place = entries_.end();
      while (place != open && std::prev(place)->length > candidate.length) --place;
      entries_.insert(place, candidate);
    }
    end_list();
  }

  /// How many lists are complete.
  City size() const { return static_cast<City>(starts_.size() - 1); }

  std::span<const Candidate> of(City city) const {
    return {entries_.data() + starts_[city], entries_.data() + starts_[city + 1]};
  }

 private:
  std::vector<Candidate> entries_;
  std::vector<std::size_t> starts_{0};
};

/// Candidates at both ends of an edge.
struct CandidateGraph {
  Candidates outgoing;
  Candidates incoming;  ///< the edges into each city; no lists unless the instance is directed
};

}  // namespace cabs::tour
