#pragma once

// The assignment bound: give each city a successor, and allow subtours. Prices on the arcs' heads prove an
// assignment optimal. They stay feasible when an arc is forbidden, so one shortest augmenting path restores
// the optimum (Bellmore and Malone, Operations Research 19, 1971; Jonker and Volgenant, Computing 38, 1987).
//
// Prices only fall, in all by no more than the range of a tour's length, so nothing overflows.

#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/atsp/arcs.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::atsp {

/// What one augmenting path changes. It can be applied and undone.
struct Augmentation {
  struct Change {
    City head, old_tail, new_tail;
    Length price_drop;
  };

  Length increase = 0;
  std::vector<Change> changes;
};

class Assignment {
 public:
  /// Of the fixed arcs only, for a matrix of two cities or more that is not contradictory.
  explicit Assignment(const tour::Instance& instance);

  /// Assigns cities until the meter is over, and says whether all have a successor. `arcs` holds all arcs.
  bool complete(const Arcs& arcs, Meter& meter);

  std::span<const City> successors() const { return successor_; }
  Length cost() const;

  /// The arcs out of a city that a tour shorter than `upper` may have, given this assignment's cost.
  RankedArcs rank_arcs(City tail, Length cost, Length upper) const;

  /// A locked city keeps its predecessor.
  bool is_locked(City head) const { return locked_[head] != 0; }
  void set_locked(City head, bool locked) { locked_[head] = static_cast<char>(locked); }
  void set_forbidden(tour::Edge arc, bool forbidden) { forbidden_[index(arc.from, arc.to)] = forbidden; }

  /// The way to the best assignment without the present arc out of `tail`, if it adds less than `limit`.
  std::optional<Augmentation> reassign(City tail, const Arcs& arcs, Length limit, Meter& meter);

  void apply(const Augmentation& augmentation);
  void undo(const Augmentation& augmentation);

 private:
  std::size_t index(City tail, City head) const {
    return static_cast<std::size_t>(tail) * successor_.size() + head;
  }
  Length priced(City tail, City head) const { return instance_->row(tail)[head] - price_[head]; }
  std::optional<Augmentation> augment(City source, Length level, const Arcs& arcs, Length limit,
                                      Meter& meter);
  void relax(City tail, Length level, Length distance, std::span<const City> heads, Length& limit);
  City take_nearest();
  Augmentation trace(City sink, City source) const;

  const tour::Instance* instance_;
  std::vector<City> successor_, predecessor_;
  std::vector<Length> price_;
  std::vector<char> locked_;
  std::vector<bool> forbidden_;
  City next_ = 0;

  // Dijkstra's algorithm over the heads.
  std::vector<Length> distance_;
  std::vector<City> reached_from_, queue_, scanned_;
  City sink_ = tour::no_city;  ///< the nearest head without a predecessor so far; it wins ties
};

}  // namespace cabs::atsp
