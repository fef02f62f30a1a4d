#include "cabs/problems/maxsat/clique/vertex_order.hpp"

#include <algorithm>
#include <bit>

namespace cabs::maxsat {
namespace {

using Vertex = ConflictGraph::Vertex;
using Word = ConflictGraph::Word;

constexpr std::size_t word_bits = ConflictGraph::word_bits;

/// A group is the largest of those that grow from so many vertices. More find larger ones, and take longer.
constexpr std::size_t seeds_per_group = 6;

constexpr Ticks word_ticks = 2;

std::size_t conflicts_within(const ConflictGraph& graph, Vertex vertex, std::span<const Word> set) {
  std::size_t count = 0;
  for (std::size_t word = 0; word < set.size(); ++word)
    count += std::popcount(graph.row(vertex)[word] & set[word]);
  return count;
}

/// Grows by the vertex that keeps the most others fitting.
VertexOrder group_from(const ConflictGraph& graph, Vertex seed, std::vector<Word> fitting, Meter& meter) {
  VertexOrder group = {seed};
  while (true) {
    for (std::size_t word = 0; word < fitting.size(); ++word) fitting[word] &= graph.row(group.back())[word];
    const VertexOrder rest = vertices_in(fitting);
    if (rest.empty() || meter.stopped()) return group;
    std::pair<std::size_t, Vertex> best = {0, rest.front()};
    for (const Vertex vertex : rest)
      best = std::max(best, {conflicts_within(graph, vertex, fitting), vertex});
    group.push_back(best.second);
    meter.spend(word_ticks * fitting.size() * (rest.size() + 2));
  }
}

}  // namespace

VertexOrder vertices_in(std::span<const Word> set) {
  VertexOrder vertices;
  for_each_vertex(
      set.size(), [&](std::size_t word) { return set[word]; },
      [&](Vertex vertex) { vertices.push_back(vertex); });
  return vertices;
}

VertexOrder degeneracy_order(const ConflictGraph& graph, std::span<const Word> set, Meter& meter) {
  VertexOrder order = vertices_in(set);
  std::vector<std::int16_t> conflicts(
      order.size());  // by place in the order, with the vertices not yet placed
  std::vector<Vertex> places(graph.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    conflicts[place] = conflicts_within(graph, order[place], set);
    places[order[place]] = place;
  }
  std::vector<Word> left(set.begin(), set.end());
  for (std::size_t last = order.size(); last-- > 0;) {
    const auto open = std::span(conflicts).first(last + 1);
    const std::size_t place = std::ranges::find(open, std::ranges::max(open)) - open.begin();
    const Vertex vertex = order[place];
    meter.spend(last / 2 + 2 * conflicts[place] + 8 * set.size() + 20);
    std::swap(order[place], order[last]);
    conflicts[place] = conflicts[last];
    places[order[place]] = place;
    left[vertex / word_bits] &= ~(Word{1} << (vertex % word_bits));
    for_each_vertex(
        left.size(), [&](std::size_t word) { return graph.row(vertex)[word] & left[word]; },
        [&](Vertex other) { --conflicts[places[other]]; });
  }
  return order;
}

VertexOrder group_order(const ConflictGraph& graph, Meter& meter) {
  std::vector<Word> left(graph.words());
  for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
    left[vertex / word_bits] |= Word{1} << (vertex % word_bits);
  }
  VertexOrder order;
  for (VertexOrder rest = vertices_in(left); !rest.empty(); rest = vertices_in(left)) {
    VertexOrder largest;
    const std::size_t seeds = std::min(seeds_per_group, rest.size());
    for (std::size_t seed = 0; seed < seeds; ++seed) {
      VertexOrder group = group_from(graph, rest[seed * rest.size() / seeds], left, meter);
      if (group.size() > largest.size()) largest = std::move(group);
    }
    for (const Vertex vertex : largest) left[vertex / word_bits] &= ~(Word{1} << (vertex % word_bits));
    order.insert(order.end(), largest.begin(), largest.end());
    meter.spend(word_ticks * rest.size());
  }
  return order;
}

}  // namespace cabs::maxsat
