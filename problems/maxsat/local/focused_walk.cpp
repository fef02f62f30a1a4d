#include "cabs/problems/maxsat/local/focused_walk.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/local/best_seen.hpp"
#include "cabs/problems/maxsat/local/index_set.hpp"

namespace cabs::maxsat {
namespace {

/// A walk is hopeless if after so many flips for each variable it has never come below one falsified clause
/// in so many.
constexpr std::uint64_t trial_flips = 100;
constexpr Clause hopeless_divisor = 100;

constexpr Ticks flip_ticks = 40;

/// A polynomial for clauses of three literals. For longer ones, a power whose base grows with their length.
double relative_chance(double breaks, double mean_length) {
  if (mean_length < 3.5) return std::pow(0.9 + breaks, -2.06);
  return std::pow(std::min(0.85 * mean_length - 0.55, 5.4), -breaks);
}

class Walk {
 public:
  /// On all clauses of the formula, but for empty ones.
  Walk(const Formula& formula, Random random)
      : formula_(formula),
        random_(random),
        values_(formula.variables()),
        breaks_(formula.variables()),
        falsified_(formula.clauses()),
        visit_ticks_(visit_ticks(formula)) {
    for (std::uint8_t& value : values_) value = random_.below(2);
    best_.reset(values_);
    clauses_.reserve(formula.clauses());
    const double length =
        static_cast<double>(formula.total_length()) / std::max<Clause>(formula.clauses(), 1);
    for (std::size_t breaks = 0; breaks < chances_.size(); ++breaks) {
      chances_[breaks] = relative_chance(static_cast<double>(breaks), length);
    }
  }

  /// Walks until the meter is over or no clause is falsified.
  void advance(Meter& meter) {
    if (!load(meter)) return;
    for (;; ++flips_) {
      if (falsified_.size() < best_.cost()) best_.take(values_, falsified_.size());
      if (falsified_.empty() || meter.over()) return;
      const Clause clause = falsified_.draw(random_);
      meter.spend(2 * visit_ticks_ * formula_.literals(clause).size());
      flip(pick(clause), meter);
    }
  }

  /// Its cost is the number of falsified clauses.
  const BestSeen& best() const { return best_; }

  bool is_hopeless() const {
    return flips_ > trial_flips * formula_.variables() &&
           best_.cost() > formula_.clauses() / hopeless_divisor + 1;
  }

 private:
  struct Satisfiers {
    std::uint32_t count = 0;
    Variable variables_xor = 0;
  };

  bool load(Meter& meter) {
    for (Clause clause = clauses_.size(); clause < formula_.clauses() && !meter.over(); ++clause) {
      Satisfiers& satisfiers = clauses_.emplace_back();
      for (const Literal literal : formula_.literals(clause)) {
        if (holds(literal, values_))
          satisfiers = {satisfiers.count + 1, satisfiers.variables_xor ^ variable_of(literal)};
      }
      if (satisfiers.count == 0 && !formula_.literals(clause).empty()) falsified_.insert(clause);
      if (satisfiers.count == 1) ++breaks_[satisfiers.variables_xor];
      meter.spend(visit_ticks_ + 5 * formula_.literals(clause).size());
    }
    return clauses_.size() == formula_.clauses();
  }

  Literal pick(Clause clause) {
    const auto literals = formula_.literals(clause);
    const auto chance = [this](Literal literal) {
      return chances_[std::min<std::size_t>(breaks_[variable_of(literal)], chances_.size() - 1)];
    };
    double total = 0;
    for (const Literal literal : literals) total += chance(literal);
    total *= random_.fraction();
    std::size_t passed = 0;
    for (const Literal literal : literals.first(literals.size() - 1))
      passed += (total -= chance(literal)) > 0 ? 1 : 0;
    return literals[passed];
  }

  void flip(Literal literal, Meter& meter) {
    const Variable variable = variable_of(literal);
    values_[variable] ^= 1U;
    best_.note_flip(variable);
    const auto gaining = formula_.occurrences(literal);
    const auto losing = formula_.occurrences(negation(literal));
    std::uint32_t breaks = 0;
    for (const Clause clause : gaining) {
      auto& [count, variables_xor] = clauses_[clause];
      if (count == 0) {
        falsified_.erase(clause);
        ++breaks;
      }
      breaks_[count == 1 ? variables_xor : variable] -= 1;
      ++count;
      variables_xor ^= variable;
    }
    for (const Clause clause : losing) {
      auto& [count, variables_xor] = clauses_[clause];
      variables_xor ^= variable;
      if (--count == 0) falsified_.insert(clause);
      breaks_[count == 1 ? variables_xor : variable] += 1;
    }
    // The loops have used its count as a sink, to spare a branch.
    breaks_[variable] = breaks;
    meter.spend(flip_ticks + (1 + visit_ticks_) * (gaining.size() + losing.size()));
  }

  const Formula& formula_;
  Random random_;
  Assignment values_;
  FlatArray<Satisfiers> clauses_;
  FlatArray<std::uint32_t> breaks_;  ///< the clauses that only this variable satisfies
  IndexSet falsified_;
  std::array<double, 32> chances_{};  ///< by the number of breaks
  BestSeen best_;
  std::uint64_t flips_ = 0;
  Ticks visit_ticks_;
};

class FocusedWalk final : public FormulaTask {
 public:
  FocusedWalk(const Formula& formula, Random random) : formula_(formula), random_(random) {}

  Turn step(Run& slice) override {
    if (!walk_) walk_.emplace(formula_, random_);
    const Weight before = walk_->best().cost();
    walk_->advance(slice);
    if (const BestSeen& best = walk_->best(); best.cost() < before) {
      slice.spend(2 * formula_.total_length());
      offer(slice, formula_, formula_.cost(best.values()).value_or(hard), best.values());
    }
    if (walk_->best().cost() > 0 && !walk_->is_hopeless()) return Turn::working;
    walk_.reset();
    return Turn::finished;
  }

 private:
  const Formula& formula_;
  Random random_;
  std::optional<Walk> walk_;
};

}  // namespace

TaskPointer focused_walk(const Formula& formula, Random random) {
  return std::make_unique<FocusedWalk>(formula, random);
}

}  // namespace cabs::maxsat
