#include "cabs/problems/maxsat/tree/sparse_bound.hpp"

#include <algorithm>
#include <limits>

#include "cabs/problems/maxsat/tree/branching.hpp"

namespace cabs::maxsat {
namespace {

constexpr Clause no_clause = std::numeric_limits<Clause>::max();

/// The first node's effort over any other's: its bound is the one that users see.
constexpr Ticks root_effort_factor = 2000;
constexpr Ticks longest_effort = 20'000'000;

/// The effort of the bound over that of choosing a variable.
constexpr Ticks branching_divisor = 8;

constexpr Ticks step_ticks = 6;

class SparseBound final : public Bound {
 public:
  SparseBound(const Formula& formula, Ticks effort)
      : formula_(formula),
        branching_(formula),
        effort_(effort),
        left_(formula.clauses()),
        reason_(formula.variables(), no_clause),
        seen_(formula.variables()),
        candidates_(2 * formula.variables()) {
    for (Clause clause = 0; clause < formula.clauses(); ++clause) left_[clause] = formula.weight(clause);
  }

  void examine(Trail& trail, Weight upper, Meter& meter, Verdict& verdict) override {
    trail_ = &trail;
    upper_ = upper;
    const std::size_t inherited = subsets_.size();
    count_falsified();
    // Without an incumbent a bound cuts nothing, and only slows the first dive.
    const bool at_root = !std::exchange(started_, true);
    const Ticks effort = at_root ? std::min(root_effort_factor * effort_, longest_effort) : effort_;
    const bool finished = (upper == hard && !at_root) || find_subsets(effort, meter);
    verdict.bound = std::max(bound(), trail.cost());
    if (verdict.bound < upper) {
      harden(verdict);
      choose_branch(meter, verdict);
    }
    units_.clear();
    while (finished && subsets_.size() > inherited) release_subset();
  }

  void backtrack(const Trail::Mark& mark) override {
    while (!subsets_.empty() && subsets_.back().trail_size > mark.literals) release_subset();
    falsified_sums_.resize(std::min<std::size_t>(falsified_sums_.size(), mark.falsified + 1));
  }

 private:
  /// Soft clauses that have each given up `weight`, and of which `gain` is sure to be lost.
  struct Subset {
    Weight weight, gain;
    std::size_t first_member;
    std::uint32_t trail_size;
  };

  /// A literal's state in the search for at-most-one groups.
  struct Candidate {
    Clause unit = no_clause;
    std::uint64_t stamp = 0;
  };

  Weight bound() const { return packed_ + falsified_sums_.back(); }

  // While a clause is falsified, no subset with it is made or released. So these sums stay right.
  void count_falsified() {
    for (const Clause clause : trail_->falsified().subspan(falsified_sums_.size() - 1)) {
      falsified_sums_.push_back(falsified_sums_.back() + left_[clause]);
    }
  }

  /// Makes a subset of the members from `first` on, of which each completion falsifies `lost`.
  void pack_subset(std::size_t first, std::size_t lost) {
    const auto members = std::span(members_).subspan(first);
    Weight weight = hard;
    for (const Clause clause : members) weight = std::min(weight, left_[clause]);
    for (const Clause clause : members) left_[clause] -= weight;
    subsets_.push_back({weight, weight * lost, first, trail_->size()});
    packed_ += weight * lost;
  }

  void release_subset() {
    const Subset& subset = subsets_.back();
    for (const Clause clause : std::span(members_).subspan(subset.first_member)) {
      left_[clause] += subset.weight;
    }
    packed_ -= subset.gain;
    members_.resize(subset.first_member);
    subsets_.pop_back();
  }

  bool may_go_on() {
    work_ += trail_->take_work() + step_ticks;
    return work_ < work_limit_ && bound() < upper_;
  }

  /// Says whether the effort was enough for all unit clauses.
  bool find_subsets(Ticks effort, Meter& meter) {
    meter.spend(trail_->take_work());
    work_ = 0;
    work_limit_ = effort;
    const bool all_units = collect_units(effort / (branching_divisor * step_ticks) + 1);
    find_groups();
    for (auto unit = units_.begin(); unit != units_.end() && may_go_on(); ++unit) propagate(*unit);
    for (const Literal literal : supposed_) {
      if (!trail_->is_true(literal)) continue;
      reason_[variable_of(literal)] = no_clause;
      trail_->withdraw(literal, [](Clause) {});
    }
    supposed_.clear();
    meter.spend(work_);
    return all_units && work_ < work_limit_;
  }

  /// Looks at no more than `most` unit clauses, taking turns from node to node. Says whether that was all.
  bool collect_units(std::size_t most) {
    const auto units = trail_->units();
    if (units.size() <= most) next_unit_ = 0;
    for (std::size_t count = std::min(most, units.size()); count > 0; --count, work_ += step_ticks) {
      if (next_unit_ >= units.size()) next_unit_ = 0;
      const Clause clause = units[next_unit_++];
      if (left_[clause] > 0 && trail_->open_length(clause) == 1) {
        units_.push_back(clause);
      }
    }
    return units.size() <= most;
  }

  void find_groups() {
    for (const Clause unit : units_) candidates_[trail_->remainder(unit)].unit = unit;
    for (auto unit = units_.begin(); unit != units_.end() && may_go_on(); ++unit) {
      while (left_[*unit] > 0 && grow_group(*unit) && may_go_on()) continue;
    }
    for (const Clause unit : units_) candidates_[trail_->remainder(unit)].unit = no_clause;
  }

  /// Greedily. A pair is left to propagation, which may need only one of its units for something better.
  bool grow_group(Clause seed) {
    const std::size_t first = members_.size();
    for (Clause member = seed; member != no_clause;) {
      members_.push_back(member);
      member = narrow_candidates(trail_->remainder(member), member == seed);
    }
    const std::size_t size = members_.size() - first;
    if (size > 2) pack_subset(first, size - 1);
    if (size <= 2) members_.resize(first);
    return size > 2;
  }

  /// Stamps the candidates that the new member excludes as all earlier ones do, and gives the first.
  /// No better solution falsifies a clause that weighs `upper_` or more.
  Clause narrow_candidates(Literal member, bool is_first) {
    Clause first = no_clause;
    const std::uint64_t previous = stamp_++;
    for (const Clause clause : trail_->visit(negation(member))) {
      if (trail_->length(clause) != 2) continue;
      Candidate& other = candidates_[trail_->remainder(clause) ^ member];
      if (other.unit == no_clause || (!is_first && other.stamp != previous)) continue;
      if (formula_.weight(clause) < upper_ || left_[other.unit] == 0) continue;
      other.stamp = stamp_;
      first = std::min(first, other.unit);
    }
    return first;
  }

  /// Follows one unit clause to its end before the next, so that a subset takes few of them.
  void propagate(Clause unit) {
    queue_.assign(1, unit);
    for (std::size_t next = 0; next < queue_.size() && may_go_on();) {
      const Clause clause = queue_[next++];
      if (left_[clause] == 0 || trail_->length(clause) > 1) continue;
      if (trail_->length(clause) == 0) {
        resolve(clause);
        queue_.push_back(clause);
      } else if (const Literal literal = trail_->remainder(clause); !trail_->is_true(literal)) {
        reason_[variable_of(literal)] = clause;
        supposed_.push_back(literal);
        trail_->suppose(literal, [this](Clause shortened) { queue_.push_back(shortened); });
      }
    }
  }

  // The hard clauses alone imply nothing beyond the trail, so each conflict has a soft clause behind it.
  void resolve(Clause conflict) {
    const std::size_t first = members_.size();
    involved_.assign(1, conflict);
    ++stamp_;
    for (std::size_t next = 0; next < involved_.size(); ++next) {
      const Clause clause = involved_[next];
      if (!formula_.is_hard(clause)) members_.push_back(clause);
      for (const Literal literal : formula_.literals(clause)) {
        const Variable variable = variable_of(literal);
        work_ += step_ticks;
        if (reason_[variable] == no_clause || std::exchange(seen_[variable], stamp_) == stamp_) continue;
        involved_.push_back(reason_[variable]);
      }
    }
    pack_subset(first, 1);
    std::erase_if(involved_, [this](Clause clause) { return left_[clause] > 0; });
    withdraw_consequences();
  }

  /// Takes back the literals that the clauses in `involved_` are the reason for, and all that rest on them.
  void withdraw_consequences() {
    doomed_.clear();
    const auto doom = [this](Clause clause) {
      const Literal literal = trail_->remainder(clause);
      if (trail_->length(clause) != 1 || reason_[variable_of(literal)] != clause) return;
      reason_[variable_of(literal)] = no_clause;
      doomed_.push_back(literal);
    };
    for (const Clause clause : involved_) doom(clause);
    for (std::size_t next = 0; next < doomed_.size();) trail_->withdraw(doomed_[next++], doom);
    for (const Literal literal : doomed_) {
      for (const Clause clause : trail_->visit(literal)) {
        if (trail_->length(clause) == 1 && left_[clause] > 0) queue_.push_back(clause);
      }
    }
  }

  void harden(Verdict& verdict) const {
    for (const Clause unit : units_) {
      if (left_[unit] >= upper_ - bound()) verdict.fixed.push_back(trail_->remainder(unit));
    }
  }

  /// Among the lowest free variables, as many as the effort allows.
  void choose_branch(Meter& meter, Verdict& verdict) {
    meter.spend(trail_->take_work());
    Ticks work = 0;
    Variable variable = trail_->first_free();
    do {
      if (trail_->is_free(variable)) {
        branching_.consider(variable, presence(literal_of(variable, true)),
                            presence(literal_of(variable, false)), verdict);
      }
      work += 2 * trail_->take_work() + 1;
    } while (++variable < formula_.variables() && work < effort_ / branching_divisor);
    meter.spend(work);
    if (!verdict.branch) return;
    verdict.bound_if_true = bound() + unit_weight_left(negation(*verdict.branch));
    verdict.bound_if_false = bound() + unit_weight_left(*verdict.branch);
  }

  Presence presence(Literal literal) {
    Presence presence;
    for (const Clause clause : trail_->visit(literal)) {
      if (trail_->is_satisfied(clause)) continue;
      const Weight weight = formula_.weight(clause);
      presence.total = saturated_sum(presence.total, weight);
      presence.score += branching_.worth(trail_->length(clause), weight);
      if (trail_->length(clause) == 1) presence.unit += weight;
    }
    return presence;
  }

  Weight unit_weight_left(Literal literal) {
    Weight weight = 0;
    for (const Clause clause : trail_->visit(literal)) {
      if (trail_->length(clause) == 1) weight += left_[clause];
    }
    return weight;
  }

  const Formula& formula_;
  Branching branching_;
  Ticks effort_;
  bool started_ = false;

  // A better completion costs at least `packed_` plus what is `left_` of the clauses that it falsifies.
  FlatArray<Weight> left_;
  Weight packed_ = 0;
  std::vector<Subset> subsets_;
  std::vector<Clause> members_;
  std::vector<Weight> falsified_sums_ = {0};  ///< of `left_`, over each prefix of the falsified clauses

  Trail* trail_ = nullptr;
  Weight upper_ = hard;
  Ticks work_ = 0, work_limit_ = 0;
  std::size_t next_unit_ = 0;
  std::uint64_t stamp_ = 0;
  FlatArray<Clause> reason_;  ///< for each supposed variable
  FlatArray<std::uint64_t> seen_;
  FlatArray<Candidate> candidates_;
  std::vector<Clause> units_, queue_, involved_;
  std::vector<Literal> supposed_, doomed_;
};

}  // namespace

Ticks sparse_effort(const Formula& formula) {
  constexpr Ticks dive_ticks = 4 * ticks_per_second;
  return std::clamp<Ticks>(dive_ticks / (formula.variables() + 1), 2'000, 4'000'000);
}

std::unique_ptr<Bound> sparse_bound(const Formula& formula, Ticks effort) {
  return std::make_unique<SparseBound>(formula, effort);
}

}  // namespace cabs::maxsat
