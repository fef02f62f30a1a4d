#include "cabs/problems/maxsat/sat_start.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <cmath>

#include "cabs/problems/maxsat/trail.hpp"

namespace cabs::maxsat {
namespace {

constexpr int satisfiable = 10;
constexpr int unsatisfiable = 20;

/// Each call gets a quarter more conflicts than the last. Short calls let other work in early; long ones let
/// the solver reach the modes and the simplifications that it schedules by conflicts.
constexpr int first_conflicts = 300;
constexpr int most_conflicts = 10'000;

/// So many calls steer towards the soft unit clauses. That gives a cheaper solution, but can hide all.
constexpr int steered_calls = 2;

/// Loading a literal, in visits of an occurrence.
constexpr Ticks literal_visits = 35;
constexpr Ticks poll_ticks = 3'000;

int external(Literal literal) {
  const int name = static_cast<int>(variable_of(literal)) + 1;
  return is_positive(literal) ? name : -name;
}

/// Charges the solver's work by its callbacks, which come at the same points in every run.
class Gauge final : public CaDiCaL::Terminator, public CaDiCaL::Learner {
 public:
  Gauge(CaDiCaL::Solver& solver, Meter& meter)
      : solver_(solver), meter_(meter), conflict_ticks_(conflict_ticks(solver.irredundant())) {
    solver_.connect_terminator(this);
    solver_.connect_learner(this);
  }
  Gauge(const Gauge&) = delete;
  Gauge& operator=(const Gauge&) = delete;
  ~Gauge() override {
    solver_.disconnect_learner();
    solver_.disconnect_terminator();
  }

  bool terminate() override {
    meter_.spend(poll_ticks);
    return meter_.stopped();
  }

  bool learning(int /*size*/) override {
    meter_.spend(conflict_ticks_);
    return false;
  }

  void learn(int /*literal*/) override {}

 private:
  /// Propagations for each conflict grow about as the root of the formula's size.
  static Ticks conflict_ticks(std::int64_t clauses) {
    return 12'000 + static_cast<Ticks>(220 * std::sqrt(static_cast<double>(clauses)));
  }

  CaDiCaL::Solver& solver_;
  Meter& meter_;
  Ticks conflict_ticks_;
};

class SatStart final : public Task<Weight, Assignment> {
 public:
  explicit SatStart(const Formula& formula)
      : formula_(formula), literal_ticks_(literal_visits * visit_ticks(formula)) {}

  Turn step(Slice<Weight, Assignment>& slice) override {
    while (slice.upper() == hard && slice.lower() != hard) {
      if (loaded_ < formula_.clauses() || !solver_) {
        load(slice);
      } else {
        search(slice);
      }
      if (slice.over() && slice.upper() == hard) return Turn::working;
    }
    if (!slice.stopped()) solver_.reset();  // freeing a large solver would delay the result
    return Turn::finished;
  }

 private:
  void load(Meter& meter) {
    if (!solver_) {
      solver_ = std::make_unique<CaDiCaL::Solver>();
      solver_->set("quiet", 1);
      solver_->set("lucky", 0);
      solver_->set("phase", 0);
      solver_->reserve(static_cast<int>(formula_.variables()));
      meter.spend(literal_ticks_ * formula_.variables());
    }
    for (; loaded_ < formula_.clauses() && !meter.over(); ++loaded_) {
      const auto literals = formula_.literals(loaded_);
      if (formula_.is_hard(loaded_)) {
        for (const Literal literal : literals) solver_->add(external(literal));
        solver_->add(0);
        meter.spend(literal_ticks_ * literals.size());
      } else if (literals.size() == 1) {
        steered_.push_back(external(literals.front()));
        solver_->phase(steered_.back());
      }
      meter.spend(2);
    }
  }

  void search(Slice<Weight, Assignment>& slice) {
    if (calls_++ == steered_calls) {
      for (const int literal : steered_) solver_->unphase(literal);
    }
    const Gauge gauge(*solver_, slice);
    solver_->limit("conflicts", conflicts_);
    conflicts_ = std::min(conflicts_ + conflicts_ / 4, most_conflicts);
    const int answer = solver_->solve();
    if (answer == unsatisfiable) slice.prove(hard);
    if (answer != satisfiable) return;
    Assignment model(formula_.variables());
    for (Variable variable = 0; variable < model.size(); ++variable) {
      model[variable] = solver_->val(external(literal_of(variable, true))) > 0 ? 1 : 0;
    }
    const Weight cost = formula_.cost(model).value();
    slice.spend(2 * formula_.total_length());
    slice.offer(cost, std::move(model));
  }

  const Formula& formula_;
  Ticks literal_ticks_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
  Clause loaded_ = 0;
  std::vector<int> steered_;
  int calls_ = 0;
  int conflicts_ = first_conflicts;
};

}  // namespace

std::unique_ptr<Task<Weight, Assignment>> sat_start(const Formula& formula) {
  return std::make_unique<SatStart>(formula);
}

}  // namespace cabs::maxsat
