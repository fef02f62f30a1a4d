#include "cabs/problems/maxsat/problem.hpp"

#include <fmt/core.h>

#include "cabs/problems/maxsat/v_line.hpp"

namespace cabs::maxsat {
namespace {

std::string clause_text(const Formula& formula, Clause clause) {
  constexpr std::size_t longest = 60;
  std::string text;
  for (const Literal literal : formula.literals(clause)) {
    if (text.size() > longest) return text + "...";
    text += fmt::format("{}{} ", is_positive(literal) ? "" : "-", formula.name(variable_of(literal)));
  }
  return text + "0";
}

}  // namespace

static_assert(PrintableProblem<Problem>);

std::optional<Weight> Problem::evaluate(const Solution& solution) const {
  if (solution.size() != formula_.variables()) return std::nullopt;
  return formula_.cost(solution);
}

std::string Problem::describe() const {
  return fmt::format("MAX-SAT, {} variables, {} hard and {} soft clauses", formula_.declared_variables(),
                     formula_.hard_clauses(), formula_.clauses() - formula_.hard_clauses());
}

Values Problem::values(const Solution& solution) const { return bit_string(formula_, solution); }

std::string Problem::file_text(const Solution& solution, Cost /*cost*/) const {
  return fmt::format("v {}\n", bit_string(formula_, solution));
}

Assignment Problem::read_solution(Input& input) const { return read_assignment(formula_, input); }

std::string Problem::violation(const Solution& solution) const {
  if (solution.size() != formula_.variables()) {
    return fmt::format("{} values for {} variables", solution.size(), formula_.variables());
  }
  for (Clause clause = 0; clause < formula_.clauses(); ++clause) {
    if (formula_.is_hard(clause) && !formula_.satisfies(solution, clause)) {
      return fmt::format("the hard clause '{}' is falsified", clause_text(formula_, clause));
    }
  }
  return {};
}

Problem read(Input& input) { return Problem(read_formula(input)); }

}  // namespace cabs::maxsat
