#pragma once

// Edge assembly crossover: a child is the tour A with the edges of some AB-cycles exchanged for B's and its
// subtours merged (Nagata and Kobayashi, INFORMS Journal on Computing 25, 2013). A child differs little from
// A, and here it costs time in proportion to that difference, whatever the size of the instance.

#include <memory>
#include <vector>

#include "cabs/problems/tour/ab_cycles.hpp"
#include "cabs/problems/tour/blocks.hpp"
#include "cabs/problems/tour/edge_counts.hpp"
#include "cabs/problems/tour/effort.hpp"
#include "cabs/problems/tour/subtour_merger.hpp"

namespace cabs::tour {

/// Which cycles go into a child: one, or a block of them.
struct Strategy {
  Effort effort;
  std::size_t most_edges = Scope::unlimited;  ///< of a cycle
  bool blocks = false;
};

class Crossover {
 public:
  struct Outcome {
    City scanned = 0;  ///< cities from the start on
    Length gain = 0;
  };

  Crossover(const Instance& instance, std::shared_ptr<const CandidateGraph> candidates, Random random);

  /// Breeds children from where the parents differ at `start` and after it. Replaces `a` by the shorter
  /// child that gains most for the entropy it costs, if there is one, and keeps the counts up to date.
  Outcome mate(SegmentedTour& a, const SegmentedTour& b, City start, const Strategy& strategy,
               EdgeCounts& counts, Meter& meter);

  /// Gives `a` every component and every cycle that shortens it, among those in the scope. Where the
  /// tours grew apart in `regions` equal ranges of cities, it first tries each region's cycles all at once:
  /// they depend on one another, and together they make only a few subtours.
  void absorb(SegmentedTour& a, const SegmentedTour& b, const Scope& scope, Meter& meter, City regions = 1);

 private:
  /// Some cycles, and what they promise before their subtours are merged.
  struct Prospect {
    double score, loss;
    std::size_t first, size;  ///< in `members_`
  };

  Length gain_of(std::span<const std::uint32_t> cycles) const;
  void add_prospect(const SegmentedTour& a, std::span<const std::uint32_t> cycles, const EdgeCounts& counts,
                    Meter& meter);
  bool breed(SegmentedTour& a, std::span<const std::uint32_t> cycles, const SubtourMerger::Limits& limits,
             Meter& meter);

  Random random_;
  AbCycles cycles_;
  Blocks blocks_;
  SubtourMerger merger_;
  std::vector<Prospect> prospects_;
  std::vector<std::uint32_t> members_;
  std::vector<Join> joins_;
  Change child_, best_child_;
};

}  // namespace cabs::tour
