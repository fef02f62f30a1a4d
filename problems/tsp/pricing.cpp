#include "cabs/problems/tsp/pricing.hpp"

#include <algorithm>

namespace cabs::tsp {
namespace {

/// Above every penalised weight, with room to take a penalty off.
constexpr Weight no_weight = 4 * largest_penalty;

constexpr Ticks ticks_per_vertex = 12;
constexpr Ticks ticks_per_link = 3;
constexpr Ticks ticks_per_entry = 2;

}  // namespace

Pricing::Pricing(const Network& network) : network_(network) {
  if (network.instance().dimensions() != 0) boxes_.emplace(network);
}

void Pricing::start(std::span<const Link> graph, const Penalties& penalties) {
  graph_ = graph;
  penalties_ = &penalties;
  found_.clear();
  next_ = 0;
  floor_.assign(network_.size(), -no_weight);

  const Fragments& fixed = network_.fixed();
  const Vertex special = fixed.first_end();
  trees_ = fixed.paths() - 1;
  forest_ = boost::disjoint_sets_with_storage<>(network_.size());
  components_.assign(network_.size(), no_component);
  for (Vertex vertex = 0; vertex < network_.size(); ++vertex) {
    if (fixed.demand(vertex) == 0 || vertex == special || vertex == fixed.other_end(special)) continue;
    forest_.union_set(vertex, fixed.other_end(vertex));
    components_[vertex] = vertex;
  }
}

bool Pricing::run(Meter& meter) {
  if (boxes_ && !boxes_->build(meter)) return false;
  while (trees_ > 1) {
    if (meter.over()) return false;
    if (next_ == 0) begin_round(meter);
    price(next_++, meter);
    if (next_ == network_.size()) end_round();
  }
  const Vertex special = network_.fixed().first_end();
  price_special_end(special, meter);
  if (network_.fixed().other_end(special) != special)
    price_special_end(network_.fixed().other_end(special), meter);
  return true;
}

void Pricing::price_special_end(Vertex end, Meter& meter) {
  Nearest first{no_weight};
  scan_row(end, first, meter);
  found_.push_back(network_.link(end, first.vertex));
  if (network_.fixed().demand(end) == 1) return;
  Nearest second{no_weight};
  components_[first.vertex] = no_component;
  scan_row(end, second, meter);
  found_.push_back(network_.link(end, second.vertex));
}

void Pricing::begin_round(Meter& meter) {
  for (Vertex vertex = 0; vertex < network_.size(); ++vertex) {
    if (components_[vertex] != no_component)
      components_[vertex] = static_cast<Vertex>(forest_.find_set(vertex));
  }
  cheapest_.assign(network_.size(), {0, 0, no_weight});
  for (const Link& link : graph_) {
    const Vertex a = components_[link.u];
    const Vertex b = components_[link.v];
    if (a == b || a == no_component || b == no_component) continue;
    const Weight weight = link.weight + (*penalties_)[link.u] + (*penalties_)[link.v];
    for (const Vertex component : {a, b}) {
      if (weight < cheapest_[component].weight) cheapest_[component] = {link.u, link.v, weight};
    }
  }
  if (boxes_) boxes_->label(*penalties_, components_, meter);
  meter.spend(ticks_per_vertex * network_.size() + ticks_per_link * graph_.size());
}

void Pricing::price(Vertex vertex, Meter& meter) {
  const Vertex component = components_[vertex];
  if (component == no_component || floor_[vertex] >= cheapest_[component].weight) return;
  const Weight penalty = (*penalties_)[vertex];
  Nearest nearest{cheapest_[component].weight - penalty};
  if (boxes_) {
    boxes_->improve(vertex, component, nearest, meter);
  } else {
    nearest.weight = no_weight;  // A row costs the same without a limit, and then gives a higher floor.
    scan_row(vertex, nearest, meter);
  }
  floor_[vertex] = nearest.weight + penalty;
  if (nearest.vertex < 0 || floor_[vertex] >= cheapest_[component].weight) return;
  cheapest_[component] = {vertex, nearest.vertex, floor_[vertex]};
  found_.push_back(network_.link(vertex, nearest.vertex));
}

void Pricing::scan_row(Vertex from, Nearest& nearest, Meter& meter) const {
  for (Vertex to = network_.first_partner(from); to < network_.size(); to += network_.stride()) {
    const Weight weight = network_.weight(from, to) + (*penalties_)[to];
    if (weight < nearest.weight && components_[to] != components_[from] && components_[to] != no_component) {
      nearest = {weight, to};
    }
  }
  meter.spend(ticks_per_entry * network_.instance().size());
}

/// Where ties make the chosen links close a cycle, all its links weigh the same, so any one may be left out.
void Pricing::end_round() {
  next_ = 0;
  for (const Link& link : cheapest_) {
    if (link.weight == no_weight || forest_.find_set(link.u) == forest_.find_set(link.v)) continue;
    forest_.union_set(link.u, link.v);
    --trees_;
  }
}

}  // namespace cabs::tsp
