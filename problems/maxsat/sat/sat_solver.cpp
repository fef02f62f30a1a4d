#include "cabs/problems/maxsat/sat/sat_solver.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <cmath>
#include <limits>
#include <mutex>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/sat/propagator.hpp"

namespace cabs::maxsat {
namespace {

constexpr int satisfiable = 10;
constexpr int unsatisfiable = 20;

/// A pause restarts the search and its schedule of modes. So a call may outlast its slice: by half of what
/// its query has had so far, up to this. More helps hard queries, and keeps other work waiting.
constexpr Ticks longest_call = 200'000'000;

/// Loading a literal or a variable, in visits of an occurrence.
constexpr Ticks literal_visits = 35;
constexpr Ticks variable_visits = 70;

/// A least-squares fit to the times of industrial and crafted formulas. The solver polls at about every tenth
/// decision. The propagations for a decision grow with the clauses for each variable, and those for a
/// conflict with the formula and with what has been learned.
constexpr Ticks call_ticks = 4'000;
constexpr Ticks call_ticks_per_variable = 8;
constexpr Ticks assumption_ticks = 15;
constexpr double poll_ticks = 390;
constexpr double poll_ticks_per_density = 135;
constexpr double highest_density = 40;
constexpr double conflict_ticks_per_variable = 1.4;
constexpr double conflict_ticks_per_root = 200;
constexpr double conflict_ticks_per_learned_root = 170;
constexpr Ticks learned_literal_ticks = 270;
constexpr Ticks model_ticks_per_variable = 25;
constexpr Ticks lookup_ticks = 8;

/// With the watches, and the copies that garbage collection and elimination make.
constexpr std::size_t variable_bytes = 320;
constexpr std::size_t clause_bytes = 150;
constexpr std::size_t literal_bytes = 12;

/// A learned clause counts with at least this length, or else with a moving mean over so many conflicts.
constexpr double least_learned_length = 30;
constexpr double length_memory = 10'000;

int external(Literal literal) {
  const int name = static_cast<int>(variable_of(literal)) + 1;
  return is_positive(literal) ? name : -name;
}

Literal internal(int literal) { return literal_of(std::abs(literal) - 1, literal > 0); }

bool is_required(const Formula& formula, Clause clause, Softs softs) {
  return softs == Softs::required || formula.is_hard(clause);
}

}  // namespace

/// The solver, with the callbacks that charge its work and pause it.
class SatSolver::Backend final : CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  /// Solvers are independent but for the library's table of options, which each new one writes again.
  static std::unique_ptr<Backend> make(bool favours_refutations) {
    static std::mutex option_table;
    const std::scoped_lock lock(option_table);
    auto backend = std::make_unique<Backend>();
    if (favours_refutations) backend->favour_refutations();
    return backend;
  }

  // The library aborts if an option is set after any other call.
  Backend() {
    solver_.set("quiet", 1);
    solver_.set("lucky", 0);  // its guesses ignore the preferred literals
    solver_.set("phase", 0);
    solver_.set("profile", 0);  // it reads the process's clock in each call
  }

  /// Decides by scores after the first few conflicts of a call, restarts often, keeps few clauses, and spends
  /// nothing on the phases that lead to a model. On hard cores of small formulas that is about twice as fast.
  void favour_refutations() {
    for (const auto& [name, value] : {std::pair{"stabilizeint", 30},
                                      {"stabilizefactor", 10'000'000},
                                      {"reluctant", 100},
                                      {"reduceint", 50},
                                      {"reducetier2glue", 3},
                                      {"eagersubsume", 0},
                                      {"target", 0},
                                      {"rephase", 0},
                                      {"walk", 0}}) {
      solver_.set(name, value);
    }
  }

  CaDiCaL::Solver& solver() { return solver_; }
  std::int64_t conflicts() const { return conflicts_; }

  std::size_t learned_bytes() const {
    const auto length = static_cast<std::size_t>(std::max(learned_length_, least_learned_length));
    return (clause_bytes + literal_bytes * length) * solver_.redundant();
  }

  /// Those learned since the last call.
  std::vector<Literal> take_units() { return std::exchange(units_, {}); }

  /// Runs until the meter is over, but in any case for `least` ticks and the time to decide all variables, so
  /// that a query moves on however short the slices are. Adds its conflicts to `conflicts`.
  int run(Meter& meter, Ticks least, std::int64_t& conflicts) {
    const double variables = solver_.active();
    const auto clauses = static_cast<double>(solver_.irredundant());
    poll_ticks_ = static_cast<Ticks>(poll_ticks + poll_ticks_per_density *
                                                      std::min(clauses / (variables + 1), highest_density));
    conflict_ticks_ = static_cast<Ticks>(conflict_ticks_per_variable * variables +
                                         conflict_ticks_per_root * std::sqrt(clauses) +
                                         conflict_ticks_per_learned_root * std::sqrt(solver_.redundant()));
    meter_ = &meter;
    earliest_pause_ = meter.spent() + least + poll_ticks_ * (solver_.vars() / 4 + 2);
    const std::int64_t before = conflicts_;
    solver_.connect_terminator(this);
    solver_.connect_learner(this);
    const int status = solver_.solve();
    solver_.disconnect_learner();
    solver_.disconnect_terminator();
    conflicts += conflicts_ - before;
    return status;
  }

 private:
  bool terminate() override {
    meter_->spend(poll_ticks_);
    return meter_->stopped() || (meter_->over() && meter_->spent() >= earliest_pause_);
  }

  bool learning(int size) override {
    ++conflicts_;
    learned_length_ += (size - learned_length_) / std::min(static_cast<double>(conflicts_), length_memory);
    meter_->spend(conflict_ticks_ + learned_literal_ticks * size);
    return size == 1;
  }

  void learn(int literal) override {
    if (literal != 0) units_.push_back(internal(literal));
  }

  CaDiCaL::Solver solver_;
  Meter* meter_ = nullptr;
  Ticks poll_ticks_ = 0, conflict_ticks_ = 0;
  Ticks earliest_pause_ = 0;
  std::int64_t conflicts_ = 0;
  double learned_length_ = 0;
  std::vector<Literal> units_;
};

SatSolver::SatSolver(const Formula& formula, Softs softs)
    : formula_(formula), softs_(softs), literal_ticks_(literal_visits * visit_ticks(formula)) {}

SatSolver::~SatSolver() = default;

std::size_t SatSolver::bytes(const Formula& formula, Softs softs) {
  std::size_t total = variable_bytes * formula.variables();
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const std::size_t length = formula.literals(clause).size();
    if (is_required(formula, clause, softs)) {
      total += clause_bytes + literal_bytes * length;
    } else if (softs == Softs::selected && length != 1) {
      total += variable_bytes + clause_bytes + literal_bytes * (length + 1);
    }
  }
  return total;
}

std::size_t SatSolver::bytes() const {
  if (!backend_) return 0;
  const std::size_t clauses = backend_->solver().irredundant();
  return variable_bytes * variables_ + literal_bytes * loaded_length_ + clause_bytes * clauses +
         backend_->learned_bytes() +
         (propagator_ ? Propagator::bytes(variables_, clauses, loaded_length_) : 0);
}

void SatSolver::add_propagator() { propagator_ = std::make_unique<Propagator>(formula_); }

std::int64_t SatSolver::conflicts() const { return backend_->conflicts(); }

bool SatSolver::load(Meter& meter) {
  if (!backend_) {
    if (propagator_ && !propagator_->load(meter)) return false;
    backend_ = Backend::make(favours_refutations_);
    variables_ = formula_.variables();
    backend_->solver().reserve(static_cast<int>(variables_));
    meter.spend(variable_visits * visit_ticks(formula_) * variables_);
  }
  for (; loaded_ < formula_.clauses() && !meter.over(); ++loaded_) {
    load(loaded_);
    meter.spend(std::exchange(unpaid_, 0) + 2);
  }
  return loaded_ == formula_.clauses();
}

void SatSolver::load(Clause clause) {
  auto literals = formula_.literals(clause);
  if (!is_required(formula_, clause, softs_)) {
    if (softs_ == Softs::ignored) return;
    if (literals.size() == 1) {
      goals_.push_back({clause, literals.front()});
      return keep(literals.front());
    }
    goals_.push_back({clause, fresh()});
    selected_.assign(1, negation(goals_.back().literal));
    selected_.insert(selected_.end(), literals.begin(), literals.end());
    literals = selected_;
  }
  if (formula_.is_hard(clause)) {
    add_to_backend(literals);
  } else {
    add(literals);
  }
  loaded_length_ += literals.size();
}

Literal SatSolver::fresh() {
  const Literal literal = literal_of(variables_++, true);
  keep(literal);
  if (propagator_) propagator_->add_variable();
  unpaid_ += literal_ticks_ * (variable_visits / literal_visits);
  return literal;
}

void SatSolver::keep(Literal literal) {
  backend_->solver().freeze(external(literal));
  unpaid_ += lookup_ticks;
}

void SatSolver::add_to_backend(std::span<const Literal> clause) {
  for (const Literal literal : clause) backend_->solver().add(external(literal));
  backend_->solver().add(0);
  unpaid_ += literal_ticks_ * clause.size();
}

void SatSolver::add(std::span<const Literal> clause) {
  add_to_backend(clause);
  if (!propagator_) return;
  propagator_->add(clause);
  unpaid_ += propagator_->take_work();
}

void SatSolver::prefer(Literal literal) {
  backend_->solver().phase(external(literal));
  unpaid_ += lookup_ticks;
}

void SatSolver::release(Literal literal) {
  backend_->solver().unphase(external(literal));
  unpaid_ += lookup_ticks;
}

Answer SatSolver::solve(std::span<const Literal> assumptions, Meter& meter, std::int64_t conflicts) {
  CaDiCaL::Solver& solver = backend_->solver();
  meter.spend(std::exchange(unpaid_, 0) + call_ticks + call_ticks_per_variable * variables_ +
              assumption_ticks * assumptions.size());
  for (const Literal literal : assumptions) solver.assume(external(literal));
  if (conflicts != any_conflicts) {
    // A limit holds for one call, and a negative one would mean none.
    const auto left =
        std::clamp<std::int64_t>(conflicts - query_conflicts_, 0, std::numeric_limits<int>::max());
    solver.limit("conflicts", static_cast<int>(left));
  }

  const Ticks least = std::min(query_ticks_ / 2, longest_call);
  const Ticks before = meter.spent();
  const int status = backend_->run(meter, least, query_conflicts_);
  query_ticks_ += meter.spent() - before;
  for (const Literal unit : backend_->take_units()) {
    if (propagator_) propagator_->add({&unit, 1});
  }
  if (status == 0 && meter.over() && query_conflicts_ < conflicts) return Answer::paused;

  query_ticks_ = 0;
  query_conflicts_ = 0;
  if (status != satisfiable) return status == unsatisfiable ? Answer::unsatisfiable : Answer::undecided;
  meter.spend(model_ticks_per_variable * variables_);
  return Answer::satisfiable;
}

Assignment SatSolver::model() {
  Assignment values(formula_.variables());
  for (Variable variable = 0; variable < values.size(); ++variable) {
    values[variable] = backend_->solver().val(external(literal_of(variable, true))) > 0 ? 1 : 0;
  }
  unpaid_ += 2 * lookup_ticks * values.size();
  return values;
}

bool SatSolver::failed(Literal assumption) {
  unpaid_ += lookup_ticks;
  return backend_->solver().failed(external(assumption));
}

Weight SatSolver::cost(const Assignment& assignment) {
  Weight total = 0;
  for (const Goal& goal : goals_) {
    if (!formula_.satisfies(assignment, goal.clause)) total += formula_.weight(goal.clause);
  }
  unpaid_ += lookup_ticks * goals_.size();
  return total;
}

}  // namespace cabs::maxsat
