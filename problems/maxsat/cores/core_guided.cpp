#include "cabs/problems/maxsat/cores/core_guided.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/cores/core_sweep.hpp"
#include "cabs/problems/maxsat/sat/sat_task.hpp"

namespace cabs::maxsat {
namespace {

/// For the test of one term of a core, and of one new term. More gives better cores, and fewer in a second.
constexpr std::int64_t minimising_conflicts = 80;
constexpr std::int64_t exhausting_conflicts = 200;

/// Minimising and exhausting together get so many times the work of the search for cores, and a start.
constexpr std::int64_t refining_ratio = 6;
constexpr std::int64_t first_refining_ticks = 5'000'000;

/// Sweeps take the small cores first, and leave those of more terms than this to the solver, which minimises.
constexpr std::size_t smallest_swept = 3;
constexpr std::size_t largest_swept = 24;

/// A core that needed no conflict is minimal too often to be worth testing, up to this size.
constexpr std::size_t largest_trusted = 3;

/// A term that counts fewer literals is seldom a core by itself.
constexpr std::size_t fewest_exhausted = 4;

/// After so many conflicts without an answer, more terms are assumed if there are any. That gives up a model,
/// and makes the next core easier to find.
constexpr std::int64_t patient_conflicts = 5'000;

/// A proof is expected once fewer steps of the bound than this, each like the last, would close the gap.
constexpr Weight near_steps = 7;

constexpr Ticks term_ticks = 8;

class CoreGuided final : public SatTask {
 public:
  CoreGuided(const Formula& formula, std::shared_ptr<Fixings> fixings, std::size_t most_bytes)
      : SatTask(formula, Softs::selected, most_bytes), fixings_(std::move(fixings)) {
    solver().favour_refutations();
    solver().add_propagator();
  }

 private:
  using Term = Objective::Term;
  enum class Stage { choosing, sweeping, searching, minimising, exhausting };

  bool advance(Run& slice) override {
    if (!objective_) {
      objective_ = std::make_unique<Objective>(formula(), solver());
      sweep_ = std::make_unique<CoreSweep>(*objective_, solver().propagator());
    }
    if (!objective_->take_exclusions(slice)) return true;
    const Ticks before = slice.spent();
    const Stage stage = stage_;
    switch (stage) {
      case Stage::choosing:
        choose(slice);
        break;
      case Stage::sweeping:
        sweep(slice);
        break;
      case Stage::searching:
        search(slice);
        break;
      case Stage::minimising:
        minimise(slice);
        break;
      case Stage::exhausting:
        exhaust(slice);
        break;
    }
    const auto spent = static_cast<std::int64_t>(slice.spent() - before);
    if (stage == Stage::searching) refining_credit_ += refining_ratio * spent;
    if (stage == Stage::minimising || stage == Stage::exhausting) refining_credit_ -= spent;
    publish_bound(slice);
    return objective_->bytes() <= spare_bytes();
  }

  /// Progress also counts while a tree's bound is still ahead.
  void publish_bound(Run& slice) {
    const Weight bound = solver().propagator().is_refuted() ? hard : objective_->constant();
    const Weight before = std::exchange(published_, bound);
    const Weight upper = slice.upper();
    if (before < bound && bound < upper && (upper - bound) / (bound - before) < near_steps)
      slice.expect_proof();
    if (bound > slice.lower()) {
      slice.prove(bound);
    } else if (before < bound && bound < upper) {
      slice.closed(static_cast<double>(bound - before) / static_cast<double>(upper - before));
    }
  }

  /// Prepares the next look for cores.
  void choose(Run& slice) {
    tighten(slice);
    if (stratum_ == hard) lower_stratum();
    if (swept_size_ <= largest_swept) {
      sweep_->start(stratum_, swept_size_);
      stage_ = Stage::sweeping;
      return;
    }
    assumed_.clear();
    for (Term term = 0; term < objective_->terms(); ++term) {
      if (objective_->weight(term) >= stratum_) assumed_.push_back(term);
    }
    conflicts_before_ = solver().conflicts();
    stage_ = Stage::searching;
  }

  /// Hardens terms and exchanges fixings. Each solution below the incumbent extends to a model of the solver,
  /// so it obeys the solver's units.
  void tighten(Run& slice) {
    objective_->harden(slice.upper());
    slice.spend(term_ticks * objective_->terms());
    for (const Literal literal : fixings_->after(imported_)) {
      if (!solver().propagator().is_true(literal)) solver().add({literal});
      ++imported_;
    }
    std::vector<Literal> units;
    for (const Literal literal : solver().propagator().trail().subspan(exported_)) {
      if (variable_of(literal) < formula().variables()) units.push_back(literal);
      ++exported_;
    }
    if (!units.empty()) fixings_->add(units);
  }

  void sweep(Run& slice) {
    if (!sweep_->run(slice)) return;
    const CoreSweep::Harvest& harvest = sweep_->harvest();
    stage_ = Stage::choosing;
    if (harvest.blocked > 0) return;
    swept_size_ = harvest.too_large > 0 ? 2 * swept_size_ : largest_swept + 1;
  }

  /// Looks for a core among the terms of the stratum.
  void search(Run& slice) {
    const bool is_last = !objective_->has_waiting_terms() && heaviest_left_out() == 0;
    // Without assumptions, the answer is a proof or an optimum.
    if (is_last && assumed_.empty() && formula().hard_clauses() > 0) slice.expect_proof();
    const Answer answer = solve(slice, is_last ? SatSolver::any_conflicts : patient_conflicts);
    if (answer == Answer::unsatisfiable) {
      begin_core(slice);
      if (solver().conflicts() == conflicts_before_ && core_.size() <= largest_trusted) untested_ = 0;
    } else if (answer == Answer::paused) {
      tighten(slice);
      std::erase_if(assumed_, [this](Term term) { return objective_->weight(term) == 0; });
    } else {
      if (answer == Answer::satisfiable) offer_model(slice);
      if (!relax()) lower_stratum();
      stage_ = Stage::exhausting;
    }
  }

  void offer_model(Run& slice) {
    const Assignment model = solver().model();
    offer(slice, formula(), solver().cost(model), model);
  }

  Weight heaviest_left_out() const {
    Weight heaviest = 0;
    for (Term term = 0; term < objective_->terms(); ++term) {
      if (objective_->weight(term) < stratum_) heaviest = std::max(heaviest, objective_->weight(term));
    }
    return heaviest;
  }

  /// Admits the heaviest term that is left out, and those of more than half its weight.
  void lower_stratum() {
    stratum_ = heaviest_left_out() / 2 + 1;
    swept_size_ = smallest_swept;
  }

  /// Takes the assumptions that the refutation needs as the core. Without any, nothing beats the incumbent.
  void begin_core(Run& slice) {
    std::erase_if(assumed_, [this](Term term) { return !solver().failed(objective_->literal(term)); });
    if (assumed_.empty()) slice.prove(hard);
    core_ = assumed_;
    std::ranges::stable_sort(core_, std::greater(), [this](Term term) { return objective_->weight(term); });
    untested_ = core_.size();
    stage_ = Stage::minimising;
  }

  /// Tries the core without its lightest untested term, since the least weight is what a core is worth.
  void minimise(Run& slice) {
    if (!paused_) {
      if (untested_ == 0 || core_.size() == 1 || refining_credit_ <= 0) {
        stage_ = Stage::choosing;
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
    if (!paused_) std::erase_if(new_terms_, [this](Term term) { return objective_->weight(term) == 0; });
    if (new_terms_.empty() || (!paused_ && refining_credit_ <= 0)) {
      stage_ = Stage::choosing;
      return new_terms_.clear();
    }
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
    for (Term term = before; term < objective_->terms(); ++term) {
      if (objective_->counted(term) >= fewest_exhausted) new_terms_.push_back(term);
    }
    if (objective_->terms() > before) swept_size_ = smallest_swept;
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

  std::shared_ptr<Fixings> fixings_;
  std::size_t imported_ = 0, exported_ = 0;
  std::unique_ptr<Objective> objective_;
  std::unique_ptr<CoreSweep> sweep_;
  Weight published_ = 0;

  Stage stage_ = Stage::choosing;
  Weight stratum_ = hard;                    ///< the least weight that is assumed
  std::size_t swept_size_ = smallest_swept;  ///< for the next sweep; beyond the largest, none is due
  std::vector<Term> assumed_;
  bool paused_ = false;
  std::int64_t conflicts_before_ = 0;
  std::vector<Term> core_;    ///< being minimised; the heaviest first
  std::size_t untested_ = 0;  ///< so many of its first terms
  std::vector<Term> new_terms_;
  std::int64_t refining_credit_ = first_refining_ticks;
};

}  // namespace

TaskPointer core_guided(const Formula& formula, std::size_t most_bytes, std::shared_ptr<Fixings> fixings) {
  if (!fixings) fixings = std::make_shared<Fixings>(formula);
  return std::make_unique<CoreGuided>(formula, std::move(fixings), most_bytes);
}

std::size_t core_guided_bytes(const Formula& formula) {
  const std::size_t variables = formula.variables() + formula.soft_clauses();
  return SatSolver::bytes(formula, Softs::selected) + Objective::bytes(formula) +
         Propagator::bytes(variables, formula.clauses(), formula.total_length());
}

}  // namespace cabs::maxsat
