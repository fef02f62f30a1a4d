#pragma once

// Tours as users see them, in the numbers that the instance's file gives its cities.

#include <cstdint>
#include <string>
#include <vector>

#include "cabs/problems/tour/instance.hpp"
#include "cabs/solver/io/input.hpp"

namespace cabs::tsplib {

/// The tour's labels, starting at the lowest.
std::vector<std::int64_t> labels_of(const tour::Instance& instance, const tour::Tour& tour);

/// A TSPLIB file of the type TOUR.
std::string tour_text(const tour::Instance& instance, const tour::Tour& tour, tour::Length length);

/// Reads the first tour of a TOUR file, the `v` lines of a solver's output, or a bare list of cities. The
/// first city may be repeated at the end. Whether the result is a tour is for `Instance::violation` to say.
tour::Tour read_tour(const tour::Instance& instance, Input& input);

}  // namespace cabs::tsplib
