#include "cabs/problems/atsp/assignment.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "cabs/solver/cost.hpp"

namespace cabs::atsp {
namespace {

using tour::no_city;

constexpr Ticks ticks_per_arc = 2;
constexpr Ticks ticks_per_scan = 25;
constexpr Ticks ticks_per_path = 60;

}  // namespace

Assignment::Assignment(const tour::Instance& instance)
    : instance_(&instance),
      successor_(instance.size(), no_city),
      predecessor_(instance.size(), no_city),
      price_(instance.size()),
      locked_(instance.size()),
      forbidden_(index(instance.size(), 0)),
      distance_(instance.size(), infinite<Length>),
      reached_from_(instance.size()) {
  for (City city = 0; city < instance.size(); ++city) set_forbidden({city, city}, true);
  for (const auto [tail, head] : instance.fixed_edges()) {
    successor_[tail] = head;
    predecessor_[head] = tail;
    set_locked(head, true);
  }
}

bool Assignment::complete(const Arcs& arcs, Meter& meter) {
  for (; next_ < instance_->size(); ++next_) {
    if (meter.over()) return false;
    if (successor_[next_] != no_city) continue;
    apply(augment(next_, -instance_->longest(), arcs, 2 * tour::Instance::longest_tour + 1, meter).value());
  }
  return true;
}

Length Assignment::cost() const {
  Length sum = 0;
  for (City tail = 0; tail < instance_->size(); ++tail) sum += instance_->row(tail)[successor_[tail]];
  return sum;
}

RankedArcs Assignment::rank_arcs(City tail, Length cost, Length upper) const {
  if (is_locked(successor_[tail])) return {};
  const Length level = priced(tail, successor_[tail]);
  std::vector<std::pair<Length, City>> arcs;
  for (City head = 0; head < instance_->size(); ++head) {
    const Length reduced_cost = priced(tail, head) - level;
    if (head != tail && !is_locked(head) && reduced_cost < upper - cost)
      arcs.emplace_back(cost + reduced_cost, head);
  }
  std::ranges::sort(arcs);
  RankedArcs ranked{std::vector<City>(arcs.size()), std::vector<Length>(arcs.size())};
  for (std::size_t i = 0; i < arcs.size(); ++i) std::tie(ranked.bounds[i], ranked.heads[i]) = arcs[i];
  return ranked;
}

std::optional<Augmentation> Assignment::reassign(City tail, const Arcs& arcs, Length limit, Meter& meter) {
  const City head = successor_[tail];
  predecessor_[head] = no_city;
  set_forbidden({tail, head}, true);
  std::optional<Augmentation> result = augment(tail, priced(tail, head), arcs, limit, meter);
  set_forbidden({tail, head}, false);
  predecessor_[head] = tail;
  if (result) result->changes.front().old_tail = tail;
  return result;
}

/// No priced arc out of `source` is below `level`.
std::optional<Augmentation> Assignment::augment(City source, Length level, const Arcs& arcs, Length limit,
                                                Meter& meter) {
  std::optional<Augmentation> result;
  sink_ = no_city;
  relax(source, level, 0, arcs.from(source), limit);
  meter.spend(ticks_per_path + ticks_per_arc * arcs.from(source).size());
  while (!queue_.empty() && !result) {
    const City head = take_nearest();
    const City tail = predecessor_[head];
    if (tail == no_city) {
      result = trace(head, source);
    } else {
      relax(tail, priced(tail, head), distance_[head], arcs.from(tail), limit);
      meter.spend(ticks_per_scan + ticks_per_arc * arcs.from(tail).size() + queue_.size());
    }
  }
  for (auto* heads : {&queue_, &scanned_}) {
    for (const City head : *heads) distance_[head] = infinite<Length>;
    heads->clear();
  }
  return result;
}

/// Reaching a head without a predecessor lowers `limit`, as no longer path matters then.
void Assignment::relax(City tail, Length level, Length distance, std::span<const City> heads, Length& limit) {
  const std::span row = instance_->row(tail);
  for (const City head : heads) {
    const Length reduced_cost = row[head] - price_[head] - level;
    if (reduced_cost >= std::min(limit, distance_[head]) - distance) continue;
    if (is_locked(head) || forbidden_[index(tail, head)]) continue;
    if (distance_[head] == infinite<Length>) queue_.push_back(head);
    distance_[head] = distance + reduced_cost;
    reached_from_[head] = tail;
    if (predecessor_[head] == no_city) {
      limit = distance_[head];
      sink_ = head;
    }
  }
}

City Assignment::take_nearest() {
  auto nearest = std::ranges::min_element(queue_, {}, [&](City head) { return distance_[head]; });
  if (sink_ != no_city && distance_[sink_] == distance_[*nearest]) nearest = std::ranges::find(queue_, sink_);
  scanned_.push_back(std::exchange(*nearest, queue_.back()));
  queue_.pop_back();
  return scanned_.back();
}

/// The sink's change comes first.
Augmentation Assignment::trace(City sink, City source) const {
  Augmentation result{distance_[sink]};
  result.changes.reserve(scanned_.size());
  // A head on the path was scanned before the one that its tail leads to, so one backward sweep meets all.
  City on_path = sink;
  for (const City head : std::views::reverse(scanned_)) {
    Augmentation::Change change{head, predecessor_[head], predecessor_[head],
                                result.increase - distance_[head]};
    if (head == on_path) {
      change.new_tail = reached_from_[head];
      on_path = change.new_tail == source ? no_city : successor_[change.new_tail];
    }
    if (change.price_drop != 0 || change.new_tail != change.old_tail) result.changes.push_back(change);
  }
  return result;
}

void Assignment::apply(const Augmentation& augmentation) {
  for (const auto& change : augmentation.changes) {
    price_[change.head] -= change.price_drop;
    predecessor_[change.head] = change.new_tail;
    successor_[change.new_tail] = change.head;
  }
}

void Assignment::undo(const Augmentation& augmentation) {
  for (const auto& change : augmentation.changes) {
    price_[change.head] += change.price_drop;
    predecessor_[change.head] = change.old_tail;
    successor_[change.old_tail] = change.head;
  }
}

}  // namespace cabs::atsp
