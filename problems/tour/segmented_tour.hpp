#pragma once

// A tour that is cheap to change and to change back. The order of the cities is a stored order, cut into
// segments that each carry an offset and a direction. Reversing a path cuts two segments and updates the
// offsets in one vector loop, so its cost depends on the number of segments and not on the path's length.
// The order is stored afresh once the extra segments have cost as much as that does. This is a flat form of
// the segment tree in Fredman, Johnson, McGeoch and Ostheimer, Data structures for traveling salesmen, 1995.

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cabs/problems/tour/instance.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::tour {

/// One of the two places at which an edge of the tour meets a city: `2 * city` or `2 * city + 1`.
/// In a directed tour, edges arrive at the even end and leave from the odd one.
using End = std::int32_t;

constexpr City city_of(End end) { return end >> 1; }
constexpr End entry_of(City city) { return 2 * city; }
constexpr End opposite(End end) { return end ^ 1; }
constexpr bool is_exit(End end) { return (end & 1) != 0; }

/// An edge between two ends.
struct Join {
  End from, to;
  Length length;
};

/// In the direction that the ends imply in a directed tour.
constexpr Edge edge_between(End from, End to) {
  return is_exit(from) ? Edge{city_of(from), city_of(to)} : Edge{city_of(to), city_of(from)};
}

/// The length of the edge between two ends, in the direction that they imply if the instance is directed.
[[gnu::always_inline]] inline Length distance_between(const Instance& instance, End from, End to) {
  if (instance.directed() && is_exit(to)) std::swap(from, to);
  return instance.distance(city_of(from), city_of(to));
}

/// A change goes: `join` the ends of some edges anew, `settle` once they form a tour again, and in the end
/// `commit` or `undo`. Needs three cities or more.
class SegmentedTour {
 public:
  /// Stands for the length of a fixed edge. No gain can make up for removing one such edge.
  static constexpr Length pinned = -3 * Instance::longest_tour;

  /// One `settle` takes this many joins at most.
  static constexpr std::size_t most_joins = 8000;

  static constexpr std::size_t bytes_per_city = 36;

  /// A state to go back to.
  struct Mark {
    std::size_t edits = 0, reversals = 0, cuts = 0;
  };

  SegmentedTour(const Instance& instance, const Tour& tour);

  City size() const { return static_cast<City>(segment_at_.size()); }

  /// As of the last `commit`.
  Length length() const { return length_; }
  Tour cities() const;

  /// The other end of the edge at this end, and that edge's length or `pinned`.
  End mate(End end) const { return ports_[end].mate; }
  Length length_at(End end) const { return ports_[end].length; }

  /// The rank of an end along the tour as of the last `settle`, below `2 * size()`. Edges leave from odd
  /// ranks.
  std::uint32_t place(End end) const {
    const std::uint32_t stored = ports_[end].stored;
    const Segment segment = segment_at_[stored / 2];
    return offset_[segment] + (stored ^ mirror_[segment]);
  }

  /// The end by which the tour leaves a city.
  End exit_of(City city) const { return entry_of(city) + static_cast<End>(~place(entry_of(city)) & 1U); }

  void join(const Join& edge) {
    attach(edge.from, edge.to, edge.length);
    attach(edge.to, edge.from, edge.length);
  }

  Mark mark() const { return {edits_.size(), reversals_.size(), cut_from_.size()}; }

  /// Brings the places up to date with the joins since the mark.
  void settle(const Mark& since);

  /// Like `settle` for any number of joins, by walking the whole tour. Only `commit` may follow.
  void retrace();

  /// There is no room for another `settle` before a `commit` or an `undo`.
  bool full() const { return segments_ > most_segments - 2 * most_joins; }

  void undo(const Mark& to);

  /// Keeps the changes, which have shortened the tour by `gain`. Earlier marks and places lose their meaning.
  void commit(Length gain);

  /// The work done since the last call.
  Ticks take_work() { return std::exchange(work_, 0); }

 private:
  using Segment = std::uint16_t;
  static constexpr std::size_t most_segments = 65000;

  struct Port {
    Length length;
    End mate;
    std::uint32_t stored;  ///< the place in the stored order
  };
  struct Edit {
    Length length;
    End mate, end;
  };
  struct Range {
    std::uint32_t first, last;
  };
  struct Piece {
    End entry, exit;
  };

  void attach(End end, End mate, Length length) {
    Port& port = ports_[end];
    edits_.push_back({port.length, port.mate, end});
    port.length = length;
    port.mate = mate;
  }

  End list_pieces(const Mark& since);
  void cut_at(End end);
  void mend_last_cut();
  void label(Segment owner, Segment as);
  void reverse(Range places);
  void make_room(std::size_t segments);
  void reset_segments();

  std::vector<Port> ports_;
  Length length_ = 0;

  std::vector<Segment> segment_at_;  ///< for each city of the stored order
  std::size_t segments_ = 0;
  std::vector<std::uint32_t> offset_;
  std::vector<std::uint32_t> mirror_;        ///< all ones where the segment is reversed
  std::vector<std::uint32_t> first_, stop_;  ///< the segment's stored places

  std::vector<Edit> edits_;
  std::vector<Range> reversals_;
  std::vector<Segment> cut_from_;  ///< for each of the newest segments

  std::vector<std::uint64_t> loose_;  ///< scratch: a place above an end
  std::vector<Piece> pieces_;
  std::size_t fresh_segments_ = 0, kept_segments_ = 0;
  std::size_t waste_ = 0;  ///< segment updates that a freshly stored order would have saved
  Ticks work_ = 0;
};

}  // namespace cabs::tour
