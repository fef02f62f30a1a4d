// What the tree asks of a lower bound. Each bound suits one kind of formula.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cabs/problems/maxsat/formula/trail.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// What a bound hands from a node to its children. It never changes, so any thread may use it.
struct WarmStart {
  virtual ~WarmStart() = default;
};

/// A bound's findings at one node. They speak of the completions of the trail that beat the upper bound.
struct Verdict {
  Weight bound = 0;  ///< none costs less; if it reaches the upper bound, nothing below is set

  /// The meter is over, and nothing below is set but a solution. The next call for this node goes on with it.
  bool suspended = false;

  /// Some cheapest one makes all these literals true.
  std::vector<Literal> fixed;

  /// The literal to try first; it may be left out where `fixed` has a free literal.
  std::optional<Literal> branch;
  Weight bound_if_true = 0, bound_if_false = 0;

  /// An assignment that was met on the way, and its cost. It need not complete the trail.
  std::optional<Assignment> solution;
  Weight solution_cost = hard;

  /// The parent's on the way in, and this node's on the way out.
  std::shared_ptr<const WarmStart> warm_start;
};

/// One thread's state of a lower bound.
class Bound {
 public:
  virtual ~Bound() = default;

  /// Fills in a fresh verdict. The trail is incomplete, costs less than `upper`, and is left as it was.
  /// `upper` never rises from one call to the next.
  virtual void examine(Trail& trail, Weight upper, Meter& meter, Verdict& verdict) = 0;

  /// The trail was undone to this mark.
  virtual void backtrack(const Trail::Mark& /*mark*/) {}
};

}  // namespace cabs::maxsat
