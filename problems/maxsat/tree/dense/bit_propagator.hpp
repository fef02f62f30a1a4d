// Unit propagation on a few thousand short clauses, with one bit for each clause.
//
// The clauses' lengths are counters in three bit planes, and a literal's occurrences are a row of bits. So
// one assignment shortens 256 clauses in a few vector instructions without a branch, and undoing is a copy of
// a few cache lines. Propagation goes in waves, so that the conflict found is one of least depth.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// A literal plus 2, which leaves 0 as a padding that is always false.
using Code = std::uint16_t;

constexpr Code code_of(Literal literal) { return literal + 2; }
constexpr Literal decoded(Code code) { return code - 2; }
constexpr Code opposite(Code code) { return code ^ 1U; }

/// Why a literal is true: a clause's index, or any higher number that the caller gave.
using Reason = std::uint16_t;

struct ShortClause {
  static constexpr std::size_t longest = 7;

  std::array<Code, longest> codes{};
  std::uint16_t size = 0;

  std::span<const Code> literals() const { return {codes.data(), size}; }
};

class BitPropagator {
 public:
  static constexpr std::size_t most_clauses = 4096;
  static constexpr Variable most_variables = 1024;

  /// What is left of a resident clause.
  struct Binary {
    Code first, second;
    Reason index;
  };

  enum class Outcome {
    quiet,
    falsified_clause,  ///< `culprit` is its index
    falsified_unit,    ///< `culprit` is its literal
  };

  /// It has room for at least so many clauses, up to `most_clauses`.
  BitPropagator(Variable variables, std::size_t room);

  /// The clauses so far come back at each `reset`.
  void make_resident();

  /// Leaves only the resident clauses, and makes these literals true until the next reset.
  void reset(std::span<const Literal> literals);

  /// After a reset, removes the clauses that have fewer than three literals left. Gives those with two.
  std::span<const Binary> evict_short_residents();

  bool is_full() const { return size_ == block_bits * stride_; }
  std::size_t size() const { return size_; }
  const ShortClause& clause(std::size_t index) const { return clauses_[index]; }

  // The next three take effect at the next `restart`. A new clause has two or more literals, all free.
  template <class Codes>
  void add(const Codes& codes) {
    const std::size_t block = size_ / block_bits;
    const std::size_t word = size_ % block_bits / 64;
    const std::uint64_t bit = 1ULL << (size_ % 64);
    ShortClause& clause = clauses_[size_++] = {{}, static_cast<std::uint16_t>(codes.size())};
    for (std::size_t i = 0; i < codes.size(); ++i) {
      clause.codes[i] = codes[i];
      rows_[codes[i] * stride_ + block].words[word] |= bit;
    }
    start_[block].shut.words[word] &= ~bit;
    for (unsigned plane = 0; plane < planes; ++plane) {
      if (((codes.size() >> plane) & 1U) != 0) start_[block].length[plane].words[word] |= bit;
    }
  }

  void remove(std::size_t index) {
    start_[index / block_bits].shut.words[index % block_bits / 64] |= 1ULL << (index % 64);
  }

  /// A unit clause is not propagated by itself, but falsifying it is a conflict.
  void set_unit(Code code, bool present) { has_unit_[code] = present ? 1 : 0; }

  /// Makes a free literal true, and propagates up to the first conflict.
  Outcome assume(Code code, Reason reason);
  std::size_t culprit() const { return culprit_; }

  /// Frees all literals.
  void restart();

  /// Keeps the present state, which has no conflict, for `restore`.
  void save();
  void restore();

  bool is_false(Code code) const { return unless_false_[code] == 0; }
  bool is_true(Code code) const { return is_false(code ^ 1U); }
  bool is_free(Code code) const { return !is_false(code) && !is_true(code); }
  Reason reason(Code code) const { return causes_[code].reason; }
  std::size_t place(Code code) const { return causes_[code].place; }

  /// The literals since the last restart.
  std::span<const Code> trail() const { return {trail_.data(), assigned_}; }

  /// How many open clauses of two literals have this one.
  unsigned binary_occurrences(Code code) const;

  /// The sum, over the open clauses that have come down to two literals since `save`, of the product of the
  /// two literals' factors. These are by code, and the first is 1.
  float weigh_new_binaries(std::span<const float> factors);

  void spend(Ticks ticks) { work_ += ticks; }

  /// The work since the last call.
  Ticks take_work() { return std::exchange(work_, 0); }

 private:
  static constexpr std::size_t block_bits = 256;
  static constexpr std::size_t words_per_block = block_bits / 64;
  static constexpr unsigned planes = 3;

  struct alignas(block_bits / 8) Bits {
    std::array<std::uint64_t, words_per_block> words;
  };

  struct Block {
    Bits shut;  ///< satisfied, removed or not in use
    std::array<Bits, planes> length;
  };

  struct Cause {
    Reason reason;
    std::uint16_t place;
  };

  using Blocks = std::array<Block, most_clauses / block_bits>;

  friend struct Kernel;

  std::size_t blocks_in_use() const { return (size_ + block_bits - 1) / block_bits; }
  void return_to(const Blocks& blocks, std::size_t assigned);

  Blocks resident_{}, start_{}, saved_{}, now_{};
  alignas(Bits) std::array<std::uint64_t, most_clauses / 64> wave_{};
  std::size_t stride_;      ///< the blocks that there is room for
  std::size_t blocks_ = 0;  ///< those in use since the last restart
  std::size_t size_ = 0, residents_ = 0;
  std::vector<Bits> rows_;  ///< `stride_` for each code
  std::vector<Binary> binaries_;
  std::vector<ShortClause> clauses_;
  std::vector<Code> unless_false_;  ///< each code itself, or 0 while it is false
  std::vector<std::uint8_t> has_unit_;
  std::vector<Cause> causes_;
  std::vector<Code> trail_;
  std::size_t assigned_ = 0, saved_assigned_ = 0;
  std::size_t culprit_ = 0;
  Ticks work_ = 0;
};

}  // namespace cabs::maxsat
