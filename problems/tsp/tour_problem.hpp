#pragma once

// What the symmetric and the asymmetric problem share: all but the plan.

#include <optional>
#include <string>
#include <utility>

#include "cabs/problems/tour/instance.hpp"
#include "cabs/solver/problem.hpp"

namespace cabs::tsp {

class TourProblem {
 public:
  using Cost = tour::Length;
  using Solution = tour::Tour;

  explicit TourProblem(tour::Instance instance) : instance_(std::move(instance)) {}

  const tour::Instance& instance() const { return instance_; }
  std::size_t size() const { return instance_.size(); }
  std::size_t bytes() const { return instance_.bytes(); }
  std::string describe() const;

  std::optional<Cost> evaluate(const Solution& tour) const { return instance_.evaluate(tour); }
  std::string violation(const Solution& tour) const { return instance_.violation(tour); }

  Values values(const Solution& tour) const;
  std::string file_text(const Solution& tour, Cost length) const;
  Solution read_solution(Input& input) const;

 private:
  tour::Instance instance_;
};

}  // namespace cabs::tsp
