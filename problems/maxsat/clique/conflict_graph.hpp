// A formula that asks for a heaviest independent set, as the encodings of max-clique, vertex cover, set
// packing and MIN-SAT do: each variable has a literal that gains weight, and each other clause forbids two of
// those together.
//
// Such a clause may be soft if it weighs as much as one of its two gains. Then giving up that gain costs no
// more than the clause does, so some cheapest assignment satisfies it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// Weighted vertices, each with a row of bits for those that it conflicts with.
class ConflictGraph {
 public:
  using Vertex = std::uint16_t;
  using Word = std::uint64_t;

  static constexpr std::size_t word_bits = 64;
  static constexpr std::size_t most_words = 64;
  static constexpr std::size_t most_vertices = most_words * word_bits;

  /// Nothing where the formula has another shape, or more than `most_vertices` variables.
  static std::optional<ConflictGraph> of(const Formula& formula);

  /// The graph on these vertices, numbered in this order.
  ConflictGraph induced(std::span<const Vertex> vertices, Meter& meter) const;

  /// The length of a row for so many vertices: a power of two.
  static std::size_t words_for(std::size_t vertices);

  std::size_t size() const { return weights_.size(); }
  std::size_t words() const { return words_; }
  const Word* row(Vertex vertex) const { return &rows_[vertex * words_]; }
  Weight weight(Vertex vertex) const { return weights_[vertex]; }

  /// The mean number of a vertex's conflicts.
  double mean_degree() const;

  /// The literal that picks the vertex.
  Literal literal(Vertex vertex) const { return literals_[vertex]; }

  /// The weight that all vertices have, or 0 where they differ.
  Weight common_weight() const { return common_weight_; }

  /// The assignment that picks no vertex. It is empty in an induced graph.
  const Assignment& nothing_picked() const { return nothing_picked_; }

 private:
  ConflictGraph(std::vector<Literal> literals, std::vector<Weight> weights);

  void forbid(Vertex vertex, Vertex other) {
    rows_[vertex * words_ + other / word_bits] |= Word{1} << (other % word_bits);
  }

  std::vector<Literal> literals_;
  std::vector<Weight> weights_;
  std::size_t words_;
  std::vector<Word> rows_;
  Weight common_weight_ = 0;
  Assignment nothing_picked_;
};

/// Calls `visit(vertex)` for each bit of `word(0)` to `word(words - 1)`, in increasing order.
template <class GetWord, class Visit>
void for_each_vertex(std::size_t words, GetWord word, Visit visit) {
  for (std::size_t index = 0; index < words; ++index) {
    for (ConflictGraph::Word bits = word(index); bits != 0; bits &= bits - 1) {
      visit(static_cast<ConflictGraph::Vertex>(index * ConflictGraph::word_bits + __builtin_ctzll(bits)));
    }
  }
}

}  // namespace cabs::maxsat
