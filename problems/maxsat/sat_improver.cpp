#include "cabs/problems/maxsat/sat_improver.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/sat_task.hpp"

namespace cabs::maxsat {
namespace {

/// For one demanded goal. More wins harder goals, and tries fewer.
constexpr std::int64_t goal_conflicts = 300;

/// A round orders the goals by their weights times a random factor up to this.
constexpr double order_noise = 2;

constexpr Ticks goal_ticks = 12;
constexpr Ticks ordering_ticks = 120;

class SatImprover final : public SatTask {
 public:
  SatImprover(const Formula& formula, Random random, std::size_t most_bytes)
      : SatTask(formula, Softs::selected, most_bytes), random_(random) {}

 private:
  using Run = Slice<Weight, Assignment>;
  enum class Round { flipping, greedy };

  bool advance(Run& slice) override {
    if (!paused_) {
      if (slice.upper() < known_upper_) adopt_incumbent(slice);
      if (!demand_next_goal(slice)) {
        begin_round(slice);
        return true;
      }
    }
    const Answer answer = solver().solve(assumptions_, slice, goal_conflicts);
    paused_ = answer == Answer::paused;
    if (paused_) return true;
    if (answer == Answer::satisfiable) take_model(slice);
    if (answer != Answer::satisfiable || round_ == Round::flipping) assumptions_.pop_back();
    return true;
  }

  void adopt_incumbent(Run& slice) {
    const auto incumbent = slice.incumbent();
    known_upper_ = incumbent->cost;
    follow(incumbent->solution, incumbent->cost);
    if (round_ == Round::greedy) agenda_.clear();
  }

  /// Makes a solution the guide of all decisions but those on goals.
  void follow(const Assignment& solution, Weight cost) {
    if (is_goal_.empty()) {
      is_goal_.resize(formula().variables());
      for (const Goal& goal : solver().goals()) {
        solver().prefer(goal.literal);
        if (variable_of(goal.literal) < is_goal_.size()) is_goal_[variable_of(goal.literal)] = 1;
      }
    }
    for (Variable variable = 0; variable < solution.size(); ++variable) {
      if (is_goal_[variable] != 0 || (!guide_.empty() && guide_[variable] == solution[variable])) continue;
      solver().prefer(literal_of(variable, solution[variable] != 0));
    }
    guide_ = current_ = solution;
    guide_cost_ = cost;
  }

  void begin_round(Run& slice) {
    round_ = round_ == Round::flipping && !gained_ ? Round::greedy : Round::flipping;
    gained_ = false;
    assumptions_.clear();
    current_ = guide_;
    for (const Goal& goal : solver().goals()) {
      if (round_ == Round::flipping && formula().satisfies(guide_, goal.clause)) continue;
      const double noise = 1 + (order_noise - 1) * random_.fraction();
      agenda_.push_back({noise * static_cast<double>(formula().weight(goal.clause)), goal});
    }
    std::ranges::stable_sort(agenda_, {}, &Ranked::rank);
    slice.spend(goal_ticks * (solver().goals().size() + 1) + ordering_ticks * agenda_.size());
  }

  /// Assumes the next goal that the current model loses, and says whether the round has one.
  bool demand_next_goal(Run& slice) {
    while (!agenda_.empty()) {
      const Goal goal = agenda_.back().goal;
      agenda_.pop_back();
      slice.spend(goal_ticks);
      const bool lost = !formula().satisfies(current_, goal.clause);
      if (lost || round_ == Round::greedy) assumptions_.push_back(goal.literal);
      if (lost) return true;
    }
    return false;
  }

  void take_model(Run& slice) {
    Assignment model = solver().model();
    const Weight cost = solver().cost(model);
    gained_ |= cost < guide_cost_;
    if (cost <= guide_cost_) follow(model, cost);
    if (cost < slice.upper()) {
      known_upper_ = cost;
      slice.spend(2 * formula().total_length());
      slice.offer(cost, model);
    }
    if (round_ == Round::greedy) current_ = std::move(model);
  }

  struct Ranked {
    double rank;
    Goal goal;
  };

  Random random_;
  std::vector<std::uint8_t> is_goal_;  ///< for each variable of the formula
  Weight known_upper_ = hard;
  Assignment guide_;
  Weight guide_cost_ = hard;

  Round round_ = Round::greedy;
  bool gained_ = false;
  std::vector<Ranked> agenda_;  ///< the next goal is the last
  std::vector<Literal> assumptions_;
  Assignment current_;  ///< satisfies the clauses of the goals that the round holds on to
  bool paused_ = false;
};

}  // namespace

std::unique_ptr<Task<Weight, Assignment>> sat_improver(const Formula& formula, Random random,
                                                       std::size_t most_bytes) {
  return std::make_unique<SatImprover>(formula, random, most_bytes);
}

std::size_t sat_improver_bytes(const Formula& formula) {
  constexpr std::size_t goal_bytes = 64;
  return SatSolver::bytes(formula, Softs::selected) +
         goal_bytes * (formula.clauses() - formula.hard_clauses());
}

}  // namespace cabs::maxsat
