#include "cabs/problems/maxsat/cost_limit.hpp"

#include <bit>

namespace cabs::maxsat {

CostLimit::CostLimit(const Formula& formula, SatSolver& solver, Weight upper, Weight unit)
    : formula_(formula), goals_(solver.goals()), upper_(upper), unit_(unit) {
  std::vector<std::vector<Literal>> buckets;
  for (const Goal& goal : goals_) {
    if (formula.weight(goal.clause) > upper) continue;
    for (Weight bits = formula.weight(goal.clause) / unit; bits != 0; bits &= bits - 1) {
      const std::size_t bit = std::countr_zero(bits);
      if (bit >= buckets.size()) buckets.resize(bit + 1);
      buckets[bit].push_back(negation(goal.literal));
    }
  }
  for (std::vector<Literal>& bucket : buckets) {
    if (&bucket != &buckets.back()) bucket.push_back(tare_.emplace_back(solver.fresh()));
    const Totalizers::Counter count = totalizers_.count(bucket);
    top_ = top_ ? totalizers_.sum(count, totalizers_.half(*top_)) : count;
  }
}

std::size_t CostLimit::clauses() const {
  return top_ ? totalizers_.clauses_for(*top_, (upper_ / unit_ >> tare_.size()) + 1) : 0;
}

Weight CostLimit::coarse_cost(const Assignment& assignment) const {
  Weight total = 0;
  for (const Goal& goal : goals_) {
    if (!formula_.satisfies(assignment, goal.clause)) total += formula_.weight(goal.clause) / unit_;
  }
  return total;
}

std::vector<Literal> CostLimit::below(Weight limit, SatSolver& solver) {
  const Weight top_value = ((limit - 1) >> tare_.size()) + 1;
  std::vector<Literal> assumptions = {negation(totalizers_.at_least(top_.value(), top_value, solver))};
  const Weight tare = ~(limit - 1);  // its low bits fill the limit up to the next multiple
  for (std::size_t bit = 0; bit < tare_.size(); ++bit) {
    assumptions.push_back(((tare >> bit) & 1U) != 0 ? tare_[bit] : negation(tare_[bit]));
  }
  for (const Goal& goal : goals_) {
    if (formula_.weight(goal.clause) > upper_) assumptions.push_back(goal.literal);
  }
  return assumptions;
}

}  // namespace cabs::maxsat
