#include "cabs/problems/maxsat/tree/linear/inequalities.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace cabs::maxsat {
namespace {

constexpr Variable no_column = ~Variable{0};

/// A smaller violation is not worth a row.
constexpr double least_violation = 1e-4;

constexpr Ticks occurrence_ticks = 4;
constexpr Ticks row_ticks = 150;

}  // namespace

Inequalities::Inequalities(const Formula& formula)
    : formula_(formula), costs_(formula.variables()), escapes_(formula.clauses(), no_column) {
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    if (formula.is_hard(clause)) continue;
    const auto literals = formula.literals(clause);
    const Wide weight = formula.weight(clause);
    if (literals.size() > 1) {
      escapes_[clause] = costs_.size();
      costs_.push_back(weight);
    } else if (literals.empty() || is_positive(literals.front())) {
      constant_ += weight;
      if (!literals.empty()) costs_[variable_of(literals.front())] -= weight;
    } else {
      costs_[variable_of(literals.front())] += weight;
    }
  }
  truth_.resize(2 * columns());
  stamps_.resize(std::size_t{2} * formula.variables());
}

std::vector<Inequality> Inequalities::separate(std::span<const double> values, Weight upper, std::size_t most,
                                               Meter& meter) {
  upper_ = upper;
  for (Variable column = 0; column < columns(); ++column) {
    truth_[literal_of(column, true)] = values[column];
    truth_[literal_of(column, false)] = 1 - values[column];
  }
  violated_.clear();
  separate_clauses();
  grouped_.assign(stamps_.size(), 0);
  for (Literal seed = 0; seed < grouped_.size() && !meter.stopped(); ++seed) {
    if (truth_[seed] > least_violation && grouped_[seed] == 0) separate_group(seed);
  }
  std::ranges::stable_sort(violated_, std::greater(), &Violated::by);
  std::vector<Inequality> rows(std::min(most, violated_.size()));
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = std::move(violated_[row].row);
  meter.spend(std::exchange(work_, 0) + 4 * columns() + row_ticks * violated_.size());
  return rows;
}

void Inequalities::separate_clauses() {
  for (Clause clause = 0; clause < formula_.clauses(); ++clause) {
    const auto literals = formula_.literals(clause);
    if (literals.size() < 2 || is_conflict(clause)) continue;
    const bool escapes = formula_.weight(clause) < upper_;
    double missing = 1 - (escapes ? truth_[literal_of(escapes_[clause], true)] : 0);
    for (const Literal literal : literals) missing -= truth_[literal];
    if (missing < least_violation) continue;
    violated_.push_back({missing, {{literals.begin(), literals.end()}}});
    if (escapes) violated_.back().row.literals.push_back(literal_of(escapes_[clause], true));
  }
  work_ += 3 * formula_.clauses() + formula_.total_length();
}

/// Grows a group by the truest literal that fits. Those of no truth come last, and make the row stronger.
void Inequalities::separate_group(Literal seed) {
  fitting_.clear();
  ++stamp_;
  for (const Clause clause : formula_.occurrences(negation(seed))) {
    if (!is_conflict(clause)) continue;
    const Literal other = negation(formula_.partner(clause, negation(seed)));
    if (std::exchange(stamps_[other], stamp_) != stamp_) fitting_.push_back(other);
  }
  work_ += occurrence_ticks * (formula_.occurrences(negation(seed)).size() + 2);

  const auto truth_of = [this](Literal literal) { return truth_[literal]; };
  std::vector<Literal> group = {seed};
  double excess = truth_[seed] - 1;
  while (!fitting_.empty()) {
    if (std::transform_reduce(fitting_.begin(), fitting_.end(), excess, std::plus(), truth_of) <
        least_violation)
      return;
    group.push_back(std::ranges::max(fitting_, {}, truth_of));
    excess += truth_[group.back()];
    keep_conflicts_of(group.back());
  }
  if (excess < least_violation) return;
  for (Literal& member : group) {
    grouped_[member] = 1;
    member = negation(member);
  }
  const std::uint32_t least = group.size() - 1;
  violated_.push_back({excess, {std::move(group), least}});
}

/// No clause has a variable twice, so a member's negation never stays.
void Inequalities::keep_conflicts_of(Literal member) {
  ++stamp_;
  for (const Clause clause : formula_.occurrences(negation(member))) {
    if (is_conflict(clause)) stamps_[negation(formula_.partner(clause, negation(member)))] = stamp_;
  }
  work_ += occurrence_ticks * (formula_.occurrences(negation(member)).size() + fitting_.size() + 2);
  std::erase_if(fitting_, [this](Literal literal) { return stamps_[literal] != stamp_; });
}

}  // namespace cabs::maxsat
