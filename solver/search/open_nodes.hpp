#pragma once

#include <cstddef>
#include <tuple>
#include <vector>

#include "cabs/solver/search/frontier.hpp"

namespace cabs {

/// What an order needs of the pass that it serves.
template <Tree T>
struct PassContext {
  std::uint64_t width;
  typename T::Cost upper;
  Frontier<T>& frontier;
  Meter& meter;
};

/// The nodes that wait to be expanded in this pass. Each order is one implementation.
/// The pass calls it under its lock, with whole batches.
template <Tree T>
class OpenNodes {
 public:
  using Entries = std::vector<EntryOf<T>>;

  virtual ~OpenNodes() = default;

  /// Whether a thread goes on with the children that it makes, instead of adding them here.
  virtual bool dives() const { return false; }

  /// Takes the nodes that a pass starts from, which may be at any depth, and empties `entries`.
  virtual void seed(Entries& entries, const PassContext<T>& pass) { add(entries, pass); }

  /// Takes nodes from a thread, and empties `entries`.
  virtual void add(Entries& entries, const PassContext<T>& pass) = 0;

  /// Fills the empty `batch`, which is expanded from the back. It stays empty where no node is ready.
  virtual void take(Entries& batch, std::size_t threads) = 0;

  /// Called when no node is ready and none is in flight. False where the pass is over.
  virtual bool advance(const PassContext<T>& /*pass*/) { return false; }

  /// Gives up every node for lack of memory.
  virtual void spill(Frontier<T>& frontier) = 0;

  /// No open node costs less.
  virtual typename T::Cost least() const = 0;

  /// The nodes that take memory, closed ones included.
  virtual std::size_t size() const = 0;
  virtual bool table_is_full() const { return false; }
};

/// The ranking of a beam.
inline constexpr auto by_guide = [](const auto& a, const auto& b) {
  return std::tie(a.guide, a.cost, a.rank) < std::tie(b.guide, b.cost, b.rank);
};

}  // namespace cabs
