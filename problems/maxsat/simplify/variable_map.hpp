// The way between the solutions of a formula and of its simplified form. Each simplification that loses or
// gains solutions leaves a clause with a witness: a literal to make true where the clause is falsified
// (Järvisalo, Heule and Biere, "Inprocessing rules", 2012).
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"

namespace cabs::maxsat {

class VariableMap {
 public:
  /// The given formula must outlive the map.
  explicit VariableMap(const Formula& given) : given_(&given) {}

  /// The clause has left the formula, and so will the witness's variable.
  void note_removed(std::span<const Literal> clause, Literal witness) { removed_.add(clause, witness); }

  /// The clause has become hard, because the witness satisfies it at no loss.
  void note_demanded(std::span<const Literal> clause, Literal witness) { demanded_.add(clause, witness); }

  /// Solutions that cost more than this one may have been ruled out.
  void note_known(Assignment solution) { known_ = std::move(solution); }

  /// The simplified formula's names are the given one's variables.
  void close(const Formula& simplified);

  /// From the simplified formula to the given one, at the same cost.
  Assignment restore(const Assignment& solution) const;

  /// From the given formula to the simplified one, at no higher cost.
  Assignment project(const Assignment& solution) const;

 private:
  class Witnessed {
   public:
    void add(std::span<const Literal> clause, Literal witness);
    std::size_t size() const { return witnesses_.size(); }
    void enforce(std::size_t index, Assignment& values) const;

   private:
    std::vector<Literal> literals_, witnesses_;
    std::vector<std::size_t> starts_ = {0};
  };

  const Formula* given_;
  Witnessed removed_, demanded_;
  std::optional<Assignment> known_;
  std::vector<Variable> kept_;  ///< for each variable of the simplified formula
};

}  // namespace cabs::maxsat
