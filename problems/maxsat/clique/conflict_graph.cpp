#include "cabs/problems/maxsat/clique/conflict_graph.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace cabs::maxsat {
namespace {

constexpr Ticks conflict_ticks = 2;
constexpr Ticks vertex_ticks = 20;

/// What the clauses say of each literal.
struct Roles {
  std::vector<Weight> unit;
  std::vector<std::uint8_t> forbidden;  ///< together with another literal

  Weight gain(Literal literal) const {
    return unit[literal] - std::min(unit[literal], unit[negation(literal)]);
  }
};

std::optional<Roles> roles_in(const Formula& formula) {
  const std::size_t count = std::size_t{2} * formula.variables();
  Roles roles = {std::vector<Weight>(count), std::vector<std::uint8_t>(count)};
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const auto literals = formula.literals(clause);
    if (literals.size() > 2 || (literals.size() < 2 && formula.is_hard(clause))) return std::nullopt;
    if (literals.size() == 1) roles.unit[literals.front()] += formula.weight(clause);
    if (literals.size() < 2) continue;
    for (const Literal literal : literals) {
      if (roles.forbidden[literal] != 0) return std::nullopt;
      roles.forbidden[negation(literal)] = 1;
    }
  }
  return roles;
}

}  // namespace

ConflictGraph::ConflictGraph(std::vector<Literal> literals, std::vector<Weight> weights)
    : literals_(std::move(literals)),
      weights_(std::move(weights)),
      words_(words_for(size())),
      rows_(size() * words_) {
  if (size() > 0 && std::ranges::count(weights_, weights_.front()) == std::ssize(weights_)) {
    common_weight_ = weights_.front();
  }
}

std::size_t ConflictGraph::words_for(std::size_t vertices) {
  return std::bit_ceil((vertices + word_bits - 1) / word_bits);
}

double ConflictGraph::mean_degree() const {
  double conflicts = 0;
  for (const Word word : rows_) conflicts += std::popcount(word);
  return conflicts / static_cast<double>(std::max<std::size_t>(size(), 1));
}

std::optional<ConflictGraph> ConflictGraph::of(const Formula& formula) {
  if (formula.variables() > most_vertices) return std::nullopt;
  const std::optional<Roles> roles = roles_in(formula);
  if (!roles) return std::nullopt;

  Assignment nothing_picked(formula.variables());
  std::vector<Vertex> vertices(formula.variables());
  std::vector<Literal> literals;
  std::vector<Weight> weights;
  for (Variable variable = 0; variable < formula.variables(); ++variable) {
    const Literal picking = literal_of(variable, roles->forbidden[literal_of(variable, false)] == 0);
    nothing_picked[variable] = is_positive(picking) ? 0 : 1;
    if (roles->gain(picking) == 0) continue;
    vertices[variable] = literals.size();
    literals.push_back(picking);
    weights.push_back(roles->gain(picking));
  }

  ConflictGraph graph(std::move(literals), std::move(weights));
  graph.nothing_picked_ = std::move(nothing_picked);
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const auto pair = formula.literals(clause);
    if (pair.size() != 2) continue;
    const Weight lighter = std::min(roles->gain(negation(pair[0])), roles->gain(negation(pair[1])));
    if (formula.weight(clause) < lighter) return std::nullopt;
    if (lighter == 0) continue;
    graph.forbid(vertices[variable_of(pair[0])], vertices[variable_of(pair[1])]);
    graph.forbid(vertices[variable_of(pair[1])], vertices[variable_of(pair[0])]);
  }
  return graph;
}

ConflictGraph ConflictGraph::induced(std::span<const Vertex> vertices, Meter& meter) const {
  std::vector<Literal> literals(vertices.size());
  std::vector<Weight> weights(vertices.size());
  std::vector<Word> members(words_);
  std::vector<Vertex> renamed(size());
  for (std::size_t place = 0; place < vertices.size(); ++place) {
    const Vertex vertex = vertices[place];
    literals[place] = literal(vertex);
    weights[place] = weight(vertex);
    members[vertex / word_bits] |= Word{1} << (vertex % word_bits);
    renamed[vertex] = place;
  }
  ConflictGraph graph(std::move(literals), std::move(weights));
  std::size_t conflicts = 0;
  for (const Vertex vertex : vertices) {
    const auto among_members = [&](std::size_t word) { return row(vertex)[word] & members[word]; };
    for_each_vertex(words_, among_members, [&](Vertex other) {
      graph.forbid(renamed[other], renamed[vertex]);
      ++conflicts;
    });
  }
  meter.spend(conflict_ticks * conflicts + (vertex_ticks + 4 * words_) * vertices.size());
  return graph;
}

}  // namespace cabs::maxsat
