// The MAX-SAT module as the engine and the command line see it.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "cabs/problems/maxsat/dimacs.hpp"
#include "cabs/problems/maxsat/formula.hpp"
#include "cabs/problems/maxsat/generator.hpp"
#include "cabs/solver/problem.hpp"

namespace cabs::maxsat {

class Problem {
 public:
  using Cost = Weight;
  using Solution = Assignment;

  explicit Problem(Formula formula) : formula_(std::move(formula)) {}

  const Formula& formula() const { return formula_; }

  std::optional<Cost> evaluate(const Solution& solution) const;
  void plan(Plan<Cost, Solution>& plan) const;
  std::size_t size() const { return formula_.clauses() + formula_.total_length(); }
  std::size_t bytes() const { return formula_.bytes(); }

  std::string describe() const;
  Values values(const Solution& solution) const;
  std::string file_text(const Solution& solution, Cost cost) const;
  Solution read_solution(Input& input) const;
  std::string violation(const Solution& solution) const;

 private:
  Formula formula_;
};

/// Throws `InputError`.
Problem read(Input& input);

}  // namespace cabs::maxsat
