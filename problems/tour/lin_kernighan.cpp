#include "cabs/problems/tour/lin_kernighan.hpp"

#include <algorithm>
#include <utility>

#include "cabs/problems/tour/slowness.hpp"

namespace cabs::tour {
namespace {

/// The edges of a double bridge are up to this many random steps apart along candidate edges. A wider kick
/// takes longer to repair, and is less often simply undone.
constexpr int kick_walk = 100;

/// In a poor tour, one descent can spread over every city. It may pause after so many.
constexpr int cities_between_pauses = 256;

constexpr Ticks ticks_per_step = 20;
constexpr Ticks ticks_per_candidate = 15;
constexpr Ticks ticks_per_random_step = 7;

}  // namespace

/// Looks for one step, on the path that runs from `loose` to `anchor` once the edge between them is gone.
/// The edges added are (loose, third) and (fourth, fifth); those removed, (third, fourth) and (fifth, sixth).
template <bool directed>
class LinKernighan::StepSearch {
 public:
  StepSearch(LinKernighan& search, const SegmentedTour& tour, End anchor)
      : search_(search),
        tour_(tour),
        lists_(directed && is_exit(anchor) ? search.candidates_->incoming : search.candidates_->outgoing),
        anchor_(anchor),
        loose_(tour.mate(anchor)),
        places_(2 * tour.size()),
        origin_(tour.place(loose_)),
        backward_(0 - (origin_ & 1U)) {}

  /// The first step that closes to a shorter tour, or else the one with the highest gain.
  Step best(Length gain) {
    for (const Candidate candidate : lists_.of(city_of(loose_))) {
      if (candidate.length >= gain) break;
      if (candidate.city == city_of(anchor_)) continue;
      ++tried_;
      const std::uint32_t rank = rank_of(entry_of(candidate.city));
      const End near_side = entry_of(candidate.city) + static_cast<End>(rank & 1U);
      if constexpr (!directed) {
        if (tour_.mate(near_side) == opposite(loose_)) continue;
        if (after_reversal({loose_, near_side, candidate.length}, rank & ~1U, gain)) break;
      }
      if (after_subtour({loose_, opposite(near_side), candidate.length}, rank | 1U, gain)) break;
    }
    search_.work_ += ticks_per_step + search_.ticks_per_try_ * tried_;
    return best_;
  }

 private:
  /// Counts ends along the path. The even end of each city faces `loose`.
  std::uint32_t rank_of(End end) const {
    const std::uint32_t ahead = ((tour_.place(end) - origin_) ^ backward_) - backward_;
    return std::min(ahead, ahead + places_);
  }

  /// The first exchange reverses the start of the path, so it may close, and so may any second reversal.
  bool after_reversal(const Join& first, std::uint32_t third_rank, Length gain) {
    const End fourth = tour_.mate(first.to);
    gain += tour_.length_at(first.to) - first.length;
    if (closes(fourth, gain)) {
      best_ = {{first}, 1, fourth, gain, true};
      return true;
    }
    for (const Candidate candidate : lists_.of(city_of(fourth))) {
      if (candidate.length >= gain) break;
      ++tried_;
      const std::uint32_t rank = rank_of(entry_of(candidate.city));
      const End fifth =
          entry_of(candidate.city) + static_cast<End>((rank & 1U) ^ (rank < third_rank ? 1U : 0U));
      if (fifth == first.to || tour_.mate(fifth) == opposite(fourth)) continue;
      if (consider(first, {fourth, fifth, candidate.length}, gain)) return true;
    }
    return false;
  }

  /// The first exchange closes the start of the path into a subtour, which the second must open.
  bool after_subtour(const Join& first, std::uint32_t third_rank, Length gain) {
    const End fourth = tour_.mate(first.to);
    gain += tour_.length_at(first.to) - first.length;
    for (const Candidate candidate : lists_.of(city_of(fourth))) {
      if (candidate.length >= gain) break;
      ++tried_;
      const std::uint32_t rank = rank_of(entry_of(candidate.city));
      if (rank > third_rank || (!directed && candidate.city == city_of(first.to))) continue;
      const End near_side = entry_of(candidate.city) + static_cast<End>(rank & 1U);
      const End far_side = opposite(near_side);
      if (far_side != first.to && consider(first, {fourth, far_side, candidate.length}, gain)) return true;
      if (!directed && near_side != loose_ && consider(first, {fourth, near_side, candidate.length}, gain)) {
        return true;
      }
    }
    return false;
  }

  [[gnu::always_inline]] bool closes(End last, Length gain) const {
    if constexpr (directed) return gain > distance_between(search_.instance_, last, anchor_);
    return gain > search_.instance_.distance(city_of(last), city_of(anchor_));
  }

  [[gnu::always_inline]] bool consider(const Join& first, const Join& second, Length gain) {
    const End sixth = tour_.mate(second.to);
    gain += tour_.length_at(second.to) - second.length;
    const bool closed = closes(sixth, gain);
    if (closed || (gain > best_.gain && can_go_on(second.to, gain))) {
      best_ = {{first, second}, 2, sixth, gain, closed};
    }
    return closed;
  }

  /// A move does not remove an edge that it has added, and needs enough gain for another edge.
  bool can_go_on(End fifth, Length gain) const {
    const auto next = lists_.of(city_of(tour_.mate(fifth)));
    return !next.empty() && next.front().length < gain &&
           std::ranges::find(search_.joined_, fifth) == search_.joined_.end();
  }

  LinKernighan& search_;
  const SegmentedTour& tour_;
  const Candidates& lists_;
  End anchor_, loose_;
  std::uint32_t places_, origin_, backward_;
  Step best_{.gain = -Instance::longest_tour};
  Ticks tried_ = 0;
};

LinKernighan::LinKernighan(const Instance& instance, std::shared_ptr<const CandidateGraph> candidates,
                           int depth)
    : instance_(instance),
      candidates_(std::move(candidates)),
      depth_(depth),
      ticks_per_try_(ticks_per_candidate + extra_ticks_per_distance(instance)),
      queued_(instance.size()) {}

void LinKernighan::descend(SegmentedTour& tour, City start, Meter& meter) {
  activate(entry_of(start));
  for (int looked = 1; !queue_.empty(); ++looked) {
    if (const Length gain = improve_next(tour); gain > 0) tour.commit(gain);
    if (looked % cities_between_pauses != 0) continue;
    charge(tour, meter);
    if (meter.over()) break;
  }
  charge(tour, meter);
}

void LinKernighan::kick(SegmentedTour& tour, City start, Random& random, Meter& meter) {
  std::array<End, 4> exits{};
  if (choose_bridge(tour, start, random, exits)) {
    const SegmentedTour::Mark before = tour.mark();
    std::array<End, 4> entries{};
    std::ranges::transform(exits, entries.begin(), [&](End exit) { return tour.mate(exit); });
    Length gain = 0;
    for (const End exit : exits) gain += tour.length_at(exit);
    for (std::size_t i = 0; i < exits.size(); ++i) {
      const End entry = entries[(i + 2) % entries.size()];
      const Length length = distance_between(instance_, exits[i], entry);
      tour.join({exits[i], entry, length});
      gain -= length;
      activate(exits[i]);
      activate(entry);
    }
    tour.settle(before);
    while (!queue_.empty()) gain += improve_next(tour);
    if (gain < 0) tour.undo(before);
    tour.commit(std::max<Length>(gain, 0));
  }
  charge(tour, meter);
}

/// Finds four edges that are not fixed, and gives the ends that they leave from in the order of the tour.
bool LinKernighan::choose_bridge(const SegmentedTour& tour, City start, Random& random,
                                 std::array<End, 4>& exits) {
  constexpr int attempts = 12;
  std::size_t found = 0;
  City city = start;
  const int steps = 1 + random.below(kick_walk);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const End exit = tour.exit_of(city);
    if (tour.length_at(exit) != SegmentedTour::pinned &&
        std::count(exits.begin(), exits.begin() + found, exit) == 0) {
      exits[found++] = exit;
    }
    if (found == exits.size()) break;
    for (int step = 0; step < steps; ++step) {
      const auto list = candidates_->outgoing.of(city);
      if (!list.empty()) city = list[random.below(list.size())].city;
    }
    work_ += ticks_per_random_step * steps;
  }
  std::ranges::sort(exits, {}, [&](End exit) { return tour.place(exit); });
  return found == exits.size();
}

/// Takes a city off the queue, and returns the gain of the move made from it, if any.
Length LinKernighan::improve_next(SegmentedTour& tour) {
  const City city = queue_[head_++];
  if (head_ == queue_.size()) {
    queue_.clear();
    head_ = 0;
  }
  queued_[city] = 0;
  if (tour.full()) return 0;
  const Length gain = improve(tour, tour.mate(entry_of(city)));
  return gain > 0 ? gain : improve(tour, tour.mate(opposite(entry_of(city))));
}

/// Tries one move that starts by removing the edge at `anchor`. The tour changes only if the gain is
/// positive.
Length LinKernighan::improve(SegmentedTour& tour, End anchor) {
  const SegmentedTour::Mark start = tour.mark();
  Length gain = tour.length_at(anchor);
  joined_.clear();
  for (int depth = 1;; ++depth) {
    const Step step = instance_.directed() ? StepSearch<true>(*this, tour, anchor).best(gain)
                                           : StepSearch<false>(*this, tour, anchor).best(gain);
    if (!step.closes && (step.size == 0 || depth == depth_)) break;

    const SegmentedTour::Mark before = tour.mark();
    for (const Join& join : std::span(step.joins).first(step.size)) {
      tour.join(join);
      joined_.push_back(join.from);
      joined_.push_back(join.to);
    }
    const Length closing = distance_between(instance_, step.loose, anchor);
    tour.join({step.loose, anchor, closing});
    tour.settle(before);
    gain = step.gain;
    if (!step.closes) continue;

    for (const End end : joined_) activate(end);
    activate(step.loose);
    activate(anchor);
    return gain - closing;
  }
  if (!joined_.empty()) tour.undo(start);
  return 0;
}

void LinKernighan::activate(End end) {
  if (std::exchange(queued_[city_of(end)], 1) == 0) queue_.push_back(city_of(end));
}

void LinKernighan::charge(SegmentedTour& tour, Meter& meter) {
  meter.spend(std::exchange(work_, 0) + tour.take_work());
}

}  // namespace cabs::tour
