#include "cabs/problems/maxsat/local/local_search.hpp"

#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/local/best_seen.hpp"
#include "cabs/problems/maxsat/local/decimation.hpp"
#include "cabs/problems/maxsat/local/flip_state.hpp"
#include "cabs/problems/maxsat/local/soft_penalties.hpp"

namespace cabs::maxsat {
namespace {

/// The best of so many improving variables is flipped. More is greedier and slower.
constexpr std::size_t samples = 30;

/// A try ends after so many steps without progress, plus some for each variable, and for each step that it
/// took to reach its best.
constexpr std::uint64_t patience = 100'000;
constexpr std::uint64_t patience_per_variable = 50;
constexpr std::uint64_t patience_per_step = 3;

/// While there is no solution at all, tries are shorter by this factor: one that is stuck seldom recovers.
constexpr std::uint64_t impatience = 3;

/// Where only other sources find solutions, tries are shorter by this factor.
constexpr std::uint64_t lost_impatience = 50;

/// One try in so many does not cool.
constexpr std::uint64_t steady_period = 3;

/// A temper is dropped after so many steps without progress. Longer judges it better, and tries fewer.
constexpr std::uint64_t epoch_steps = 3'000;

/// A try also ends at this age, long before any penalty could overflow.
constexpr std::uint64_t most_raises = std::uint64_t{1} << 40U;

constexpr Ticks step_ticks = 70;

/// With many variables, each sample misses the caches.
Ticks sample_ticks(const Formula& formula) { return formula.variables() <= 200'000 ? 6 : 30; }

/// No one setting suits all formulas. So a temper is drawn at random, and kept while it brings progress.
struct Temper {
  double soft_step = 0.25;  ///< what the soft factor gains at a feasible local optimum
  std::size_t tenure = 2;   ///< how many soft penalties are in force
  bool walks = true;        ///< a local optimum ends with a flip, whether it gains or not
  bool flat = false;   ///< a soft penalty is that of a mean clause, which lets a light one move heavy ones
  double noise = 0.1;  ///< the chance that the last flip is random, once this try has a solution

  /// Hard clauses drive the search by themselves, so with them two tempers in three have no expiring
  /// penalties. These are noisy instead: the best flip mostly undoes the one that broke the clause, and only
  /// another passes a change along a counter. Without hard clauses, the soft penalties are noise enough.
  static Temper draw(Random& random, bool has_hard_clauses) {
    constexpr unsigned step_octaves = 7;
    constexpr unsigned tenure_octaves = 8;
    constexpr std::array noises = {0.0, 0.1, 0.4};
    const double soft_step = 1.0 / (1U << random.below(step_octaves));
    if (has_hard_clauses && random.below(3) != 0) {
      return {.soft_step = soft_step, .tenure = 0, .noise = 1 - (1 - noises.back()) * random.fraction()};
    }
    return {soft_step, (std::size_t{1} << random.below(tenure_octaves)) - 1, random.below(3) != 0,
            random.below(2) == 0, has_hard_clauses ? noises[random.below(noises.size())] : 0};
  }
};

class LocalSearch final : public FormulaTask {
 public:
  LocalSearch(const Formula& formula, SoftScheme scheme, Random random)
      : formula_(formula), scheme_(scheme), random_(random), sample_ticks_(sample_ticks(formula)) {}

  Turn step(Run& slice) override {
    while (!slice.over()) {
      if (!state_) {
        start(slice);
      } else if (state_->load(slice) && !search(slice)) {
        return Turn::finished;
      }
    }
    return Turn::working;
  }

 private:
  /// Tries start in turn from a decimation and from the incumbent. Where decimation has led to no solution,
  /// they all start from the incumbent.
  void start(Run& slice) {
    const auto incumbent = slice.incumbent();
    const bool may_follow = tries_ > 0 || is_huge(formula_);
    if (!decimation_ && incumbent && may_follow && (tries_ % 2 == 1 || !feasible_alone_)) {
      from_incumbent_ = true;
      return begin_try(incumbent->solution, incumbent->cost);
    }
    if (!decimation_) {
      if (!incumbent) try_constants(slice);
      decimation_.emplace(formula_);
    }
    if (!decimation_->advance(random_, slice)) return;
    from_incumbent_ = false;
    const Assignment start = decimation_->trail().assignment();
    slice.offer(decimation_->trail().cost(), start);
    decimation_.reset();
    begin_try(start, slice.upper());
  }

  /// All false or all true is a solution of most packing and covering formulas, and comes at once.
  void try_constants(Run& slice) const {
    for (const std::uint8_t value : {0, 1}) {
      const Assignment constant(formula_.variables(), value);
      slice.spend(formula_.total_length());
      if (const auto cost = formula_.cost(constant); cost && slice.offer(*cost, constant)) return;
    }
  }

  void begin_try(const Assignment& start, Weight upper) {
    state_.emplace(formula_, start, saturated_sum(upper, 1));
    best_.reset(start);
    expiring_ = {};
    lasting_ = {};
    steps_ = progress_at_ = raises_ = 0;
    ++tries_;
    if (state_->has_hard_clauses()) state_->set_soft_factor(temper_.soft_step);
  }

  /// Runs until the slice or the try is over. Says whether more search could help.
  bool search(Run& slice) {
    has_solution_ = slice.upper() != hard;
    note_best();
    while (!is_perfect() && !slice.over() && !is_stale(slice)) {
      move();
      note_best();
      ++steps_;
      if (steps_ % epoch_steps == 0 && steps_ - progress_at_ >= epoch_steps)
        temper_ = Temper::draw(random_, state_->has_hard_clauses());
      slice.spend(state_->take_work() + std::exchange(work_, 0) + step_ticks);
    }
    offer(slice, formula_, best_.cost(), best_.values());
    feasible_alone_ |= best_.cost() != hard && !from_incumbent_;
    const bool perfect = is_perfect();
    if (perfect || is_stale(slice)) state_.reset();
    return !perfect;
  }

  bool is_perfect() const { return state_->falsified_hard().empty() && state_->falsified_soft().empty(); }

  bool is_stale(const Run& slice) const {
    const std::uint64_t idle = steps_ - progress_at_;
    const bool lost = best_.cost() == hard && slice.upper() != hard && !feasible_alone_;
    const std::uint64_t limit = patience + patience_per_variable * formula_.variables();
    const std::uint64_t divisor = lost ? lost_impatience : slice.upper() == hard ? impatience : 1;
    return idle > limit / divisor + patience_per_step * progress_at_ || raises_ > most_raises;
  }

  void note_best() {
    if (state_->cost() >= best_.cost() || !state_->falsified_hard().empty()) return;
    best_.take(state_->values(), state_->cost());
    progress_at_ = steps_;
  }

  void move() {
    std::optional<Variable> variable = improving_variable();
    if (!variable) variable = escape();
    if (!variable) return;
    state_->flip(*variable);
    best_.note_flip(*variable);
  }

  /// Keeps the variable with the higher gain, or of equal ones that which has rested longer.
  void keep_better(std::optional<Variable>& best, Variable other) {
    work_ += sample_ticks_;
    if (best) {
      const double lead = state_->gain(other) - state_->gain(*best);
      if (lead < 0 || (lead == 0 && state_->flipped_at(other) >= state_->flipped_at(*best))) return;
    }
    best = other;
  }

  std::optional<Variable> improving_variable() {
    std::optional<Variable> best;
    const bool all = state_->candidates().size() <= samples;
    for (std::size_t taken = 0; taken < std::min(samples, state_->candidates().size());) {
      const std::size_t index = all ? taken : random_.below(state_->candidates().size());
      const Variable variable = state_->candidates()[index];
      if (state_->gain(variable) > 0) {
        keep_better(best, variable);
        ++taken;
      } else {
        state_->dismiss_candidate(index);
        work_ += 2 * sample_ticks_;
      }
    }
    return best;
  }

  /// Raises penalties at a local optimum, and may pick the best variable of a falsified clause.
  std::optional<Variable> escape() {
    const bool feasible = state_->falsified_hard().empty();
    const auto falsified = feasible ? state_->falsified_soft() : state_->falsified_hard();
    const Clause clause = falsified[random_.below(falsified.size())];
    if (feasible) {
      penalise_soft(clause);
    } else {
      for (const Clause broken : falsified) state_->penalise(broken, hard_raise(broken));
      raises_ += falsified.size();
    }
    std::optional<Variable> best;
    const bool walks = temper_.walks && has_solution_;
    if (!walks && scheme_ == SoftScheme::expiring) return best;
    const auto literals = formula_.literals(clause);
    if (best_.cost() != hard && random_.fraction() < temper_.noise)
      return variable_of(literals[random_.below(literals.size())]);
    for (const Literal literal : literals) keep_better(best, variable_of(literal));
    return best;
  }

  /// A cooling try raises a penalty the less, the higher it is, and so settles into the order it has found.
  FlipState::Penalty hard_raise(Clause clause) const {
    constexpr auto unit = static_cast<double>(FlipState::unit_penalty);
    if (tries_ % steady_period == 0) return FlipState::unit_penalty;
    return 1 + static_cast<FlipState::Penalty>(
                   unit * std::sqrt(unit / static_cast<double>(state_->penalty(clause))));
  }

  void penalise_soft(Clause drawn) {
    if (scheme_ == SoftScheme::lasting) {
      work_ += lasting_.raise(formula_, *state_, random_);
    } else {
      const FlipState::Penalty amount = temper_.flat ? FlipState::unit_penalty : state_->first_penalty(drawn);
      expiring_.raise(*state_, drawn, amount, temper_.tenure);
    }
    if (state_->has_hard_clauses()) state_->set_soft_factor(state_->soft_factor() + temper_.soft_step);
  }

  const Formula& formula_;
  SoftScheme scheme_;
  Random random_;
  Ticks sample_ticks_;
  std::uint64_t tries_ = 0;
  bool feasible_alone_ = false;  ///< some try from a decimation has found a solution
  bool has_solution_ = false;    ///< from any source
  Ticks work_ = 0;

  std::optional<Decimation> decimation_;
  std::optional<FlipState> state_;
  bool from_incumbent_ = false;
  Temper temper_;
  ExpiringPenalties expiring_;
  LastingPenalties lasting_;
  std::uint64_t steps_ = 0, progress_at_ = 0, raises_ = 0;
  BestSeen best_;  ///< of this try
};

}  // namespace

TaskPointer local_search(const Formula& formula, SoftScheme scheme, Random random) {
  return std::make_unique<LocalSearch>(formula, scheme, random);
}

std::size_t local_search_bytes(const Formula& formula) { return FlipState::bytes(formula); }

}  // namespace cabs::maxsat
