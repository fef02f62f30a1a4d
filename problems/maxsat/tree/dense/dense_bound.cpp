#include "cabs/problems/maxsat/tree/dense/dense_bound.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/tree/branching.hpp"
#include "cabs/problems/maxsat/tree/dense/derivation.hpp"

namespace cabs::maxsat {
namespace {

using Outcome = BitPropagator::Outcome;

/// Rounds of probing over all variables. More give fewer nodes, each of them slower.
constexpr int probing_rounds = 3;

/// A literal is probed if its negation is in so many binary clauses. With fewer it seldom fails.
constexpr unsigned fewest_implications = 2;

/// With so many literals fixed, a fresh bound is more likely to close the node than a branching is.
constexpr std::size_t fixed_for_fresh_bound = 4;

/// Where more clauses than this share are too long for the propagator, the sparse bound sees more.
constexpr double most_long_share = 0.3;

/// With few variables, the clauses that find no room at the root are soon satisfied or short. So such a
/// formula may have more than the propagator holds.
constexpr Variable most_crowded_variables = 128;
constexpr Clause most_crowded_clauses = 32'000;

/// So many variables are tried for the branching. More give fewer nodes, each of them slower.
constexpr std::size_t lookahead_candidates = 16;

/// What an open binary clause adds to its literals' scores in a look-ahead.
constexpr float binary_factor = 0.3F;

constexpr Ticks probe_ticks = 14;

/// Tells by the gap to the upper bound whether probing is likely to close a node. Otherwise it is wasted,
/// because the children start afresh.
class ProbingRecord {
 public:
  explicit ProbingRecord(const Formula& formula)
      : per_weight_(steps_per_weight / formula.mean_soft_weight()) {}

  bool is_promising(Weight gap) {
    rate_ = &rates_[static_cast<std::size_t>(std::min<double>(per_weight_ * gap, rates_.size() - 1))];
    return rate_->failures < most_failures || ++rate_->refusals % retry_period == 0;
  }

  /// Of the probing that was last found promising.
  void note(bool closed) { rate_->failures += memory * ((closed ? 0.0F : 1.0F) - rate_->failures); }

 private:
  static constexpr float most_failures = 0.85F;
  static constexpr double steps_per_weight = 2;
  static constexpr float memory = 1.0F / 32;
  static constexpr unsigned retry_period = 32;

  struct Rate {
    float failures = 0;
    unsigned refusals = 0;
  };

  double per_weight_;
  std::array<Rate, 64> rates_{};
  Rate* rate_ = nullptr;
};

class DenseBound final : public Bound {
 public:
  explicit DenseBound(const Formula& formula)
      : branching_(formula),
        census_(formula),
        record_(formula),
        residual_(formula),
        propagator_(residual_.propagator()),
        derivation_(residual_),
        marks_(residual_.codes()),
        factors_(residual_.codes(), 1) {
    for (Clause clause = 0; clause < formula.clauses(); ++clause)
      lightest_ = std::min(lightest_, formula.weight(clause));
  }

  void examine(Trail& trail, Weight upper, Meter& meter, Verdict& verdict) override {
    upper_ = upper;
    bound_ = residual_.load(trail);
    derivation_.reset();
    units_.clear();
    for (const Code code : residual_.free_codes()) {
      const Code side = residual_.unit_weight(code) > 0 ? code : opposite(code);
      if (residual_.unit_weight(side) > 0) units_.push_back(side);
    }
    if (propagate_units() && record_.is_promising(upper_ - bound_)) record_.note(!probe_literals());
    verdict.bound = bound_;
    if (bound_ < upper_) decide(trail, meter, verdict);
    meter.spend(propagator_.take_work());
  }

 private:
  void extract(Outcome conflict) { bound_ = saturated_sum(bound_, derivation_.extract(conflict)); }

  /// Takes out subsets until all unit clauses hold together, and says whether the node is still open.
  /// Each unit is followed to its end before the next, so that a subset takes few of them.
  bool propagate_units() {
    while (bound_ < upper_) {
      propagator_.restart();
      std::erase_if(units_, [this](Code code) { return residual_.unit_weight(code) == 0; });
      Outcome outcome = Outcome::quiet;
      auto unit = units_.begin();
      for (; unit != units_.end() && outcome == Outcome::quiet; ++unit) {
        if (!propagator_.is_true(*unit)) outcome = propagator_.assume(*unit, ResidualFormula::unit_of(*unit));
      }
      if (outcome == Outcome::quiet) return true;
      std::rotate(units_.begin(), unit - 1, units_.end());
      extract(outcome);
    }
    return false;
  }

  /// Says whether the node is still open. The first round takes only variables that fail both ways, whose
  /// subsets are small. The others keep the negation of each failed literal, which makes more of them fail.
  bool probe_literals() {
    for (int round = is_last_gap() ? 1 : 0; round < probing_rounds; ++round) {
      settle();
      const std::uint64_t first_mark = mark_;
      for (const Code code : residual_.free_codes()) {
        while (probe_variable(code, round > 0)) {
          if (!propagate_units()) return false;
          settle();
        }
      }
      if (round > 0 && mark_ == first_mark) break;
    }
    return true;
  }

  /// Any one more subset closes the node.
  bool is_last_gap() const { return upper_ - bound_ <= lightest_; }

  void settle() {
    propagator_.save();
    ++mark_;
  }

  /// Says whether it took out a subset.
  bool probe_variable(Code code, bool keep) {
    if (!propagator_.is_free(code)) return false;
    propagator_.spend(probe_ticks);
    unsigned first = propagator_.binary_occurrences(opposite(code));
    unsigned second = propagator_.binary_occurrences(code);
    // Where both must fail, the less likely goes first.
    if (keep ? first < second : first > second) {
      code = opposite(code);
      std::swap(first, second);
    }
    if (first < fewest_implications) return false;
    if (!fails(code)) {
      code = opposite(code);
      if (!keep || second < fewest_implications || !fails(code)) return false;
    }
    const Outcome outcome = propagator_.assume(opposite(code), Derivation::refuted);
    if (outcome != Outcome::quiet) {
      extract(outcome);
    } else if (keep) {
      settle();
    } else {
      propagator_.restore();
    }
    return outcome != Outcome::quiet;
  }

  /// What a harmless literal implies is harmless too, and is marked.
  bool fails(Code code) {
    if (marks_[code] == mark_) return false;
    const std::size_t place = propagator_.trail().size();
    const Outcome outcome = propagator_.assume(code, Derivation::probed);
    if (outcome == Outcome::quiet) {
      for (const Code implied : propagator_.trail().subspan(place)) marks_[implied] = mark_;
    } else {
      derivation_.refute(place, outcome);
    }
    propagator_.restore();
    return outcome != Outcome::quiet;
  }

  /// A better solution satisfies each clause that still weighs as much as the gap, and so makes true what
  /// such clauses imply. Those literals are marked.
  bool is_forced(Code code) const {
    const auto is_firm = [this](Reason reason) { return residual_.weight(reason) >= upper_ - bound_; };
    const auto is_known = [this](Code other) {
      return marks_[other] == mark_ || residual_.is_decided(other);
    };
    const Reason reason = propagator_.reason(code);
    if (is_firm(ResidualFormula::unit_of(code))) return true;
    if (reason == Derivation::refuted) {
      const Derivation::Refutation& refutation = derivation_.refutation(code);
      return std::ranges::all_of(refutation.clauses, is_firm) &&
             std::ranges::all_of(refutation.premises, is_known);
    }
    return is_firm(reason) && std::ranges::all_of(propagator_.clause(reason).literals(), [&](Code other) {
             return other == code || is_known(opposite(other));
           });
  }

  void decide(const Trail& trail, Meter& meter, Verdict& verdict) {
    ++mark_;
    for (const Code code : propagator_.trail()) {
      if (!is_forced(code)) continue;
      marks_[code] = mark_;
      verdict.fixed.push_back(decoded(code));
    }
    // Then all clauses are as good as hard, and a fresh bound would see nothing new.
    const bool is_decision_problem = is_last_gap() && bound_ == trail.cost();
    if (verdict.fixed.size() >= fixed_for_fresh_bound && !is_decision_problem) return;

    meter.spend(census_.count(trail));
    for (const Code code : residual_.free_codes()) {
      if (marks_[code] == mark_ || marks_[opposite(code)] == mark_) continue;
      const Literal literal = decoded(code);
      branching_.consider(variable_of(literal), census_[literal], census_[negation(literal)], verdict);
    }
    if (!verdict.branch) return;
    if (is_decision_problem) look_ahead(verdict);
    const Code code = code_of(*verdict.branch);
    verdict.bound_if_true = saturated_sum(bound_, residual_.unit_weight(opposite(code)));
    verdict.bound_if_false = saturated_sum(bound_, residual_.unit_weight(code));
  }

  /// Branches where both values make many binary clauses that are near to becoming units in turn (Dubois and
  /// Dequen, "A backbone-search heuristic for efficient solving of hard 3-SAT formulae", 2001).
  void look_ahead(Verdict& verdict) {
    candidates_.clear();
    for (const Code code : residual_.free_codes()) {
      if (!propagator_.is_free(code)) continue;
      for (const Code side : {code, opposite(code)}) {
        factors_[opposite(side)] = census_[decoded(side)].score +
                                   binary_factor * static_cast<float>(propagator_.binary_occurrences(side));
      }
      candidates_.emplace_back(factors_[code] * factors_[opposite(code)], code);
    }
    const std::size_t count = std::min(candidates_.size(), lookahead_candidates);
    std::ranges::partial_sort(candidates_, candidates_.begin() + static_cast<std::ptrdiff_t>(count),
                              std::greater());
    propagator_.spend(3 * probe_ticks * candidates_.size());
    propagator_.save();
    float best = 0;
    for (const auto& [rank, code] : std::span(candidates_).first(count)) {
      const float pro = tightening(code);
      const float contra = tightening(opposite(code));
      if (pro * contra <= best) continue;
      best = pro * contra;
      verdict.branch = decoded(pro <= contra ? code : opposite(code));
    }
  }

  float tightening(Code code) {
    constexpr float of_conflict = 1e6;
    const bool quiet = propagator_.assume(code, Derivation::probed) == Outcome::quiet;
    const float weight = quiet ? propagator_.weigh_new_binaries(factors_) : of_conflict;
    propagator_.restore();
    return weight;
  }

  Branching branching_;
  Census census_;
  ProbingRecord record_;
  ResidualFormula residual_;
  BitPropagator& propagator_;
  Derivation derivation_;

  Weight upper_ = hard, bound_ = 0;
  std::vector<Code> units_;
  std::vector<std::uint64_t> marks_;  ///< by code; valid where equal to `mark_`
  std::uint64_t mark_ = 0;

  Weight lightest_ = hard;
  std::vector<float> factors_;  ///< by code, how much its falsity would bring about
  std::vector<std::pair<float, Code>> candidates_;
};

}  // namespace

bool suits_dense_bound(const Formula& formula) {
  if (formula.variables() > BitPropagator::most_variables || formula.clauses() > most_crowded_clauses) {
    return false;
  }
  std::size_t binary = 0;
  std::size_t longer = 0;
  std::size_t too_long = 0;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const std::size_t length = formula.literals(clause).size();
    binary += length == 2 ? 1 : 0;
    longer += length > 2 ? 1 : 0;
    too_long += length > ShortClause::longest ? 1 : 0;
  }
  const std::size_t needing_room = binary + (formula.variables() <= most_crowded_variables ? 0 : longer);
  return needing_room <= BitPropagator::most_clauses && too_long <= most_long_share * (binary + longer);
}

std::unique_ptr<Bound> dense_bound(const Formula& formula) { return std::make_unique<DenseBound>(formula); }

}  // namespace cabs::maxsat
