// Random formulas of many shapes, and exhaustive search as their oracle.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "cabs/problems/maxsat/formula/dimacs.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

inline Formula parse(std::string_view text) {
  Input input = Input::from_text(text);
  return read_formula(input);
}

struct Shape {
  Variable variables = 10;
  Clause clauses = 60;
  std::int64_t shortest = 1, longest = 3;
  Weight heaviest = 1;
  double hard_share = 0;
  bool mirrored = false;   ///< each clause comes with all signs flipped too, as in max-cut
  bool exclusive = false;  ///< soft positive units against negative binary clauses, as in max-clique
};

/// Literals may repeat within a clause. The soft weights may sum to nearly the format's limit.
inline Formula random_formula(const Shape& shape, Random& random) {
  ClauseList list;
  const Weight heaviest =
      std::min(shape.heaviest, (hard - 1) / (shape.clauses + 1) / (shape.mirrored ? 2 : 1));
  for (Clause clause = 0; clause < shape.clauses; ++clause) {
    std::vector<Literal> literals(random.between(shape.shortest, shape.longest));
    for (Literal& literal : literals) {
      literal = literal_of(random.below(shape.variables),
                           shape.exclusive ? literals.size() == 1 : random.below(2) == 0);
    }
    const bool is_hard = literals.size() > 1 && random.fraction() < shape.hard_share;
    const Weight weight = is_hard ? hard : 1 + random.below(heaviest);
    list.add(literals, weight);
    if (!shape.mirrored) continue;
    for (Literal& literal : literals) literal = negation(literal);
    list.add(literals, weight);
  }
  return {std::move(list), shape.variables};
}

inline Shape random_shape(Random& random, Variable most_variables, std::int64_t longest) {
  const auto pick = [&random](auto... choices) {
    return std::array{choices...}[random.below(sizeof...(choices))];
  };
  Shape shape;
  shape.variables = most_variables - random.below(pick(2U, most_variables));
  shape.longest = std::min<std::int64_t>(longest, pick(2, 3, 3, 4, 10));
  shape.shortest = std::min<std::int64_t>(shape.longest, pick(0, 1, 2, 2, 3));
  shape.clauses = random.below(shape.variables * pick(3U, 12U, 30U));
  shape.heaviest = pick(Weight{1}, Weight{1}, Weight{10}, Weight{1} << 28U, hard);
  shape.hard_share = pick(0.0, 0.0, 0.05, 0.3);
  shape.mirrored = random.below(5) == 0;
  if (random.below(6) == 0) {
    shape = {shape.variables, shape.clauses, 1, 2, shape.heaviest, pick(0.8, 1.0), false, true};
  }
  return shape;
}

/// A conflict graph of any density, with picking literals of both signs, and conflicts that may be soft.
inline Formula random_graph(Variable vertices, Random& random, double least_density = 0) {
  const double density = least_density + (0.9 - least_density) * random.fraction() * random.fraction();
  const Weight heaviest =
      std::array{Weight{1}, Weight{7}, Weight{200}, hard / 64 / (vertices + 1)}[random.below(4U)];
  const bool uniform = random.below(3) == 0;
  ClauseList list;
  std::vector<Literal> picks;
  for (Variable vertex = 0; vertex < vertices; ++vertex) {
    std::array pick = {literal_of(vertex, random.below(2) == 0)};
    const Weight weight = uniform ? heaviest : 1 + random.below(heaviest);
    list.add(pick, weight);
    for (const Literal other : picks) {
      std::array conflict = {negation(pick[0]), negation(other)};
      if (random.fraction() < density) list.add(conflict, random.below(vertices) == 0 ? weight : hard);
    }
    picks.push_back(pick[0]);
    pick[0] = negation(pick[0]);
    if (!uniform && random.below(8) == 0) list.add(pick, 1 + random.below(heaviest));
  }
  return {std::move(list), vertices};
}

inline Assignment assignment_of(std::size_t bits, const Formula& formula) {
  Assignment assignment(formula.variables());
  for (Variable variable = 0; variable < formula.variables(); ++variable) {
    assignment[variable] = (bits >> variable) & 1U;
  }
  return assignment;
}

/// The cost of each assignment, by its bits; `hard` where it is infeasible.
inline std::vector<Weight> all_costs(const Formula& formula) {
  std::vector<Weight> costs(std::size_t{1} << formula.variables());
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    std::size_t others = costs.size() - 1;
    std::size_t falsifying = 0;
    for (const Literal literal : formula.literals(clause)) {
      others &= ~(std::size_t{1} << variable_of(literal));
      falsifying |= std::size_t{literal & 1U} << variable_of(literal);
    }
    std::size_t subset = 0;
    do {
      costs[falsifying | subset] = saturated_sum(costs[falsifying | subset], formula.weight(clause));
      subset = (subset - others) & others;
    } while (subset != 0);
  }
  return costs;
}

/// Whether each assignment that costs less than `upper` makes all the literals true.
inline bool hold_below(Weight upper, const std::vector<Literal>& literals, const Formula& formula) {
  const std::vector<Weight> costs = all_costs(formula);
  for (std::size_t bits = 0; bits < costs.size(); ++bits) {
    const auto is_false = [bits](Literal literal) {
      return ((bits >> variable_of(literal)) & 1U) == (literal & 1U);
    };
    if (costs[bits] < upper && std::ranges::any_of(literals, is_false)) return false;
  }
  return true;
}

inline std::optional<Weight> optimum_of(const Formula& formula) {
  const Weight least = std::ranges::min(all_costs(formula));
  return least == hard ? std::nullopt : std::optional(least);
}

}  // namespace cabs::maxsat
