// CaDiCaL as the tasks need it: loaded and run in slices, with its work in ticks and its memory in bytes.
//
// The library shows neither its propagations nor its memory, so both are estimated: the work from its
// callbacks, which come at the same points in every run, and the memory from its numbers of clauses.
// It polls between decisions and in simplification, but not in a run of conflicts or in garbage collection.
// It aborts the process at a call in the wrong state, so the order of calls that is given below matters.
#pragma once

#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

class Propagator;

/// What becomes of the soft clauses in a solver.
enum class Softs {
  ignored,
  required,  ///< as if they were hard
  selected,  ///< each gets a goal
};

/// A soft clause, and a literal that implies it: its only literal, or else a new one.
struct Goal {
  Clause clause;
  Literal literal;
};

enum class Answer {
  satisfiable,
  unsatisfiable,
  undecided,  ///< the query has used up its conflicts
  paused,     ///< the slice is over; the next call has what is left of the conflicts
};

/// Its first variables are the formula's.
class SatSolver {
 public:
  static constexpr std::int64_t any_conflicts = std::numeric_limits<std::int64_t>::max();

  SatSolver(const Formula& formula, Softs softs);
  SatSolver(const SatSolver&) = delete;
  SatSolver& operator=(const SatSolver&) = delete;
  ~SatSolver();

  /// About the memory of a solver that has loaded the formula.
  static std::size_t bytes(const Formula& formula, Softs softs);

  /// About its memory now, with what it has learned.
  std::size_t bytes() const;

  /// Tunes the search for queries that mostly have no model. Call it before `load`.
  void favour_refutations() { favours_refutations_ = true; }

  /// From now on, a propagator also gets each clause and each learned unit. Call it before `load`.
  void add_propagator();
  Propagator& propagator() { return *propagator_; }

  /// Goes on loading, and says whether that is done. Nothing below may be called before.
  bool load(Meter& meter);

  const std::vector<Goal>& goals() const { return goals_; }

  /// The positive literal of a new variable, which is kept.
  Literal fresh();

  /// Spares the variable from elimination, which each later use of it would have to undo.
  void keep(Literal literal);

  void add(std::span<const Literal> clause);
  void add(std::initializer_list<Literal> clause) { add(std::span(clause)); }

  /// Each decision on the literal's variable makes it true, until `release`.
  void prefer(Literal literal);
  void release(Literal literal);

  /// Also charges the work of the other calls since the last one.
  Answer solve(std::span<const Literal> assumptions, Meter& meter, std::int64_t conflicts = any_conflicts);

  /// Of all calls so far.
  std::int64_t conflicts() const;

  /// After `satisfiable`, and before any change: the values of the formula's variables.
  Assignment model();

  /// After `unsatisfiable`, and before any change: whether the refutation needs this assumption.
  bool failed(Literal assumption);

  /// The weight of the goals' clauses that `assignment` falsifies.
  Weight cost(const Assignment& assignment);

 private:
  class Backend;

  void load(Clause clause);
  void add_to_backend(std::span<const Literal> clause);

  const Formula& formula_;
  Softs softs_;
  bool favours_refutations_ = false;
  Ticks literal_ticks_;
  std::unique_ptr<Backend> backend_;
  std::unique_ptr<Propagator> propagator_;
  std::vector<Literal> selected_;  ///< a soft clause with its goal
  Variable variables_ = 0;
  Clause loaded_ = 0;
  std::size_t loaded_length_ = 0;
  std::vector<Goal> goals_;
  Ticks unpaid_ = 0;
  Ticks query_ticks_ = 0;  ///< of the paused query
  std::int64_t query_conflicts_ = 0;
};

}  // namespace cabs::maxsat
