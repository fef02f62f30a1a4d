// A complete assignment under changing clause penalties, with the gain of each flip kept up to date.
//
// Each clause counts its true literals and keeps the exclusive or of their variables, which names a sole
// satisfier without a scan. Hard and soft gains are kept apart, so that one factor can shift the balance
// between them without a pass over the formula.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

class FlipState {
 public:
  using Penalty = std::int64_t;

  /// The first penalty of a hard clause, and of a soft clause of mean weight.
  static constexpr Penalty unit_penalty = 1 << 16;

  /// A clause that weighs `upper` or more counts as hard: no better solution falsifies it.
  FlipState(const Formula& formula, Assignment start, Weight upper = hard);

  bool has_hard_clauses() const { return has_hard_clauses_; }

  /// Takes in clauses until the meter is over, and says whether all are in. Nothing else may come before.
  bool load(Meter& meter);

  void flip(Variable variable);

  /// Changes a clause's penalty, which must stay positive.
  void penalise(Clause clause, Penalty change);

  /// Sets what soft penalties count for against hard ones. It takes a pass over the falsified soft clauses.
  void set_soft_factor(double factor);
  double soft_factor() const { return soft_factor_; }

  Penalty penalty(Clause clause) const { return clauses_[clause].penalty; }
  Penalty first_penalty(Clause clause) const;

  /// By how much flipping the variable lowers the falsified penalty.
  double gain(Variable variable) const {
    const auto& gains = variables_[variable].gains;
    return static_cast<double>(gains[1]) + soft_factor_ * static_cast<double>(gains[0]);
  }

  /// The number of the variable's last flip.
  std::uint64_t flipped_at(Variable variable) const { return variables_[variable].flipped_at; }

  /// Holds every variable with a positive gain. Those that lost it stay until they are dismissed.
  std::span<const Variable> candidates() const { return candidates_; }
  void dismiss_candidate(std::size_t index);

  std::span<const Clause> falsified_hard() const { return falsified_[1]; }
  std::span<const Clause> falsified_soft() const { return falsified_[0]; }

  /// The true weight of the falsified soft clauses, and of the empty ones.
  Weight cost() const { return saturated_sum(cost_, sure_cost_); }
  const Assignment& values() const { return values_; }

  /// The work since the last call.
  Ticks take_work() { return std::exchange(work_, 0); }

  static std::size_t bytes(const Formula& formula);

 private:
  struct ClauseState {
    Penalty penalty;
    Variable satisfiers_xor;
    std::uint32_t satisfiers : 31;
    std::uint32_t is_hard : 1;
  };

  struct VariableState {
    std::array<Penalty, 2> gains{};  ///< soft, hard
    std::uint64_t flipped_at = 0;
    bool is_candidate = false;
  };

  void fetch_affected(std::span<const Clause> clauses, std::uint32_t leaving, Variable variable) const;
  void nominate(Variable variable);
  void add_gain(Variable variable, const ClauseState& state, Penalty change);
  void add_gains(Clause clause, Penalty change);
  void note_falsified(Clause clause);
  void note_satisfied(Clause clause);

  const Formula& formula_;
  Weight upper_;
  bool has_hard_clauses_ = false;
  bool outgrows_caches_;
  double penalty_per_weight_ = 1;
  Assignment values_;
  FlatArray<ClauseState> clauses_;
  FlatArray<VariableState> variables_;
  std::vector<Variable> candidates_;
  std::array<std::vector<Clause>, 2> falsified_;  ///< soft, hard
  FlatArray<std::uint32_t> places_;               ///< of falsified clauses in those lists
  double soft_factor_ = 1;
  Weight cost_ = 0, sure_cost_ = 0;
  std::uint64_t flips_ = 0;
  Ticks visit_ticks_;
  Ticks work_ = 0;
};

}  // namespace cabs::maxsat
