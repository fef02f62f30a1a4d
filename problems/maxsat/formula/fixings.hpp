// Literals that every solution below the incumbent's cost makes true, passed between the provers of a run.
// The incumbent only gets cheaper, so a fixing stays valid. None may rest on dominance or symmetry: two such
// choices could each keep an optimum, and together lose all.
#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"

namespace cabs::maxsat {

/// Any thread may use it. If it has a literal and its negation, no solution beats the incumbent.
class Fixings {
 public:
  explicit Fixings(const Formula& formula) : known_(std::size_t{2} * formula.variables()) {}

  void add(std::span<const Literal> literals) {
    const std::scoped_lock lock(mutex_);
    for (const Literal literal : literals) {
      if (!known_[literal]) literals_.push_back(literal);
      known_[literal] = true;
    }
    size_.store(literals_.size(), std::memory_order_release);
  }

  std::size_t size() const { return size_.load(std::memory_order_acquire); }

  /// All but the first `seen`, oldest first.
  std::vector<Literal> after(std::size_t seen) const {
    if (seen == size()) return {};
    const std::scoped_lock lock(mutex_);
    return {literals_.begin() + static_cast<std::ptrdiff_t>(seen), literals_.end()};
  }

 private:
  mutable std::mutex mutex_;
  std::vector<bool> known_;
  std::vector<Literal> literals_;
  std::atomic<std::size_t> size_ = 0;
};

}  // namespace cabs::maxsat
