// The least of many keys that change far more often than it is asked for. A tree with a wide fan-out keeps a
// lower limit for each subtree: a falling key lowers a few limits, a rising one costs nothing, and a query
// mends the limits that it finds too low.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cabs/problems/maxsat/formula/flat_array.hpp"

namespace cabs::maxsat {

class LeastKey {
 public:
  using Key = std::uint64_t;

  /// Each key starts as this.
  static constexpr Key absent = ~Key{0};

  explicit LeastKey(std::size_t size) {
    do {
      size = std::max<std::size_t>((size + fan_out - 1) / fan_out, 1);
      levels_.emplace_back(size * fan_out, absent);
    } while (size > 1);
  }

  Key key(std::size_t index) const { return levels_.front()[index]; }

  void set(std::size_t index, Key key) {
    levels_.front()[index] = key;
    for (auto level = levels_.begin() + 1; level != levels_.end(); ++level) {
      index /= fan_out;
      if ((*level)[index] <= key) return;
      (*level)[index] = key;
    }
  }

  /// The index of a least key.
  std::size_t find() {
    std::size_t depth = levels_.size() - 1;
    for (std::size_t group = 0;; reads_ += fan_out) {
      const auto keys = std::span(levels_[depth]).subspan(group * fan_out, fan_out);
      Key least = absent;
      for (const Key key : keys) least = std::min(least, key);
      if (depth + 1 < levels_.size() && std::exchange(levels_[depth + 1][group], least) < least) {
        ++depth;
        group /= fan_out;
        continue;
      }
      group = group * fan_out + (std::ranges::find(keys, least) - keys.begin());
      if (depth-- == 0) return group;
      if (least == absent) return 0;
    }
  }

  /// The keys that were read since the last call.
  std::size_t take_reads() { return std::exchange(reads_, 0); }

 private:
  static constexpr std::size_t fan_out = 16;

  std::vector<FlatArray<Key>> levels_;  ///< from the keys up
  std::size_t reads_ = 0;
};

}  // namespace cabs::maxsat
