#include "cabs/problems/maxsat/tree/cycles/signed_graph.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace cabs::maxsat {
namespace {

/// In mean soft weights. Heavier makes the relaxation tighter, and the ascent on it slower.
constexpr double hard_stand_in = 6;

Weight relaxed_weight(const Formula& formula, Clause clause) {
  if (!formula.is_hard(clause)) return formula.weight(clause);
  if (formula.literals(clause).size() < 2) return 0;  // the trail satisfies it
  const double weight = std::ceil(hard_stand_in * formula.mean_soft_weight());
  return static_cast<Weight>(std::min<double>(weight, SignedGraph::most_total_weight));
}

}  // namespace

bool SignedGraph::fits(const Formula& formula) {
  if (std::size_t{formula.variables()} + formula.clauses() > most_edges) return false;
  Weight total = 0;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    if (formula.literals(clause).size() > 2) return false;
    total = saturated_sum(total, relaxed_weight(formula, clause));
  }
  return total <= most_total_weight;
}

SignedGraph::SignedGraph(const Formula& formula)
    : ground_(formula.variables()),
      whole_costs_(ground_),
      whole_arcs_(ground_),
      relaxed_(ground_),
      sides_(ground_ + 1),
      first_arcs_(ground_ + 2) {
  for (Vertex vertex = 0; vertex < ground_; ++vertex) ends_.push_back({vertex, ground_});
  std::map<std::pair<Vertex, Vertex>, std::int64_t> pair_costs;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    const auto literals = formula.literals(clause);
    const auto weight = static_cast<std::int64_t>(relaxed_weight(formula, clause));
    const auto charge = [this](std::int64_t& cost, bool if_different, std::int64_t amount) {
      cost += if_different ? amount : -amount;
      if (!if_different) whole_constant_ += amount;
    };
    total_ += 3 * weight;
    for (const Literal literal : literals) {
      charge(whole_costs_[variable_of(literal)], !is_positive(literal), 2 * weight / std::ssize(literals));
      if (formula.is_hard(clause)) relaxed_[variable_of(literal)] = 1;
    }
    if (literals.empty()) whole_constant_ += 2 * weight;
    if (literals.size() < 2) continue;
    charge(pair_costs[{variable_of(literals[0]), variable_of(literals[1])}],
           is_positive(literals[0]) != is_positive(literals[1]), weight);
    whole_constant_ -= weight;
  }
  for (const auto& [pair, cost] : pair_costs) {
    if (cost == 0) continue;
    const Edge edge = ends_.size();
    ends_.push_back({pair.first, pair.second});
    whole_costs_.push_back(cost);
    whole_arcs_[pair.first].push_back({pair.second, edge});
    whole_arcs_[pair.second].push_back({pair.first, edge});
  }
  arcs_.resize(2 * ends_.size() + 1);
}

float SignedGraph::typical_cost() const {
  std::int64_t sum = 0;
  for (const std::int64_t cost : std::span(whole_costs_).subspan(ground_)) sum += std::abs(cost);
  return sum == 0 ? 1 : static_cast<float>(sum) / static_cast<float>(edges() - ground_);
}

double SignedGraph::mean_cost() const {
  return static_cast<double>(std::accumulate(costs_.begin(), costs_.end(), 2 * constant_)) / 4;
}

void SignedGraph::contract(const Trail& trail) {
  free_.clear();
  for (Vertex vertex = 0; vertex < ground_; ++vertex) {
    sides_[vertex] = trail.is_free(vertex) ? undecided : trail.is_true(literal_of(vertex, true));
    if (is_free(vertex)) free_.push_back(vertex);
  }
  costs_ = whole_costs_;
  constant_ = whole_constant_;
  std::uint32_t count = 0;
  for (Vertex vertex = 0; vertex < ground_; ++vertex) {
    first_arcs_[vertex] = count;
    if (is_free(vertex)) {
      arcs_[count++] = {ground_, vertex};
      for (const Arc arc : whole_arcs_[vertex]) {
        arcs_[count] = arc;
        count += is_free(arc.to) ? 1 : 0;
      }
      continue;
    }
    // Its edges pass to the ground edges of their other ends, unless those came first and took them.
    constant_ += side(vertex) * std::exchange(costs_[vertex], 0);
    for (const Arc arc : whole_arcs_[vertex]) {
      const std::int64_t cost = std::exchange(costs_[arc.edge], 0);
      constant_ += side(vertex) * cost;
      costs_[arc.to] += side(vertex) != 0 ? -cost : cost;
    }
  }
  first_arcs_[ground_] = count;
  for (const Vertex vertex : free_) arcs_[count++] = {vertex, vertex};
  first_arcs_.back() = count;
}

}  // namespace cabs::maxsat
