// The choice of a branching variable by its occurrences in short clauses (Li, Manyà and Planes, "New
// inference rules for Max-SAT", 2007). A variable that is frequent with both signs makes unit clauses in both
// children, and those feed the bounds.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/tree/bound.hpp"

namespace cabs::maxsat {

/// One literal's part in the clauses that are still open.
struct Presence {
  Weight unit = 0;   ///< the weight of its unit clauses
  Weight total = 0;  ///< the weight of all its clauses
  float score = 0;   ///< the worth of its longer clauses
};

class Branching {
 public:
  explicit Branching(const Formula& formula) : per_weight_(1 / formula.mean_soft_weight()) {}

  /// What an open clause of two or more literals adds to the score of each.
  float worth(std::size_t length, Weight weight) const {
    return by_length[std::min(length, by_length.size() - 1)] * relative(weight);
  }

  float relative(Weight weight) const {
    return weight == hard ? heaviest : std::min(heaviest, static_cast<float>(weight) * per_weight_);
  }

  /// Makes a free variable the verdict's branch if it is the best so far. Fixes it instead where one
  /// literal's unit clauses outweigh all clauses of the other: then no completion loses by that literal.
  void consider(Variable variable, const Presence& positive, const Presence& negative, Verdict& verdict) {
    if (positive.unit >= negative.total || negative.unit >= positive.total) {
      verdict.fixed.push_back(literal_of(variable, positive.unit >= negative.total));
      return;
    }
    const float units_for = relative(positive.unit);
    const float units_against = relative(negative.unit);
    const float pro = positive.score + unit_worth * units_for;
    const float contra = negative.score + unit_worth * units_against;
    const float merit = pro * contra + one_sided_worth * (pro + contra);
    if (verdict.branch && merit <= best_merit_) return;
    best_merit_ = merit;
    verdict.branch = literal_of(variable, positive.score + units_for >= negative.score + units_against);
  }

 private:
  /// A clause counts for less the more assignments it needs to become a unit.
  static constexpr std::array<float, 8> by_length = {0, 0, 0.4F, 0.13F, 0.03F, 0.007F, 0.002F, 0.001F};

  /// Low, because the bound counts most unit clauses already.
  static constexpr float unit_worth = 0.1F;
  static constexpr float one_sided_worth = 0.01F;

  /// In mean soft weights. Hard clauses count as this, and so do soft ones that would drown all others.
  static constexpr float heaviest = 3;

  float per_weight_;
  float best_merit_ = 0;
};

/// The presence of all literals at once, which is quicker than one by one for a small formula.
class Census {
 public:
  explicit Census(const Formula& formula)
      : formula_(formula),
        branching_(formula),
        presence_(2 * formula.variables()),
        open_(formula.clauses()) {}

  /// Gives the work. Only the literals of free variables come out right.
  Ticks count(const Trail& trail) {
    std::ranges::fill(presence_, Presence{});
    for (const Clause unit : trail.units()) {
      if (trail.open_length(unit) == 1) presence_[trail.remainder(unit)].unit += formula_.weight(unit);
    }
    std::size_t open = 0;
    for (Clause clause = 0, end = formula_.clauses(); clause < end; ++clause) {
      open_[open] = clause;
      open += trail.is_satisfied(clause) ? 0 : 1;
    }
    for (const Clause clause : std::span(open_).first(open)) {
      const Weight weight = formula_.weight(clause);
      const float worth = branching_.worth(trail.length(clause), weight);
      for (const Literal literal : formula_.literals(clause)) {
        presence_[literal].total = saturated_sum(presence_[literal].total, weight);
        presence_[literal].score += worth;
      }
    }
    return formula_.clauses() + 8 * open + 4 * presence_.size();
  }

  const Presence& operator[](Literal literal) const { return presence_[literal]; }

 private:
  const Formula& formula_;
  Branching branching_;
  std::vector<Presence> presence_;
  std::vector<Clause> open_;
};

}  // namespace cabs::maxsat
