#include "cabs/problems/tsp/tour_problem.hpp"

#include <fmt/core.h>

#include "cabs/problems/tsplib/tour_file.hpp"

namespace cabs::tsp {

std::string TourProblem::describe() const {
  return fmt::format("{}, {} {}", instance_.directed() ? "ATSP" : "TSP", size(),
                     size() == 1 ? "city" : "cities");
}

Values TourProblem::values(const Solution& tour) const { return tsplib::labels_of(instance_, tour); }

std::string TourProblem::file_text(const Solution& tour, Cost length) const {
  return tsplib::tour_text(instance_, tour, length);
}

TourProblem::Solution TourProblem::read_solution(Input& input) const {
  return tsplib::read_tour(instance_, input);
}

}  // namespace cabs::tsp
