#include "cabs/problems/atsp/patching.hpp"

#include <algorithm>
#include <utility>

#include "cabs/solver/cost.hpp"

namespace cabs::atsp {
namespace {

using tour::no_city;

constexpr Ticks ticks_per_city = 3;
constexpr Ticks ticks_per_arc = 3;

}  // namespace

/// Gives the size of the subtour.
City Patching::label(City first, City subtour) {
  City size = 0;
  for (City city = first; subtour_of_[city] != subtour; city = successor_[city], ++size) {
    subtour_of_[city] = subtour;
    predecessor_[successor_[city]] = city;
  }
  return size;
}

void Patching::find_subtours() {
  predecessor_.resize(successor_.size());
  subtour_of_.assign(successor_.size(), no_city);
  subtours_.clear();
  for (City city = 0; city < instance_.size(); ++city) {
    if (subtour_of_[city] == no_city) subtours_.push_back({city, label(city, city)});
  }
}

Patching::Trade Patching::cheapest_trade(Subtour subtour, const Arcs& arcs, Meter& meter) const {
  Trade best{infinite<Length>};
  for (City inside = subtour.first, left = subtour.size; left > 0; inside = successor_[inside], --left) {
    const City next = successor_[inside];
    if (instance_.is_fixed(inside, next)) continue;
    const std::span row = instance_.row(inside);
    for (const City head : arcs.from(inside)) {
      if (subtour_of_[head] == subtour.first) continue;
      const City outside = predecessor_[head];
      const Length increase =
          row[head] - row[next] + instance_.row(outside)[next] - instance_.row(outside)[head];
      if (increase < best.increase && !instance_.is_fixed(outside, head)) best = {increase, inside, outside};
    }
    meter.spend(ticks_per_arc * arcs.from(inside).size());
  }
  return best;
}

std::optional<tour::Tour> Patching::patch(std::span<const City> successors, Length cost, const Arcs& arcs,
                                          Length upper, Meter& meter) {
  successor_.assign(successors.begin(), successors.end());
  find_subtours();
  meter.spend(ticks_per_city * successor_.size());
  while (subtours_.size() > 1 && cost < upper) {
    const auto smallest = std::ranges::min_element(subtours_, {}, &Subtour::size);
    const Trade trade = cheapest_trade(*smallest, arcs, meter);
    if (trade.inside == no_city) return std::nullopt;
    const City host = subtour_of_[trade.outside];
    std::ranges::find(subtours_, host, &Subtour::first)->size += label(smallest->first, host);
    subtours_.erase(smallest);
    std::swap(successor_[trade.inside], successor_[trade.outside]);
    for (const City tail : {trade.inside, trade.outside}) predecessor_[successor_[tail]] = tail;
    cost += trade.increase;
  }
  if (cost >= upper) return std::nullopt;
  tour::Tour tour{0};
  while (successor_[tour.back()] != 0) tour.push_back(successor_[tour.back()]);
  return tour;
}

}  // namespace cabs::atsp
