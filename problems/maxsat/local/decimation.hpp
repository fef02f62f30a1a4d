// A start for local search by decimation (Cai, Luo and Zhang, "From decimation to local search and back",
// 2017): hard unit clauses decide first, then soft ones, and only then a guess. It follows the chains of
// implications that single flips repair slowly.
#pragma once

#include <vector>

#include "cabs/problems/maxsat/formula/trail.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {

class Decimation {
 public:
  explicit Decimation(const Formula& formula) : formula_(formula), trail_(formula) {}

  /// Works until the meter is over, and says whether every variable has its value.
  bool advance(Random& random, Meter& meter);

  const Trail& trail() const { return trail_; }

 private:
  struct Unit {
    Literal literal;
    Weight weight;
  };

  Literal next_literal(Random& random);

  const Formula& formula_;
  Trail trail_;
  std::vector<Unit> units_;  ///< not yet tried
  std::size_t units_taken_ = 0;
};

}  // namespace cabs::maxsat
