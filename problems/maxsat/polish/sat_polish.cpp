#include "cabs/problems/maxsat/polish/sat_polish.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "cabs/problems/maxsat/polish/goal_formula.hpp"
#include "cabs/problems/maxsat/polish/rounds.hpp"
#include "cabs/problems/maxsat/sat/guided_solver.hpp"

namespace cabs::maxsat {
namespace {

using Outcome = GuidedSolver::Outcome;

/// For a first solution. A harder search is better left to a general solver.
constexpr std::uint64_t first_conflicts = 10'000;

constexpr Ticks goal_ticks = 15;
constexpr Ticks ordering_ticks = 100;

/// A round has two exchanges for each lost goal, within these limits.
constexpr std::size_t fewest_exchanges = 8, most_exchanges = 64;

/// In an exchange, each goal that outranks the demanded one is held with this chance.
constexpr double holding_chance = 0.9;

/// Winning back a goal gets this part of the conflicts of a demand.
constexpr std::uint64_t regaining_divisor = 4;

/// What a model that costs more is worth to the order of decisions that found it, where any other is worth 1.
constexpr double dearer_reward = 0.2;

/// A goal is a soft unit clause of the `GoalFormula`, and lost where the model has its costly literal.
class SatPolish final : public FormulaTask {
 public:
  SatPolish(const Formula& formula, Random random) : formula_(formula), random_(random) {}

  Turn step(Run& slice) override {
    if (!goals_) set_up(slice);
    if (!solver_->load(slice)) return Turn::working;
    if (cost_ == hard && !start(slice)) return is_asking_ ? Turn::working : Turn::waiting;
    while (!slice.over() && !is_perfect_) {
      const Ticks before = slice.spent();
      advance(slice);
      rounds_.note_work(slice.spent() - before);
    }
    if (best_cost_ < slice.upper()) offer(slice, formula_, best_cost_, goals_->restore(best_));
    return is_perfect_ ? Turn::finished : Turn::working;
  }

 private:
  struct Ranked {
    double rank;
    Literal costly;
  };

  struct Exchange {
    std::vector<Ranked> won;  ///< at its start, as are the model and the cost
    Assignment model;
    Weight cost = 0;
    double rise = 0;  ///< of the cost that it may bring
    double room = 0;  ///< the weight that it may still lose for good
    bool is_regaining = false;
  };

  void set_up(Run& slice) {
    const auto incumbent = slice.incumbent();
    goals_.emplace(formula_, incumbent ? &incumbent->solution : nullptr, slice);
    solver_.emplace(goals_->clauses());
    Assignment wishes(goals_->clauses().variables());
    for (const Literal literal : goals_->costly()) {
      wishes[variable_of(literal)] = is_positive(literal) ? 0 : 1;
    }
    solver_->set_model(wishes);
    solver_->begin_any(first_conflicts);
    is_asking_ = true;
  }

  /// Gets a first model, from the incumbent or else by search, and says whether it has one.
  bool start(Run& slice) {
    if (slice.upper() != hard) {
      adopt_incumbent(slice);
    } else {
      const Outcome outcome = is_asking_ ? solver_->run(slice) : Outcome::failed;
      is_asking_ = outcome == Outcome::paused;
      if (outcome != Outcome::found) return false;
      solver_->take_changes();
      move_to(solver_->model(), slice);
      slice.shorten(0);  // a first solution is published at once
    }
    is_asking_ = false;
    for (const Literal literal : goals_->costly()) solver_->prefer(negation(literal));
    return true;
  }

  void adopt_incumbent(Run& slice) {
    const auto incumbent = slice.incumbent();
    move_to(goals_->project(incumbent->solution), slice);
    slice.spend(formula_.total_length());
  }

  void move_to(const Assignment& model, Run& slice) {
    solver_->set_model(model);
    cost_ = goals_->cost(model);
    note_best();
    slice.spend(model.size() / 4 + goal_ticks * goals_->costly().size());
  }

  void note_best() {
    if (cost_ > best_cost_) return;
    best_cost_ = cost_;
    best_ = solver_->model();
  }

  bool is_lost(Literal costly) const { return holds(costly, solver_->model()); }

  const Style& style() const { return rounds_.style(); }

  void advance(Run& slice) {
    if (!is_asking_ && !style().exchanges && rounds_.is_overdue()) agenda_.clear();
    if (agenda_.empty()) {
      const bool goes_on = exchanges_left_ > 0 && !rounds_.is_overdue() && best_cost_ <= slice.upper();
      return goes_on ? next_exchange(slice) : begin_round(slice);
    }
    const Literal costly = agenda_.back().costly;
    slice.spend(goal_ticks);
    if (is_lost(costly) && !demand(negation(costly), slice)) return;
    agenda_.pop_back();
    if (!is_lost(costly)) solver_->hold(negation(costly));
    if (style().exchanges) go_on_exchanging(costly, slice);
  }

  /// Works on the query for a model with this literal, and says whether it has ended.
  bool demand(Literal literal, Run& slice) {
    if (!is_asking_) {
      solver_->put_strong_first(strong_first_.get());
      solver_->begin(literal, style().conflicts / (exchange_.is_regaining ? regaining_divisor : 1));
    }
    const Ticks spent = slice.spent();
    const Outcome outcome = solver_->run(slice);
    query_work_ += slice.spent() - spent;
    is_asking_ = outcome == Outcome::paused;
    if (is_asking_) return false;
    const Weight before = cost_;
    if (outcome == Outcome::found) take_changes();
    const double reward = cost_ > before ? dearer_reward : 1;
    strong_first_.learn(std::exchange(query_work_, 0), outcome == Outcome::found ? reward : 0, random_);
    return true;
  }

  void take_changes() {
    for (const Literal literal : solver_->changes()) {
      cost_ += goals_->loss(literal) - goals_->loss(negation(literal));
    }
    solver_->take_changes();
    if (cost_ < best_cost_) rounds_.note_gain(best_cost_ - cost_);
    note_best();
  }

  void begin_round(Run& slice) {
    rounds_.begin_next(random_);
    exchanges_left_ = 0;
    if (slice.upper() < best_cost_) {
      adopt_incumbent(slice);
    } else {
      move_to(style().roams ? solver_->model() : best_, slice);
    }
    const auto lost = std::ranges::count_if(goals_->costly(), [this](Literal goal) { return is_lost(goal); });
    is_perfect_ = lost == 0;
    if (style().exchanges) {
      exchanges_left_ = std::clamp(2 * static_cast<std::size_t>(lost), fewest_exchanges, most_exchanges);
    } else {
      agenda_ = rank_goals(slice);
    }
  }

  /// The heaviest come last.
  std::vector<Ranked> rank_goals(Run& slice) {
    std::vector<Ranked> ranked;
    for (const Literal costly : goals_->costly()) {
      const double factor = 1 + style().noise * random_.fraction();
      ranked.push_back({factor * static_cast<double>(goals_->loss(costly)), costly});
    }
    std::ranges::stable_sort(ranked, {}, &Ranked::rank);
    if (style().goals_first) {
      for (const Ranked& goal : ranked) solver_->put_first(variable_of(goal.costly));
    }
    slice.spend(ordering_ticks * (ranked.size() + 1));
    return ranked;
  }

  /// Puts a random lost goal on the agenda, under most of the won goals that outrank it.
  void next_exchange(Run& slice) {
    --exchanges_left_;
    solver_->let_go();
    exchange_ = {.won = rank_goals(slice), .model = solver_->model(), .cost = cost_};
    const auto is_won = [this](const Ranked& goal) { return !is_lost(goal.costly); };
    const auto lost = std::ranges::stable_partition(exchange_.won, is_won);
    if (lost.empty()) return;
    agenda_ = {lost[random_.below(lost.size())]};
    const auto unit = static_cast<double>(goals_->loss(lost[lost.size() / 2].costly));
    exchange_.rise = -style().temperature * unit * std::log(1 - random_.fraction());
    exchange_.room = exchange_.rise + static_cast<double>(goals_->loss(agenda_.back().costly));
    exchange_.won.erase(lost.begin(), lost.end());
    for (const Ranked& goal : exchange_.won | std::views::reverse) {
      if (goal.rank <= agenda_.back().rank) break;
      if (random_.fraction() < holding_chance) solver_->hold(negation(goal.costly));
    }
  }

  /// After the demand for this goal. An exchange that costs too much tries to win back what it has lost.
  void go_on_exchanging(Literal costly, Run& slice) {
    const bool is_dear =
        cost_ > exchange_.cost && static_cast<double>(cost_ - exchange_.cost) > exchange_.rise;
    if (!std::exchange(exchange_.is_regaining, true)) {
      if (is_dear) plan_regaining();
    } else if (is_lost(costly)) {
      exchange_.room -= static_cast<double>(goals_->loss(costly));
      if (exchange_.room < 0) agenda_.clear();
    }
    if (!agenda_.empty()) return;
    if (is_dear) move_to(exchange_.model, slice);
    exchange_.is_regaining = false;
  }

  void plan_regaining() {
    for (const Ranked& goal : exchange_.won) {
      if (is_lost(goal.costly)) {
        agenda_.push_back(goal);
      } else {
        solver_->hold(negation(goal.costly));
      }
    }
  }

  const Formula& formula_;
  Random random_;
  std::optional<GoalFormula> goals_;
  std::optional<GuidedSolver> solver_;
  bool is_asking_ = false, is_perfect_ = false;
  Weight cost_ = hard;  ///< of the solver's model
  Assignment best_;
  Weight best_cost_ = hard;

  Choice<bool, 2> strong_first_{{true, false}};  ///< chosen anew for each query
  Ticks query_work_ = 0;

  Rounds rounds_;
  std::vector<Ranked> agenda_;  ///< the next goal is the last
  std::size_t exchanges_left_ = 0;
  Exchange exchange_;
};

}  // namespace

TaskPointer sat_polish(const Formula& formula, Random random) {
  return std::make_unique<SatPolish>(formula, random);
}

std::size_t sat_polish_bytes(const Formula& formula) {
  // A longer soft clause brings a variable, and a binary clause for each literal.
  constexpr std::size_t goal_bytes = 400;
  return GuidedSolver::bytes(formula) + goal_bytes * formula.soft_clauses() +
         (is_worth_simplifying(formula) ? simplification_bytes(formula) : 0);
}

}  // namespace cabs::maxsat
