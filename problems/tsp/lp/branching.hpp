#pragma once

// A tour crosses the border of a set either twice, or four times and more. With the two ends of an edge as
// the set, that is branching on the edge; larger sets, from the cuts that bind, often split a node more
// evenly. Sets near 3 are tried for a few iterations of the LP, and the best of them for more.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/tsp/lp/relaxation.hpp"

namespace cabs::tsp {

class StrongBranching {
 public:
  struct Choice {
    cuts::CutPtr cut;            ///< the subtour inequality of the set
    std::array<double, 2> gaps;  ///< estimates for 2 crossings, and for more
  };

  /// Adds rows to the relaxation, which is solved and has this point.
  StrongBranching(Relaxation& relaxation, Vertex vertices, std::span<const cuts::Edge> point, Length upper,
                  Meter& meter);

  /// Works through whole stages until the meter is over, and says whether it is done.
  bool run(Meter& meter);

  /// Nothing if the point is integral.
  std::optional<Choice> choice() const;

 private:
  struct Candidate {
    std::size_t constraint;
    Choice choice;
    double score = 0;
  };

  Relaxation& relaxation_;
  Length upper_;
  double gap_;
  std::vector<Candidate> candidates_;
  int effort_ = 1;  ///< of this stage, against the first
};

}  // namespace cabs::tsp
