#include "cabs/problems/tsp/alpha_nearness.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace cabs::tsp {
namespace {

/// More of them hold more of an optimal tour's edges, and slow each move.
constexpr std::size_t candidates_per_city = 6;

constexpr Ticks ticks_per_link = 70;

}  // namespace

tour::CandidateGraph alpha_nearest(const Network& network, const HeldKarp& bound, Meter& meter) {
  const std::vector<Link>& graph = bound.graph();
  std::vector<Weight> alpha(graph.size());
  std::ranges::transform(graph, alpha.begin(),
                         [&](const Link& link) { return bound.tree().reduced_cost(link); });

  std::vector<std::size_t> starts(network.size() + 1);
  for (const Link& link : graph) {
    ++starts[link.u];
    ++starts[link.v];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<LinkId> incident(starts.back());
  for (LinkId id = 0; id < graph.size(); ++id)
    incident[--starts[graph[id].u]] = incident[--starts[graph[id].v]] = id;

  tour::CandidateGraph result;
  for (Vertex vertex = 0; vertex < network.size(); ++vertex) {
    const std::span links(incident.data() + starts[vertex], incident.data() + starts[vertex + 1]);
    std::ranges::sort(links, {}, [&](LinkId id) { return std::tuple(alpha[id], graph[id].weight, id); });
    tour::Candidates& lists = network.is_arrival(vertex) ? result.incoming : result.outgoing;
    for (const LinkId id : links.first(std::min(links.size(), candidates_per_city))) {
      lists.add(
          {network.city_of(graph[id].u ^ graph[id].v ^ vertex), network.length_bound(graph[id].weight)});
    }
    lists.end_list();
  }
  meter.spend(ticks_per_link * graph.size());
  return result;
}

}  // namespace cabs::tsp
