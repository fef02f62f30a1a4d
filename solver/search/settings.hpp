#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>

namespace cabs {

enum class Order { depth_first, best_first, layered };
enum class Restart { frontier, root };

/// The limit of a rule that is not in use, and of anything else that has none.
inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// The pruning rules of one pass.
struct Rules {
  std::uint64_t delta = unlimited;          ///< how much a child may cost over its parent
  std::uint64_t width = unlimited;          ///< nodes in a layer or in the open list
  std::uint64_t children = unlimited;       ///< children of one node
  std::uint64_t discrepancies = unlimited;  ///< departures from the best child on one path

  bool operator==(const Rules&) const = default;
};

/// Such as "delta 3, discrepancy 2", or "none".
std::string describe(const Rules& rules);

/// How one tree is searched.
struct Search {
  Order order = Order::depth_first;
  Rules rules = {.delta = 0, .discrepancies = 1};  ///< of the first pass
  Restart restart = Restart::frontier;
  bool keep_cheapest = true;
  std::uint64_t passes = unlimited;
  std::uint64_t closed_nodes = unlimited;  ///< room in the layered order's table, besides the memory limit
};

/// Which rules are in use. None of them is plain branch and bound.
struct RuleSet {
  bool delta = false;
  bool width = false;
  bool children = false;
  bool discrepancy = false;

  bool operator==(const RuleSet&) const = default;
};

/// What a user asks for. Whatever is left open comes from the tree's own default.
struct SearchChoices {
  std::optional<Order> order;
  std::optional<RuleSet> prune;
  std::optional<std::uint64_t> delta, width, children, discrepancies;
  std::optional<Restart> restart;
  std::optional<bool> keep_cheapest;
  std::optional<std::uint64_t> passes, closed_nodes;

  bool operator==(const SearchChoices&) const = default;
};

/// Choices that contradict each other, or a value out of range.
struct UsageError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// Throws `UsageError`, and whether it does so depends on `choices` alone.
Search resolve(const Search& defaults, const SearchChoices& choices);

}  // namespace cabs
