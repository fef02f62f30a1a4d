#pragma once

// An exchange of edges may break a tour into subtours. Merging the smallest into a neighbouring one by the
// cheapest exchange of two edges, until one is left, brings in short edges that neither parent has. This is
// the second half of edge assembly crossover (Nagata and Kobayashi, INFORMS Journal on Computing 25, 2013).

#include <memory>
#include <span>
#include <vector>

#include "cabs/problems/tour/candidates.hpp"
#include "cabs/problems/tour/segmented_tour.hpp"

namespace cabs::tour {

/// A change that takes one tour to another.
struct Change {
  std::vector<Join> joins;  ///< in order: a later one may replace an earlier one
  std::vector<Edge> removed, added;
  Length gain = 0;

  /// Makes and commits the change.
  void apply_to(SegmentedTour& tour) const;
};

class SubtourMerger {
 public:
  struct Limits {
    Length gain = 0;  ///< a change must gain more
    City cities =
        200;  ///< a merge is tried at about this many cities of a subtour, those closest to the joins
  };

  SubtourMerger(const Instance& instance, std::shared_ptr<const CandidateGraph> candidates);

  /// Extends `joins`, which pair anew the ends of some edges of the tour, to a change that leaves a tour.
  /// Fails where none is found within the limits. The tour ends up as it was.
  bool complete(SegmentedTour& tour, std::span<const Join> joins, const Limits& limits, Change& change,
                Meter& meter);

 private:
  /// A path that the joins leave whole. It ends at the place of the same index in `cuts_`.
  struct Piece {
    End entry, exit;
    City cities;
    std::int32_t subtour;
  };
  struct Merge {
    Length cost;
    End inside = -1, outside = -1;  ///< to be joined, and their mates as well
  };

  void cut_into_pieces(const SegmentedTour& tour, std::span<const Join> joins);
  void find_subtours(const SegmentedTour& tour);
  std::size_t piece_at(std::uint32_t place) const;
  bool merge_smallest(SegmentedTour& tour, const Limits& limits, Change& change);
  void search_from(const SegmentedTour& tour, End start, City cities, std::int32_t subtour, Merge& best);
  template <bool directed>
  void search_at(const SegmentedTour& tour, End end, std::int32_t subtour, Merge& best);

  const Instance& instance_;
  std::shared_ptr<const CandidateGraph> candidates_;
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint32_t> cuts_;
  std::vector<Piece> pieces_;
  std::vector<City> subtour_sizes_;  ///< more than the tour's size once a subtour has been merged away
  Ticks work_ = 0;
};

}  // namespace cabs::tour
