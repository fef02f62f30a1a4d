#include "cabs/problems/maxsat/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/formula/v_line.hpp"
#include "cabs/problems/maxsat/local/decimation.hpp"
#include "cabs/problems/maxsat/local/local_search.hpp"
#include "cabs/problems/maxsat/simplify/simplification.hpp"
#include "cabs/problems/maxsat/start/first_guess.hpp"
#include "cabs/problems/maxsat/start/lean_start.hpp"

namespace cabs::maxsat {
namespace {

/// With fewer clauses and literals, the tasks have a first solution about as soon.
constexpr std::size_t fewest_items_guessed = 300'000;

/// From so many clauses on, only a few local searches pay, and they need no more than these bytes for each.
constexpr Clause fewest_frugal_clauses = 8'000'000;
constexpr std::size_t frugal_clause_bytes = 200;

/// The incumbent on its way to the output.
constexpr std::size_t solution_copies = 4;

std::string clause_text(const Formula& formula, Clause clause) {
  constexpr std::size_t longest = 60;
  std::string text;
  for (const Literal literal : formula.literals(clause)) {
    if (text.size() > longest) return text + "...";
    text += fmt::format("{}{} ", is_positive(literal) ? "" : "-", formula.name(variable_of(literal)));
  }
  return text + "0";
}

/// An assignment by decimation, in the hope that it shows the dominant clauses to be hard.
std::optional<Assignment> quick_assignment(const Formula& formula, Meter& meter) {
  if (!has_dominant_weight(formula)) return std::nullopt;
  Decimation decimation(formula);
  Random random(1);
  return decimation.advance(random, meter) ? std::optional(decimation.trail().assignment()) : std::nullopt;
}

}  // namespace

static_assert(PrintableProblem<Problem>);

std::optional<Weight> Problem::evaluate(const Solution& solution) const {
  if (solution.size() != formula_.variables()) return std::nullopt;
  return formula_.cost(solution);
}

std::size_t Problem::bytes() const {
  return formula_.bytes() + local_search_bytes(formula_) +
         solution_copies * (std::size_t{formula_.variables()} + formula_.declared_variables());
}

std::optional<std::size_t> Problem::ample_bytes() const {
  if (formula_.clauses() < fewest_frugal_clauses) return std::nullopt;
  // The small clause learner must fit, or hard clauses that defeat local search would get no solution.
  const std::size_t lean = formula_.hard_clauses() > 0 ? lean_start_bytes(formula_) : 0;
  return std::max(frugal_clause_bytes * formula_.clauses(), bytes() + std::max(bytes() / 2, lean + lean / 4));
}

bool Problem::is_worth_guessing() const { return size() >= fewest_items_guessed; }

std::optional<Assignment> Problem::first_guess(Meter& meter, std::size_t /*bytes*/) const {
  return maxsat::first_guess(formula_, meter);
}

bool Problem::is_worth_reducing() const { return is_worth_simplifying(formula_); }

std::optional<Reduction> Problem::reduce(Meter& meter, std::size_t bytes) const {
  if (simplification_bytes(formula_) > bytes) return std::nullopt;
  const std::optional<Assignment> known = quick_assignment(formula_, meter);
  std::optional<Simplified> simplified =
      simplify(formula_, {.allowed = meter.left(), .known = known ? &*known : nullptr}, meter);
  if (!simplified) return std::nullopt;
  return Reduction{std::move(simplified->map), Problem(std::move(simplified->formula))};
}

std::string Problem::describe() const {
  return fmt::format("MAX-SAT, {} variables, {} hard and {} soft clauses", formula_.declared_variables(),
                     formula_.hard_clauses(), formula_.soft_clauses());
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

std::vector<std::int64_t> Problem::falsified(const Solution& solution) const {
  const auto left_out = formula_.left_out_softs();
  std::vector<std::int64_t> places;
  std::int64_t kept = 0;
  for (Clause clause = 0; clause < formula_.clauses(); ++clause) {
    if (formula_.is_hard(clause)) continue;
    if (!formula_.satisfies(solution, clause)) {
      places.push_back(kept + (std::ranges::upper_bound(left_out, clause) - left_out.begin()));
    }
    ++kept;
  }
  return places;
}

Problem read(Input& input) { return Problem(read_formula(input)); }

}  // namespace cabs::maxsat
