#include "cabs/problems/maxsat/tree/dense/bit_propagator.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

// The loader picks the widest copy that the processor can run, which is too early for ThreadSanitizer.
// Clang leaves out the constructors that such copies call, and then cannot link them.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define CABS_VECTOR_CLONES __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define CABS_VECTOR_CLONES
#endif

namespace cabs::maxsat {

/// The inner loops, apart from the class and inlined, so that each copy has them in its instruction set.
struct Kernel {
  using Vector __attribute__((vector_size(BitPropagator::block_bits / 8), may_alias)) = std::uint64_t;
  using Outcome = BitPropagator::Outcome;
  using Bits = BitPropagator::Bits;

  static constexpr std::size_t words_per_block = BitPropagator::words_per_block;
  static constexpr Ticks literal_ticks = 12;
  static constexpr Ticks wave_ticks = 12;

  static Vector& vector(Bits& bits) { return reinterpret_cast<Vector&>(bits); }
  static const Vector& vector(const Bits& bits) { return reinterpret_cast<const Vector&>(bits); }

  [[gnu::always_inline]] explicit Kernel(BitPropagator& propagator)
      : p(propagator),
        blocks(p.blocks_),
        stride(p.stride_),
        rows(p.rows_.data()),
        clauses(p.clauses_.data()),
        unless_false(p.unless_false_.data()),
        has_unit(p.has_unit_.data()),
        causes(p.causes_.data()),
        trail(p.trail_.data()),
        assigned(p.assigned_) {}

  [[gnu::always_inline]] void assign(Code code, Reason reason) {
    causes[code] = {reason, static_cast<std::uint16_t>(assigned)};
    trail[assigned++] = code;
    shorten(code);
  }

  [[gnu::always_inline]] void shorten(Code code) {
    unless_false[opposite(code)] = 0;
    const Bits* satisfied = rows + code * stride;
    const Bits* shortened = rows + opposite(code) * stride;
    for (std::size_t b = 0; b < blocks; ++b) {
      BitPropagator::Block& block = p.now_[b];
      vector(block.shut) |= vector(satisfied[b]);
      Vector borrow = vector(shortened[b]);
      for (Bits& plane : block.length) {
        const Vector lowered = vector(plane) ^ borrow;
        vector(plane) = lowered;
        borrow &= lowered;
      }
    }
  }

  /// Finds the open clauses of at most one literal. Gives a bit for each word that has some, starting
  /// after the resident clauses: the others are mostly binary, and make for smaller conflicts.
  [[gnu::always_inline]] std::uint64_t next_wave() {
    std::uint64_t occupied = 0;
    for (std::size_t b = 0; b < blocks; ++b) {
      const BitPropagator::Block& block = p.now_[b];
      const Vector found = ~(vector(block.shut) | vector(block.length[1]) | vector(block.length[2]));
      reinterpret_cast<Vector&>(wave[b * words_per_block]) = found;
      const Vector flags = (found != 0) & Vector{1, 2, 4, 8};
      occupied |= (flags[0] | flags[1] | flags[2] | flags[3]) << (b * words_per_block);
    }
    ++waves;
    return std::rotr(occupied, first_word);
  }

  /// The literal of a clause that has at most one left, or 0.
  [[gnu::always_inline]] Code remainder(const ShortClause& clause) const {
    const auto& codes = clause.codes;
    const Code front = unless_false[codes[0]] | unless_false[codes[1]] | unless_false[codes[2]];
    if (clause.size <= 3) return front;
    return front | unless_false[codes[3]] | unless_false[codes[4]] | unless_false[codes[5]] |
           unless_false[codes[6]];
  }

  [[gnu::always_inline]] Outcome propagate() {
    for (std::uint64_t occupied = next_wave(); occupied != 0; occupied = next_wave()) {
      do {
        const std::size_t word = (std::countr_zero(occupied) + first_word) % 64;
        const std::size_t index = 64 * word + std::countr_zero(wave[word]);
        wave[word] &= wave[word] - 1;
        occupied &= occupied - (wave[word] == 0 ? 1 : 0);
        const Code code = remainder(clauses[index]);
        if (code == 0) return conflict(Outcome::falsified_clause, index);
        if (unless_false[opposite(code)] == 0) continue;
        assign(code, index);
        if (has_unit[opposite(code)] != 0) return conflict(Outcome::falsified_unit, opposite(code));
      } while (occupied != 0);
    }
    return Outcome::quiet;
  }

  Outcome conflict(Outcome outcome, std::size_t culprit) {
    p.culprit_ = culprit;
    return outcome;
  }

  [[gnu::always_inline]] Outcome assume(Code code, Reason reason) {
    assign(code, reason);
    const Outcome outcome = propagate();
    const std::size_t before = std::exchange(p.assigned_, assigned);
    p.work_ += (p.assigned_ - before) * (literal_ticks + blocks) + waves * (wave_ticks + blocks);
    return outcome;
  }

  [[gnu::always_inline]] static unsigned binary_occurrences(const BitPropagator& propagator, Code code) {
    unsigned count = 0;
    for (std::size_t b = 0; b < propagator.blocks_; ++b) {
      const BitPropagator::Block& block = propagator.now_[b];
      const Vector found = vector(propagator.rows_[code * propagator.stride_ + b]) &
                           ~(vector(block.shut) | vector(block.length[0]) | vector(block.length[2]));
      for (std::size_t word = 0; word < words_per_block; ++word) count += std::popcount(found[word]);
    }
    return count;
  }

  // Copies, which the compiler can keep in registers although vector stores may alias anything.
  BitPropagator& p;
  const std::size_t blocks, stride;
  const Bits* const rows;
  const ShortClause* const clauses;
  Code* const unless_false;
  const std::uint8_t* const has_unit;
  BitPropagator::Cause* const causes;
  Code* const trail;
  std::size_t assigned;
  const int first_word = static_cast<int>(p.residents_ / 64);
  Ticks waves = 0;
  std::uint64_t* const wave = p.wave_.data();
};

namespace {

CABS_VECTOR_CLONES Kernel::Outcome assume_widest(BitPropagator& propagator, Code code, Reason reason) {
  return Kernel(propagator).assume(code, reason);
}

CABS_VECTOR_CLONES unsigned count_widest(const BitPropagator& propagator, Code code) {
  return Kernel::binary_occurrences(propagator, code);
}

CABS_VECTOR_CLONES void shorten_widest(BitPropagator& propagator, std::span<const Literal> literals) {
  Kernel kernel(propagator);
  for (const Literal literal : literals) kernel.shorten(code_of(literal));
}

}  // namespace

BitPropagator::BitPropagator(Variable variables, std::size_t room)
    : stride_(std::min(room / block_bits + 1, start_.size())),
      rows_(stride_ * code_of(2 * variables)),
      binaries_(stride_ * block_bits),
      clauses_(stride_ * block_bits),
      unless_false_(code_of(2 * variables)),
      has_unit_(unless_false_.size()),
      causes_(unless_false_.size()),
      trail_(variables) {
  for (Block& block : start_) block.shut.words.fill(~std::uint64_t{0});
}

void BitPropagator::make_resident() {
  resident_ = start_;
  residents_ = size_;
}

void BitPropagator::reset(std::span<const Literal> literals) {
  for (std::size_t word = residents_ / 64; 64 * word < size_; ++word) {
    const std::uint64_t kept = word == residents_ / 64 ? (1ULL << (residents_ % 64)) - 1 : 0;
    for (std::size_t row = word / words_per_block; row < rows_.size(); row += stride_) {
      rows_[row].words[word % words_per_block] &= kept;
    }
    work_ += unless_false_.size() / 2;
  }
  std::copy_n(resident_.begin(), blocks_in_use(), start_.begin());
  size_ = residents_;
  std::iota(unless_false_.begin(), unless_false_.end(), 0);
  assigned_ = 0;
  restart();
  shorten_widest(*this, literals);
  std::copy_n(now_.begin(), blocks_, start_.begin());
  work_ += 2 * literals.size() * blocks_;
}

std::span<const BitPropagator::Binary> BitPropagator::evict_short_residents() {
  std::size_t count = 0;
  for (std::size_t first = 0; first < residents_; first += 64) {
    Block& block = start_[first / block_bits];
    const std::size_t word = first % block_bits / 64;
    const std::uint64_t twos = block.length[1].words[word];
    const std::uint64_t evicted = ~(block.length[2].words[word] | (twos & block.length[0].words[word]));
    for (std::uint64_t bits = evicted & twos & ~block.shut.words[word]; bits != 0; bits &= bits - 1) {
      const Reason index = first + std::countr_zero(bits);
      Code both = 0;
      Code higher = 0;
      for (const Code code : clauses_[index].literals()) {
        both ^= unless_false_[code];
        higher = std::max(higher, unless_false_[code]);
      }
      binaries_[count++] = {static_cast<Code>(both ^ higher), higher, index};
    }
    block.shut.words[word] |= evicted;
  }
  return std::span(binaries_).first(count);
}

BitPropagator::Outcome BitPropagator::assume(Code code, Reason reason) {
  return assume_widest(*this, code, reason);
}

unsigned BitPropagator::binary_occurrences(Code code) const { return count_widest(*this, code); }

float BitPropagator::weigh_new_binaries(std::span<const float> factors) {
  constexpr Ticks binary_ticks = 5;
  float sum = 0;
  for (std::size_t first = 0; first < size_; first += 64) {
    const Block& now = now_[first / block_bits];
    const Block& saved = saved_[first / block_bits];
    const std::size_t word = first % block_bits / 64;
    const std::uint64_t was_longer = saved.length[0].words[word] | saved.length[2].words[word];
    const std::uint64_t is_other =
        now.shut.words[word] | now.length[0].words[word] | now.length[2].words[word];
    for (std::uint64_t bits = was_longer & ~is_other; bits != 0; bits &= bits - 1) {
      float product = 1;
      for (const Code code : clauses_[first + std::countr_zero(bits)].literals())
        product *= factors[unless_false_[code]];
      sum += product;
      work_ += binary_ticks;
    }
  }
  work_ += size_ / 16;
  return sum;
}

void BitPropagator::restart() {
  blocks_ = blocks_in_use();
  return_to(start_, 0);
}

void BitPropagator::save() {
  std::copy_n(now_.begin(), blocks_, saved_.begin());
  saved_assigned_ = assigned_;
}

void BitPropagator::restore() { return_to(saved_, saved_assigned_); }

void BitPropagator::return_to(const Blocks& blocks, std::size_t assigned) {
  std::copy_n(blocks.begin(), blocks_, now_.begin());
  for (const Code code : trail().subspan(assigned)) unless_false_[opposite(code)] = opposite(code);
  assigned_ = assigned;
  work_ += 16 + 3 * blocks_;
}

}  // namespace cabs::maxsat
