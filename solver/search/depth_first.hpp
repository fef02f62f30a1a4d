#pragma once

#include <algorithm>
#include <iterator>

#include "cabs/solver/search/open_nodes.hpp"

namespace cabs {

/// The tops of the subtrees that no thread has dived into yet. The cheapest goes first, which raises the
/// bound as the pass goes on. Equal ones stay in tree order, which keeps an expander's moves short.
template <Tree T>
class DepthFirst final : public OpenNodes<T> {
 public:
  using typename OpenNodes<T>::Entries;

  bool dives() const override { return true; }

  void add(Entries& entries, const PassContext<T>& pass) override {
    if (entries.empty()) return;
    std::move(entries.rbegin(), entries.rend(), std::back_inserter(tops_));
    entries.clear();
    std::ranges::stable_sort(tops_, [](const auto& a, const auto& b) {
      return std::tie(b.cost, b.guide) < std::tie(a.cost, a.guide);
    });
    pass.meter.spend(sort_ticks * tops_.size());
  }

  void take(Entries& batch, std::size_t /*threads*/) override {
    if (tops_.empty()) return;
    batch.push_back(std::move(tops_.back()));
    tops_.pop_back();
  }

  void spill(Frontier<T>& frontier) override { frontier.discard_all(tops_, Reason::memory); }

  typename T::Cost least() const override {
    return tops_.empty() ? infinite<typename T::Cost> : tops_.back().cost;
  }

  std::size_t size() const override { return tops_.size(); }

 private:
  static constexpr Ticks sort_ticks = 100;

  Entries tops_;  ///< the cheapest is last
};

}  // namespace cabs
