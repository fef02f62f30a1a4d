#include "cabs/problems/maxsat/clique/clique_tree.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>

#include "cabs/problems/maxsat/clique/vertex_order.hpp"

namespace cabs::maxsat {
namespace {

using Word = ConflictGraph::Word;
using Vertex = ConflictGraph::Vertex;

constexpr std::size_t word_bits = ConflictGraph::word_bits;

/// An order of groups is used if its colours weigh at most this share of those of the order by degeneracy.
constexpr double telling_groups = 0.75;

/// Where a larger share of the pairs conflict, the search for groups is slow and degeneracy does well.
constexpr double densest_with_groups = 0.35;

/// A node gets its own graph from one branch for so many candidates. With fewer, its subtree does not repay
/// it.
constexpr std::size_t candidates_per_branch = 8;

constexpr Ticks node_ticks = 50;
constexpr Ticks fork_ticks = 80;
constexpr Ticks branch_ticks = 20;

void leave_out(std::span<Word> set, Vertex vertex) {
  set[vertex / word_bits] &= ~(Word{1} << (vertex % word_bits));
}

void pick(const ConflictGraph& graph, Vertex vertex, std::span<Word> set) {
  leave_out(set, vertex);
  for (std::size_t word = 0; word < set.size(); ++word) set[word] &= ~graph.row(vertex)[word];
}

std::vector<Word> all_vertices(const ConflictGraph& graph) {
  std::vector<Word> set(graph.words());
  for (std::size_t first = 0; first < graph.size(); first += word_bits) {
    set[first / word_bits] = ~Word{0} >> (word_bits - std::min(word_bits, graph.size() - first));
  }
  return set;
}

}  // namespace

CliqueTree::CliqueTree(const Formula& formula, ConflictGraph graph)
    : graph_(std::make_shared<const ConflictGraph>(std::move(graph))),
      cost_of_none_(formula.cost(graph_->nothing_picked()).value()) {}

Search CliqueTree::defaults() const { return {}; }

// Each child may bear its share of the rows of its parent's own graph.
std::size_t CliqueTree::node_bytes() const {
  return sizeof(Fork) + candidates_per_branch * sizeof(Word) * graph_->words() / 2;
}

std::size_t CliqueTree::expander_bytes() const { return 4 * sizeof(Word) * graph_->size() * graph_->words(); }

void CliqueTree::Expander::expand(const Node& node, Expansion<Cost, Node, Solution>& expansion) {
  Meter& meter = expansion.slice();
  meter.spend(node_ticks);
  if (node.parent.is_root()) {
    enter_root(meter);
    expansion.slice().expect_proof();
  } else {
    enter(node);
  }
  if (fork_.cost < expansion.upper()) complete(node, expansion);

  const Weight budget = fork_.cost - std::min(fork_.cost, expansion.upper());
  auto branches = colouring_.branches(*fork_.graph, fork_.candidates, budget, meter);
  if (repays_own_graph(branches.size())) {
    const Set& set = fork_.candidates;
    renumber(fork_.keeps_order ? vertices_in(set) : degeneracy_order(*fork_.graph, set, meter), meter);
    branches = colouring_.branches(*fork_.graph, fork_.candidates, budget, meter);
  }
  if (branches.empty()) return;

  const Weight cost = fork_.cost;
  fork_.branches.resize(branches.size());
  std::ranges::transform(branches, fork_.branches.rbegin(), &Colouring::Branch::vertex);
  const Path<Fork> path = node.parent.then(std::move(fork_));
  std::uint32_t index = 0;
  for (const Colouring::Branch& branch : std::views::reverse(branches)) {
    expansion.child({path, index++}, cost - branch.most_gain);
  }
  expansion.raise(cost - branches.back().most_gain);
  meter.spend(fork_ticks + branch_ticks * branches.size());
}

/// The file's own order is tried as an order of groups, because encoders write one domain after another.
void CliqueTree::Expander::enter_root(Meter& meter) {
  const auto all = all_vertices(whole_);
  const auto colours = [&](const VertexOrder& order) {
    const auto branches = colouring_.branches(whole_.induced(order, meter), all, 0, meter);
    return branches.empty() ? 0 : static_cast<double>(branches.back().most_gain);
  };
  VertexOrder given(whole_.size());
  std::iota(given.begin(), given.end(), 0);
  VertexOrder best = degeneracy_order(whole_, all, meter);
  double least = telling_groups * colours(best);
  fork_ = {.graph = &whole_, .keeps_order = false, .picked = 0, .cost = cost_of_none_};
  const bool is_sparse = whole_.mean_degree() <= densest_with_groups * static_cast<double>(whole_.size());
  for (const VertexOrder& order : {given, is_sparse ? group_order(whole_, meter) : given}) {
    const double weight = colours(order);
    if (weight >= least) continue;
    least = weight;
    best = order;
    fork_.keeps_order = true;
  }
  renumber(best, meter);
}

void CliqueTree::Expander::enter(const Node& node) {
  const Fork& parent = node.parent.step();
  const Vertex vertex = parent.branches[node.branch];
  fork_.graph = parent.graph;
  fork_.own_graph.reset();
  fork_.keeps_order = parent.keeps_order;
  fork_.picked = parent.graph->literal(vertex);
  fork_.cost = parent.cost - parent.graph->weight(vertex);
  fork_.candidates = parent.candidates;
  for (const Vertex sibling : std::span(parent.branches).first(node.branch))
    leave_out(fork_.candidates, sibling);
  pick(*fork_.graph, vertex, fork_.candidates);
}

bool CliqueTree::Expander::repays_own_graph(std::size_t branches) const {
  if (fork_.graph->words() == 1 || branches * candidates_per_branch < word_bits / 2) return false;
  std::size_t size = 0;
  for (const Word word : fork_.candidates) size += std::popcount(word);
  return ConflictGraph::words_for(size) < fork_.graph->words() && branches * candidates_per_branch >= size;
}

/// Gives the node a graph of just these vertices, which are its candidates.
void CliqueTree::Expander::renumber(std::span<const Vertex> order, Meter& meter) {
  fork_.own_graph = std::make_unique<const ConflictGraph>(fork_.graph->induced(order, meter));
  fork_.graph = fork_.own_graph.get();
  fork_.candidates = all_vertices(*fork_.graph);
}

/// Gives the node's picks as a solution, with as many more as fit greedily.
void CliqueTree::Expander::complete(const Node& node, Expansion<Cost, Node, Solution>& expansion) const {
  Assignment values = whole_.nothing_picked();
  if (!node.parent.is_root()) values[variable_of(fork_.picked)] ^= 1U;
  for (const Path<Fork>* path = &node.parent; path->depth() > 1; path = &path->parent()) {
    values[variable_of(path->step().picked)] ^= 1U;
  }
  Weight cost = fork_.cost;
  Set fitting = fork_.candidates;
  for (const Vertex vertex : vertices_in(fork_.candidates)) {
    if (((fitting[vertex / word_bits] >> (vertex % word_bits)) & 1U) == 0) continue;
    pick(*fork_.graph, vertex, fitting);
    values[variable_of(fork_.graph->literal(vertex))] ^= 1U;
    cost -= fork_.graph->weight(vertex);
  }
  expansion.spend(whole_.size() * whole_.words() * word_bits / 4);
  expansion.solution(cost, std::move(values));
}

}  // namespace cabs::maxsat
