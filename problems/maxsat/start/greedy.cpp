#include "cabs/problems/maxsat/start/greedy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace cabs::maxsat {
namespace {

/// In mean soft weights. More leaves fewer conflicts, and a dearer solution.
constexpr float hard_weight = 2;

/// The clauses of the variable so many places ahead are fetched.
constexpr Variable lookahead = 4;

constexpr Ticks occurrence_ticks = 10;
constexpr Ticks implication_ticks = 60;

/// By a clause's free literals: the chance that all come out false. A settled clause has none.
constexpr auto risks = [] {
  std::array<float, 32> table{};
  for (std::size_t free = 1; free < table.size(); ++free) table[free] = 1.0F / static_cast<float>(1U << free);
  return table;
}();

class Greedy {
 public:
  explicit Greedy(const Formula& formula)
      : formula_(formula), values_(formula.variables(), unset), satisfied_(formula.clauses() / 64 + 1) {}

  std::optional<Guess> run(Meter& meter) && {
    rests_.reserve(formula_.clauses() + std::size_t{1});
    for (Clause clause = 0; clause < formula_.clauses() && !meter.stopped(); ++clause) load(clause);
    rests_.emplace_back();
    for (Variable variable = 0; variable < values_.size() && !meter.stopped(); ++variable) {
      if (const Variable later = variable + lookahead; later < values_.size() && values_[later] == unset) {
        for (const bool value : {true, false}) fetch(literal_of(later, value));
      }
      propagate(meter);
      if (values_[variable] != unset) continue;
      const Literal positive = literal_of(variable, true);
      assign(pressure(positive) > pressure(negation(positive)) ? positive : negation(positive));
    }
    meter.spend(occurrence_ticks * (formula_.total_length() + formula_.clauses()));
    if (meter.stopped()) return std::nullopt;
    return Guess{std::move(values_), is_feasible_};
  }

 private:
  static constexpr std::uint8_t unset = 2;

  /// What is left of a clause, in few bytes because it is reached at random.
  struct Rest {
    std::uint32_t free : 31;  ///< literals
    std::uint32_t is_hard : 1;
    std::uint32_t detail;  ///< the exclusive or of a hard clause's free literals, or a soft one's weight
  };

  void load(Clause clause) {
    const auto literals = formula_.literals(clause);
    std::uint32_t detail = 0;
    if (formula_.is_hard(clause)) {
      for (const Literal literal : literals) detail ^= literal;
      if (literals.size() == 1) implied_.push_back(detail);
      is_feasible_ &= !literals.empty();
    } else {
      const double weight = static_cast<double>(formula_.weight(clause)) / formula_.mean_soft_weight();
      detail = std::bit_cast<std::uint32_t>(static_cast<float>(weight));
    }
    rests_.push_back({static_cast<std::uint32_t>(literals.size()), formula_.is_hard(clause), detail});
  }

  /// All satisfied clauses share one empty rest, so that they cost neither a cache miss nor a branch.
  Rest& rest_of(Clause clause) {
    const Clause is_satisfied = (satisfied_[clause / 64] >> (clause % 64)) & 1U;
    return rests_[clause + is_satisfied * (formula_.clauses() - clause)];
  }

  void fetch(Literal literal) {
    for (const Clause clause : formula_.occurrences(literal)) __builtin_prefetch(&rest_of(clause));
  }

  /// The expected loss that making the literal true averts.
  float pressure(Literal literal) {
    float sum = 0;
    for (const Clause clause : formula_.occurrences(literal)) {
      const Rest rest = rest_of(clause);
      const auto weight =
          std::bit_cast<float>(rest.is_hard ? std::bit_cast<std::uint32_t>(hard_weight) : rest.detail);
      sum += weight * risks[std::min<std::size_t>(rest.free, risks.size() - 1)];
    }
    return sum;
  }

  void assign(Literal literal) {
    values_[variable_of(literal)] = is_positive(literal) ? 1 : 0;
    for (const Clause clause : formula_.occurrences(literal))
      satisfied_[clause / 64] |= std::uint64_t{1} << (clause % 64);
    for (const Clause clause : formula_.occurrences(negation(literal))) {
      Rest& rest = rest_of(clause);
      const std::uint32_t hard_free = rest.is_hard * rest.free;
      rest.free -= rest.free > 0 ? 1 : 0;
      rest.detail ^= rest.is_hard * negation(literal);
      is_feasible_ &= hard_free != 1;
      if (hard_free != 2) continue;
      implied_.push_back(rest.detail);
      __builtin_prefetch(formula_.occurrences(negation(rest.detail)).data());
    }
  }

  // It goes on after a conflict, which is left for a repair.
  void propagate(Meter& meter) {
    for (std::size_t next = 0; next < implied_.size() && !meter.stopped(); ++next) {
      const Literal literal = implied_[next];
      if (values_[variable_of(literal)] != unset) continue;
      fetch(negation(literal));
      assign(literal);
      meter.spend(implication_ticks);
    }
    implied_.clear();
  }

  const Formula& formula_;
  Assignment values_;
  std::vector<std::uint64_t> satisfied_;  ///< a bit for each clause
  FlatArray<Rest> rests_;
  std::vector<Literal> implied_;
  bool is_feasible_ = true;
};

}  // namespace

std::optional<Guess> greedy_guess(const Formula& formula, Meter& meter) { return Greedy(formula).run(meter); }

}  // namespace cabs::maxsat
