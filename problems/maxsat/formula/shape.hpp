// What a formula is like. The plan and the tasks choose by these, and never by a file's name.
#pragma once

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// Too large to simplify, or to build a start for from nothing: either would take seconds.
bool is_huge(const Formula& formula);

/// With many soft clauses for each variable.
bool is_dense(const Formula& formula);

/// With many soft clauses for each hard one.
bool is_mostly_soft(const Formula& formula);

/// Each variable has a unit soft clause, and each hard clause asks for one of them to be falsified. Set
/// cover, vertex cover, independent set, clique and set packing all have this form.
bool is_covering(const Formula& formula);

/// A first solution may need a search of its own.
bool is_hard_to_start(const Formula& formula);

/// Of the hard clauses. Random ones are seldom binary, and encodings of constraints mostly are.
bool looks_random(const Formula& formula);

bool has_equal_weights(const Formula& formula);

/// The heaviest soft clauses far outweigh the mean of the others, as where a file marks its hard clauses by
/// weight alone.
bool has_dominant_weight(const Formula& formula);

/// The cost of reaching one clause through an occurrence list, which grows as a formula outgrows the caches.
Ticks visit_ticks(const Formula& formula);

}  // namespace cabs::maxsat
