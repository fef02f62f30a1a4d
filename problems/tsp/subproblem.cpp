#include "cabs/problems/tsp/subproblem.hpp"

#include <algorithm>

namespace cabs::tsp {
namespace {

/// Long chains of consequences are rare, and each round reads all links.
constexpr int most_rounds = 16;

constexpr Ticks ticks_to_propagate = 5;
constexpr Ticks ticks_to_eliminate = 14;

}  // namespace

void Subproblem::assign(const Network& network, std::span<const Link> table, const Restriction& restriction) {
  table_ = table;
  restriction_ = restriction;
  fragments_ = network.fixed();
  for (const LinkId id : restriction.required) fragments_.join(table[id]);
}

bool Subproblem::require(LinkId id) {
  if (!fragments_.can_join(table_[id].u, table_[id].v)) return false;
  fragments_.join(table_[id]);
  restriction_.required.push_back(id);
  return true;
}

bool Subproblem::choose(const Path<Choice>& choices) {
  forbidden_.clear();
  for (const Path<Choice>* path = &choices; !path->is_root(); path = &path->parent()) {
    if (!path->step().required) {
      forbidden_.push_back(path->step().link);
    } else if (!require(path->step().link)) {
      return false;
    }
  }
  std::ranges::sort(forbidden_);
  std::erase_if(restriction_.free, [&](LinkId id) { return std::ranges::binary_search(forbidden_, id); });
  return true;
}

void Subproblem::eliminate(const OneTree& tree, Wide cutoff, Meter& meter) {
  meter.spend(ticks_to_eliminate * restriction_.free.size());
  const Wide slack = cutoff - tree.bound();
  std::erase_if(restriction_.free, [&](LinkId id) { return tree.reduced_cost(table_[id]) > slack; });
}

/// Drops the links that no longer fit, and fails where a vertex has too few left.
bool Subproblem::count_degrees() {
  std::erase_if(restriction_.free,
                [&](LinkId id) { return !fragments_.can_join(table_[id].u, table_[id].v); });
  spare_.resize(fragments_.size());
  for (Vertex vertex = 0; vertex < fragments_.size(); ++vertex) spare_[vertex] = -fragments_.demand(vertex);
  for (const LinkId id : restriction_.free) {
    ++spare_[table_[id].u];
    ++spare_[table_[id].v];
  }
  return std::ranges::min(spare_) >= 0;
}

bool Subproblem::propagate(Meter& meter) {
  for (int round = 0;; ++round) {
    meter.spend(ticks_to_propagate * restriction_.free.size() + fragments_.size());
    if (!count_degrees()) return false;
    if (round >= most_rounds && fragments_.paths() != 1) return true;
    bool conflict = false;
    const auto forced = std::erase_if(restriction_.free, [&](LinkId id) {
      if (!is_forced(table_[id])) return false;
      conflict |= !require(id);
      return true;
    });
    if (conflict) return false;
    if (forced == 0) return true;
  }
}

}  // namespace cabs::tsp
