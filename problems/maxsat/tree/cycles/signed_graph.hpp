// A formula of unit and binary clauses as a graph whose edges want their ends equal or different
// (Boros and Hammer, "Pseudo-Boolean optimization", 2002, call this the bi-form).
//
// A ground vertex stands for false. Twice the cost of (a or b) is [a is false] + [b is false] + [a = b] - 1:
// three edges and a constant. The clauses over one pair of variables add up to one edge, so this form
// has all the cancellations that max-resolution finds among them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/trail.hpp"

namespace cabs::maxsat {

class SignedGraph {
 public:
  using Vertex = std::uint16_t;

  /// Edge v joins variable v to the ground. The edges between variables come after those.
  using Edge = std::uint16_t;

  static constexpr std::size_t most_edges = 30'000;
  static constexpr Weight most_total_weight = Weight{1} << 38U;

  struct Arc {
    Vertex to;
    Edge edge;
  };

  struct Ends {
    Vertex low, high;
  };

  /// Whether all clauses are short enough, and the sizes and weights within the limits.
  static bool fits(const Formula& formula);

  /// A hard binary clause counts as a heavy soft one, which is a relaxation.
  explicit SignedGraph(const Formula& formula);

  /// Merges the trail's variables into the ground. All below describes the graph that is then left.
  void contract(const Trail& trail);

  Vertex ground() const { return ground_; }
  std::size_t edges() const { return ends_.size(); }
  Ends ends(Edge edge) const { return ends_[edge]; }

  std::span<const Vertex> free_vertices() const { return free_; }
  bool is_free(Vertex vertex) const { return sides_[vertex] == undecided; }

  /// Whether contraction has left the edge as it was.
  bool is_whole(Edge edge) const { return edge < ground_ ? is_free(edge) : costs_[edge] != 0; }

  /// For a vertex that is not free: 1 if it is true.
  unsigned side(Vertex vertex) const { return sides_[vertex]; }

  /// Of a free vertex or the ground.
  std::span<const Arc> arcs(Vertex vertex) const {
    return {arcs_.data() + first_arcs_[vertex], arcs_.data() + first_arcs_[vertex + 1]};
  }
  std::size_t arc_count() const { return first_arcs_.back(); }

  /// Twice an assignment's cost is `constant()` plus these of the edges whose ends differ. An edge that
  /// is contracted has 0.
  std::span<const std::int64_t> costs() const { return costs_; }
  std::int64_t constant() const { return constant_; }

  /// Of all assignments, and not doubled. It is exact.
  double mean_cost() const;

  /// Whether the graph has all that the formula says about this variable.
  bool is_exact(Vertex vertex) const { return relaxed_[vertex] == 0; }

  /// No sum of the costs' magnitudes is larger.
  std::int64_t total() const { return total_; }

  /// The mean magnitude of the cost of an edge between variables, or 1 if there is none.
  float typical_cost() const;

 private:
  static constexpr std::uint8_t undecided = 2;

  Vertex ground_;
  std::vector<Ends> ends_;
  std::vector<std::int64_t> whole_costs_;
  std::int64_t whole_constant_ = 0, total_ = 1;
  std::vector<std::vector<Arc>> whole_arcs_;
  std::vector<std::uint8_t> relaxed_;

  std::vector<std::uint8_t> sides_;
  std::vector<Vertex> free_;
  std::vector<Arc> arcs_;
  std::vector<std::uint32_t> first_arcs_;
  std::vector<std::int64_t> costs_;
  std::int64_t constant_ = 0;
};

}  // namespace cabs::maxsat
