#include "cabs/problems/tsp/tour_problem.hpp"

#include <fmt/core.h>

#include "cabs/problems/tour/candidates.hpp"
#include "cabs/problems/tour/sites.hpp"
#include "cabs/problems/tsplib/tour_file.hpp"

namespace cabs::tsp {

std::size_t TourProblem::bytes() const {
  constexpr std::size_t searching_bytes_per_city = 300;
  return route_.bytes() + searching_bytes_per_city * size() +
         sizeof(tour::Candidate) * tour::candidates_for_copies(instance());
}

std::string TourProblem::describe() const {
  std::string text = fmt::format("{}, {} {}", instance().directed() ? "ATSP" : "TSP", route_.cities(),
                                 route_.cities() == 1 ? "city" : "cities");
  if (route_.is_open()) text += ", open path";
  if (tolerance() > 0) text += fmt::format(", real distances (tolerance {:.2g})", tolerance());
  if (route_.is_coarse()) text += ", with short distances rounded to whole numbers (see --distance)";
  return text;
}

Values TourProblem::values(const Solution& tour) const {
  return tsplib::labels_of(instance(), route_.stops(tour));
}

std::string TourProblem::file_text(const Solution& tour, Cost length) const {
  return tsplib::tour_text(instance().name(), tsplib::labels_of(instance(), route_.stops(tour)),
                           true_cost(tour, length).value());
}

TourProblem::Solution TourProblem::read_solution(Input& input) const {
  std::vector<tour::City> stops = tsplib::read_tour(instance(), input);
  if (const std::string cause = route_.wrong_ends(stops); !cause.empty()) {
    input.fail_at(0, "the solution is infeasible: " + cause);
  }
  return route_.tour(std::move(stops));
}

}  // namespace cabs::tsp
