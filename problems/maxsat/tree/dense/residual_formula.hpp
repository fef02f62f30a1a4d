// What a partial assignment leaves of a small formula, in a form that a bound may use up and rewrite.
//
// Clauses of three to seven literals stay in the propagator from node to node, and the trail shortens them
// there in bulk. Unit clauses become a weight on each literal. Binary clauses are copied, so that two which
// differ in one sign can be resolved on the way. Whatever is too long or does not fit is left out, which
// only weakens a bound.
#pragma once

#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/trail.hpp"
#include "cabs/problems/maxsat/tree/dense/bit_propagator.hpp"

namespace cabs::maxsat {

class ResidualFormula {
 public:
  /// Unit clauses have the reasons from here on, by their codes. Longer clauses have those below.
  static constexpr Reason first_unit = BitPropagator::most_clauses;
  static constexpr Reason unit_of(Code code) { return first_unit + code; }

  /// The formula has at most `BitPropagator::most_variables`.
  explicit ResidualFormula(const Formula& formula);

  /// Starts afresh. Each completion of the trail costs at least the result plus what it falsifies here.
  Weight load(const Trail& trail);

  BitPropagator& propagator() { return propagator_; }

  /// The positive literals of the variables that are free on the trail.
  std::span<const Code> free_codes() const { return free_; }
  bool is_decided(Code code) const { return decided_[code] != 0; }

  /// How many codes and reasons there are.
  std::size_t codes() const { return decided_.size(); }
  std::size_t reasons() const { return weights_.size(); }

  Weight weight(Reason reason) const { return weights_[reason]; }
  Weight unit_weight(Code code) const { return weights_[unit_of(code)]; }

  /// Lowers a soft clause's weight, and removes the clause at 0. A hard clause stays as it is.
  void take(Reason reason, Weight weight) {
    if (weights_[reason] != hard) weights_[reason] -= weight;
    if (weights_[reason] > 0) return;
    if (reason < first_unit) {
      propagator_.remove(reason);
    } else {
      propagator_.set_unit(reason - first_unit, false);
    }
  }

  template <std::size_t Size>
  void add(const std::array<Code, Size>& codes, Weight weight) {
    if (propagator_.is_full()) return;
    weights_[propagator_.size()] = weight;
    propagator_.add(codes);
  }

 private:
  void assign_trail(const Trail& trail);
  void add_unit(Code code, Weight weight);
  void add_binary(Code a, Code b, Weight weight);
  Weight resolve(Code a, Code b, Weight weight, Code common);
  void copy_clause(const Trail& trail, Clause clause);
  Weight cancel_units();

  const Formula& formula_;
  BitPropagator propagator_;
  std::vector<Weight> resident_weights_;
  std::vector<Clause> visitors_;  ///< the clauses of two or more literals that are not resident
  std::vector<Weight> weights_;   ///< by reason
  std::vector<std::uint8_t> decided_;
  std::vector<Code> free_;
  std::vector<Reason> binaries_;  ///< by a pair of codes; stale entries stay, so each use is checked
};

}  // namespace cabs::maxsat
