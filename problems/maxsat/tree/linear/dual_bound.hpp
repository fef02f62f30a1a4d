// A bound from any multipliers of the rows, in exact integers (after Neumaier and Shcherbina, "Safe bounds in
// linear and mixed-integer linear programming", 2004). Subtracting nonnegative multiples of valid rows from
// the cost only lowers it, and what is left is least with each free column at its cheaper end. So an error of
// the simplex method can weaken the bound, but not make it false.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/trail.hpp"
#include "cabs/problems/maxsat/tree/linear/inequalities.hpp"

namespace cabs::maxsat {

class DualBound {
 public:
  /// The literals of all rows together, so that no sum overflows.
  static constexpr std::size_t most_literals = std::size_t{1} << 26U;

  /// Of the completions of the trail. The multipliers are in units of `unit` weight; with `unit` 0, the costs
  /// are left out, and the value is `hard` if that shows that no completion satisfies the rows.
  void compute(const Inequalities& program, std::span<const Inequality> rows,
               std::span<const double> multipliers, double unit, const Trail& trail, Variable variables);

  Weight value() const { return rounded(scaled_); }

  /// The bound where a free literal is true.
  Weight value_if(Literal literal) const;

  /// The literals of the free variables that each completion below `upper` makes true.
  std::vector<Literal> forced(Weight upper) const;

 private:
  static Weight rounded(Wide scaled);

  Wide scaled_ = 0;
  std::vector<Wide> reduced_;  ///< scaled, by column; 0 where it is not free
  Variable variables_ = 0;
};

}  // namespace cabs::maxsat
