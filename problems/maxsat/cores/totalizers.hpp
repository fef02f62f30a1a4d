// Counting in clauses. A totalizer is a tree in which each node counts the true literals below it in unary
// (Bailleux and Boufkhad, 2003). Outputs are encoded only when they are asked for, so counting n literals up
// to k takes about n k clauses (Martins, Joshi, Manquinho and Lynce, 2014).
//
// The clauses force an output to be true and never to be false, so they exclude no values of the inputs.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/maxsat/sat/sat_solver.hpp"

namespace cabs::maxsat {

class Totalizers {
 public:
  using Counter = std::uint32_t;

  /// Counts the true ones of some literals, at least one.
  Counter count(std::span<const Literal> literals);

  /// The highest value that the counter can have.
  std::size_t most(Counter counter) const { return nodes_[counter].most; }

  /// A literal that is true if the counter reaches `value`, which is from 1 to `most`.
  Literal at_least(Counter counter, std::size_t value, SatSolver& solver);

  std::size_t bytes() const { return 2 * sizeof(Node) * nodes_.size(); }

 private:
  /// A leaf has all its outputs from the start.
  struct Node {
    Counter left = 0, right = 0;
    std::size_t most = 1;
    std::vector<Literal> outputs;  ///< for the values from 1
  };

  Counter add(Node node);
  Literal encode_sum(const Node& node, std::size_t value, SatSolver& solver);

  std::vector<Node> nodes_;
};

}  // namespace cabs::maxsat
