#pragma once

// Lin-Kernighan search removes an edge, and then adds and removes edges in turn for as long as the removed
// ones are longer in sum (Lin and Kernighan, Operations Research 21, 1973). Each step here is the best
// exchange of three edges, which includes Or-opt's segment moves (Helsgaun, European Journal of Operational
// Research 126, 2000). A directed tour takes only the exchange that reverses nothing (Kanellakis and
// Papadimitriou, Operations Research 28, 1980). A local optimum is left by a double bridge between near
// cities, which such steps do not easily undo (Applegate, Cook and Rohe, INFORMS Journal on Computing 15,
// 2003).

#include <array>
#include <memory>
#include <vector>

#include "cabs/problems/tour/candidates.hpp"
#include "cabs/problems/tour/segmented_tour.hpp"
#include "cabs/solver/random.hpp"

namespace cabs::tour {

class LinKernighan {
 public:
  /// The lists must be by rising length. A move has at most `depth` steps.
  LinKernighan(const Instance& instance, std::shared_ptr<const CandidateGraph> candidates, int depth = 1);

  void set_depth(int depth) { depth_ = depth; }

  /// Makes and commits improving moves from a city and then from every city that a move touched.
  /// A long descent pauses once the meter is over, and the next call takes it up.
  void descend(SegmentedTour& tour, City start, Meter& meter);

  /// Makes a double bridge near a city and descends. Keeps the result unless it is longer than before.
  void kick(SegmentedTour& tour, City start, Random& random, Meter& meter);

 private:
  /// Two edges to add. `loose` is then the end of a path, and `gain` is what that path saves on the tour.
  struct Step {
    std::array<Join, 2> joins;
    std::size_t size = 0;
    End loose = 0;
    Length gain = 0;
    bool closes = false;
  };
  template <bool directed>
  class StepSearch;

  Length improve_next(SegmentedTour& tour);
  Length improve(SegmentedTour& tour, End anchor);
  bool choose_bridge(const SegmentedTour& tour, City start, Random& random, std::array<End, 4>& exits);
  void activate(End end);
  void charge(SegmentedTour& tour, Meter& meter);

  const Instance& instance_;
  std::shared_ptr<const CandidateGraph> candidates_;
  int depth_;
  Ticks ticks_per_try_;
  std::vector<City> queue_;
  std::size_t head_ = 0;
  std::vector<std::uint8_t> queued_;
  std::vector<End> joined_;  ///< the ends of the edges that the present move has added
  Ticks work_ = 0;
};

}  // namespace cabs::tour
