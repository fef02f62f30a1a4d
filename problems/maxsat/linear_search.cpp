#include "cabs/problems/maxsat/linear_search.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "cabs/problems/maxsat/cost_limit.hpp"
#include "cabs/problems/maxsat/sat_task.hpp"

namespace cabs::maxsat {
namespace {

/// Of the limit. More keep more bits of the weights, and slow each call.
constexpr std::size_t most_clauses = 1'000'000;

constexpr Ticks counting_ticks_per_goal = 400;
constexpr Ticks costing_ticks_per_goal = 20;

class LinearSearch final : public SatTask {
 public:
  LinearSearch(const Formula& formula, std::size_t most_bytes)
      : SatTask(formula, Softs::selected, most_bytes) {}

 private:
  using Run = Slice<Weight, Assignment>;

  Turn status(const Run& slice) const override {
    const Turn turn = SatTask::status(slice);
    return turn == Turn::working && stuck_ && !is_outdated(slice) ? Turn::waiting : turn;
  }

  /// For half the cost, the limit can be much smaller or finer.
  bool is_outdated(const Run& slice) const { return slice.upper() < fitted_upper_ / 2; }

  bool advance(Run& slice) override {
    if (is_outdated(slice)) {
      start_anew();
    } else if (!limit_) {
      fit(slice);
    } else {
      search(slice);
    }
    return true;
  }

  void start_anew() {
    if (limit_) reload();
    limit_.reset();
    fitted_upper_ = unit_ = 0;
    known_upper_ = coarse_best_ = hard;
    stuck_ = false;
  }

  /// Tries one unit: at first the common divisor of the weights, and then twice the last.
  void fit(Run& slice) {
    if (unit_ == 0) {
      fitted_upper_ = slice.upper();
      for (const Goal& goal : solver().goals()) unit_ = std::gcd(unit_, formula().weight(goal.clause));
    } else {
      unit_ *= 2;
    }
    limit_ = std::make_unique<CostLimit>(formula(), solver(), fitted_upper_, unit_);
    slice.spend(counting_ticks_per_goal * solver().goals().size());
    if (SatSolver::bytes_of_clauses(limit_->clauses()) > spare_bytes() / 2 ||
        limit_->clauses() > most_clauses) {
      limit_.reset();
      stuck_ = unit_ > fitted_upper_ / 2;
    }
  }

  void search(Run& slice) {
    if (slice.upper() < known_upper_) {
      const auto incumbent = slice.incumbent();
      follow(incumbent->solution, incumbent->cost, slice);
    }
    if (stuck_) return;
    const Answer answer = solver().solve(assumptions_, slice);
    if (answer == Answer::satisfiable) {
      const auto [model, cost] = offer_model(slice);
      follow(model, cost, slice);
    } else if (answer == Answer::unsatisfiable) {
      slice.prove(coarse_best_ * unit_);
      stuck_ = true;
    }
  }

  /// Goes on from a solution, and lowers the limit to it.
  void follow(const Assignment& solution, Weight cost, Run& slice) {
    known_upper_ = std::min(known_upper_, cost);
    coarse_best_ = std::min(coarse_best_, limit_->coarse_cost(solution));
    slice.spend(costing_ticks_per_goal * solver().goals().size());
    solver().follow(solution);
    stuck_ = coarse_best_ == 0;
    if (!stuck_) assumptions_ = limit_->below(coarse_best_, solver());
  }

  Weight fitted_upper_ = 0;
  Weight unit_ = 0;  ///< 0 before the first try
  std::unique_ptr<CostLimit> limit_;
  bool stuck_ = false;  ///< no limit fits, or this one has nothing more to give

  Weight known_upper_ = hard;
  Weight coarse_best_ = hard;
  std::vector<Literal> assumptions_;
};

}  // namespace

std::unique_ptr<Task<Weight, Assignment>> linear_search(const Formula& formula, std::size_t most_bytes) {
  return std::make_unique<LinearSearch>(formula, most_bytes);
}

std::size_t linear_search_bytes(const Formula& formula) {
  // The counters have two nodes for each set bit of a weight, before any clause.
  constexpr std::size_t bit_bytes = 256;
  std::size_t bits = 0;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    if (!formula.is_hard(clause)) bits += std::popcount(formula.weight(clause));
  }
  return SatSolver::bytes(formula, Softs::selected) + bit_bytes * bits;
}

}  // namespace cabs::maxsat
