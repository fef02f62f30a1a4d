#include "cabs/problems/maxsat/tree/linear/linear_bound.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "cabs/problems/maxsat/tree/linear/relaxation.hpp"

namespace cabs::maxsat {
namespace {

/// Rounds of adding rows. More give a node a better bound, where its children would otherwise find the rows.
constexpr int root_rounds = 200;
constexpr int node_rounds = 3;

/// A side of a variable is probed until it has been seen so often, and at most so many variables at a node.
constexpr float reliable_count = 2;
constexpr std::size_t most_probed = 8;

/// Rounding gets about this part of the work of the simplex method.
constexpr Ticks rounding_divisor = 5;

constexpr double integral_within = 1e-5;

/// Beyond so many clauses and literals, the root alone takes many seconds.
constexpr std::size_t largest_formula = 600'000;

/// Where fewer variables than this share are in soft clauses, the hard clauses decide the cost, and halves
/// satisfy nearly all of those.
constexpr double least_costly_share = 0.2;

/// Without unit clauses, the bound rests on groups. They need about this share of binary clauses.
constexpr double least_binary_share = 0.7;

/// How the objective stood where a node branched.
struct Parting final : WarmStart {
  Parting(Variable chosen, double fraction, double level)
      : variable(chosen), value(fraction), objective(level) {}

  Variable variable;
  double value, objective;
};

/// The mean rise of the objective for each unit by which a literal was moved to be true.
class PseudoCosts {
 public:
  explicit PseudoCosts(Variable variables) : by_literal_(std::size_t{2} * variables) {}

  void record(Literal literal, double value, double rise) {
    const double move = is_positive(literal) ? 1 - value : value;
    if (move < integral_within) return;
    for (Mean* mean : {&by_literal_[literal], &overall_[literal % 2]}) {
      mean->sum += std::max(rise, 0.0) / move;
      ++mean->count;
    }
  }

  bool is_reliable(Variable variable) const {
    return std::min(by_literal_[2 * variable].count, by_literal_[2 * variable + 1].count) >= reliable_count;
  }

  double rise(Literal literal, double value) const {
    const Mean& mean = by_literal_[literal].count > 0 ? by_literal_[literal] : overall_[literal % 2];
    return (mean.count > 0 ? mean.sum / mean.count : 1) * (is_positive(literal) ? 1 - value : value);
  }

 private:
  struct Mean {
    double sum = 0, count = 0;
  };

  std::vector<Mean> by_literal_;
  std::array<Mean, 2> overall_;
};

struct Candidate {
  Variable variable;
  double value;
  double up = 0, down = 0;  ///< the expected rises

  /// The product favours balanced trees.
  double score() const { return std::max(up, integral_within) * std::max(down, integral_within); }
};

class LinearBound final : public Bound {
 public:
  LinearBound(const Formula& formula, Fixings* fixings)
      : formula_(formula), fixings_(fixings), relaxation_(formula), pseudo_costs_(formula.variables()) {}

  void examine(Trail& trail, Weight upper, Meter& meter, Verdict& verdict) override {
    const auto* parting = static_cast<const Parting*>(verdict.warm_start.get());
    if (verdict.warm_start != suspended_ || !is_suspended_) rounds_ = 0;
    const lp::Status status = ascend(trail, upper, parting, meter, verdict);
    verdict.suspended = is_suspended_ = status == lp::Status::paused;
    suspended_ = verdict.warm_start;
    if (parting == nullptr) root_ = relaxation_.bound();
    share_fixings(parting == nullptr, upper);
    if (verdict.bound >= upper || verdict.suspended) return;

    verdict.fixed = relaxation_.bound().forced(upper);
    if (status == lp::Status::optimal) {
      choose_branch(trail, upper, meter, verdict);
    } else {
      branch_blindly(trail, verdict);
    }
    verdict.bound_if_true = relaxation_.bound().value_if(*verdict.branch);
    verdict.bound_if_false = relaxation_.bound().value_if(negation(*verdict.branch));
  }

 private:
  /// Solves and adds rows in turn.
  lp::Status ascend(Trail& trail, Weight upper, const Parting* parting, Meter& meter, Verdict& verdict) {
    while (true) {
      const Ticks before = meter.spent();
      const lp::Status status = relaxation_.solve(trail, upper, meter);
      solving_work_ += meter.spent() - before;
      verdict.bound = std::max(verdict.bound, relaxation_.bound().value());
      if (status == lp::Status::paused) return status;
      if (rounds_ == 0 && parting != nullptr && status != lp::Status::infeasible) learn(*parting, trail);
      if (verdict.bound >= upper || status != lp::Status::optimal) return status;
      if (rounding_divisor * rounding_work_ <= solving_work_) round(trail, upper, meter, verdict);
      if (verdict.solution_cost <= verdict.bound) return status;
      if (++rounds_ > (parting == nullptr ? root_rounds : node_rounds)) return status;
      if (!relaxation_.add_violated_rows(upper, meter)) return status;
      if (meter.over()) return lp::Status::paused;
    }
  }

  void learn(const Parting& parting, const Trail& trail) {
    const Literal taken = literal_of(parting.variable, trail.is_true(literal_of(parting.variable, true)));
    pseudo_costs_.record(taken, parting.value, relaxation_.objective() - parting.objective);
  }

  void share_fixings(bool at_root, Weight upper) {
    if (fixings_ == nullptr || !root_ || (std::exchange(shared_upper_, upper) == upper && !at_root)) return;
    fixings_->add(root_->forced(upper));
  }

  static void branch_blindly(Trail& trail, Verdict& verdict) {
    verdict.branch = literal_of(trail.first_free(), true);
    verdict.warm_start = std::make_shared<Parting>(trail.first_free(), 1, lp::unbounded);
  }

  void choose_branch(Trail& trail, Weight upper, Meter& meter, Verdict& verdict) {
    std::vector<Candidate> candidates;
    for (Variable variable = 0; variable < formula_.variables(); ++variable) {
      const double value = relaxation_.value(variable);
      if (!trail.is_free(variable) || std::min(value, 1 - value) < integral_within) continue;
      candidates.push_back({variable, value, pseudo_costs_.rise(literal_of(variable, true), value),
                            pseudo_costs_.rise(literal_of(variable, false), value)});
    }
    if (candidates.empty()) {
      round(trail, upper, meter, verdict);
      return branch_blindly(trail, verdict);
    }

    const double objective = relaxation_.objective();
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
    meter.spend(4 * formula_.variables() + 100 * candidates.size());
    probe(candidates, upper, meter);
    const Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::score);
    verdict.branch = literal_of(best.variable, best.up <= best.down);
    verdict.warm_start = std::make_shared<Parting>(best.variable, best.value, objective);
  }

  /// Measures the rises of the first unreliable candidates, and drops the unreliable ones after them.
  void probe(std::vector<Candidate>& candidates, Weight upper, Meter& meter) {
    std::vector<Literal> literals;
    std::vector<Candidate> kept;
    std::vector<std::size_t> places;
    for (const Candidate& candidate : candidates) {
      if (!pseudo_costs_.is_reliable(candidate.variable)) {
        if (places.size() == most_probed) continue;
        places.push_back(kept.size());
        for (const bool value : {true, false}) literals.push_back(literal_of(candidate.variable, value));
      }
      kept.push_back(candidate);
    }
    candidates = std::move(kept);
    if (literals.empty()) return;
    const double objective = relaxation_.objective();
    const std::vector<double> levels = relaxation_.probe(literals, upper, meter);
    for (std::size_t probe = 0; probe < literals.size(); ++probe) {
      Candidate& candidate = candidates[places[probe / 2]];
      const double rise = std::min(levels[probe] - objective, static_cast<double>(hard));
      (is_positive(literals[probe]) ? candidate.up : candidate.down) = rise;
      if (levels[probe] < lp::unbounded) pseudo_costs_.record(literals[probe], candidate.value, rise);
    }
  }

  /// The surest values go first, and propagation overrules the later ones.
  void round(Trail& trail, Weight upper, Meter& meter, Verdict& verdict) {
    std::vector<std::pair<double, Literal>> roundings;
    for (Variable variable = 0; variable < formula_.variables(); ++variable) {
      const double value = relaxation_.value(variable);
      if (trail.is_free(variable))
        roundings.emplace_back(std::min(value, 1 - value), literal_of(variable, value > 0.5));
    }
    std::ranges::sort(roundings);
    upper = std::min(upper, verdict.solution_cost);
    meter.spend(trail.take_work());
    const Trail::Mark mark = trail.mark();
    for (const auto& [distance, literal] : roundings) {
      if (trail.cost() < upper && trail.is_free(variable_of(literal))) trail.assign(literal);
    }
    if (trail.cost() < upper) {
      verdict.solution = trail.assignment();
      verdict.solution_cost = trail.cost();
    }
    trail.undo(mark);
    const Ticks work = trail.take_work() + 50 * roundings.size();
    rounding_work_ += work;
    meter.spend(work);
  }

  const Formula& formula_;
  Fixings* fixings_;
  Relaxation relaxation_;
  PseudoCosts pseudo_costs_;
  std::optional<DualBound> root_;
  Weight shared_upper_ = hard;

  int rounds_ = 0;  ///< at the present node
  bool is_suspended_ = false;
  std::shared_ptr<const WarmStart> suspended_;
  Ticks solving_work_ = 0, rounding_work_ = 0;
};

}  // namespace

bool suits_linear_bound(const Formula& formula) {
  if (formula.variables() == 0 || formula.clauses() + formula.total_length() > largest_formula) return false;
  double units = 0;
  double binary = 0;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    units += formula.literals(clause).size() == 1 && !formula.is_hard(clause) ? 1 : 0;
    binary += formula.literals(clause).size() == 2 ? 1 : 0;
  }
  const double soft = formula.soft_clauses();
  return units >= least_costly_share * formula.variables() ||
         (soft >= least_costly_share * formula.variables() &&
          binary >= least_binary_share * formula.clauses());
}

std::unique_ptr<Bound> linear_bound(const Formula& formula, Fixings* fixings) {
  return std::make_unique<LinearBound>(formula, fixings);
}

std::size_t linear_bound_bytes(const Formula& formula) {
  constexpr std::size_t least_bytes = std::size_t{2} << 20U;
  constexpr std::size_t column_bytes = 400;
  constexpr std::size_t literal_bytes = 100;
  return least_bytes + column_bytes * (formula.variables() + formula.soft_clauses()) +
         literal_bytes * Relaxation::most_literals(formula);
}

}  // namespace cabs::maxsat
