// The MAX-SAT module as the engine and the command line see it.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cabs/problems/maxsat/formula/dimacs.hpp"
#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/problems/maxsat/formula/generator.hpp"
#include "cabs/problems/maxsat/simplify/variable_map.hpp"
#include "cabs/solver/problem.hpp"

namespace cabs::maxsat {

struct Reduction;

class Problem {
 public:
  using Cost = Weight;
  using Solution = Assignment;

  explicit Problem(Formula formula) : formula_(std::move(formula)) {}

  const Formula& formula() const { return formula_; }

  std::optional<Cost> evaluate(const Solution& solution) const;
  void plan(Plan<Cost, Solution>& plan) const;
  std::size_t size() const { return formula_.clauses() + formula_.total_length(); }

  /// With one local search and the `v` line, without which there is no run.
  std::size_t bytes() const;
  std::optional<std::size_t> ample_bytes() const;

  bool is_worth_guessing() const;
  std::optional<Solution> first_guess(Meter& meter, std::size_t bytes) const;

  bool is_worth_reducing() const;
  std::optional<Reduction> reduce(Meter& meter, std::size_t bytes) const;

  std::string describe() const;
  Values values(const Solution& solution) const;
  std::string file_text(const Solution& solution, Cost cost) const;
  Solution read_solution(Input& input) const;
  std::string violation(const Solution& solution) const;

  /// The falsified soft clauses of positive weight, by their places from 0 among all soft clauses as given.
  std::vector<std::int64_t> falsified(const Solution& solution) const;

 private:
  Formula formula_;
};

/// A simplified formula, and the way between its solutions and those of the given one.
struct Reduction : VariableMap {
  Problem problem;
};

/// Throws `InputError`.
Problem read(Input& input);

}  // namespace cabs::maxsat
