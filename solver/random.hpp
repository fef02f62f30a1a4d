#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace cabs {

/// SplitMix64 (Steele, Lea and Flood, 2014). The standard library's distributions differ between
/// implementations; these draws are the same everywhere, which generated files and seeded runs rely on.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  /// From 0 to `count - 1`, for a positive `count`.
  template <class Integer>
  Integer below(Integer count) {
    __extension__ using Product = unsigned __int128;
    return static_cast<Integer>((Product{next()} * static_cast<std::uint64_t>(count)) >> 64U);
  }

  /// From `low` to `high`, both included.
  std::int64_t between(std::int64_t low, std::int64_t high) { return low + below(high - low + 1); }

  /// From 0 up to, but not including, 1.
  double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  template <class Range>
  void shuffle(Range&& range) {
    for (auto size = std::size(range); size > 1; --size) std::swap(range[size - 1], range[below(size)]);
  }

  /// A stream of its own, for a task or a thread.
  Random fork() { return Random(next()); }

 private:
  std::uint64_t state_;
};

}  // namespace cabs
