// A partial assignment that is made and undone in stack order, with unit propagation of the hard clauses.
//
// Each clause counts its literals that are not false and keeps their exclusive or, which names the last one
// without a scan. Unlike watched literals, counters also tell the length of what is left of each clause,
// which bounds and branching need.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

class Trail {
 public:
  /// A state to return to.
  struct Mark {
    std::uint32_t literals, units, falsified;
    Weight cost;
  };

  /// Starts with all that the hard unit clauses imply.
  explicit Trail(const Formula& formula);

  /// Makes the literal true and propagates. If it is false already, the cost becomes `hard`.
  void assign(Literal literal);

  Mark mark() const;
  void undo(const Mark& mark);

  /// The weight of the falsified clauses: `hard` after a conflict.
  Weight cost() const { return cost_; }

  std::uint32_t size() const { return literals_.size(); }
  std::span<const Literal> literals() const { return literals_; }
  bool is_complete() const { return size() == formula_.variables(); }
  bool is_true(Literal literal) const { return truth_[literal] != 0; }
  bool is_false(Literal literal) const { return is_true(negation(literal)); }
  bool is_free(Variable variable) const { return (truth_[2 * variable] | truth_[2 * variable + 1]) == 0; }

  /// The lowest free variable, or the number of variables.
  Variable first_free();

  /// Free variables come out false.
  Assignment assignment() const;

  bool is_satisfied(Clause clause) const { return counts_[clause].satisfiers != 0; }

  /// How many of its literals are not false.
  std::uint32_t length(Clause clause) const { return counts_[clause].length; }

  /// The same, but 0 where it is satisfied.
  std::uint32_t open_length(Clause clause) const { return length(clause) * (is_satisfied(clause) ? 0 : 1); }

  /// The exclusive or of those literals: for the length 1, the literal itself.
  Literal remainder(Clause clause) const { return counts_[clause].remainder; }

  /// The soft clauses that came down to one free literal, oldest first. It may have a value by now.
  std::span<const Clause> units() const { return units_; }

  /// Oldest first.
  std::span<const Clause> falsified() const { return falsified_; }

  /// Makes a free literal true for a look-ahead: without propagation, cost or `is_satisfied`.
  /// Calls `shortened(clause)` for each clause that is left with at most one literal.
  template <class Visit>
  void suppose(Literal literal, Visit shortened) {
    truth_[literal] = 1;
    for (const Clause clause : visit(negation(literal))) {
      counts_[clause].remainder ^= negation(literal);
      if (--counts_[clause].length <= 1) shortened(clause);
    }
  }

  /// Takes back a supposed literal, in any order.
  /// Calls `lengthening(clause)` for each clause of length 1 that is about to regain a literal.
  template <class Visit>
  void withdraw(Literal literal, Visit lengthening) {
    truth_[literal] = 0;
    for (const Clause clause : visit(negation(literal))) {
      if (counts_[clause].length == 1) lengthening(clause);
      counts_[clause].remainder ^= negation(literal);
      ++counts_[clause].length;
    }
  }

  /// The literal's occurrences, counted as work.
  std::span<const Clause> visit(Literal literal) {
    const auto clauses = formula_.occurrences(literal);
    work_ += visit_ticks_ * (clauses.size() + visits_per_list);
    return clauses;
  }

  /// The work since the last call.
  Ticks take_work() { return std::exchange(work_, 0); }

 private:
  static constexpr std::size_t visits_per_list = 3;

  struct Counts {
    std::uint32_t length;
    Literal remainder;
    std::uint32_t satisfiers;
    bool is_hard;
  };

  void push(Literal literal);
  void propagate();
  void note_short(Clause clause);

  const Formula& formula_;
  FlatArray<std::uint8_t> truth_;
  FlatArray<Counts> counts_;
  FlatArray<Literal> literals_;
  FlatArray<Clause> units_, falsified_;
  FlatArray<Clause> pending_;  ///< hard unit clauses
  Weight cost_ = 0;
  Variable first_free_ = 0;  ///< no lower variable is free
  Ticks visit_ticks_;
  Ticks work_ = 0;
};

}  // namespace cabs::maxsat
