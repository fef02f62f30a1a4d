#pragma once

// Patching makes a tour of an assignment: two cities on different subtours trade successors, which joins the
// subtours (Karp, SIAM Journal on Computing 8, 1979). The smallest subtour goes first, by its cheapest trade.

#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/atsp/arcs.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::atsp {

class Patching {
 public:
  explicit Patching(const tour::Instance& instance) : instance_(instance) {}

  /// A tour with all fixed arcs that is shorter than `upper`, if patching finds one. With all arcs and no
  /// upper bound it always does.
  std::optional<tour::Tour> patch(std::span<const City> successors, Length cost, const Arcs& arcs,
                                  Length upper, Meter& meter);

 private:
  struct Subtour {
    City first, size;
  };
  struct Trade {
    Length increase;
    City inside = tour::no_city, outside = tour::no_city;
  };

  void find_subtours();
  City label(City first, City subtour);
  Trade cheapest_trade(Subtour subtour, const Arcs& arcs, Meter& meter) const;

  const tour::Instance& instance_;
  std::vector<City> successor_, predecessor_;
  std::vector<City> subtour_of_;  ///< by its first city
  std::vector<Subtour> subtours_;
};

}  // namespace cabs::atsp
