// Clauses that can be added, shortened and removed, for simplification. An occurrence list is cleaned only
// when it is read, so a change costs no more than the length of its clause.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

class ClauseStore {
 public:
  /// Each clause of the formula must then be loaded, in order. Charges all work to the meter.
  ClauseStore(const Formula& formula, Meter& meter);

  static std::size_t bytes(const Formula& formula);

  /// Takes in the formula's next clause with this weight. 0 leaves it out.
  void load(std::span<const Literal> literals, Weight weight);

  /// The literals are in increasing order, each of another variable, and not the store's own.
  void add(std::span<const Literal> literals, Weight weight);
  void remove(Clause clause);
  void shorten(Clause clause, Literal literal);
  void set_weight(Clause clause, Weight weight);

  /// 0 once it is removed.
  Weight weight(Clause clause) const { return entries_[clause].weight; }

  /// Valid until the next `add`.
  std::span<const Literal> literals(Clause clause) const {
    return {literals_.data() + entries_[clause].start, entries_[clause].length};
  }

  /// A bit for each of its variables, by a hash.
  std::uint32_t signature(Clause clause) const { return entries_[clause].signature; }

  std::size_t count(Literal literal) const { return lists_[literal].all; }
  std::size_t hard_count(Literal literal) const { return lists_[literal].hard; }

  /// Valid until the next `add`, or the next call for this literal. Changes to clauses do not disturb it.
  std::span<const Clause> occurrences(Literal literal);

  bool has_empty_hard_clause() const { return has_empty_hard_clause_; }

  /// Takes a clause that is new, shorter or newly hard; hard unit clauses first. It may be removed by now.
  std::optional<Clause> take_changed();

  /// Takes the variables whose clauses have changed.
  std::vector<Variable> take_touched();

  /// What is left, with the empty soft clauses as one.
  ClauseList clauses() const;

 private:
  struct Entry {
    std::size_t start;
    Weight weight;
    std::uint32_t length;
    std::uint32_t signature;
  };

  /// A literal's part of `occurrences_`, and how many of those clauses still have it.
  struct List {
    std::size_t start;
    std::uint32_t size, room;
    std::uint32_t all = 0, hard = 0;
  };

  void append(List& list, Clause clause);
  void note_changed(Clause clause);
  void tally(Literal literal, int all, int hard_ones);

  Meter& meter_;
  Ticks visit_ticks_;
  FlatArray<Entry> entries_;
  FlatArray<Literal> literals_;
  FlatArray<Clause> occurrences_;  ///< a list that outgrows its room moves to the end
  FlatArray<List> lists_;
  std::vector<Clause> changed_, changed_units_;
  std::vector<Variable> touched_;
  std::vector<std::uint8_t> is_touched_;
  bool has_empty_hard_clause_ = false;
};

}  // namespace cabs::maxsat
