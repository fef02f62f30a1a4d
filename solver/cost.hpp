#pragma once

#include <concepts>
#include <cstdint>
#include <limits>

namespace cabs {

/// Costs are exact integers of at most 64 bits, and smaller is better.
template <class C>
concept CostType = std::integral<C> && sizeof(C) <= sizeof(std::uint64_t);

/// Above the cost of every solution: the upper bound while there is no incumbent.
template <CostType C>
inline constexpr C infinite = std::numeric_limits<C>::max();

/// The lower bound that says nothing.
template <CostType C>
inline constexpr C no_bound = std::numeric_limits<C>::lowest();

/// Holds a cost of any module, and sums and products of them.
__extension__ using Wide = __int128;

/// `high - low` for `low <= high`, which can exceed the range of a signed cost.
template <CostType C>
constexpr std::uint64_t difference(C high, C low) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

}  // namespace cabs
