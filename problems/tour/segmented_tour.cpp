#include "cabs/problems/tour/segmented_tour.hpp"

#include <algorithm>
#include <cmath>

namespace cabs::tour {
namespace {

/// The vector loop runs over whole groups of segments.
constexpr std::size_t lanes = 8;

/// A fresh segment has this many times the square root of the number of cities. Shorter segments are
/// quicker to cut, and fewer are quicker to reverse.
constexpr double segment_scale = 8;

constexpr std::size_t segment_updates_per_tick = 7;
constexpr Ticks ticks_to_store_a_city = 3;
constexpr Ticks ticks_per_reversal = 8;
constexpr Ticks ticks_per_loose_end = 22;
constexpr Ticks ticks_per_edit = 4;

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define CABS_WIDEST_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define CABS_WIDEST_VECTORS
#endif

CABS_WIDEST_VECTORS void mirror_segments(std::uint32_t* __restrict offset, std::uint32_t* __restrict mirror,
                                         const std::uint32_t* __restrict first, std::size_t groups,
                                         std::uint32_t low, std::uint32_t high) {
  for (std::size_t i = 0; i < groups * lanes; ++i) {
    const std::uint32_t inside = offset[i] + (first[i] ^ mirror[i]) - low <= high - low ? ~0U : 0U;
    offset[i] = (offset[i] ^ inside) + ((low + high + 2) & inside);
    mirror[i] ^= inside;
  }
}

CABS_WIDEST_VECTORS void fill_labels(std::uint16_t* labels, std::size_t count, std::uint16_t label) {
  std::fill_n(labels, count, label);
}

End end_of(std::uint64_t key) { return static_cast<End>(key); }

}  // namespace

SegmentedTour::SegmentedTour(const Instance& instance, const Tour& tour)
    : ports_(2 * tour.size()), segment_at_(tour.size()) {
  const auto size = static_cast<std::uint32_t>(tour.size());
  for (std::uint32_t i = 0; i < size; ++i) {
    const std::uint32_t next = i + 1 == size ? 0 : i + 1;
    const End exit = opposite(entry_of(tour[i]));
    const End entry = entry_of(tour[next]);
    const Length length = instance.distance(tour[i], tour[next]);
    const Length shown = instance.is_fixed(tour[i], tour[next]) ? pinned : length;
    ports_[exit] = {shown, entry, 2 * i + 1};
    ports_[entry] = {shown, exit, 2 * next};
    length_ += length;
  }
  reset_segments();
  work_ += 4 * ticks_to_store_a_city * size;
}

Tour SegmentedTour::cities() const {
  Tour tour(size());
  for (City city = 0; city < size(); ++city) tour[place(entry_of(city)) / 2] = city;
  return tour;
}

void SegmentedTour::settle(const Mark& since) {
  // The pieces move into place one after another, each by one reversal or two.
  std::uint32_t next = place(list_pieces(since)) + 1;
  const auto reverse_logged = [this](Range places) {
    reversals_.push_back(places);
    reverse(places);
  };
  for (const Piece piece : pieces_) {
    const std::uint32_t entry = place(piece.entry);
    const std::uint32_t exit = place(piece.exit);
    if (entry != next) {
      if (entry < exit) reverse_logged({entry, exit});
      reverse_logged({next, std::max(entry, exit)});
    }
    next += std::max(entry, exit) - std::min(entry, exit) + 1;
  }
}

void SegmentedTour::retrace() {
  End entry = entry_of(0);
  for (std::uint32_t place = 0; place < ports_.size(); place += 2) {
    ports_[entry].stored = place;
    ports_[opposite(entry)].stored = place + 1;
    entry = mate(opposite(entry));
  }
  reset_segments();
  work_ += 4 * ticks_to_store_a_city * size();
}

/// Cuts the segments at the joined ends, and lists the paths between these ends in their new order.
/// The path through place 0 stays where it is, which keeps the direction of travel. Returns its last end.
End SegmentedTour::list_pieces(const Mark& since) {
  loose_.clear();
  for (const Edit& edit : std::span(edits_).subspan(since.edits)) {
    loose_.push_back((std::uint64_t{place(edit.end)} << 32U) | edit.end);
  }
  std::ranges::sort(loose_);
  loose_.erase(std::unique(loose_.begin(), loose_.end()), loose_.end());
  work_ += ticks_per_loose_end * loose_.size();

  const auto ends = std::span(loose_).subspan(loose_[0] >> 32U == 0 ? 1 : 0);
  make_room(segments_ + ends.size());
  for (std::size_t i = 0; i < ends.size(); i += 2) cut_at(end_of(ends[i]));

  pieces_.clear();
  for (End exit = end_of(ends[0]); pieces_.size() < (ends.size() - 1) / 2;) {
    const End entry = mate(exit);
    const auto found = std::ranges::lower_bound(ends, std::uint64_t{place(entry)} << 32U);
    exit = end_of(found[(found - ends.begin()) % 2 == 1 ? 1 : -1]);
    pieces_.push_back({entry, exit});
  }
  return end_of(ends[0]);
}

/// Makes the end the first or the last of its segment. The smaller part becomes a new segment.
void SegmentedTour::cut_at(End end) {
  const std::uint32_t stored = ports_[end].stored;
  const std::uint32_t boundary = (stored + 1) & ~1U;
  const Segment old = segment_at_[stored / 2];
  if (boundary == first_[old] || boundary == stop_[old]) return;

  const auto part = static_cast<Segment>(segments_++);
  offset_[part] = offset_[old];
  mirror_[part] = mirror_[old];
  if (boundary - first_[old] < stop_[old] - boundary) {
    first_[part] = std::exchange(first_[old], boundary);
    stop_[part] = boundary;
  } else {
    first_[part] = boundary;
    stop_[part] = std::exchange(stop_[old], boundary);
  }
  label(part, part);
  cut_from_.push_back(old);
}

void SegmentedTour::mend_last_cut() {
  const auto part = static_cast<Segment>(--segments_);
  const Segment old = cut_from_.back();
  cut_from_.pop_back();
  first_[old] = std::min(first_[old], first_[part]);
  stop_[old] = std::max(stop_[old], stop_[part]);
  label(part, old);
}

void SegmentedTour::label(Segment owner, Segment as) {
  const std::size_t count = (stop_[owner] - first_[owner]) / 2;
  fill_labels(&segment_at_[first_[owner] / 2], count, as);
  work_ += count / 32;
}

void SegmentedTour::reverse(Range places) {
  mirror_segments(offset_.data(), mirror_.data(), first_.data(), (segments_ + lanes - 1) / lanes,
                  places.first, places.last);
  waste_ += kept_segments_ - fresh_segments_;
  work_ += ticks_per_reversal + segments_ / segment_updates_per_tick;
}

void SegmentedTour::undo(const Mark& to) {
  work_ += ticks_per_edit * (edits_.size() - to.edits);
  for (; edits_.size() > to.edits; edits_.pop_back()) {
    const Edit& edit = edits_.back();
    ports_[edit.end].length = edit.length;
    ports_[edit.end].mate = edit.mate;
  }
  for (; reversals_.size() > to.reversals; reversals_.pop_back()) reverse(reversals_.back());
  while (cut_from_.size() > to.cuts) mend_last_cut();
}

void SegmentedTour::commit(Length gain) {
  length_ -= gain;
  edits_.clear();
  reversals_.clear();
  cut_from_.clear();
  kept_segments_ = segments_;
  const Ticks cost = ticks_to_store_a_city * size();
  if (waste_ / segment_updates_per_tick < cost && segments_ < most_segments / 4) return;

  for (End end = 0; end < 2 * size(); end += 2) {
    const std::uint32_t now = place(end);
    ports_[end].stored = now;
    ports_[opposite(end)].stored = now ^ 1U;
  }
  reset_segments();
  work_ += cost;
}

void SegmentedTour::make_room(std::size_t segments) {
  if (segments + lanes <= offset_.size()) return;
  for (auto* column : {&offset_, &mirror_, &first_, &stop_}) column->resize(2 * segments + lanes);
}

void SegmentedTour::reset_segments() {
  const auto places = static_cast<std::uint32_t>(ports_.size());
  const auto width = 2 * static_cast<std::uint32_t>(segment_scale * std::sqrt(size()));
  make_room(places / width + 1);
  segments_ = 0;
  for (std::uint32_t first = 0; first < places; first += width) {
    const auto segment = static_cast<Segment>(segments_++);
    offset_[segment] = mirror_[segment] = 0;
    first_[segment] = first;
    stop_[segment] = std::min(first + width, places);
    label(segment, segment);
  }
  fresh_segments_ = kept_segments_ = segments_;
  waste_ = 0;
}

}  // namespace cabs::tour
