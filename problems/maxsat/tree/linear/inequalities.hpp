// A formula as a 0/1 program. Its columns are the variables, and one more for each soft clause of several
// literals, which is 1 where that clause is given up. Each clause is a row that some literal must reach.
//
// Literals that conflict in pairs give one stronger row in place of all the pairs: at most one of them holds
// (Padberg, "On the facial structure of set packing polyhedra", 1973). Rows are made only once a fractional
// solution violates them, which keeps the program a small part of the formula.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// At least `least` of the literals are true. A literal's variable is a column.
struct Inequality {
  std::vector<Literal> literals;
  std::uint32_t least = 1;
};

class Inequalities {
 public:
  explicit Inequalities(const Formula& formula);

  std::size_t columns() const { return costs_.size(); }

  /// An assignment costs the constant, plus the cost of each column that is 1.
  Wide constant() const { return constant_; }
  std::span<const Wide> costs() const { return costs_; }

  /// Up to `most` rows that `values` violates, and that each solution below `upper` satisfies.
  std::vector<Inequality> separate(std::span<const double> values, Weight upper, std::size_t most,
                                   Meter& meter);

 private:
  struct Violated {
    double by;
    Inequality row;
  };

  bool is_conflict(Clause clause) const {
    return formula_.literals(clause).size() == 2 && formula_.weight(clause) >= upper_;
  }

  void separate_clauses();
  void separate_group(Literal seed);
  void keep_conflicts_of(Literal member);

  const Formula& formula_;
  Wide constant_ = 0;
  std::vector<Wide> costs_;
  std::vector<Variable> escapes_;  ///< by clause, the column that gives it up

  // Of one separation.
  Weight upper_ = hard;
  std::vector<double> truth_;  ///< by literal
  std::vector<Violated> violated_;
  std::vector<std::uint8_t> grouped_;  ///< by literal
  std::vector<Literal> fitting_;
  std::vector<std::uint64_t> stamps_;  ///< by literal
  std::uint64_t stamp_ = 0;
  Ticks work_ = 0;
};

}  // namespace cabs::maxsat
