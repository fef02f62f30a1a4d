#include "cabs/problems/maxsat/tree/linear/dual_bound.hpp"

#include <algorithm>

namespace cabs::maxsat {
namespace {

/// The fixed point. A scaled multiplier stays below 2^96, so all sums over 2^26 literals fit in 127 bits.
constexpr Wide one = Wide{1} << 28U;
constexpr double largest_scaled = 0x1p95;

}  // namespace

void DualBound::compute(const Inequalities& program, std::span<const Inequality> rows,
                        std::span<const double> multipliers, double unit, const Trail& trail,
                        Variable variables) {
  const Wide cost_scale = unit > 0 ? one : 0;
  const double scale = static_cast<double>(one) * (unit > 0 ? unit : 1);
  variables_ = variables;
  scaled_ = cost_scale * program.constant();
  reduced_.resize(program.columns());
  std::ranges::transform(program.costs(), reduced_.begin(), [&](Wide cost) { return cost_scale * cost; });
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!(multipliers[row] > 0)) continue;
    const auto multiplier = static_cast<Wide>(std::min(scale * multipliers[row], largest_scaled));
    scaled_ += multiplier * rows[row].least;
    for (const Literal literal : rows[row].literals) {
      reduced_[variable_of(literal)] += is_positive(literal) ? -multiplier : multiplier;
      if (!is_positive(literal)) scaled_ -= multiplier;
    }
  }
  for (Variable column = 0; column < reduced_.size(); ++column) {
    const bool is_free = column >= variables || trail.is_free(column);
    if (is_free ? reduced_[column] < 0 : trail.is_true(literal_of(column, true))) scaled_ += reduced_[column];
    if (!is_free) reduced_[column] = 0;
  }
  if (unit == 0) scaled_ = scaled_ > 0 ? one * hard : 0;
}

Weight DualBound::rounded(Wide scaled) {
  return static_cast<Weight>(std::clamp<Wide>((scaled + one - 1) / one, 0, hard));
}

Weight DualBound::value_if(Literal literal) const {
  const Wide cost = reduced_[variable_of(literal)];
  return rounded(scaled_ + std::max<Wide>(is_positive(literal) ? cost : -cost, 0));
}

std::vector<Literal> DualBound::forced(Weight upper) const {
  std::vector<Literal> literals;
  for (Variable variable = 0; variable < variables_; ++variable) {
    const Literal cheaper = literal_of(variable, reduced_[variable] < 0);
    if (reduced_[variable] != 0 && value_if(negation(cheaper)) >= upper) literals.push_back(cheaper);
  }
  return literals;
}

}  // namespace cabs::maxsat
