#pragma once

// The tours that have all of some links and otherwise only links of a short list. Propagation draws what
// follows from the degrees and from the ban on subtours (Benchimol, van Hoeve, Regin, Rousseau and Rueher,
// "Improved filtering for weighted circuit constraints", Constraints 17, 2012).

#include <span>
#include <vector>

#include "cabs/problems/tsp/one_tree.hpp"
#include "cabs/solver/search/path.hpp"

namespace cabs::tsp {

/// Positions in a table of links. Any link that is in neither list is forbidden.
struct Restriction {
  std::vector<LinkId> required, free;
};

/// One branching decision.
struct Choice {
  LinkId link;
  bool required;
};

class Subproblem {
 public:
  /// The required links, on top of the network's fixed ones, must fit together. The table must outlive its
  /// use.
  void assign(const Network& network, std::span<const Link> table, const Restriction& restriction);

  /// Decides free links. Fails where the required ones do not fit together.
  bool choose(const Path<Choice>& choices);

  /// Forbids the free links that would lift the bound of a tree of this subproblem above the cutoff.
  void eliminate(const OneTree& tree, Wide cutoff, Meter& meter);

  /// Fails where there is no tour. Afterwards, each free link can join the fragments, and they are either a
  /// whole tour or two paths at least.
  bool propagate(Meter& meter);

  const Fragments& fragments() const { return fragments_; }
  const Restriction& restriction() const { return restriction_; }

 private:
  bool require(LinkId id);
  bool count_degrees();
  bool is_forced(const Link& link) const { return spare_[link.u] == 0 || spare_[link.v] == 0; }

  std::span<const Link> table_;
  Restriction restriction_;
  Fragments fragments_;
  std::vector<LinkId> forbidden_;
  std::vector<std::int32_t> spare_;  ///< by vertex: its free links beyond its demand
};

}  // namespace cabs::tsp
