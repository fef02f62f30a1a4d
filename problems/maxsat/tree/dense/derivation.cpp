#include "cabs/problems/maxsat/tree/dense/derivation.hpp"

#include <algorithm>
#include <ranges>

namespace cabs::maxsat {
namespace {

constexpr Reason first_unit = ResidualFormula::first_unit;

/// No literal; the padding's code.
constexpr Code none = 0;

constexpr Ticks trace_ticks = 12;
constexpr Ticks take_ticks = 14;

}  // namespace

Derivation::Derivation(ResidualFormula& residual)
    : residual_(residual),
      propagator_(residual.propagator()),
      refutations_(residual.codes()),
      uses_(residual.codes()),
      exclusive_(residual.codes()),
      included_(residual.reasons()) {}

// A literal of the tree's trail needs no reason. It counts as used already, so that no trace lists it.
void Derivation::reset() {
  for (std::size_t code = 0; code < uses_.size(); ++code) uses_[code] = residual_.is_decided(code) ? 1 : 0;
}

inline void Derivation::include(Reason reason) {
  if (std::exchange(included_[reason], stamp_) != stamp_) clauses_.push_back(reason);
}

inline void Derivation::explain(Code code) {
  if (uses_[code]++ == 0) literals_.push_back(code);
}

inline void Derivation::explain_others(Reason clause, Code implied) {
  for (const Code code : propagator_.clause(clause).literals()) {
    if (code != implied) explain(opposite(code));
  }
}

/// Follows the reasons back, but takes the literals before place `floor` of the trail as premises.
void Derivation::trace(BitPropagator::Outcome conflict, std::size_t floor) {
  ++stamp_;
  clauses_.clear();
  premises_.clear();
  if (conflict == BitPropagator::Outcome::falsified_unit) {
    include(ResidualFormula::unit_of(propagator_.culprit()));
    explain(opposite(propagator_.culprit()));
  } else {
    include(propagator_.culprit());
    explain_others(propagator_.culprit(), none);
  }
  for (std::size_t next = 0; next < literals_.size();) {
    const Code code = literals_[next++];
    const Reason reason = propagator_.reason(code);
    if (propagator_.place(code) < floor) {
      premises_.push_back(code);
    } else if (reason == refuted) {
      for (const Reason clause : refutations_[code].clauses) include(clause);
      for (const Code premise : refutations_[code].premises) explain(premise);
    } else if (reason != probed) {
      include(reason);
      if (reason < first_unit) explain_others(reason, code);
    }
  }
  propagator_.spend(trace_ticks * (literals_.size() + 2));
}

void Derivation::forget_uses() {
  for (const Code code : literals_) uses_[code] = 0;
  literals_.clear();
}

void Derivation::refute(std::size_t probe_place, BitPropagator::Outcome conflict) {
  trace(conflict, probe_place);
  Refutation& refutation = refutations_[opposite(propagator_.trail()[probe_place])];
  refutation.clauses.swap(clauses_);
  refutation.premises.swap(premises_);
  forget_uses();
}

Weight Derivation::extract(BitPropagator::Outcome conflict) {
  trace(conflict, 0);
  Weight weight = hard;
  for (const Reason reason : clauses_) weight = std::min(weight, residual_.weight(reason));
  for (const Reason reason : clauses_) residual_.take(reason, weight);

  for (const Code code : literals_) exclusive_[code] = 0;
  for (const Code code : std::views::reverse(literals_)) {
    const Reason reason = propagator_.reason(code);
    exclusive_[code] = reason != refuted && give_back(reason, code, weight) && uses_[code] == 1 ? 1 : 0;
  }
  give_back(clauses_.front(), none, weight);
  propagator_.spend(take_ticks * clauses_.size());
  forget_uses();
  return weight;
}

/// Resolves a clause with the unit clauses of its false literals, if it has them all to itself, and says so.
/// Of what that leaves, the clauses of neighbouring literals matter most.
inline bool Derivation::give_back(Reason reason, Code implied, Weight weight) {
  if (reason >= first_unit) return true;
  std::array<Code, ShortClause::longest> negated{};
  std::size_t size = 0;
  for (const Code code : propagator_.clause(reason).literals()) {
    if (residual_.is_decided(code)) continue;
    if (code != implied && exclusive_[opposite(code)] == 0) return false;
    negated[size++] = opposite(code);
  }
  for (std::size_t i = 1; i < size; ++i) residual_.add(std::array{negated[i - 1], negated[i]}, weight);
  if (size == 3) residual_.add(std::array{negated[0], opposite(negated[1]), negated[2]}, weight);
  return true;
}

}  // namespace cabs::maxsat
