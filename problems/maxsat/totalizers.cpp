#include "cabs/problems/maxsat/totalizers.hpp"

#include <algorithm>

namespace cabs::maxsat {

// NOLINTBEGIN(misc-no-recursion): the depth is the logarithm of the inputs, plus the bits of a weight.

Totalizers::Counter Totalizers::add(Node node) {
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

Totalizers::Counter Totalizers::count(std::span<const Literal> literals) {
  if (literals.size() == 1) return add({.outputs = {literals.front()}});
  const Counter left = count(literals.first(literals.size() / 2));
  return sum(left, count(literals.subspan(literals.size() / 2)));
}

Totalizers::Counter Totalizers::sum(Counter left, Counter right) {
  return add({left, right, most(left) + most(right), {}});
}

Totalizers::Counter Totalizers::half(Counter whole) { return add({whole, whole, most(whole) / 2, {}}); }

Literal Totalizers::at_least(Counter counter, std::size_t value, SatSolver& solver) {
  Node& node = nodes_[counter];
  while (node.outputs.size() < value) {
    const std::size_t next = node.outputs.size() + 1;
    node.outputs.push_back(node.left == node.right ? at_least(node.left, 2 * next, solver)
                                                   : encode_sum(node, next, solver));
  }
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

std::size_t Totalizers::clauses_for(Counter counter, std::size_t value) const {
  const Node& node = nodes_[counter];
  value = std::min(value, node.most);
  if (value <= node.outputs.size()) return 0;
  if (node.left == node.right) return clauses_for(node.left, 2 * value);
  const std::size_t each = std::min({value, most(node.left), most(node.right)}) + 1;
  return (value - node.outputs.size()) * each + clauses_for(node.left, value) +
         clauses_for(node.right, value);
}

// NOLINTEND(misc-no-recursion)

}  // namespace cabs::maxsat
