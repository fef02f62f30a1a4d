#include "cabs/problems/maxsat/tree/linear/relaxation.hpp"

#include <algorithm>
#include <cmath>

namespace cabs::maxsat {
namespace {

/// Larger costs are scaled down, which hides the smallest weights from the simplex method.
constexpr double largest_cost = 1e8;

/// More rows at a time need fewer solves, each of them slower.
constexpr std::size_t rows_per_round = 3000;

/// A row goes when it has been slack in so many solves. It may then have to be found again.
constexpr std::uint32_t longest_idle = 20;

constexpr int probe_iterations = 25;

constexpr Ticks column_ticks = 12;
constexpr Ticks row_ticks = 10;
constexpr Ticks literal_ticks = 2;

lp::Row row_of(const Inequality& inequality) {
  lp::Row row = {.lower = static_cast<double>(inequality.least)};
  for (const Literal literal : inequality.literals) {
    row.terms.push_back({static_cast<int>(variable_of(literal)), is_positive(literal) ? 1.0 : -1.0});
    row.lower -= is_positive(literal) ? 0 : 1;
  }
  return row;
}

}  // namespace

Relaxation::Relaxation(const Formula& formula) : formula_(formula), inequalities_(formula) {
  for (const Wide cost : inequalities_.costs()) {
    unit_ = std::max(unit_, std::abs(static_cast<double>(cost)) / largest_cost);
  }
  std::vector<lp::Column> columns;
  for (const Wide cost : inequalities_.costs()) {
    columns.push_back({.cost = static_cast<double>(cost) / unit_,
                       .place = cost < 0 ? lp::Place::at_upper : lp::Place::at_lower});
  }
  program_.add_columns(columns);
}

std::size_t Relaxation::most_literals(const Formula& formula) {
  return std::min(2 * (formula.total_length() + formula.clauses()) + 10'000, DualBound::most_literals / 2);
}

void Relaxation::follow(const Trail& trail) {
  for (Variable variable = 0; variable < formula_.variables(); ++variable) {
    const Literal literal = literal_of(variable, true);
    program_.set_column_bounds(static_cast<int>(variable), trail.is_true(literal) ? 1 : 0,
                               trail.is_false(literal) ? 0 : 1);
  }
}

/// Costs are whole numbers, so a value a little above `upper - 1` is enough.
double Relaxation::cutoff(Weight upper) const {
  constexpr double margin = 0.01;
  if (upper == hard) return lp::unbounded;
  return static_cast<double>(Wide{upper} - 1 - inequalities_.constant()) / unit_ + margin;
}

lp::Status Relaxation::solve(const Trail& trail, Weight upper, Meter& meter) {
  follow(trail);
  const auto certify = [&](std::span<const double> multipliers, double unit) {
    bound_.compute(inequalities_, rows_, multipliers, unit, trail, formula_.variables());
    meter.spend(column_ticks * inequalities_.columns() + row_ticks * rows_.size() +
                literal_ticks * literals_);
  };
  lp::Status status = program_.solve(meter, cutoff(upper));
  if (status == lp::Status::infeasible) {
    certify(program_.ray(), 0);
    if (bound_.value() == hard) return status;
  }
  certify(program_.duals(), unit_);
  if (status == lp::Status::cut_off && bound_.value() < upper) {
    status = program_.solve(meter);
    certify(program_.duals(), unit_);
  }
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    idle_[row] = program_.place_of_row(static_cast<int>(row)) == lp::Place::basic ? idle_[row] + 1 : 0;
  }
  return status;
}

bool Relaxation::add_violated_rows(Weight upper, Meter& meter) {
  std::vector<Inequality> found = inequalities_.separate(program_.values(), upper, rows_per_round, meter);
  if (found.empty()) return false;
  drop_idle_rows();
  if (literals_ > most_literals(formula_)) found.clear();
  std::vector<lp::Row> rows;
  for (Inequality& inequality : found) {
    rows.push_back(row_of(inequality));
    literals_ += inequality.literals.size();
    rows_.push_back(std::move(inequality));
  }
  idle_.resize(rows_.size());
  if (!rows.empty()) program_.add_rows(rows);
  meter.spend(4 * column_ticks * inequalities_.columns() + 5 * literal_ticks * literals_);
  return true;
}

void Relaxation::drop_idle_rows() {
  std::vector<int> dropped;
  std::size_t kept = 0;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (idle_[row] >= longest_idle) {
      dropped.push_back(static_cast<int>(row));
      literals_ -= rows_[row].literals.size();
      continue;
    }
    std::swap(rows_[kept], rows_[row]);
    idle_[kept++] = idle_[row];
  }
  rows_.resize(kept);
  idle_.resize(kept);
  if (!dropped.empty()) program_.remove_rows(dropped);
}

std::vector<double> Relaxation::probe(std::span<const Literal> literals, Weight upper, Meter& meter) {
  std::vector<lp::Probe> probes;
  for (const Literal literal : literals) {
    const double value = is_positive(literal) ? 1 : 0;
    probes.push_back({false, static_cast<int>(variable_of(literal)), value, value});
  }
  return program_.probe(probes, probe_iterations, cutoff(upper), meter);
}

}  // namespace cabs::maxsat
