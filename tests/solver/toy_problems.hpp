#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cabs/solver/problem.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::test {

/// A shortest simple path between two letters. A node is its path so far, and its key the last letter.
struct ShortestPath {
  using Cost = std::int64_t;
  using Node = std::string;
  using Solution = std::string;
  static constexpr bool keys_span_depths = true;

  struct Expander {
    Node root() const { return {problem.start}; }

    void expand(const Node& path, ExpansionOf<ShortestPath>& out) const {
      if (problem.visits != nullptr) *problem.visits += path.back();
      const Cost paid = problem.paid(path);
      out.raise(paid);
      if (path.back() == problem.unfinished) return (out.*problem.leave)();
      for (const auto& [arc, length] : problem.arcs) {
        if (arc.first != path.back() || path.find(arc.second) != Node::npos) continue;
        if (arc.second == problem.goal) {
          out.solution(paid + length, path + arc.second);
        } else if (problem.guide.empty()) {
          out.child(path + arc.second, paid + length);
        } else {
          out.child(path + arc.second, paid + length, static_cast<Cost>(problem.guide.find(arc.second)));
        }
      }
    }

    const ShortestPath& problem;
  };

  Expander expander() const { return {*this}; }
  static char key(const Node& path) { return path.back(); }

  Cost paid(const Node& path) const {
    Cost length = 0;
    for (std::size_t at = 1; at < path.size(); ++at) length += arcs.at({path[at - 1], path[at]});
    return length;
  }

  std::optional<Cost> evaluate(const Solution& path) const {
    if (path.front() != start || path.back() != goal) return std::nullopt;
    return paid(path);
  }

  /// By Bellman-Ford.
  std::optional<Cost> optimum() const {
    std::map<char, Cost> distance = {{start, 0}};
    for (std::size_t round = 0; round < arcs.size(); ++round) {
      for (const auto& [arc, length] : arcs) {
        if (!distance.contains(arc.first)) continue;
        const Cost via = distance[arc.first] + length;
        Cost& best = distance.try_emplace(arc.second, via).first->second;
        best = std::min(best, via);
      }
    }
    return distance.contains(goal) ? std::optional(distance[goal]) : std::nullopt;
  }

  std::map<std::pair<char, char>, Cost> arcs;
  char start = 'a';
  char goal = 'b';
  std::string guide;              ///< the letters, best first; empty to rank by cost
  std::string* visits = nullptr;  ///< receives the last letter of each expanded node
  char unfinished = 0;            ///< a letter at whose nodes the expander calls `leave`
  void (Expansion<Cost, Node, Solution>::*leave)() = &Expansion<Cost, Node, Solution>::drop;
};

inline ShortestPath random_graph(Random& random, int letters) {
  ShortestPath graph;
  std::string names;
  for (int index = 0; index < letters; ++index) names += static_cast<char>('a' + index);
  for (const char from : names) {
    for (const char to : names) {
      if (from != to && random.below(5) < 2) graph.arcs[{from, to}] = random.below(to == graph.goal ? 40 : 6);
    }
  }
  random.shuffle(names);
  if (random.below(2) == 0) graph.guide = names;
  return graph;
}

/// A tree that is a function of its seed: each step adds a cost from 0 to `largest_step`, and a solution is
/// a leaf. Some inner nodes are dead ends. An expansion reveals the last unit of the node's cost, and pauses.
struct RandomTree {
  using Cost = std::int64_t;
  using Solution = std::vector<int>;

  struct Node {
    std::uint64_t seed;
    Cost cost;
    int depth;
    std::uint64_t choices;  ///< in base `branching`
  };

  struct Expander {
    Node root() const { return tree.top(); }

    void expand(const Node& node, ExpansionOf<RandomTree>& out) {
      out.spend(tree.ticks);
      if (!out.raise(node.cost)) return;
      if (out.slice().over() && !std::exchange(paused, true)) return out.suspend();
      paused = false;
      if (node.depth == tree.height) return out.solution(node.cost, tree.choices_of(node));
      for (int choice = 0; choice < tree.children_of(node); ++choice) {
        const Node child = tree.step(node, choice);
        out.child(child, child.cost - 1);
      }
    }

    const RandomTree& tree;
    bool paused = false;
  };

  Expander expander() const { return {*this}; }
  Node top() const { return {seed, -20, 0, 0}; }
  int children_of(const Node& node) const { return node.depth > 1 && node.seed % 8 == 0 ? 0 : branching; }

  Node step(const Node& node, int choice) const {
    Random random(node.seed + choice);
    return {random.next(), node.cost + random.between(0, largest_step), node.depth + 1,
            node.choices * branching + choice};
  }

  Solution choices_of(Node node) const {
    Solution choices(node.depth);
    for (; node.depth > 0; node.choices /= branching)
      choices[--node.depth] = static_cast<int>(node.choices % branching);
    return choices;
  }

  std::optional<Cost> evaluate(const Solution& choices) const {
    Node node = top();
    for (const int choice : choices) {
      if (choice >= children_of(node)) return std::nullopt;
      node = step(node, choice);
    }
    return node.depth == height ? std::optional(node.cost) : std::nullopt;
  }

  /// By visiting every node.
  std::optional<Cost> optimum() const {
    std::optional<Cost> best;
    for (std::vector<Node> stack = {top()}; !stack.empty();) {
      const Node node = stack.back();
      stack.pop_back();
      if (node.depth == height) best = std::min(best.value_or(node.cost), node.cost);
      for (int choice = 0; node.depth < height && choice < children_of(node); ++choice) {
        stack.push_back(step(node, choice));
      }
    }
    return best;
  }

  std::uint64_t seed = 1;
  int height = 8;
  int branching = 3;
  Cost largest_step = 10;
  Ticks ticks = 0;  ///< charged for each expansion
};

/// A walk through `height` layers of `states` states, with a step's cost a function of the seed. Its nodes
/// are keyed and traced, and a layer can be as wide as `states`.
struct Trellis {
  using Cost = std::int64_t;
  using Solution = std::vector<std::uint32_t>;

  struct Node {
    Cost length;
    std::uint32_t depth, state, choice;

    std::uint32_t last_move() const { return choice; }
  };

  struct Expander {
    static Node root() { return {}; }

    void expand(const Node& node, ExpansionOf<Trellis>& out) const {
      if (trellis.expansions != nullptr) ++*trellis.expansions;
      if (node.depth == trellis.height) return out.solution(node.length, out.moves());
      for (std::uint32_t choice = 0; choice < trellis.branching; ++choice) {
        const Node child = trellis.step(node, choice);
        out.child(child, child.length + (child.depth < trellis.height ? trellis.optimism : 0));
      }
    }

    const Trellis& trellis;
  };

  Expander expander() const { return {*this}; }
  std::uint32_t key(const Node& node) const { return node.state / coarseness; }
  static Cost paid(const Node& node) { return node.length; }

  Node step(const Node& node, std::uint32_t choice) const {
    Random random(Random(seed + node.depth).next() + std::uint64_t{node.state} * branching + choice);
    return {node.length + random.between(0, largest_step), node.depth + 1, random.below(states), choice};
  }

  std::optional<Cost> evaluate(const Solution& choices) const {
    Node node{};
    for (const std::uint32_t choice : choices) node = step(node, choice);
    return node.depth == height ? std::optional(node.length) : std::nullopt;
  }

  /// The cheapest node of each state in the last layer, where each layer keeps its cheapest `width`.
  std::vector<Node> last_layer(std::size_t width = unlimited) const {
    std::vector<Node> layer = {{}};
    for (std::uint32_t depth = 0; depth < height; ++depth) {
      std::map<std::uint32_t, Node> best;
      for (const Node& node : std::exchange(layer, {})) {
        for (std::uint32_t choice = 0; choice < branching; ++choice) {
          const Node child = step(node, choice);
          Node& twin = best.try_emplace(child.state, child).first->second;
          if (child.length < twin.length) twin = child;
        }
      }
      for (const auto& [state, node] : best) layer.push_back(node);
      std::ranges::sort(layer, {}, &Node::length);
      layer.resize(std::min(layer.size(), width));
    }
    return layer;
  }

  std::optional<Cost> optimum() const { return last_layer().front().length; }

  std::uint64_t seed = 1;
  std::uint32_t height = 6;
  std::uint32_t branching = 3;
  std::uint32_t states = 8;
  Cost largest_step = 10;
  Cost optimism = 0;             ///< above 0, a fault: the costs are no bounds
  std::uint32_t coarseness = 1;  ///< above 1, a fault: different states share a key
  std::atomic<int>* expansions = nullptr;
};

}  // namespace cabs::test
