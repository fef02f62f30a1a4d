#include "cabs/problems/maxsat/sat_improver.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/sat_task.hpp"

namespace cabs::maxsat {
namespace {

/// Each round draws its conflicts for one goal from these octaves. More win harder goals, and try fewer.
constexpr std::int64_t fewest_conflicts = 25;
constexpr unsigned conflict_octaves = 4;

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
    const Answer answer = solver().solve(assumptions_, slice, conflicts_);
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

  void follow(const Assignment& solution, Weight cost) {
    solver().follow(solution);
    guide_ = current_ = solution;
    guide_cost_ = cost;
  }

  void begin_round(Run& slice) {
    round_ = round_ == Round::flipping && !gained_ ? Round::greedy : Round::flipping;
    gained_ = false;
    conflicts_ = fewest_conflicts << random_.below(conflict_octaves);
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
    auto [model, cost] = offer_model(slice);
    known_upper_ = std::min(known_upper_, cost);
    gained_ |= cost < guide_cost_;
    if (cost <= guide_cost_) follow(model, cost);
    if (round_ == Round::greedy) current_ = std::move(model);
  }

  struct Ranked {
    double rank;
    Goal goal;
  };

  Random random_;
  Weight known_upper_ = hard;
  Assignment guide_;
  Weight guide_cost_ = hard;

  Round round_ = Round::greedy;
  bool gained_ = false;
  std::int64_t conflicts_ = fewest_conflicts;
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
