#include "cabs/problems/maxsat/simplify/variable_map.hpp"

namespace cabs::maxsat {

void VariableMap::Witnessed::add(std::span<const Literal> clause, Literal witness) {
  literals_.insert(literals_.end(), clause.begin(), clause.end());
  starts_.push_back(literals_.size());
  witnesses_.push_back(witness);
}

void VariableMap::Witnessed::enforce(std::size_t index, Assignment& values) const {
  for (std::size_t at = starts_[index]; at < starts_[index + 1]; ++at) {
    if (holds(literals_[at], values)) return;
  }
  values[variable_of(witnesses_[index])] = is_positive(witnesses_[index]) ? 1 : 0;
}

void VariableMap::close(const Formula& simplified) {
  kept_.resize(simplified.variables());
  for (Variable variable = 0; variable < kept_.size(); ++variable) {
    kept_[variable] = simplified.name(variable) - 1;
  }
}

Assignment VariableMap::restore(const Assignment& solution) const {
  Assignment values(given_->variables());
  for (Variable variable = 0; variable < kept_.size(); ++variable)
    values[kept_[variable]] = solution[variable];
  for (std::size_t index = removed_.size(); index-- > 0;) removed_.enforce(index, values);
  return values;
}

Assignment VariableMap::project(const Assignment& solution) const {
  Assignment values = known_ && given_->cost(*known_) < given_->cost(solution) ? *known_ : solution;
  for (std::size_t index = 0; index < demanded_.size(); ++index) demanded_.enforce(index, values);
  Assignment kept(kept_.size());
  for (Variable variable = 0; variable < kept_.size(); ++variable) kept[variable] = values[kept_[variable]];
  return kept;
}

}  // namespace cabs::maxsat
