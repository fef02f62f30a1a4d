#pragma once

#include <algorithm>
#include <functional>
#include <iterator>

#include "cabs/solver/search/closed_table.hpp"
#include "cabs/solver/search/open_nodes.hpp"

namespace cabs {

/// Breadth-first: the best `width` nodes of each depth are expanded before any deeper one.
/// A node that resumes from the frontier competes in the layer of its own depth.
template <Tree T>
class Layered final : public OpenNodes<T> {
 public:
  using typename OpenNodes<T>::Entries;
  using Cost = typename T::Cost;

  Layered(const T& tree, std::uint64_t closed_nodes) : closed_(tree, closed_nodes) {}

  void seed(Entries& entries, const PassContext<T>& /*pass*/) override {
    seeds_ = std::exchange(entries, {});
    std::ranges::stable_sort(seeds_, std::greater{}, &EntryOf<T>::depth);
    least_seed_.clear();
    Cost least = infinite<Cost>;
    for (const auto& entry : seeds_) least_seed_.push_back(least = std::min(least, entry.cost));
  }

  void add(Entries& entries, const PassContext<T>& pass) override {
    std::ranges::move(entries, std::back_inserter(next_));
    entries.clear();
    if (next_.size() / slack > pass.width) select(pass);
  }

  void take(Entries& batch, std::size_t threads) override {
    const std::size_t count = std::min({layer_.size(), layer_.size() / (2 * threads) + 1, largest_batch});
    std::move(layer_.end() - count, layer_.end(), std::back_inserter(batch));
    layer_.erase(layer_.end() - count, layer_.end());
  }

  bool advance(const PassContext<T>& pass) override {
    least_in_layer_ = infinite<Cost>;
    if (next_.empty() && seeds_.empty()) return false;
    const std::uint32_t depth = next_.empty() ? seeds_.back().depth : next_.front().depth;
    for (; !seeds_.empty() && seeds_.back().depth == depth; seeds_.pop_back()) {
      next_.push_back(std::move(seeds_.back()));
    }
    select(pass);
    layer_.swap(next_);
    std::sort(layer_.rbegin(), layer_.rend(), by_guide);
    for (const auto& entry : layer_) least_in_layer_ = std::min(least_in_layer_, entry.cost);
    table_is_full_ = !closed_.close(layer_);
    return true;
  }

  void spill(Frontier<T>& frontier) override {
    for (Entries* entries : {&layer_, &next_, &seeds_}) frontier.discard_all(*entries, Reason::memory);
  }

  // The candidates for the next layer descend from this one, so they cost no less.
  Cost least() const override {
    return std::min(least_in_layer_, seeds_.empty() ? infinite<Cost> : least_seed_[seeds_.size() - 1]);
  }

  std::size_t size() const override { return layer_.size() + next_.size() + seeds_.size() + closed_.size(); }
  bool table_is_full() const override { return table_is_full_; }

 private:
  /// Candidates pile up to this many times the width. More saves selections, and costs memory.
  static constexpr std::size_t slack = 4;
  /// Larger batches take the lock less often, and balance threads less well.
  static constexpr std::size_t largest_batch = 128;
  static constexpr Ticks select_ticks = KeyedTree<T> ? 150 : 30;

  /// Cuts the candidates down to the width.
  void select(const PassContext<T>& pass) {
    pass.meter.spend(select_ticks * next_.size());
    std::erase_if(next_, [&](const auto& entry) { return entry.cost >= pass.upper; });
    closed_.drop_dominated(next_);
    if (next_.size() <= pass.width) return;
    const auto end = next_.begin() + pass.width;
    std::nth_element(next_.begin(), end, next_.end(), by_guide);
    for (auto entry = end; entry != next_.end(); ++entry)
      pass.frontier.discard(std::move(*entry), Reason::width);
    next_.erase(end, next_.end());
  }

  Entries layer_;                 ///< the best is last
  Entries next_;                  ///< candidates for the next layer
  Entries seeds_;                 ///< the shallowest is last
  std::vector<Cost> least_seed_;  ///< the least cost among the seeds up to each index
  Cost least_in_layer_ = infinite<Cost>;
  ClosedTable<T> closed_;
  bool table_is_full_ = false;
};

}  // namespace cabs
