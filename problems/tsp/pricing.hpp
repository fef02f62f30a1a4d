#pragma once

// A 1-tree of a sparse graph bounds only the tours of that graph. Pricing runs Boruvka's algorithm over all
// links, in linear memory, and collects those that beat the sparse graph's. With them added, the sparse
// graph's minimum 1-tree is that of the whole network.

#include <boost/pending/disjoint_sets.hpp>
#include <optional>
#include <span>
#include <vector>

#include "cabs/problems/tsp/penalty_tree.hpp"

namespace cabs::tsp {

class Pricing {
 public:
  /// For a network whose fixed links leave two paths or more.
  explicit Pricing(const Network& network);

  /// The graph holds only links that can join the fixed fragments. Both arguments must outlast the runs.
  void start(std::span<const Link> graph, const Penalties& penalties);

  /// Works until the meter is over, and says whether it is done.
  bool run(Meter& meter);

  /// What the graph needs. It may repeat links, also of the graph.
  std::span<const Link> found() const { return found_; }

 private:
  void price_special_end(Vertex end, Meter& meter);
  void begin_round(Meter& meter);
  void price(Vertex vertex, Meter& meter);
  void scan_row(Vertex from, Nearest& nearest, Meter& meter) const;
  void end_round();

  const Network& network_;
  std::optional<PenaltyTree> boxes_;
  std::span<const Link> graph_;
  const Penalties* penalties_ = nullptr;
  std::vector<Link> found_;

  boost::disjoint_sets_with_storage<> forest_;
  Vertex trees_ = 0;
  std::vector<Vertex> components_;
  std::vector<Link> cheapest_;  ///< by component: its best link out so far, with the penalised weight
  std::vector<Weight> floor_;   ///< by vertex: no link out of its component is cheaper
  Vertex next_ = 0;             ///< the vertex to price next in this round
};

}  // namespace cabs::tsp
