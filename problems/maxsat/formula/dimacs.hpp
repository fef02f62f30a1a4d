// DIMACS CNF and WCNF by the MaxSAT Evaluation's rules, with a header or in the form of 2022 without one.
#pragma once

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/io/input.hpp"

namespace cabs::maxsat {

/// Whether the input starts like a formula, or is named like one. It consumes nothing.
bool recognises(Input& input);

/// Throws `InputError`.
Formula read_formula(Input& input);

}  // namespace cabs::maxsat
