#include "cabs/problems/maxsat/formula/shape.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

namespace cabs::maxsat {
namespace {

constexpr std::size_t many = 5;

}  // namespace

bool is_huge(const Formula& formula) {
  constexpr std::size_t most_literals = 10'000'000;
  return formula.total_length() > most_literals;
}

bool is_dense(const Formula& formula) { return formula.soft_clauses() >= many * formula.variables(); }

bool is_mostly_soft(const Formula& formula) {
  return formula.soft_clauses() >= many * formula.hard_clauses();
}

bool is_covering(const Formula& formula) {
  if (formula.hard_clauses() == 0) return false;
  std::vector<std::uint8_t> is_charged(2 * formula.variables());
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const auto literals = formula.literals(clause);
    if (formula.is_hard(clause) ? literals.empty() : literals.size() > 1) return false;
    if (!formula.is_hard(clause) && !literals.empty()) is_charged[negation(literals.front())] = 1;
  }
  for (Literal literal = 0; literal < is_charged.size(); literal += 2) {
    if (is_charged[literal] == is_charged[negation(literal)]) return false;
  }
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const auto is_free = [&](Literal literal) { return is_charged[literal] == 0; };
    if (formula.is_hard(clause) && std::ranges::any_of(formula.literals(clause), is_free)) return false;
  }
  return true;
}

bool is_hard_to_start(const Formula& formula) { return formula.hard_clauses() > 0 && !is_covering(formula); }

bool looks_random(const Formula& formula) {
  constexpr Clause binary_divisor = 20;
  Clause binary = 0;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    binary += formula.is_hard(clause) && formula.literals(clause).size() <= 2 ? 1 : 0;
  }
  return binary < formula.hard_clauses() / binary_divisor;
}

bool has_equal_weights(const Formula& formula) {
  Weight common = 0;
  return std::ranges::all_of(std::views::iota(Clause{0}, formula.clauses()), [&](Clause clause) {
    if (formula.is_hard(clause) || formula.literals(clause).empty()) return true;
    if (common == 0) common = formula.weight(clause);
    return formula.weight(clause) == common;
  });
}

bool has_dominant_weight(const Formula& formula) {
  constexpr Weight dominance = 20;
  Weight heaviest = 0;
  Weight lighter_total = 0;
  Clause lighter = 0;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    if (!formula.is_hard(clause)) heaviest = std::max(heaviest, formula.weight(clause));
  }
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    if (formula.weight(clause) >= heaviest) continue;
    lighter_total += formula.weight(clause);
    ++lighter;
  }
  return lighter > 0 && lighter_total / lighter < heaviest / dominance;
}

Ticks visit_ticks(const Formula& formula) {
  constexpr Clause in_near_cache = 50'000;
  constexpr Clause in_far_cache = 500'000;
  if (formula.clauses() <= in_near_cache) return 2;
  return formula.clauses() <= in_far_cache ? 3 : 12;
}

}  // namespace cabs::maxsat
