// Odd cycles of a signed graph, and a search for those that a fractional assignment violates.
//
// Let each edge of a cycle claim that its ends are equal, or that they differ. If an odd number claim
// "differ", every assignment breaks a claim (Barahona and Mahjoub, "On the cut polytope", 1986). These are
// the inconsistent subsets of a formula of binary clauses.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/tree/cycles/signed_graph.hpp"

namespace cabs::maxsat {

/// Twice an edge, plus 1 if its ends are claimed to differ.
using Claim = std::uint16_t;

constexpr SignedGraph::Edge edge_of(Claim claim) { return claim >> 1U; }

struct OddCycle {
  static constexpr std::size_t longest = 12;

  float weight = 0;
  SignedGraph::Vertex start = 0;
  std::uint16_t size = 0;
  std::array<Claim, longest> claims{};  ///< in order, from `start` round to it

  std::span<const Claim> path() const { return {claims.data(), size}; }
};

/// Odd cycles without repeats, by length, so that loops over them have a fixed inner length.
class CyclePool {
 public:
  static constexpr std::size_t most_cycles = 1U << 16U;

  explicit CyclePool(std::size_t edges);

  /// Becomes what is left of these cycles, with their weights, now that the graph is contracted further.
  void inherit(std::span<const OddCycle> cycles, const SignedGraph& graph);

  /// A cycle that is there already only gains the weight.
  void add(const OddCycle& cycle);
  void drop_weightless();

  std::span<OddCycle> of_length(std::size_t length) { return by_length_[length]; }
  std::size_t size() const { return size_; }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& cycles : by_length_) std::ranges::for_each(cycles, visit);
  }

 private:
  struct Slot {
    std::uint32_t key = 0, index = 0;
  };

  std::uint32_t key(const OddCycle& cycle) const;
  void add_contracted(const OddCycle& cycle, const SignedGraph& graph);

  std::array<std::vector<OddCycle>, OddCycle::longest + 1> by_length_;
  std::size_t size_ = 0;
  std::vector<std::uint32_t> claim_keys_;
  std::vector<Slot> slots_;  ///< a cache: a miss lets in a repeat, which only costs time
};

/// Finds violated cycles through one vertex, from a tree of shortest paths and one more edge.
class CycleSeparator {
 public:
  explicit CycleSeparator(const SignedGraph& graph);

  /// `leanings` run from -1/2, where an edge's ends are equal, to 1/2. Gives the work.
  Ticks separate(SignedGraph::Vertex source, std::span<const float> leanings, CyclePool& pool);

 private:
  using Vertex = SignedGraph::Vertex;

  struct Label {
    Vertex parent;
    Claim claim;  ///< of the edge from the parent
    std::uint16_t depth;
    bool odd;
    bool queued;
  };

  /// A path of the finished tree. Its sign is -1 if it is odd.
  struct PathEnd {
    float distance, sign;
  };

  Ticks grow_tree(Vertex source, std::span<const float> leanings);
  void close_cycle(Vertex from, Claim claim, Vertex to, CyclePool& pool) const;

  const SignedGraph& graph_;
  std::vector<float> distances_;
  std::vector<Label> labels_;
  std::vector<PathEnd> ends_;
  std::vector<Vertex> queue_, reached_;
};

}  // namespace cabs::maxsat
