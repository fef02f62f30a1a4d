#include "cabs/problems/maxsat/start/sat_start.hpp"

#include <algorithm>
#include <utility>

#include "cabs/problems/maxsat/sat/sat_task.hpp"

namespace cabs::maxsat {
namespace {

/// For so many conflicts the search is steered towards the soft unit clauses. That gives a cheaper solution,
/// but can hide all.
constexpr std::int64_t steered_conflicts = 700;

Softs softs_of(const Formula& formula) {
  return formula.hard_clauses() > 0 ? Softs::ignored : Softs::required;
}

class SatStart final : public SatTask {
 public:
  SatStart(const Formula& formula, std::size_t most_bytes)
      : SatTask(formula, softs_of(formula), most_bytes) {}

 private:
  Turn status(const Run& slice) const override {
    const bool answered = softs_of(formula()) == Softs::ignored
                              ? slice.upper() != hard || slice.lower() == hard
                              : slice.upper() == 0 || slice.lower() > 0;
    return answered ? Turn::finished : Turn::working;
  }

  bool advance(Run& slice) override {
    if (!std::exchange(started_, true)) steer();
    const Answer answer =
        solver().solve({}, slice, steered_.empty() ? SatSolver::any_conflicts : steered_conflicts);
    if (softs_of(formula()) == Softs::ignored)
      slice.improved();  // nothing matters more than a first solution
    if (answer == Answer::undecided) {
      for (const Literal literal : std::exchange(steered_, {})) solver().release(literal);
    } else if (answer == Answer::unsatisfiable) {
      slice.prove(lightest_required());
    } else if (answer == Answer::satisfiable) {
      offer(slice, formula(), solver().model());
    }
    return answer == Answer::undecided || answer == Answer::paused;
  }

  void steer() {
    for (Clause clause = 0; clause < formula().clauses(); ++clause) {
      if (formula().is_hard(clause) || formula().literals(clause).size() != 1) continue;
      steered_.push_back(formula().literals(clause).front());
      solver().prefer(steered_.back());
    }
  }

  Weight lightest_required() const {
    Weight lightest = hard;
    if (softs_of(formula()) == Softs::ignored) return lightest;
    for (Clause clause = 0; clause < formula().clauses(); ++clause) {
      lightest = std::min(lightest, formula().weight(clause));
    }
    return lightest;
  }

  bool started_ = false;
  std::vector<Literal> steered_;
};

}  // namespace

TaskPointer sat_start(const Formula& formula, std::size_t most_bytes) {
  return std::make_unique<SatStart>(formula, most_bytes);
}

std::size_t sat_start_bytes(const Formula& formula) { return SatSolver::bytes(formula, softs_of(formula)); }

}  // namespace cabs::maxsat
