// Assignments as the MaxSAT Evaluation prints them, in the file's own variable numbers.
#pragma once

#include <string>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/io/input.hpp"

namespace cabs::maxsat {

/// A 0 or 1 for each declared variable. Those in no clause are 0.
std::string bit_string(const Formula& formula, const Assignment& assignment);

/// Reads `v` lines with one string of bits or with signed literals, and skips `c`, `o` and `s` lines.
/// Throws `InputError`.
Assignment read_assignment(const Formula& formula, Input& input);

}  // namespace cabs::maxsat
