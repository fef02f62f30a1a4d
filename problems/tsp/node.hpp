#pragma once

// A node of the 1-tree search. It stands alone, so a jump to it costs no more than a step.

#include <memory>
#include <optional>
#include <vector>

#include "cabs/problems/tsp/pseudo_costs.hpp"
#include "cabs/problems/tsp/step_scales.hpp"

namespace cabs::tsp {

/// The sparse graph that a whole subtree works on.
struct Core {
  Core(std::vector<Link> table, std::shared_ptr<const StepScales> step_scales)
      : links(std::move(table)), scales(std::move(step_scales)), pseudo_costs(links.size()) {}

  std::vector<Link> links;
  std::shared_ptr<const StepScales> scales;
  mutable PseudoCosts pseudo_costs;
};

/// What an ascent left: the links that are still open, and the penalties to start from.
struct WarmStart {
  std::shared_ptr<const Core> core;
  Restriction restriction;
  Penalties penalties;
  std::size_t path_bytes = 0;  ///< of this one and of all that came before it on its path

  /// With every link of the core free.
  static std::shared_ptr<const WarmStart> of(std::vector<Link> links,
                                             std::shared_ptr<const StepScales> scales, Penalties penalties) {
    Restriction restriction{{}, first_ids(links.size())};
    return std::make_shared<const WarmStart>(
        WarmStart{std::make_shared<const Core>(std::move(links), std::move(scales)), std::move(restriction),
                  std::move(penalties)});
  }
};

/// Forbid `link`, or require it. With a `rival` at one of its ends, the second case splits again on that.
struct Branching {
  LinkId link = 0;
  double usage = 0;
  std::optional<LinkId> rival;
};

struct NodeState {
  std::shared_ptr<const WarmStart> start;
  Path<Choice> choices;  ///< made since `start`
  Wide bound = 0;
  Branching branching;

  /// If positive, the node is of the whole network, with a `start` that holds a minimum 1-tree of it. It
  /// splits into a core of at most this many links, and the tours that leave that core.
  std::size_t quota = 0;
};

}  // namespace cabs::tsp
