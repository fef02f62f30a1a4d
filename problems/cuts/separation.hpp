#pragma once

// One round of separation: the cheap sources of cuts first, and the dear ones only if those find too little.

#include <span>
#include <vector>

#include "cabs/problems/cuts/pool.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::cuts {

/// The sources that can be left out, as tests do to make small instances branch. A proof needs only the
/// subtour search.
struct Sources {
  bool pool = true;
  bool blossoms = true;
  bool reworking = true;  ///< of the cuts that are tight at the point
  bool domino_parity = true;
};

class Separation {
 public:
  Separation(Vertex vertices, const Pool& pool, Sources sources)
      : vertices_(vertices), pool_(pool), sources_(sources) {}

  /// Distinct cuts that a point of degree two violates, the most violated first. Its edges have positive
  /// values, and `binding` are the cuts that hold it in place. A thorough round asks every source.
  std::vector<Violation> find(std::span<const Edge> point, std::span<const CutPtr> binding, bool thorough,
                              Meter& meter);

 private:
  Vertex vertices_;
  const Pool& pool_;
  Sources sources_;
  Crossings crossings_;
  Random random_{0};
};

}  // namespace cabs::cuts
