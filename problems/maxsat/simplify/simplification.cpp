#include "cabs/problems/maxsat/simplify/simplification.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <ranges>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/simplify/clause_store.hpp"

namespace cabs::maxsat {
namespace {

/// Below this, a search ends as soon.
constexpr Clause fewest_clauses = 200;

/// The longest that a first solution has to wait.
constexpr Ticks most_ticks = ticks_per_second;

/// A formula is built anew only if one clause in so many has changed.
constexpr std::size_t least_change_divisor = 200;

/// The search for contained clauses lives on credit, so that it only samples a formula in which it finds
/// nothing. It gets some to start with, some for each clause and much for each find.
constexpr std::int64_t first_credit = 200'000;
constexpr std::int64_t credit_per_clause = 15;
constexpr std::int64_t credit_per_find = 10'000;

/// Higher limits eliminate more variables, slowly, and make longer clauses.
constexpr std::size_t most_resolutions = 100;
constexpr std::size_t longest_resolvent = 16;

constexpr Ticks step_ticks = 30;
constexpr Ticks comparing_ticks = 4;
constexpr Ticks building_ticks = 25;

/// A few hard clauses among soft ones only hinder local search. So a formula without any gets them where it
/// becomes a covering problem: each longer clause has a literal that no longer clause opposes.
bool suits_hardening(const Formula& formula) {
  const auto is_unit = [&](Clause clause) { return formula.literals(clause).size() <= 1; };
  const auto is_unopposed = [&](Literal literal) {
    const auto opposing = formula.occurrences(negation(literal));
    return opposing.size() <= 1 && std::ranges::all_of(opposing, is_unit);
  };
  return formula.hard_clauses() > 0 ||
         std::ranges::all_of(std::views::iota(Clause{0}, formula.clauses()), [&](Clause clause) {
           return is_unit(clause) || std::ranges::any_of(formula.literals(clause), is_unopposed);
         });
}

class Simplifier {
 public:
  Simplifier(const Formula& formula, const Simplifying& how, Meter& meter)
      : formula_(formula),
        keep_(how.keep),
        known_(how.known),
        meter_(meter),
        deadline_(meter.spent() + std::min(how.allowed, most_ticks)),
        store_(formula, meter),
        map_(formula),
        implied_by_(2 * formula.variables(), no_stamp) {}

  std::optional<Simplified> run() {
    if (!load()) return std::nullopt;
    while (goes_on()) {
      subsume_with_changed();
      std::vector<Variable> touched = store_.take_touched();
      if (touched.empty()) break;
      if (keep_ != Keep::structure) order_for_elimination(touched);
      for (const Variable variable : touched) {
        if (goes_on()) examine(variable);
      }
    }
    const bool changed = keep_ == Keep::feasibility || changes_ > formula_.clauses() / least_change_divisor;
    if (meter_.stopped() || !(changed || store_.has_empty_hard_clause())) return std::nullopt;
    ClauseList clauses = store_.clauses();
    if (meter_.stopped()) return std::nullopt;
    Formula simplified(std::move(clauses), formula_.variables());
    meter_.spend(building_ticks * simplified.total_length());
    map_.close(simplified);
    return Simplified{std::move(simplified), std::move(map_)};
  }

 private:
  static constexpr std::uint64_t no_stamp = 0;

  bool has_time() const { return meter_.spent() < deadline_ && !meter_.stopped(); }
  bool goes_on() const { return has_time() && !store_.has_empty_hard_clause(); }

  bool load() {
    const Weight known = keep_ == Keep::feasibility ? hard : least_known_cost(known_);
    for (Clause clause = 0; clause < formula_.clauses() && has_time(); ++clause) {
      const Weight weight = formula_.weight(clause) > known ? hard : formula_.weight(clause);
      const bool dropped = keep_ == Keep::feasibility && weight != hard;
      store_.load(formula_.literals(clause), dropped ? 0 : weight);
      if (dropped || weight != formula_.weight(clause)) ++changes_;
    }
    return has_time();
  }

  Weight least_known_cost(const Assignment* known) {
    std::vector<Assignment> tried = {Assignment(formula_.variables(), 0),
                                     Assignment(formula_.variables(), 1)};
    if (known != nullptr) tried.push_back(*known);
    Weight least = hard;
    for (Assignment& values : tried) {
      const Weight cost = formula_.cost(values).value_or(hard);
      meter_.spend(formula_.total_length());
      if (cost >= least) continue;
      least = cost;
      map_.note_known(std::move(values));
    }
    return least;
  }

  void subsume_with_changed() {
    while (goes_on()) {
      const std::optional<Clause> clause = store_.take_changed();
      if (!clause) return;
      meter_.spend(comparing_ticks);
      if (store_.weight(*clause) == 0 || store_.literals(*clause).empty()) continue;
      credit_ += credit_per_clause;
      if (store_.literals(*clause).size() == 1) {
        subsume_with(*clause);
      } else if (credit_ > 0) {
        const Ticks before = meter_.spent();
        const std::size_t changes = changes_;
        subsume_with(*clause);
        credit_ +=
            static_cast<std::int64_t>(credit_per_find * (changes_ - changes) - (meter_.spent() - before));
      }
    }
  }

  void subsume_with(Clause clause) {
    const Literal rarest = std::ranges::min(store_.literals(clause), {}, [this](Literal literal) {
      return store_.count(literal) + store_.count(negation(literal));
    });
    meter_.spend(step_ticks + comparing_ticks * store_.literals(clause).size());
    for (const Literal literal : {rarest, negation(rarest)}) {
      for (const Clause other : store_.occurrences(literal)) {
        if (other == clause || (store_.signature(clause) & ~store_.signature(other)) != 0) continue;
        if (store_.weight(clause) != 0 && store_.weight(other) != 0) compare(clause, other);
      }
    }
  }

  /// Acts if the other clause has all of the clause's literals, with at most one of them negated.
  void compare(Clause clause, Clause other) {
    const auto small = store_.literals(clause);
    const auto large = store_.literals(other);
    const bool is_hard = store_.weight(clause) == hard;
    if (large.size() < small.size() || (!is_hard && large.size() > small.size())) return;
    meter_.spend(step_ticks + large.size());
    std::optional<Literal> negated;
    auto at = large.begin();
    for (const Literal literal : small) {
      while (at != large.end() && variable_of(*at) < variable_of(literal)) ++at;
      if (at == large.end() || variable_of(*at) != variable_of(literal)) return;
      if (*at != literal && std::exchange(negated, *at)) return;
    }
    if (!negated) {
      store_.set_weight(clause, saturated_sum(store_.weight(clause), store_.weight(other)));
      store_.remove(other);
    } else if (is_hard) {
      store_.shorten(other, *negated);
    } else if (small.size() == 1 && store_.weight(other) != hard) {
      cancel(clause, other);
    } else {
      return;
    }
    ++changes_;
  }

  /// One of two opposite unit clauses is falsified, so the lighter one's weight is always paid.
  void cancel(Clause light, Clause heavy) {
    if (store_.weight(light) > store_.weight(heavy)) std::swap(light, heavy);
    const Weight rest = store_.weight(heavy) - store_.weight(light);
    store_.shorten(light, store_.literals(light).front());
    rest == 0 ? store_.remove(heavy) : store_.set_weight(heavy, rest);
  }

  std::size_t resolutions(Variable variable) const {
    return store_.count(literal_of(variable, true)) * store_.count(literal_of(variable, false));
  }

  void order_for_elimination(std::vector<Variable>& variables) {
    std::vector<std::pair<std::size_t, Variable>> ranked;
    ranked.reserve(variables.size());
    for (const Variable variable : variables) ranked.emplace_back(resolutions(variable), ~variable);
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, variables.begin(), [](const auto& entry) { return ~entry.second; });
    meter_.spend(2 * step_ticks * variables.size());
  }

  void examine(Variable variable) {
    const Literal positive = literal_of(variable, true);
    const Literal negative = negation(positive);
    meter_.spend(step_ticks);
    if (store_.count(positive) + store_.count(negative) == 0) return;
    if (use_free_literal(positive) || use_free_literal(negative) || use_binary_clauses(positive)) {
      subsume_with_changed();
    } else if (keep_ != Keep::structure) {
      eliminate(store_.count(positive) < store_.count(negative) ? positive : negative);
    }
  }

  /// For a literal whose negation is in no hard clause. Says whether the formula has changed.
  bool use_free_literal(Literal literal) {
    if (store_.hard_count(negation(literal)) > 0) return false;
    Weight loss = 0;
    bool only_units = true;
    for (const Clause clause : store_.occurrences(negation(literal))) {
      loss += store_.weight(clause);
      only_units &= store_.literals(clause).size() == 1;
    }
    const auto clauses = store_.occurrences(literal);
    const auto pays_alone = [&](Clause clause) {
      return store_.weight(clause) >= loss && store_.literals(clause).size() == 1;
    };
    if (loss == 0 || std::ranges::any_of(clauses, pays_alone)) {
      fix(literal);
      return true;
    }
    const std::size_t changes = changes_;
    for (const Clause clause : only_units&& hardens_ ? clauses : clauses.first(0)) {
      if (store_.weight(clause) < loss || store_.weight(clause) == hard) continue;
      map_.note_demanded(store_.literals(clause), literal);
      store_.set_weight(clause, hard);
      ++changes_;
    }
    return changes_ > changes;
  }

  void fix(Literal literal) {
    map_.note_demanded(std::array{literal}, literal);
    map_.note_removed(std::array{literal}, literal);
    changes_ += store_.count(literal) + store_.count(negation(literal));
    for (const Clause clause : store_.occurrences(literal)) store_.remove(clause);
    for (const Clause clause : store_.occurrences(negation(literal)))
      store_.shorten(clause, negation(literal));
  }

  /// What a hard binary clause implies where `literal`, which it has, is false.
  std::optional<Literal> partner(Clause clause, Literal literal) const {
    const auto literals = store_.literals(clause);
    if (literals.size() != 2 || store_.weight(clause) != hard) return std::nullopt;
    return literals[0] ^ literals[1] ^ literal;
  }

  /// Looks for a literal that is equivalent to this one, and says whether there is one.
  bool use_binary_clauses(Literal literal) {
    if (store_.hard_count(literal) == 0 || store_.hard_count(negation(literal)) == 0) return false;
    ++stamp_;
    for (const Clause clause : store_.occurrences(negation(literal))) {
      if (const auto implied = partner(clause, negation(literal))) implied_by_[*implied] = stamp_;
    }
    for (const Clause clause : store_.occurrences(literal)) {
      const auto implied = partner(clause, literal);
      if (!implied || implied_by_[negation(*implied)] != stamp_) continue;
      const auto [kept, replaced] = std::minmax({literal, negation(*implied)});
      replace(replaced, kept);
      return true;
    }
    return false;
  }

  void replace(Literal replaced, Literal kept) {
    for (const Literal sign : {0, 1}) {
      map_.note_removed(std::array{replaced ^ sign, negation(kept) ^ sign}, replaced ^ sign);
      const auto listed = store_.occurrences(replaced ^ sign);
      for (const Clause clause : std::vector(listed.begin(), listed.end())) {
        const Weight weight = store_.weight(clause);
        merged_.clear();
        const bool needed = merge(store_.literals(clause), std::array{kept ^ sign}, variable_of(replaced));
        store_.remove(clause);
        if (needed) store_.add(merged_, weight);
        ++changes_;
      }
    }
  }

  /// Appends to `merged_` the union of two clauses without the variable, unless that is a tautology.
  bool merge(std::span<const Literal> first, std::span<const Literal> second, Variable without) {
    const std::size_t start = merged_.size();
    std::ranges::set_union(first, second, std::back_inserter(merged_));
    meter_.spend(step_ticks + comparing_ticks * (first.size() + second.size()));
    const auto is_left_out = [without](Literal literal) { return variable_of(literal) == without; };
    merged_.resize(merged_.size() -
                   std::ranges::remove_if(std::span(merged_).subspan(start), is_left_out).size());
    const auto added = std::span(merged_).subspan(start);
    const auto opposite = [](Literal a, Literal b) { return a == negation(b); };
    if (std::ranges::adjacent_find(added, opposite) == added.end()) return true;
    merged_.resize(start);
    return false;
  }

  void eliminate(Literal literal) {
    const Literal opposite = negation(literal);
    const std::size_t clauses = store_.count(literal) + store_.count(opposite);
    if (store_.hard_count(literal) + store_.hard_count(opposite) < clauses) return;
    if (resolutions(variable_of(literal)) > most_resolutions) return;
    const auto with = store_.occurrences(literal);
    const auto against = store_.occurrences(opposite);
    merged_.clear();
    starts_.assign(1, 0);
    for (const Clause first : with) {
      for (const Clause second : against) {
        if (!merge(store_.literals(first), store_.literals(second), variable_of(literal))) continue;
        if (starts_.size() > clauses || merged_.size() - starts_.back() > longest_resolvent) return;
        starts_.push_back(merged_.size());
      }
    }
    for (const Clause clause : with) map_.note_removed(store_.literals(clause), literal);
    map_.note_removed(std::array{opposite}, opposite);
    for (const Clause clause : with) store_.remove(clause);
    for (const Clause clause : against) store_.remove(clause);
    for (std::size_t index = 1; index < starts_.size(); ++index) {
      store_.add({merged_.data() + starts_[index - 1], merged_.data() + starts_[index]}, hard);
    }
    changes_ += clauses;
  }

  const Formula& formula_;
  Keep keep_;
  const Assignment* known_;
  Meter& meter_;
  Ticks deadline_;
  ClauseStore store_;
  VariableMap map_;
  std::size_t changes_ = 0;  ///< of clauses
  bool hardens_ = suits_hardening(formula_);
  std::int64_t credit_ = first_credit;
  std::vector<std::uint64_t> implied_by_;  ///< for each literal, the stamp of the last one to imply it
  std::uint64_t stamp_ = no_stamp;
  std::vector<Literal> merged_;
  std::vector<std::size_t> starts_;  ///< of the resolvents in `merged_`, and their end
};

}  // namespace

bool is_worth_simplifying(const Formula& formula) {
  if (formula.clauses() < fewest_clauses || is_huge(formula)) return false;
  return std::ranges::any_of(std::views::iota(Clause{0}, formula.clauses()), [&](Clause clause) {
    return formula.is_hard(clause) || formula.literals(clause).size() == 1;
  });
}

std::optional<Simplified> simplify(const Formula& formula, const Simplifying& how, Meter& meter) {
  return Simplifier(formula, how, meter).run();
}

std::size_t simplification_bytes(const Formula& formula) {
  return 2 * (ClauseStore::bytes(formula) + formula.bytes());
}

}  // namespace cabs::maxsat
