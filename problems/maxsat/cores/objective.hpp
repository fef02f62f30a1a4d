// The cost of a formula, as core-guided search rewrites it: a constant, plus the weights of the false terms.
//
// Each solution that beats the incumbent extends to a model of the solver in which every new variable has
// its intended meaning, and there the rewritten cost is at most the true one. So the constant is a lower
// bound. A core is a set of terms of which one must be false. Its least weight moves into the constant, and
// new terms charge that weight for the second, third and later false ones (OLL: Morgado, Dodaro and
// Marques-Silva, 2014).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/cores/totalizers.hpp"

namespace cabs::maxsat {

class Objective {
 public:
  using Term = std::uint32_t;

  /// The solver must have its goals. Both arguments must outlive the objective.
  Objective(const Formula& formula, SatSolver& solver);

  /// About the memory for a formula before any core.
  static std::size_t bytes(const Formula& formula);
  std::size_t bytes() const;

  Weight constant() const { return constant_; }
  Term terms() const { return terms_.size(); }
  Literal literal(Term term) const { return terms_[term].literal; }
  Weight weight(Term term) const { return terms_[term].weight; }

  /// How many literals the term puts a limit on, or 0 where that limit is the last.
  std::size_t counted(Term term) const;

  /// Goes on rewriting groups of unit soft clauses that exclude each other, and says whether that is done.
  /// It must be done before any core is taken.
  bool take_exclusions(Meter& meter);

  /// The terms must have weight. Their successors wait for `relax`, so that the next cores are found among
  /// the old terms, which is easier (weight-aware core extraction: Berg and Järvisalo, 2017).
  void take_core(std::span<const Term> core);

  /// Adds the waiting terms. If there are none, a model in which all terms with weight hold is optimal.
  void relax();
  bool has_waiting_terms() const { return !waiting_.empty(); }

  /// Makes hard each term that no solution below `upper` can afford to lose.
  void harden(Weight upper);

 private:
  /// Says that a counter stays below `value`, at the price of `weight`.
  struct Limit {
    Totalizers::Counter counter;
    std::uint32_t value;
    Weight weight;
  };

  struct Entry {
    Literal literal;
    Weight weight;
    std::optional<Limit> successor;  ///< cannot be broken while this term holds
  };

  static constexpr Term no_term = ~Term{0};

  Weight lower_all(std::span<const Term> terms);
  std::vector<Term> exclusive_group(Term seed, Meter& meter);
  std::vector<Term> excluded_by(Term term, Meter& meter) const;

  const Formula& formula_;
  SatSolver& solver_;
  Totalizers totalizers_;
  Weight constant_ = 0;
  std::vector<Entry> terms_;
  std::vector<Limit> waiting_;

  std::vector<Term> unit_terms_;  ///< for each literal of the formula
  Literal next_seed_ = 0;
  Ticks exclusion_ticks_ = 0;
};

}  // namespace cabs::maxsat
