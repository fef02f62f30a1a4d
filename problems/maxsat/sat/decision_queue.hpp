// Variables in the order of their last part in a conflict: variable move-to-front, with time stamps (Biere
// and Fröhlich, "Evaluating CDCL variable scoring schemes", 2015). Unlike a heap, it costs nothing to pass
// over a variable, which is most of what a search near a solution does.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "cabs/problems/maxsat/formula/formula.hpp"

namespace cabs::maxsat {

class DecisionQueue {
 public:
  using Stamp = std::uint64_t;

  /// Each sweep passes over the queue by itself, and may look for other variables.
  enum Sweep : std::uint8_t { first, second };

  /// The lowest variable is at the front: encoders number their inputs before what follows from them.
  explicit DecisionQueue(Variable variables) : links_(variables + 1), end_(variables) {
    links_[end_] = {end_, end_, 0};
    for (Variable variable = variables; variable-- > 0;) push(variable);
    cursors_.fill(links_[end_].older);
  }

  Stamp stamp(Variable variable) const { return links_[variable].stamp; }

  /// If the variable is free, `note_free` must follow.
  void move_to_front(Variable variable) {
    const Link link = links_[variable];
    for (Variable& cursor : cursors_) {
      if (cursor == variable) cursor = link.older;
    }
    links_[link.older].newer = link.newer;
    links_[link.newer].older = link.older;
    push(variable);
  }

  void note_free(Variable variable) {
    for (Variable& cursor : cursors_) {
      if (stamp(variable) > stamp(cursor)) cursor = variable;
    }
  }

  /// The foremost variable that is wanted. One that is not stays behind until it is freed.
  template <class IsWanted>
  std::optional<Variable> next(Sweep sweep, IsWanted is_wanted) {
    Variable variable = cursors_[sweep];
    while (variable != end_ && !is_wanted(variable)) variable = links_[variable].older;
    cursors_[sweep] = variable;
    return variable == end_ ? std::nullopt : std::optional(variable);
  }

 private:
  struct Link {
    Variable older, newer;
    Stamp stamp;
  };

  void push(Variable variable) {
    const Variable front = links_[end_].older;
    links_[variable] = {front, end_, ++now_};
    links_[front].newer = links_[end_].older = variable;
  }

  FlatArray<Link> links_;              ///< a ring through `end_`
  std::array<Variable, 2> cursors_{};  ///< no variable before one is wanted by its sweep
  Variable end_;
  Stamp now_ = 0;
};

}  // namespace cabs::maxsat
