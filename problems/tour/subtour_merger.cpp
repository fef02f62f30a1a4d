#include "cabs/problems/tour/subtour_merger.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "cabs/problems/tour/slowness.hpp"

namespace cabs::tour {
namespace {

constexpr Ticks ticks_per_join = 80;
constexpr Ticks ticks_per_city = 85;
constexpr Ticks distances_per_city = 4;
constexpr Ticks ticks_per_piece = 2;

/// Settling takes time quadratic in the joins, and retracing linear in the cities.
constexpr std::size_t most_joins_to_settle = 2000;
static_assert(most_joins_to_settle <= SegmentedTour::most_joins);

constexpr std::int32_t no_subtour = -1;

/// Lists the edge in `list`, unless that cancels an entry of `opposed`.
void record(Edge edge, bool directed, std::vector<Edge>& list, std::vector<Edge>& opposed) {
  const auto found = std::ranges::find_if(opposed, [&](Edge other) {
    return other == edge || (!directed && other == Edge{edge.to, edge.from});
  });
  if (found == opposed.end()) return list.push_back(edge);
  *found = opposed.back();
  opposed.pop_back();
}

}  // namespace

void Change::apply_to(SegmentedTour& tour) const {
  const SegmentedTour::Mark before = tour.mark();
  for (const Join& join : joins) tour.join(join);
  if (joins.size() <= most_joins_to_settle) {
    tour.settle(before);
  } else {
    tour.retrace();
  }
  tour.commit(gain);
}

SubtourMerger::SubtourMerger(const Instance& instance, std::shared_ptr<const CandidateGraph> candidates)
    : instance_(instance), candidates_(std::move(candidates)) {}

bool SubtourMerger::complete(SegmentedTour& tour, std::span<const Join> joins, const Limits& limits,
                             Change& change, Meter& meter) {
  change.joins.assign(joins.begin(), joins.end());
  change.removed.clear();
  change.added.clear();
  change.gain = 0;
  cut_into_pieces(tour, joins);
  for (const Piece& piece : pieces_) {
    change.gain += tour.length_at(piece.exit);
    change.removed.push_back(edge_between(piece.exit, tour.mate(piece.exit)));
  }
  const SegmentedTour::Mark before = tour.mark();
  for (const Join& join : joins) {
    tour.join(join);
    change.gain -= join.length;
    change.added.push_back(edge_between(join.from, join.to));
  }
  find_subtours(tour);
  std::size_t subtours = subtour_sizes_.size();
  while (subtours > 1 && merge_smallest(tour, limits, change)) --subtours;
  tour.undo(before);
  meter.spend(std::exchange(work_, 0) + ticks_per_join * joins.size());
  return subtours == 1 && change.gain > limits.gain;
}

void SubtourMerger::cut_into_pieces(const SegmentedTour& tour, std::span<const Join> joins) {
  keys_.resize(2 * joins.size() + 1);
  std::size_t count = 0;
  for (const Join& join : joins) {
    for (const End end : {join.from, join.to}) {
      const std::uint32_t place = tour.place(end);
      keys_[count] = (std::uint64_t{place} << 32U) | end;
      count += place & 1U;
    }
  }
  keys_.resize(count);
  std::ranges::sort(keys_);

  cuts_.clear();
  pieces_.clear();
  auto previous = static_cast<End>(keys_.back());
  auto previous_place = static_cast<std::uint32_t>(keys_.back() >> 32U) - 2 * tour.size();
  for (const std::uint64_t key : keys_) {
    const auto exit = static_cast<End>(key);
    cuts_.push_back(key >> 32U);
    pieces_.push_back(
        {tour.mate(previous), exit, static_cast<City>((cuts_.back() - previous_place) / 2), no_subtour});
    previous = exit;
    previous_place = cuts_.back();
  }
}

std::size_t SubtourMerger::piece_at(std::uint32_t place) const {
  // A binary search without branches, which no predictor could learn.
  std::size_t first = 0;
  for (std::size_t count = cuts_.size(); count > 1; count -= count / 2) {
    first += cuts_[first + count / 2 - 1] < place ? count / 2 : 0;
  }
  return cuts_[first] < place ? 0 : first;
}

void SubtourMerger::find_subtours(const SegmentedTour& tour) {
  subtour_sizes_.clear();
  for (Piece& start : pieces_) {
    if (start.subtour != no_subtour) continue;
    City cities = 0;
    End exit = start.exit;
    for (Piece* piece = &start; piece->subtour == no_subtour;) {
      piece->subtour = static_cast<std::int32_t>(subtour_sizes_.size());
      cities += piece->cities;
      const End entry = tour.mate(exit);
      piece = &pieces_[piece_at(tour.place(entry))];
      exit = entry ^ piece->entry ^ piece->exit;
    }
    subtour_sizes_.push_back(cities);
  }
}

/// Fails where no merge leaves enough gain.
bool SubtourMerger::merge_smallest(SegmentedTour& tour, const Limits& limits, Change& change) {
  const auto smallest = std::ranges::min_element(subtour_sizes_);
  const auto subtour = static_cast<std::int32_t>(smallest - subtour_sizes_.begin());
  const auto count = static_cast<City>(std::ranges::count(pieces_, subtour, &Piece::subtour));
  const City reach = std::max(2, limits.cities / (2 * count));
  Merge best{change.gain - limits.gain};
  for (const Piece& piece : pieces_) {
    if (piece.subtour != subtour) continue;
    if (*smallest <= limits.cities) {
      search_from(tour, piece.entry, *smallest, subtour, best);
      break;
    }
    search_from(tour, piece.entry, std::min(reach, (piece.cities + 1) / 2), subtour, best);
    search_from(tour, piece.exit, std::min(reach, piece.cities / 2), subtour, best);
  }
  work_ += ticks_per_piece * pieces_.size();
  if (best.inside < 0) return false;

  const std::int32_t other = pieces_[piece_at(tour.place(best.outside))].subtour;
  for (Piece& piece : pieces_) piece.subtour = piece.subtour == subtour ? other : piece.subtour;
  subtour_sizes_[other] += std::exchange(*smallest, std::numeric_limits<City>::max());

  for (const End end : {best.inside, best.outside}) {
    record(edge_between(end, tour.mate(end)), instance_.directed(), change.removed, change.added);
  }
  const std::pair mates{tour.mate(best.inside), tour.mate(best.outside)};
  for (const auto& [from, to] : {std::pair{best.inside, best.outside}, mates}) {
    change.joins.push_back({from, to, distance_between(instance_, from, to)});
    tour.join(change.joins.back());
    record(edge_between(from, to), instance_.directed(), change.added, change.removed);
  }
  change.gain -= best.cost;
  return true;
}

void SubtourMerger::search_from(const SegmentedTour& tour, End start, City cities, std::int32_t subtour,
                                Merge& best) {
  work_ += (ticks_per_city + distances_per_city * extra_ticks_per_distance(instance_)) * cities;
  for (End end = start; cities-- > 0; end = tour.mate(opposite(end))) {
    if (instance_.directed()) {
      search_at<true>(tour, end, subtour, best);
      search_at<true>(tour, opposite(end), subtour, best);
    } else {
      search_at<false>(tour, end, subtour, best);
    }
  }
}

/// Tries the merges whose shorter new edge is a candidate at this end or, unless directed, at its city.
template <bool directed>
void SubtourMerger::search_at(const SegmentedTour& tour, End end, std::int32_t subtour, Merge& best) {
  const auto longer_at = [&](End at) {
    return directed ? tour.length_at(at) : std::max(tour.length_at(at), tour.length_at(opposite(at)));
  };
  const auto try_merge = [&](End inside, End outside, Length length) {
    if (tour.length_at(inside) == SegmentedTour::pinned) return;
    const Length rest = length - tour.length_at(inside) - tour.length_at(outside);
    if (rest + length >= best.cost) return;
    const Length cost = rest + distance_between(instance_, tour.mate(inside), tour.mate(outside));
    if (cost < best.cost) best = {cost, inside, outside};
  };

  const Length own = longer_at(end);
  if (own == SegmentedTour::pinned) return;
  const Candidates& lists = directed && !is_exit(end) ? candidates_->incoming : candidates_->outgoing;
  for (const Candidate candidate : lists.of(city_of(end))) {
    const End outside = entry_of(candidate.city) + (is_exit(end) ? 0 : 1);
    if (2 * candidate.length - own - longer_at(outside) >= best.cost) continue;
    if (pieces_[piece_at(tour.place(outside))].subtour == subtour) continue;
    try_merge(end, outside, candidate.length);
    if constexpr (!directed) {
      try_merge(end, opposite(outside), candidate.length);
      try_merge(opposite(end), outside, candidate.length);
      try_merge(opposite(end), opposite(outside), candidate.length);
    }
  }
}

}  // namespace cabs::tour
