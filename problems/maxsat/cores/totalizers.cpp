#include "cabs/problems/maxsat/cores/totalizers.hpp"

#include <algorithm>

namespace cabs::maxsat {

// NOLINTBEGIN(misc-no-recursion): the depth is the logarithm of the inputs.

Totalizers::Counter Totalizers::add(Node node) {
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

Totalizers::Counter Totalizers::count(std::span<const Literal> literals) {
  if (literals.size() == 1) return add({.outputs = {literals.front()}});
  const Counter left = count(literals.first(literals.size() / 2));
  const Counter right = count(literals.subspan(literals.size() / 2));
  return add({left, right, literals.size(), {}});
}

Literal Totalizers::at_least(Counter counter, std::size_t value, SatSolver& solver) {
  Node& node = nodes_[counter];
  while (node.outputs.size() < value)
    node.outputs.push_back(encode_sum(node, node.outputs.size() + 1, solver));
  return node.outputs[value - 1];
}

Literal Totalizers::encode_sum(const Node& node, std::size_t value, SatSolver& solver) {
  const Literal output = solver.fresh();
  const auto below = [&](Counter child, std::size_t part) { return negation(at_least(child, part, solver)); };
  const std::size_t last = std::min(value, most(node.left));
  for (std::size_t left = value - std::min(value, most(node.right)); left <= last; ++left) {
    if (left == 0 || left == value) {
      solver.add({below(left == 0 ? node.right : node.left, value), output});
    } else {
      solver.add({below(node.left, left), below(node.right, value - left), output});
    }
  }
  return output;
}

// NOLINTEND(misc-no-recursion)

}  // namespace cabs::maxsat
