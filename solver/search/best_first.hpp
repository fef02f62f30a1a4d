#pragma once

#include <iterator>
#include <map>
#include <set>

#include "cabs/solver/search/open_nodes.hpp"

namespace cabs {

/// One open list, of at most `width` nodes. Among equals the deepest goes first, as it is nearest a solution.
template <Tree T>
class BestFirst final : public OpenNodes<T> {
 public:
  using typename OpenNodes<T>::Entries;
  using Cost = typename T::Cost;

  void add(Entries& entries, const PassContext<T>& pass) override {
    for (auto& entry : entries) {
      ++nodes_by_cost_[entry.cost];
      open_.insert(std::move(entry));
      if (open_.size() > pass.width) pass.frontier.discard(extract(std::prev(open_.end())), Reason::width);
    }
    pass.meter.spend(insert_ticks * entries.size());
    entries.clear();
  }

  void take(Entries& batch, std::size_t /*threads*/) override {
    if (!open_.empty()) batch.push_back(extract(open_.begin()));
  }

  void spill(Frontier<T>& frontier) override {
    while (!open_.empty()) frontier.discard(extract(open_.begin()), Reason::memory);
  }

  Cost least() const override { return open_.empty() ? infinite<Cost> : nodes_by_cost_.begin()->first; }
  std::size_t size() const override { return open_.size(); }

 private:
  static constexpr Ticks insert_ticks = 150;

  struct Before {
    bool operator()(const EntryOf<T>& a, const EntryOf<T>& b) const {
      return std::tie(a.guide, a.cost, b.depth) < std::tie(b.guide, b.cost, a.depth);
    }
  };
  using List = std::multiset<EntryOf<T>, Before>;

  EntryOf<T> extract(typename List::iterator position) {
    const auto count = nodes_by_cost_.find(position->cost);
    if (--count->second == 0) nodes_by_cost_.erase(count);
    return std::move(open_.extract(position).value());
  }

  List open_;
  std::map<Cost, std::size_t> nodes_by_cost_;  ///< for the bound: a guide does not rank by cost
};

}  // namespace cabs
