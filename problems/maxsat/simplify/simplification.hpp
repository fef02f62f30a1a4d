// Simplification that keeps the optimum. The rules for hard clauses are those of SatELite (Eén and Biere,
// "Effective preprocessing in SAT through variable and clause elimination", 2005).
//
// - A hard clause removes the clauses that contain it, and shortens those that contain it but for one sign.
//   For a unit clause, that is propagation. Equal soft clauses merge, and opposite soft units cancel.
// - A literal that two hard binary clauses make equivalent to another is replaced by it.
// - A literal whose negation is in no hard clause can always be made true. So it is fixed where that loses no
//   more than its unit clause gains. Where only a unit clause opposes it, each soft clause that has the
//   literal and weighs as much becomes hard.
// - A soft clause becomes hard if it weighs more than a known, the all-false or the all-true solution costs.
// - On request, a variable in no soft clause is resolved away where that adds no clauses.
#pragma once

#include <optional>

#include "cabs/problems/maxsat/simplify/variable_map.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// What the simplified formula still has.
enum class Keep {
  structure,    ///< no variable is resolved away, which would hide symmetries and at-most-one groups
  costs,        ///< the optimum
  feasibility,  ///< only the hard clauses: `restore` gives a solution of any cost
};

struct Simplifying {
  Keep keep = Keep::structure;
  Ticks allowed = unlimited_ticks;    ///< it stops after about a second in any case
  const Assignment* known = nullptr;  ///< if it is a solution, dearer ones may be lost
};

struct Simplified {
  Formula formula;
  VariableMap map;
};

/// Not where a search is as quick, nor where the rules have nothing to start from or take too long.
bool is_worth_simplifying(const Formula& formula);

/// It cannot pause, so it works past the meter's budget: until the run is stopped or the allowed work is
/// done. Unless only feasibility is kept, it gives nothing where hardly anything has changed. The formula
/// must outlive the result.
std::optional<Simplified> simplify(const Formula& formula, const Simplifying& how, Meter& meter);

/// About the most memory that it takes, with its result.
std::size_t simplification_bytes(const Formula& formula);

}  // namespace cabs::maxsat
