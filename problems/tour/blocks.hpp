#pragma once

// Late in a run, what is left to gain lies in AB-cycles that break the tour unless their neighbours change
// with them. A block is a set of cycles that shares few cities with the others, since each such city is a
// seam between the parents at which a subtour can form (Nagata and Kobayashi, INFORMS Journal on Computing
// 25, 2013). Blocks that share none are the components of partition crossover (Whitley, Hains and Howe,
// GECCO 2009).

#include <span>
#include <vector>

#include "cabs/problems/tour/ab_cycles.hpp"

namespace cabs::tour {

class Blocks {
 public:
  explicit Blocks(City cities) : cycle_at_(cities, none) {}

  /// Finds which of the cycles share cities.
  void connect(const AbCycles& cycles, Meter& meter);

  /// All the cycles that are connected to this one; none if an earlier call has returned them.
  std::span<const std::uint32_t> component(std::uint32_t cycle);

  /// A random block that holds this cycle.
  std::span<const std::uint32_t> around(std::uint32_t centre, const AbCycles& cycles, Random& random,
                                        Meter& meter);

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Cycle {
    std::vector<std::uint32_t> touching;  ///< another cycle for each shared city
    std::int32_t shared_with_block = 0;
    std::int32_t tabu_until = 0;
    bool in_block = false, in_reach = false, in_component = false;
  };

  void toggle(std::uint32_t cycle);
  std::int32_t seams_added_by(std::uint32_t cycle) const;

  std::vector<std::uint32_t> cycle_at_;  ///< `none` between calls
  std::vector<Cycle> cycles_;            ///< may have more entries than there are cycles
  std::vector<std::uint32_t> reach_;     ///< the cycles that are or were in the block, or touch one that was
  std::vector<std::uint32_t> block_;
  std::int32_t seams_ = 0;
};

}  // namespace cabs::tour
