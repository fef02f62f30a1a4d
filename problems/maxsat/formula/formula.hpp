#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/flat_array.hpp"
#include "cabs/solver/cost.hpp"

namespace cabs::maxsat {

using Weight = std::uint64_t;
using Variable = std::uint32_t;  ///< from 0, without gaps
using Literal = std::uint32_t;   ///< twice its variable, plus 1 where it is negated
using Clause = std::uint32_t;    ///< an index into the formula

/// 0 or 1 for each variable.
using Assignment = std::vector<std::uint8_t>;

/// The weight of a hard clause. All soft weights together stay below it, so their sums never overflow.
inline constexpr Weight hard = infinite<Weight>;

constexpr Literal literal_of(Variable variable, bool value) { return 2 * variable + (value ? 0 : 1); }
constexpr Variable variable_of(Literal literal) { return literal >> 1U; }
constexpr Literal negation(Literal literal) { return literal ^ 1U; }
constexpr bool is_positive(Literal literal) { return (literal & 1U) == 0; }

inline bool holds(Literal literal, const Assignment& assignment) {
  return assignment[variable_of(literal)] != (literal & 1U);
}

/// A sum in which a hard weight absorbs all others.
constexpr Weight saturated_sum(Weight a, Weight b) { return a + b < a ? hard : a + b; }

/// Weighted clauses, end to end in one array.
class ClauseList {
 public:
  /// Leaves out repeated literals, and clauses that cannot cost anything. Reorders `literals`.
  void add(std::span<Literal> literals, Weight weight);

  Clause clauses() const { return weights_.size(); }
  std::size_t total_length() const { return literals_.size(); }
  Weight weight(Clause clause) const { return weights_[clause]; }
  bool is_hard(Clause clause) const { return weights_[clause] == hard; }

  /// In increasing order, each of another variable.
  std::span<const Literal> literals(Clause clause) const {
    return {literals_.data() + starts_[clause], literals_.data() + starts_[clause + 1]};
  }

  /// The other literal of a binary clause that has this one.
  Literal partner(Clause clause, Literal literal) const {
    return literals(clause)[0] ^ literals(clause)[1] ^ literal;
  }

  /// Starts to load the clause's weight and the place of its literals.
  void prefetch_clause(Clause clause) const {
    __builtin_prefetch(&starts_[clause]);
    __builtin_prefetch(&weights_[clause]);
  }

  /// For each soft clause that was left out, the number of clauses that were kept before it.
  std::span<const Clause> left_out_softs() const { return left_out_softs_; }

 private:
  friend class Formula;

  std::size_t list_bytes() const;

  FlatArray<Literal> literals_;
  FlatArray<std::uint32_t> starts_ = {0};
  FlatArray<Weight> weights_;
  std::vector<Clause> left_out_softs_;
};

/// A MAX-SAT instance with its occurrence lists. It never changes, so all threads share it.
///
/// Variables that occur in no clause are left out and the others renumbered in order, so that memory follows
/// the size of the file and not the numbers in it.
class Formula : public ClauseList {
 public:
  static constexpr std::uint32_t most_variables = 200'000'000;

  /// Clauses and literals together, so that 32 bits index either.
  static constexpr std::size_t most_items = 4'000'000'000;

  /// The literals are of variables below `declared`, and the soft weights sum to less than `hard`.
  Formula(ClauseList list, std::uint32_t declared);

  /// The most memory that it takes to make a formula of these.
  static std::size_t bytes_to_build(const ClauseList& list, std::uint32_t declared);

  Variable variables() const { return names_.size(); }
  std::uint32_t declared_variables() const { return declared_; }
  Clause hard_clauses() const { return hard_clauses_; }
  Clause soft_clauses() const { return clauses() - hard_clauses_; }

  /// 1 where there is no soft clause.
  double mean_soft_weight() const { return mean_soft_weight_; }

  /// The variable's number in the file, from 1.
  std::uint32_t name(Variable variable) const { return names_[variable]; }

  std::span<const Clause> occurrences(Literal literal) const {
    return {occurrences_.data() + firsts_[literal], occurrences_.data() + firsts_[literal + 1]};
  }

  /// Starts to load the place of the literal's occurrences.
  void prefetch_occurrences(Literal literal) const { __builtin_prefetch(&firsts_[literal]); }

  bool satisfies(const Assignment& assignment, Clause clause) const;

  /// The weight of the falsified clauses, or nothing where one of them is hard.
  std::optional<Weight> cost(const Assignment& assignment) const;

  std::size_t bytes() const;

 private:
  void renumber_variables();
  void list_occurrences();

  std::uint32_t declared_;
  Clause hard_clauses_ = 0;
  double mean_soft_weight_ = 1;
  std::vector<std::uint32_t> names_;
  FlatArray<Clause> occurrences_;
  FlatArray<std::uint32_t> firsts_;
};

}  // namespace cabs::maxsat
