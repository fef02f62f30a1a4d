#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "cabs/solver/search/tree.hpp"

namespace cabs {

/// Without keys, no node repeats another.
template <Tree T>
class ClosedTable {
 public:
  ClosedTable(const T& /*tree*/, std::uint64_t /*room*/) {}
  void drop_dominated(std::vector<EntryOf<T>>& /*entries*/) {}
  bool close(const std::vector<EntryOf<T>>& /*entries*/) { return true; }
  std::size_t size() const { return 0; }
};

/// The states that have had a place in the beam, with the least that was paid to reach each.
/// Dropping a node that has paid no less is exact: whatever is below the closed node is accounted for.
template <KeyedTree T>
class ClosedTable<T> {
 public:
  ClosedTable(const T& tree, std::uint64_t room) : tree_(tree), room_(room) {}

  /// Keeps, for each key, the entry that has paid least, unless a closed node has paid no more.
  void drop_dominated(std::vector<EntryOf<T>>& entries) {
    std::unordered_map<Key, std::size_t> place_of(entries.size());
    std::vector<EntryOf<T>> kept;
    for (auto& entry : entries) {
      const Key key = tree_.key(entry.node);
      const Cost paid = tree_.paid(entry.node);
      if (const auto closed = paid_.find(key); closed != paid_.end() && closed->second <= paid) continue;
      const auto [place, is_new] = place_of.try_emplace(key, kept.size());
      if (is_new) {
        kept.push_back(std::move(entry));
      } else if (paid < tree_.paid(kept[place->second].node)) {
        kept[place->second] = std::move(entry);
      }
    }
    entries = std::move(kept);
  }

  /// False where the table has no room for them all.
  bool close(const std::vector<EntryOf<T>>& entries) {
    for (const auto& entry : entries) {
      paid_.insert_or_assign(tree_.key(entry.node), tree_.paid(entry.node));
      if (paid_.size() > room_) return false;
    }
    return true;
  }

  std::size_t size() const { return paid_.size(); }

 private:
  using Cost = typename T::Cost;
  using Key =
      std::remove_cvref_t<decltype(std::declval<const T&>().key(std::declval<const typename T::Node&>()))>;

  const T& tree_;
  std::uint64_t room_;
  std::unordered_map<Key, Cost> paid_;
};

}  // namespace cabs
