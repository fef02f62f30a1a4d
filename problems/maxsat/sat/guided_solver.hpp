// Clause learning (Marques-Silva and Sakallah, "GRASP", 1999) for thousands of small queries near a model.
//
// Each decision gives a variable its value in the model, or its preferred value. A query demands one literal
// on top of the held ones, which stay on the trail between queries, and gives up after a few conflicts. A
// general solver starts each query from nothing, and cannot be told what to decide first.
//
// A literal is strong if it implied many others when it was last decided, as "this lesson is at that hour"
// does, and unlike its negation. Once the strong literals of the model are in place, propagation shows where
// something displaced still fits.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/sat/decision_queue.hpp"
#include "cabs/problems/maxsat/sat/watched_trail.hpp"

namespace cabs::maxsat {

class GuidedSolver {
 public:
  enum class Outcome {
    found,
    failed,  ///< there is no such model, or the conflicts are used up
    paused,
  };

  /// On the formula's hard clauses. The model starts as all false, whether that is one or not.
  explicit GuidedSolver(const Formula& formula);

  static std::size_t bytes(const Formula& formula);

  /// Goes on loading, and says whether that is done. No query may run before.
  bool load(Meter& meter) { return trail_.load(meter); }

  const Assignment& model() const { return model_; }

  /// Ends a query that is under way, and lets go of the held literals.
  void set_model(const Assignment& model);

  /// Decisions on its variable make the literal true, whatever the model has.
  void prefer(Literal literal) { preferred_[variable_of(literal)] = 2 + (is_positive(literal) ? 1 : 0); }

  /// The variable is decided before all others, until conflicts bring others to the front.
  void put_first(Variable variable);

  /// Whether the strong literals are decided before the others.
  void put_strong_first(bool first) { strong_first_ = first; }

  /// Keeps a literal of the model true in all queries until `let_go`.
  void hold(Literal literal);
  void let_go();

  void begin(Literal demand, std::uint64_t conflicts);

  /// Begins a query for any model. Its decisions follow the values that the variables had last.
  void begin_any(std::uint64_t conflicts);

  /// Works on the query. `found` leaves the model as it was.
  Outcome run(Meter& meter);

  /// After `found`: the literals in which the new model differs, and the step to it.
  std::span<const Literal> changes() const { return changes_; }
  void take_changes();

 private:
  using Level = WatchedTrail::Level;
  enum class Mark : std::uint8_t { none, seen, redundant, needed };

  Outcome advance();
  void note_strength();
  std::optional<Literal> next_decision();
  Literal wish(Variable variable) const;
  void resolve(std::span<const Literal> conflict);
  void analyse(std::span<const Literal> conflict);
  void minimise();
  bool is_redundant(Variable variable, unsigned depth);
  void restart();
  void backtrack(Level level);

  WatchedTrail trail_;
  DecisionQueue queue_;
  Assignment model_;
  FlatArray<std::uint8_t> preferred_;  ///< 2 plus the value, or 0
  FlatArray<std::uint8_t> is_weak_;    ///< for each literal
  bool strong_first_ = false;

  std::vector<Literal> held_;  ///< decided on the first levels, before the demand
  std::optional<Literal> demand_;
  std::uint64_t conflicts_left_ = 0;
  bool is_refuted_ = false;
  std::vector<Literal> changes_;

  FlatArray<Mark> marks_;
  std::vector<Variable> marked_;
  std::vector<Literal> learned_;
  Ticks work_ = 0;
};

}  // namespace cabs::maxsat
