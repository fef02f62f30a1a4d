#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/flat_array.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

/// A set of small numbers, such as clauses, that adds, removes and draws one in constant time.
class IndexSet {
 public:
  /// For the numbers below `limit`.
  explicit IndexSet(std::size_t limit) : places_(limit) {}

  /// It must not be a member.
  void insert(std::uint32_t index) {
    places_[index] = members_.size();
    members_.push_back(index);
  }

  /// It must be a member.
  void erase(std::uint32_t index) {
    places_[members_.back()] = places_[index];
    members_[places_[index]] = members_.back();
    members_.pop_back();
  }

  bool empty() const { return members_.empty(); }
  std::size_t size() const { return members_.size(); }
  std::span<const std::uint32_t> members() const { return members_; }
  std::uint32_t draw(Random& random) const { return members_[random.below(members_.size())]; }

 private:
  std::vector<std::uint32_t> members_;
  FlatArray<std::uint32_t> places_;
};

}  // namespace cabs::maxsat
