// A partial assignment in decision levels, with unit propagation by two watched literals and the reason for
// each implied one (Moskewicz, Madigan, Zhao, Zhang and Malik, "Chaff", 2001). Unlike `Trail` it takes in
// learned clauses, and undoing a literal visits no clause.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

class WatchedTrail {
 public:
  using Level = std::uint32_t;

  /// The most literals and clauses, which leaves room for learned ones in a reference of 31 bits.
  static constexpr std::size_t most_items = std::size_t{1} << 28U;

  /// Takes the formula's hard clauses.
  explicit WatchedTrail(const Formula& formula);

  /// Takes in clauses until the meter is over, and says whether all are in. Nothing else may come before.
  bool load(Meter& meter);

  /// Whether the empty and the unit clauses conflict.
  bool is_refuted() const { return is_refuted_; }

  bool is_true(Literal literal) const { return truth_[literal] > 0; }
  bool is_false(Literal literal) const { return truth_[literal] < 0; }
  bool is_free(Variable variable) const { return truth_[2 * variable] == 0; }
  std::span<const Literal> literals() const { return {literals_.data(), size_}; }

  Level level() const { return level_starts_.size(); }
  Level level(Variable variable) const { return origins_[variable].level; }
  std::size_t end_of(Level level) const { return level_starts_[level]; }

  /// Opens a level and makes the literal true, unless it is.
  void decide(Literal literal);
  void backtrack(Level level);

  /// Gives a falsified clause, or nothing.
  std::span<const Literal> propagate();

  bool is_decided(Variable variable) const { return origins_[variable].reason == no_reason; }

  /// The false literals that have implied the variable's value.
  std::span<const Literal> reason(Variable variable);

  /// Adds a clause and makes its first literal true. The others are false, the second one on the present
  /// level. `glue` counts their levels.
  void learn(std::span<const Literal> clause, std::uint32_t glue);

  void add_variable();

  /// On level 0, adds a clause of free literals, at least one. It lasts until `forget_worst`.
  void add(std::span<const Literal> clause);

  /// Whether `forget_worst` is due.
  bool is_crowded() const;

  /// On level 0: keeps the half of the learned clauses with the least glue.
  void forget_worst();

  /// The work since the last call.
  Ticks take_work() { return visit_ticks_ * std::exchange(visits_, 0) / 2; }

  static std::size_t bytes(const Formula& formula);

 private:
  /// Where a clause's literals start in the arena. Before them are its glue and its length. A long clause
  /// of the formula has, for its glue, the place at which the last search for a watch ended.
  using Reference = std::uint32_t;
  static constexpr Reference header = 2;

  /// Twice a reference, or twice the other literal of a binary clause plus 1.
  using Reason = std::uint32_t;
  static constexpr Reason no_reason = ~Reason{0};

  struct Watch {
    Literal blocker;  ///< of the clause; while it is true the clause need not be read
    Reference clause;
  };

  struct Origin {
    Level level = 0;
    Reason reason = no_reason;
  };

  std::span<Literal> literals(Reference clause) { return {&arena_[clause], arena_[clause - 1]}; }
  std::span<const Literal> implied(Literal literal) const {
    return {implied_.data() + implied_starts_[literal], implied_.data() + implied_starts_[literal + 1]};
  }
  void assign(Literal literal, Reason reason);
  Reference store(std::span<const Literal> clause, std::uint32_t glue);
  std::size_t resume_search(Reference reference);
  std::span<const Literal> visit_watches(Literal falsified);

  const Formula& formula_;
  Literal loaded_literals_ = 0;
  Clause loaded_clauses_ = 0;
  bool is_refuted_ = false;
  FlatArray<Literal> implied_;  ///< by each literal, through the binary clauses of the formula
  FlatArray<std::uint32_t> implied_starts_ = {0};
  FlatArray<std::uint32_t> arena_;
  std::size_t formula_end_ = 0;  ///< in the arena
  std::vector<std::vector<Watch>> watches_;
  std::vector<Reference> learned_;

  FlatArray<std::int8_t> truth_;
  FlatArray<Origin> origins_;
  FlatArray<Literal> literals_;
  std::size_t size_ = 0, propagated_ = 0;
  std::vector<std::uint32_t> level_starts_;
  std::array<Literal, 2> binary_conflict_{};
  Literal binary_reason_ = 0;
  Ticks visit_ticks_;
  std::uint64_t visits_ = 0;
};

}  // namespace cabs::maxsat
