// Cores by unit propagation. Most cores of a large, loosely constrained formula need no search, but a SAT
// solver assumes all terms anew for each one. A sweep assumes them once, and takes each core as its conflict
// comes up.
#pragma once

#include <vector>

#include "cabs/problems/maxsat/cores/objective.hpp"
#include "cabs/problems/maxsat/sat/propagator.hpp"

namespace cabs::maxsat {

class CoreSweep {
 public:
  /// What a sweep met.
  struct Harvest {
    std::size_t too_large = 0;
    std::size_t blocked = 0;  ///< conflicts that rest on a term which a core has used up
  };

  /// The propagator has the clauses of the objective's solver.
  CoreSweep(Objective& objective, Propagator& propagator) : objective_(objective), propagator_(propagator) {}

  /// Starts on the terms that weigh at least `stratum`, for cores of at most `largest` terms.
  void start(Weight stratum, std::size_t largest);

  /// Goes on, and says whether the sweep is over.
  bool run(Meter& meter);

  const Harvest& harvest() const { return harvest_; }

 private:
  using Term = Objective::Term;

  bool is_assumable(Term term) const { return objective_.weight(term) >= stratum_; }
  void resolve_conflict();
  void backtrack(Propagator::Level level);

  Objective& objective_;
  Propagator& propagator_;
  Weight stratum_ = hard;
  std::size_t largest_ = 0;
  Term next_ = 0;
  std::vector<Term> assumed_;  ///< one for each level
  std::vector<Term> core_;
  Harvest harvest_;
};

}  // namespace cabs::maxsat
