#include "cabs/problems/maxsat/start/repair.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <limits>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::maxsat {
namespace {

/// Where each flip breaks another clause, the chance of a random one is the noise over the clause's length.
/// Little noise is fastest on loose formulas, so it rises only after a round without progress.
constexpr std::array noises = {0.2, 0.7, 1.2};

/// More leads the walk on sooner, and breaks more clauses on the way.
constexpr double reversal_breaks = 1;

/// A round has so much work for each falsified clause, and some for the formula.
constexpr Ticks round_ticks_per_clause = 3'000;
constexpr Ticks shortest_round = 1'000'000;

/// A round stalls unless it mends one clause in `divisor`. More patience solves tighter random formulas, but
/// only delays the other searches on a structured one.
struct Patience {
  std::size_t divisor, stalls;
};
constexpr Patience random_patience = {.divisor = 50, .stalls = 8};
constexpr Patience structured_patience = {.divisor = 2, .stalls = 1};

constexpr Ticks counting_ticks = 3;
constexpr Ticks occurrence_ticks = 4;
constexpr Ticks flip_ticks = 200;

class Repair {
 public:
  Repair(const Formula& formula, Assignment& values, Meter& meter)
      : formula_(formula), values_(values), meter_(meter) {}

  bool run() {
    if (!count_satisfiers()) return false;
    const Patience patience = looks_random(formula_) ? random_patience : structured_patience;
    for (;;) {
      const std::size_t before = falsified_.size();
      const Ticks end =
          meter_.spent() + shortest_round + formula_.total_length() + round_ticks_per_clause * before;
      while (!falsified_.empty() && meter_.spent() < end && !meter_.over()) mend_next();
      if (falsified_.empty()) return true;
      if (meter_.over()) return false;
      if (falsified_.size() + before / patience.divisor < before) continue;
      if (++stalls_ == patience.stalls) return false;
    }
  }

 private:
  /// A soft clause's count starts here, far from 0 and 1. Counts wrap around, so they only guide the walk.
  static constexpr std::uint8_t soft_offset = 128;

  struct Falsified {
    Clause clause;
    Literal lost = ~Literal{0};  ///< its last true literal
  };

  /// Says whether there is hope.
  bool count_satisfiers() {
    satisfiers_.resize(formula_.clauses(), soft_offset);
    for (Clause clause = 0; clause < formula_.clauses() && !meter_.stopped(); ++clause) {
      if (!formula_.is_hard(clause)) continue;
      if (formula_.literals(clause).empty()) return false;
      std::uint8_t count = 0;
      for (const Literal literal : formula_.literals(clause)) count += holds(literal, values_) ? 1 : 0;
      satisfiers_[clause] = count;
      if (count == 0) falsified_.push_back({clause});
    }
    meter_.spend(counting_ticks * formula_.total_length());
    return !meter_.stopped();
  }

  void mend_next() {
    fetch_ahead();
    const auto [clause, lost] = falsified_.front();
    falsified_.pop_front();
    meter_.spend(flip_ticks);
    if (formula_.is_hard(clause) && !formula_.satisfies(values_, clause))
      flip(pick(formula_.literals(clause), lost));
  }

  /// Each stage of the way from a clause to its variables' clauses starts a few turns before the next.
  void fetch_ahead() const {
    if (falsified_.size() <= 8) return;
    formula_.prefetch_clause(falsified_[8].clause);
    __builtin_prefetch(formula_.literals(falsified_[6].clause).data());
    for (const Literal literal : formula_.literals(falsified_[4].clause)) {
      formula_.prefetch_occurrences(literal);
      __builtin_prefetch(&values_[variable_of(literal)]);
    }
    for (const Literal literal : formula_.literals(falsified_[2].clause)) {
      __builtin_prefetch(formula_.occurrences(negation(literal)).data());
    }
    for (const Literal literal : formula_.literals(falsified_[1].clause)) {
      for (const Clause clause : formula_.occurrences(negation(literal)))
        __builtin_prefetch(&satisfiers_[clause]);
    }
  }

  /// Taking back the flip that falsified the clause counts as more breaks than it makes.
  Literal pick(std::span<const Literal> literals, Literal lost) {
    Literal best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (const Literal literal : literals) {
      const auto losing = formula_.occurrences(negation(literal));
      const auto breaks = std::ranges::count_if(losing, [this](Clause c) { return satisfiers_[c] == 1; });
      meter_.spend(occurrence_ticks * (losing.size() + 1));
      const double rank = static_cast<double>(breaks) + random_.fraction() +
                          (literal == lost && breaks > 0 ? reversal_breaks : 0);
      if (rank < least) {
        least = rank;
        best = literal;
      }
    }
    const double noise = noises[std::min(stalls_, noises.size() - 1)] /
                         static_cast<double>(std::max<std::size_t>(literals.size(), 3));
    return least >= 1 && random_.fraction() < noise ? literals[random_.below(literals.size())] : best;
  }

  void flip(Literal literal) {
    values_[variable_of(literal)] ^= 1U;
    const auto gaining = formula_.occurrences(literal);
    const auto losing = formula_.occurrences(negation(literal));
    for (const Clause clause : gaining) ++satisfiers_[clause];
    for (const Clause clause : losing) {
      if (--satisfiers_[clause] == 0) falsified_.push_back({clause, negation(literal)});
    }
    meter_.spend(occurrence_ticks * (gaining.size() + losing.size()));
  }

  const Formula& formula_;
  Assignment& values_;
  Meter& meter_;
  Random random_{1};
  std::size_t stalls_ = 0;
  FlatArray<std::uint8_t> satisfiers_;
  std::deque<Falsified> falsified_;  ///< holds every falsified hard clause, and some that are mended by now
};

}  // namespace

bool repair(const Formula& formula, Assignment& values, Meter& meter) {
  return Repair(formula, values, meter).run();
}

}  // namespace cabs::maxsat
