#pragma once

// An instance that leaves nothing to choose: one or two cities, or fixed edges that allow one tour or none.

#include <variant>

#include "cabs/problems/tour/greedy.hpp"
#include "cabs/solver/search/tree.hpp"

namespace cabs::tsp {

/// A tree of one node, which is also its own expander.
class ForcedTour {
 public:
  using Cost = tour::Length;
  using Solution = tour::Tour;
  using Node = std::monostate;

  static bool applies(const tour::Instance& instance) {
    return instance.size() < 3 || instance.contradictory() ||
           std::ssize(instance.fixed_edges()) >= instance.size() - 1;
  }

  explicit ForcedTour(const tour::Instance& instance) : instance_(instance) {}

  ForcedTour expander() const { return *this; }
  static Node root() { return {}; }

  void expand(Node /*root*/, Expansion<Cost, Node, Solution>& expansion) const {
    if (instance_.contradictory()) return;
    tour::CandidateGraph none;
    while (none.outgoing.size() < instance_.size()) none.outgoing.end_list();
    Random random(0);
    const auto tour = tour::greedy_tour(instance_, none, 0, random, expansion.slice());
    if (!tour) return expansion.suspend();
    expansion.solution(instance_.length(*tour), *tour);
  }

 private:
  const tour::Instance& instance_;
};

}  // namespace cabs::tsp
