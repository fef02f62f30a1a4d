// Core-guided search: it assumes that nothing costs anything, and each refutation raises the lower bound (see
// `objective.hpp`). Structured formulas have small cores, which clause learning finds quickly.
//
// Heavy terms are assumed first, so that early cores are worth much and the models between the strata are
// good solutions (Ansótegui, Bonet, Gabàs and Levy, 2012). Sweeps of unit propagation take the easy cores.
// The solver finds the others, which are minimised and exhausted under budgets, as in RC2 (Ignatiev, Morgado
// and Marques-Silva, 2019).
#pragma once

#include <memory>

#include "cabs/problems/maxsat/formula/fixings.hpp"
#include "cabs/problems/maxsat/run.hpp"

namespace cabs::maxsat {

/// The task waits for a first solution. It finishes with a proof, or when it outgrows `most_bytes`.
/// It obeys the fixings, and adds its own.
TaskPointer core_guided(const Formula& formula, std::size_t most_bytes,
                        std::shared_ptr<Fixings> fixings = {});

/// About its memory once it has loaded the formula.
std::size_t core_guided_bytes(const Formula& formula);

}  // namespace cabs::maxsat
