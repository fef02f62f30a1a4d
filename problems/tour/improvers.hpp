#pragma once

#include <memory>

#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tour/instance.hpp"
#include "cabs/solver/problem.hpp"

namespace cabs::tour {

/// Adds every task that finds tours, for a symmetric or a directed instance of any size. Call it before
/// adding other tasks, so that the first slice yields a tour. It adds nothing where the plan is beam-only
/// or the instance is contradictory.
void add_improvers(Plan<Length, Tour>& plan, const Instance& instance,
                   const std::shared_ptr<CandidateStore>& store);

}  // namespace cabs::tour
