#include "cabs/problems/maxsat/core_guided.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/objective.hpp"
#include "cabs/problems/maxsat/sat_task.hpp"

namespace cabs::maxsat {
namespace {

/// For the test of one term of a core, and of one new term. More gives better cores, and fewer in a second.
constexpr std::int64_t minimising_conflicts = 500;
constexpr std::int64_t exhausting_conflicts = 1'000;

/// Minimising and exhausting together get so many times the work of the search for cores, and a start.
constexpr std::int64_t refining_ratio = 3;
constexpr std::int64_t first_refining_ticks = 30'000'000;

constexpr Ticks term_ticks = 6;

class CoreGuided final : public SatTask {
 public:
  CoreGuided(const Formula& formula, std::size_t most_bytes)
      : SatTask(formula, Softs::selected, most_bytes) {}

 private:
  using Term = Objective::Term;
  using Run = Slice<Weight, Assignment>;

  bool advance(Run& slice) override {
    if (!objective_) objective_ = std::make_unique<Objective>(formula(), solver());
    if (!objective_->take_exclusions(slice)) return true;
    const Ticks before = slice.spent();
    const bool refining = !core_.empty() || !new_terms_.empty();
    if (!core_.empty()) {
      minimise(slice);
    } else if (!new_terms_.empty()) {
      exhaust(slice);
    } else {
      search(slice);
    }
    refining_credit_ += static_cast<std::int64_t>(slice.spent() - before) * (refining ? -1 : refining_ratio);
    publish_bound(slice);
    return objective_->bytes() <= spare_bytes();
  }

  /// Progress also counts while a tree's bound is still ahead.
  void publish_bound(Run& slice) {
    const Weight bound = objective_->constant();
    const Weight before = std::exchange(published_, bound);
    const Weight upper = slice.upper();
    if (bound > slice.lower()) {
      slice.prove(bound);
    } else if (before < bound && bound < upper) {
      slice.closed(static_cast<double>(bound - before) / static_cast<double>(upper - before));
    }
  }

  /// Looks for a core among the terms of the stratum.
  void search(Run& slice) {
    if (!paused_) assume_stratum(slice);
    const Answer answer = solve(slice, SatSolver::any_conflicts);
    if (answer == Answer::unsatisfiable) return begin_core(slice);
    if (answer != Answer::satisfiable) return;
    offer_model(slice);
    if (!relax()) lower_stratum();
  }

  void assume_stratum(Run& slice) {
    objective_->harden(slice.upper());
    if (stratum_ == hard) lower_stratum();
    assumed_.clear();
    for (Term term = 0; term < objective_->terms(); ++term) {
      if (objective_->weight(term) >= stratum_) assumed_.push_back(term);
    }
    slice.spend(term_ticks * objective_->terms());
  }

  /// Admits the heaviest term that is left out, and those of more than half its weight.
  void lower_stratum() {
    Weight heaviest = 0;
    for (Term term = 0; term < objective_->terms(); ++term) {
      if (objective_->weight(term) < stratum_) heaviest = std::max(heaviest, objective_->weight(term));
    }
    stratum_ = heaviest / 2 + 1;
  }

  /// Takes the assumptions that the refutation needs as the core. Without any, nothing beats the incumbent.
  void begin_core(Run& slice) {
    std::erase_if(assumed_, [this](Term term) { return !solver().failed(objective_->literal(term)); });
    if (assumed_.empty()) slice.prove(hard);
    core_ = assumed_;
    std::ranges::stable_sort(core_, std::greater(), [this](Term term) { return objective_->weight(term); });
    untested_ = core_.size();
  }

  /// Tries the core without its lightest untested term, since the least weight is what a core is worth.
  void minimise(Run& slice) {
    if (!paused_) {
      if (untested_ == 0 || core_.size() == 1 || refining_credit_ <= 0) {
        return objective_->take_core(std::exchange(core_, {}));
      }
      assumed_ = core_;
      assumed_.erase(assumed_.begin() + static_cast<std::ptrdiff_t>(--untested_));
    }
    if (solve(slice, minimising_conflicts) != Answer::unsatisfiable) return;
    const auto is_needed = [this](Term term) { return solver().failed(objective_->literal(term)); };
    const std::size_t untested = std::ranges::count_if(std::span(assumed_).first(untested_), is_needed);
    begin_core(slice);
    untested_ = untested;
  }

  /// Tests whether a new term is a core by itself. If so, its successor is tested next.
  void exhaust(Run& slice) {
    if (!paused_ && refining_credit_ <= 0) return new_terms_.clear();
    assumed_ = {new_terms_.back()};
    const Answer answer = solve(slice, exhausting_conflicts);
    if (answer != Answer::paused) new_terms_.pop_back();
    if (answer != Answer::unsatisfiable) return;
    objective_->take_core(assumed_);
    relax();
  }

  /// Says whether there are new terms.
  bool relax() {
    const Term before = objective_->terms();
    objective_->relax();
    for (Term term = before; term < objective_->terms(); ++term) new_terms_.push_back(term);
    return objective_->terms() > before;
  }

  Answer solve(Run& slice, std::int64_t conflicts) {
    std::vector<Literal> assumptions(assumed_.size());
    std::ranges::transform(assumed_, assumptions.begin(),
                           [this](Term term) { return objective_->literal(term); });
    const Answer answer = solver().solve(assumptions, slice, conflicts);
    paused_ = answer == Answer::paused;
    return answer;
  }

  std::unique_ptr<Objective> objective_;
  Weight published_ = 0;
  Weight stratum_ = hard;  ///< the least weight that is assumed
  std::vector<Term> assumed_;
  bool paused_ = false;
  std::vector<Term> core_;    ///< being minimised; the heaviest first
  std::size_t untested_ = 0;  ///< so many of its first terms
  std::vector<Term> new_terms_;
  std::int64_t refining_credit_ = first_refining_ticks;
};

}  // namespace

std::unique_ptr<Task<Weight, Assignment>> core_guided(const Formula& formula, std::size_t most_bytes) {
  return std::make_unique<CoreGuided>(formula, most_bytes);
}

std::size_t core_guided_bytes(const Formula& formula) {
  return SatSolver::bytes(formula, Softs::selected) + Objective::bytes(formula);
}

}  // namespace cabs::maxsat
