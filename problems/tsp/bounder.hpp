#pragma once

// Streams the Held-Karp bound of an instance that is too large to prove, and hands the improvers the
// candidate edges that come with it.

#include <memory>
#include <optional>

#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tsp/held_karp.hpp"
#include "cabs/solver/run/task.hpp"

namespace cabs::tsp {

class Bounder : public Task<Length, Tour> {
 public:
  /// For a network whose fixed links leave two paths or more.
  Bounder(std::shared_ptr<const Network> network, std::shared_ptr<tour::CandidateStore> store)
      : network_(std::move(network)), store_(std::move(store)) {}

  Turn step(Slice<Length, Tour>& slice) override;

 private:
  std::shared_ptr<const Network> network_;
  std::shared_ptr<tour::CandidateStore> store_;
  std::optional<HeldKarp> bound_;
};

}  // namespace cabs::tsp
