#include "cabs/problems/maxsat/tree/cycles/odd_cycles.hpp"

#include <bit>
#include <cmath>

#include "cabs/solver/random.hpp"

namespace cabs::maxsat {
namespace {

/// Added to each edge's length. More gives shorter cycles that are violated by more, and fewer of them.
constexpr float hop_length = 0.02F;

/// A violated cycle is shorter than 1, so all its vertices are this near to the source.
constexpr float radius = 0.5F;
constexpr float unreached = 2;

constexpr Ticks arc_ticks = 1;
constexpr Ticks closing_ticks = 1;
constexpr Ticks vertex_ticks = 45;
constexpr Ticks cycle_ticks = 60;

}  // namespace

CyclePool::CyclePool(std::size_t edges) : claim_keys_(2 * edges), slots_(std::bit_ceil(8 * edges)) {
  Random random(edges);
  for (std::uint32_t& key : claim_keys_) key = random.next();
}

std::uint32_t CyclePool::key(const OddCycle& cycle) const {
  std::uint32_t sum = 0;
  for (const Claim claim : cycle.path()) sum += claim_keys_[claim];
  return sum;
}

// Two cycles with one key would be merged, which is harmless: any weights give a valid bound.
void CyclePool::add(const OddCycle& cycle) {
  std::vector<OddCycle>& cycles = by_length_[cycle.size];
  const std::uint32_t wanted = key(cycle);
  Slot& slot = slots_[wanted & (slots_.size() - 1)];
  if (slot.key == wanted && slot.index < cycles.size() && key(cycles[slot.index]) == wanted) {
    cycles[slot.index].weight += cycle.weight;
  } else if (size_ < most_cycles) {
    slot = {wanted, static_cast<std::uint32_t>(cycles.size())};
    cycles.push_back(cycle);
    ++size_;
  }
}

void CyclePool::drop_weightless() {
  for (auto& cycles : by_length_) {
    size_ -= std::erase_if(cycles, [](const OddCycle& cycle) { return cycle.weight == 0; });
    for (std::uint32_t index = 0; index < cycles.size(); ++index) {
      const std::uint32_t found = key(cycles[index]);
      slots_[found & (slots_.size() - 1)] = {found, index};
    }
  }
}

void CyclePool::inherit(std::span<const OddCycle> cycles, const SignedGraph& graph) {
  for (auto& list : by_length_) list.clear();
  size_ = 0;
  for (const OddCycle& cycle : cycles) {
    bool whole = true;
    for (const Claim claim : cycle.path()) whole &= graph.is_whole(edge_of(claim));
    if (whole) {
      add(cycle);
    } else {
      add_contracted(cycle, graph);
    }
  }
}

// The cycle now passes the ground once or more. Each odd loop from the ground back to it is an odd cycle.
void CyclePool::add_contracted(const OddCycle& cycle, const SignedGraph& graph) {
  std::array<Claim, OddCycle::longest> claims{};
  std::size_t size = 0;
  for (const Claim claim : cycle.path()) {
    const auto [low, high] = graph.ends(edge_of(claim));
    if (graph.is_free(low) && graph.is_free(high)) {
      claims[size++] = claim;
    } else if (graph.is_free(low) || graph.is_free(high)) {
      const unsigned merged_side = graph.side(graph.is_free(low) ? high : low);
      claims[size++] = 2 * (graph.is_free(low) ? low : high) + ((claim & 1U) ^ merged_side);
    }
  }
  const auto path = std::span(claims).first(size);
  const auto is_grounded = [&graph](Claim claim) { return edge_of(claim) < graph.ground(); };
  if (graph.is_free(cycle.start)) std::ranges::rotate(path, std::ranges::find_if(path, is_grounded) + 1);

  OddCycle loop{cycle.weight, graph.ground()};
  unsigned differing = 0;
  for (const Claim claim : path) {
    loop.claims[loop.size++] = claim;
    differing += claim & 1U;
    if (loop.size == 1 || !is_grounded(claim)) continue;
    if (differing % 2 == 1 && loop.size > 2) add(loop);
    loop.size = differing = 0;
  }
}

CycleSeparator::CycleSeparator(const SignedGraph& graph)
    : graph_(graph),
      distances_(graph.ground() + 1, radius),
      labels_(distances_.size()),
      ends_(distances_.size(), {unreached, 1}) {}

// Label correction in first-in first-out order: the trees are shallow, so it beats a heap.
Ticks CycleSeparator::grow_tree(Vertex source, std::span<const float> leanings) {
  Ticks arcs = 0;
  distances_[source] = 0;
  labels_[source] = {source, 0, 0, false, true};
  queue_.assign(1, source);
  reached_.assign(1, source);
  for (std::size_t next = 0; next < queue_.size();) {
    const Vertex from = queue_[next++];
    Label& label = labels_[from];
    label.queued = false;
    const float base = distances_[from] + hop_length + 0.5F;
    arcs += graph_.arcs(from).size();
    for (const auto [to, edge] : graph_.arcs(from)) {
      const float distance = base - std::abs(leanings[edge]);
      if (distance >= distances_[to]) continue;
      if (std::exchange(distances_[to], distance) == radius) reached_.push_back(to);
      if (!labels_[to].queued) queue_.push_back(to);
      const bool differ = leanings[edge] > 0;
      labels_[to] = {from, static_cast<Claim>(2 * edge + (differ ? 1 : 0)),
                     static_cast<std::uint16_t>(label.depth + 1), label.odd != differ, true};
    }
  }
  return arc_ticks * arcs + vertex_ticks * queue_.size();
}

Ticks CycleSeparator::separate(Vertex source, std::span<const float> leanings, CyclePool& pool) {
  Ticks work = grow_tree(source, leanings);
  for (const Vertex vertex : reached_) {
    ends_[vertex] = {distances_[vertex], labels_[vertex].odd ? -1.0F : 1.0F};
  }
  for (const Vertex from : reached_) {
    // The closing edge claims "differ" if both paths have the same parity.
    const auto length = [&, sign = ends_[from].sign](const SignedGraph::Arc& arc) {
      return ends_[arc.to].distance - sign * ends_[arc.to].sign * leanings[arc.edge];
    };
    const auto arcs = graph_.arcs(from);
    float shortest = unreached;
    for (const SignedGraph::Arc& arc : arcs) shortest = std::min(shortest, length(arc));
    work += closing_ticks * (arcs.size() + 2);
    if (distances_[from] + shortest + 0.5F + hop_length >= 1) continue;
    const auto [to, edge] = *std::ranges::find(arcs, shortest, length);
    close_cycle(from, 2 * edge + (labels_[from].odd == labels_[to].odd ? 1 : 0), to, pool);
    work += cycle_ticks;
  }
  for (const Vertex vertex : reached_) ends_[vertex].distance = unreached;
  for (const Vertex vertex : reached_) distances_[vertex] = radius;
  return work;
}

/// Walks up the tree from both ends of the closing edge until they meet.
void CycleSeparator::close_cycle(Vertex from, Claim claim, Vertex to, CyclePool& pool) const {
  OddCycle cycle{0, from};
  std::array<Claim, OddCycle::longest> descent{};
  std::size_t descending = 0;
  cycle.claims[cycle.size++] = claim;
  unsigned differing = claim & 1U;
  while (from != to) {
    if (cycle.size + descending == OddCycle::longest) return;
    Vertex& deeper = labels_[to].depth >= labels_[from].depth ? to : from;
    (deeper == to ? cycle.claims[cycle.size++] : descent[descending++]) = labels_[deeper].claim;
    differing += labels_[deeper].claim & 1U;
    deeper = labels_[deeper].parent;
  }
  while (descending > 0) cycle.claims[cycle.size++] = descent[--descending];
  // Rounding can leave a label stale, so the parity is checked on the cycle itself.
  if (cycle.size > 2 && differing % 2 == 1) pool.add(cycle);
}

}  // namespace cabs::maxsat
