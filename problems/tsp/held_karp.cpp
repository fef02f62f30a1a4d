#include "cabs/problems/tsp/held_karp.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <iterator>
#include <utility>

namespace cabs::tsp {
namespace {

/// The first rounds are too short to tell that the bound has settled, and the last are too long to pay.
constexpr int least_rounds = 3;
constexpr int most_rounds = 11;

/// A huge instance starts from fewer neighbours. That saves memory and leaves more for pricing to find.
constexpr std::size_t most_near_links = 2'000'000;
constexpr std::size_t least_neighbours = 4;

constexpr Ticks ticks_to_sort = 30;
constexpr Ticks ticks_to_merge = 4;

/// Each round is twice as long as the last. It starts almost as boldly, to move whole regions, and ends
/// finer.
Ascent::Schedule schedule_of_round(int round) {
  return {.iterations = 40 << std::min(round, most_rounds),
          .first_step = 0.4 * std::pow(0.9, round),
          .last_step = 0.008 * std::pow(0.6, round),
          .momentum = 0.85};
}

/// The penalties to start from. They take out the least weight or, if directed, the row and column minima.
Penalties levelling_penalties(const Network& network, std::span<const Link> graph) {
  Penalties penalties(network.size());
  if (!network.instance().directed()) {
    if (!graph.empty())
      penalties.assign(penalties.size(), -std::ranges::min(graph, {}, &Link::weight).weight / 2);
    return penalties;
  }
  for (const Vertex side : {0, 1}) {
    Penalties least(network.size(), largest_penalty);
    for (const Link& link : graph) {
      const Vertex vertex = link.u % 2 == side ? link.u : link.v;
      least[vertex] = std::min(least[vertex], link.weight + penalties[link.u] + penalties[link.v]);
    }
    for (Vertex vertex = side; vertex < network.size(); vertex += 2) {
      if (least[vertex] != largest_penalty) penalties[vertex] = -least[vertex];
    }
  }
  return penalties;
}

}  // namespace

std::vector<Link> near_links(const Network& network, const tour::CandidateGraph& neighbours) {
  const std::size_t most = std::max(least_neighbours, most_near_links / network.size());
  std::vector<Link> links;
  for (const bool outgoing : {true, false}) {
    const tour::Candidates& lists = outgoing ? neighbours.outgoing : neighbours.incoming;
    for (tour::City city = 0; city < lists.size(); ++city) {
      for (const auto [other, length] : lists.of(city).first(std::min(most, lists.of(city).size()))) {
        links.push_back(
            network.link_of(outgoing ? tour::Edge{city, other} : tour::Edge{other, city}, length));
      }
    }
  }
  return links;
}

HeldKarp::HeldKarp(const Network& network, const tour::CandidateGraph& neighbours, Meter& meter)
    : network_(network), pricing_(network) {
  // On a huge instance each of these takes a while. After a stop, `run` does nothing.
  std::vector<Link> links = near_links(network, neighbours);
  if (meter.stopped()) return;
  add(std::move(links), meter);
  if (meter.stopped()) return;
  trial_ = levelling_penalties(network, graph_);
  pricing_.start(graph_, trial_);
}

void HeldKarp::add(std::vector<Link> links, Meter& meter) {
  meter.spend(ticks_to_sort * links.size() + ticks_to_merge * graph_.size());
  std::erase_if(links, [&](const Link& link) { return !network_.fixed().can_join(link.u, link.v); });
  boost::sort::pdqsort_branchless(links.begin(), links.end(), [](const Link& a, const Link& b) {
    return (std::int64_t{a.u} << 32U) + a.v < (std::int64_t{b.u} << 32U) + b.v;
  });
  links.erase(std::unique(links.begin(), links.end()), links.end());
  std::vector<Link> merged;
  merged.reserve(graph_.size() + links.size());
  std::ranges::set_union(graph_, links, std::back_inserter(merged));
  graph_ = std::move(merged);
}

void HeldKarp::include(const Tour& tour, Meter& meter) {
  std::vector<Link> links;
  for (tour::City previous = tour.back(); const tour::City city : tour) {
    links.push_back(network_.link_of({previous, city}, network_.instance().distance(previous, city)));
    previous = city;
  }
  add(std::move(links), meter);
  tree_.solve_graph(network_, graph_, penalties_, meter);
}

bool HeldKarp::run(Length upper, Meter& meter) {
  if (meter.stopped()) return false;
  if (phase_ == Phase::between_rounds) begin_round(upper, meter);
  if (phase_ == Phase::ascending) {
    if (ascent_.run(tree_, *scales_, network_.cutoff(infinite<Length>), meter) == Ascent::Outcome::paused)
      return false;
    sparse_bound_ = tree_.bound();
    tree_.store(trial_);
    pricing_.start(graph_, trial_);
    phase_ = Phase::pricing;
  }
  if (!pricing_.run(meter)) return false;
  end_round(meter);
  return true;
}

void HeldKarp::begin_round(Length upper, Meter& meter) {
  if (trial_ != penalties_) tree_.solve_graph(network_, graph_, trial_, meter);
  ascent_.start(tree_, graph_.size(), schedule_of_round(rounds_ - 1),
                network_.cutoff(upper) + network_.scaled(1) - tree_.bound());
  phase_ = Phase::ascending;
}

void HeldKarp::end_round(Meter& meter) {
  add({pricing_.found().begin(), pricing_.found().end()}, meter);
  tree_.solve_graph(network_, graph_, trial_, meter);
  if (rounds_++ == 0) {
    first_bound_ = best_bound_ = tree_.bound();
    scales_ = std::make_shared<const StepScales>(network_.fixed_links(), graph_, tree_links(), trial_, meter);
  }
  last_change_ = std::max(sparse_bound_, best_bound_) - std::min(tree_.bound(), best_bound_);
  if (tree_.bound() >= best_bound_) {
    best_bound_ = tree_.bound();
    penalties_ = trial_;
  } else {
    // A round that ends lower has mostly still moved the right way, so the next goes on from it.
    if (tree_.bound() < first_bound_) trial_ = penalties_;
    tree_.solve_graph(network_, graph_, penalties_, meter);
  }
  phase_ = Phase::between_rounds;
}

bool HeldKarp::settled(Length upper, double tolerance) const {
  if (tree_.is_tour() || rounds_ > most_rounds) return true;
  const auto gap = static_cast<double>(network_.scaled(1)) * static_cast<double>(difference(upper, bound()));
  return rounds_ > least_rounds && static_cast<double>(last_change_) <= tolerance * gap;
}

std::vector<Link> HeldKarp::tree_links() const {
  std::vector<Link> links;
  for (const std::uint32_t position : tree_.chosen()) links.push_back(graph_[position]);
  return links;
}

std::vector<tour::Edge> HeldKarp::tree_edges() const {
  std::vector<Link> links = tree_links();
  std::ranges::stable_sort(
      links, {}, [&](const Link& link) { return link.weight + penalties_[link.u] + penalties_[link.v]; });
  std::vector<tour::Edge> edges(links.size());
  std::ranges::transform(links, edges.begin(),
                         [&](const Link& link) { return network_.edge_of(link.u, link.v); });
  return edges;
}

}  // namespace cabs::tsp
