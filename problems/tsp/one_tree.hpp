#pragma once

// The minimum 1-tree under vertex penalties (Held and Karp, Operations Research 18, 1970).
//
// Take one required path out of a tour: what is left spans the other paths. So a minimum spanning tree of
// those, with the cheapest links at the special path's ends, weighs no more than any tour. Penalties add the
// same amount to every tour but not to every tree, so each choice of them gives a bound.
//
// The tree comes from Boruvka's algorithm, whose rounds are loops without branches. Its merges also give the
// heaviest tree link between two vertices in a few steps (King, Algorithmica 18, 1997).

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "cabs/problems/tsp/network.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::tsp {

/// A position in a table of links.
using LinkId = std::uint32_t;

inline std::vector<LinkId> first_ids(std::size_t count) {
  std::vector<LinkId> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

class OneTree {
 public:
  /// An end of a path: a vertex with demand. Ends are numbered from 0 in the order of their vertices.
  using End = std::int32_t;

  /// Takes two paths or more, the links that may join them, and the penalties that shifts start from.
  void load(const Fragments& fragments, std::span<const Link> table, std::span<const LinkId> free,
            const Penalties& penalties, Meter& meter);

  /// Finds the minimum under the loaded penalties plus a shift for each end. Fails where there is no 1-tree.
  bool solve(std::span<const double> shifts, Meter& meter);

  /// Loads a whole graph on the network's fixed links, and solves it without shifts.
  void solve_graph(const Network& network, std::span<const Link> graph, const Penalties& penalties,
                   Meter& meter) {
    load(network.fixed(), graph, first_ids(graph.size()), penalties, meter);
    solve(std::vector<double>(vertices_.size()), meter);
  }

  std::span<const Vertex> vertices() const { return vertices_; }

  // The rest describes the last solution.

  /// No tour of the required and the free links weighs less.
  Wide bound() const { return constant_ + (Wide{value_} << dropped_bits_); }

  /// Each end's links beyond its demand: a subgradient of the bound, and all zero in a tour.
  std::span<const std::int32_t> excess() const { return excess_; }

  bool is_tour() const {
    return std::ranges::all_of(excess_, [](std::int32_t excess) { return excess == 0; });
  }

  /// The tree's links, as positions in `free`.
  std::span<const std::uint32_t> chosen() const { return {chosen_.data(), static_cast<std::size_t>(paths_)}; }

  /// A tour with this link, which can join the fragments, weighs at least this much more than `bound`.
  /// For a link that is not loaded, that holds only if the tree is minimal among all links.
  Weight reduced_cost(const Link& link) const;

  /// Writes the penalties with their shifts over those that were loaded.
  void store(Penalties& penalties) const;

 private:
  /// A weight above its link's position, so that no two are equal and a minimum knows its link.
  using Key = std::int64_t;

  struct Pair {
    Key key;
    std::int32_t a, b;
  };

  void number_ends(const Fragments& fragments, const Penalties& penalties);
  Weight penalised(const Link& link) const {
    return link.weight + penalties_[end_of_[link.u]] + penalties_[end_of_[link.v]];
  }
  bool span_paths(Meter& meter);
  std::int32_t merge(std::int32_t begin, std::int32_t end);
  std::size_t contract(std::size_t count);
  bool attach_special_path();
  void add_up();

  // The loaded problem. The special path has the number -1.
  std::int32_t paths_ = 0;
  std::vector<End> end_of_;
  std::vector<Vertex> vertices_;
  std::vector<std::int32_t> demand_, path_of_;
  std::vector<Weight> penalties_;
  std::vector<Pair> links_;               ///< between ends, by position
  std::vector<Pair> ordinary_, special_;  ///< the same, split; a special link has its special end first
  Wide constant_ = 0;
  int position_bits_ = 0, dropped_bits_ = 0;
  Key position_mask_ = 0;

  // The solution. Components are the paths, then the merged ones of each round.
  std::vector<Key> shifts_;
  std::vector<Pair> crossing_, next_crossing_;  ///< the links between the present round's components
  std::vector<std::int32_t> both_ends_;         ///< by position: the exclusive or of a link's two components
  std::vector<Key> cheapest_;                   ///< by component: the link that it merged along
  std::vector<std::int32_t> hook_, merged_into_;
  std::vector<std::uint32_t> chosen_;
  std::size_t chosen_count_ = 0;
  std::vector<std::int32_t> excess_;
  std::int64_t value_ = 0;
  Key dearest_at_first_end_ = 0, dearest_at_other_end_ = 0;
};

}  // namespace cabs::tsp
