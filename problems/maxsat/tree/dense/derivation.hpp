// The clauses behind a conflict of unit propagation, and their removal by max-resolution.
//
// Every completion falsifies one of those clauses, so their least weight can move into the bound. But that
// wastes the completions that falsify several. Max-resolution (Larrosa, Heras and de Givry, "A logical
// approach to efficient Max-SAT solving", 2006) gives those back as new clauses: the units (a) and (b) with
// (not a or not b or c) are worth (c), (a or b), (b or not c) and (a or not b or not c). This holds wherever
// the units serve no other step, as along a chain.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/maxsat/tree/dense/residual_formula.hpp"

namespace cabs::maxsat {

class Derivation {
 public:
  /// The reason of a literal on trial.
  static constexpr Reason probed = 0xFFFF;

  /// The reason of a literal whose negation failed its trial.
  static constexpr Reason refuted = 0xFFFE;

  /// Clauses that conflict if a literal is false and the premises are true.
  struct Refutation {
    std::vector<Reason> clauses;
    std::vector<Code> premises;
  };

  explicit Derivation(ResidualFormula& residual);

  /// Call it after each `load` of the residual formula.
  void reset();

  /// Records why the probe, which is at this place of the propagator's trail, led to the conflict.
  void refute(std::size_t probe_place, BitPropagator::Outcome conflict);
  const Refutation& refutation(Code proved) const { return refutations_[proved]; }

  /// Takes the conflict's clauses out of the formula, and gives the weight that each completion loses there.
  Weight extract(BitPropagator::Outcome conflict);

 private:
  void trace(BitPropagator::Outcome conflict, std::size_t floor);
  void include(Reason reason);
  void explain(Code code);
  void explain_others(Reason clause, Code implied);
  bool give_back(Reason reason, Code implied, Weight weight);
  void forget_uses();

  ResidualFormula& residual_;
  BitPropagator& propagator_;
  std::vector<Refutation> refutations_;  ///< by the literal that they prove

  std::vector<Reason> clauses_;  ///< the conflict first
  std::vector<Code> literals_;   ///< each after one of those that it helps to imply
  std::vector<Code> premises_;
  std::vector<std::uint32_t> uses_;
  std::vector<std::uint8_t> exclusive_;  ///< the literal is now a unit clause that only one step needs
  std::vector<std::uint64_t> included_;
  std::uint64_t stamp_ = 0;
};

}  // namespace cabs::maxsat
