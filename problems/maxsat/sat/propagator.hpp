// Unit propagation under assumptions, on a formula's hard clauses and on others that may be added at any
// time.
//
// It neither decides nor learns. Unlike a SAT solver it keeps its assumptions after a conflict, so one pass
// over them can find many conflicts.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/maxsat/sat/watched_trail.hpp"

namespace cabs::maxsat {

class Propagator {
 public:
  /// An assumption's place among those in force, from 1. Level 0 holds what the clauses imply alone.
  using Level = WatchedTrail::Level;

  explicit Propagator(const Formula& formula) : trail_(formula), seen_(formula.variables()) {}

  /// About the memory for so many variables, clauses and literals.
  static std::size_t bytes(std::size_t variables, std::size_t clauses, std::size_t literals);

  /// Goes on loading the hard clauses, and says whether that is done. Nothing below may be called before.
  bool load(Meter& meter);

  void add_variable();

  /// Under assumptions, the clause waits until none is left. Its variables are all different.
  void add(std::span<const Literal> clause);

  /// The clauses conflict without any assumption. Then nothing may be assumed.
  bool is_refuted() const { return refuted_; }

  /// Opens a level, and says whether it is free of conflict. If not, it must be undone before the next.
  bool assume(Literal literal);

  Level level() const { return trail_.level(); }
  void backtrack(Level level);

  /// The levels whose assumptions the conflict needs, highest first. Nothing where there are more than
  /// `most`.
  std::span<const Level> explain(std::size_t most);

  bool is_true(Literal literal) const { return trail_.is_true(literal); }

  /// The true literals, oldest first.
  std::span<const Literal> trail() const { return trail_.literals(); }

  /// The work since the last call.
  Ticks take_work() { return trail_.take_work(); }

 private:
  void attach(std::span<const Literal> clause);

  WatchedTrail trail_;
  bool refuted_ = false;
  std::vector<Literal> waiting_;  ///< each clause after its length
  std::vector<Literal> open_;

  std::span<const Literal> conflict_;  ///< empty where the last assumption was false already
  Literal last_assumed_ = 0;
  std::vector<std::uint8_t> seen_;
  std::vector<Variable> involved_;
  std::vector<Level> levels_;
};

}  // namespace cabs::maxsat
