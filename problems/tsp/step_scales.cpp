#include "cabs/problems/tsp/step_scales.hpp"

#include <algorithm>
#include <array>
#include <boost/pending/disjoint_sets.hpp>
#include <limits>
#include <numeric>
#include <utility>

namespace cabs::tsp {
namespace {

/// The spacing at a vertex is how much its link of this rank outweighs its cheapest.
constexpr std::size_t spacing_rank = 6;

/// Each vertex also gets this share of the mean spacing, so that one among duplicates still moves.
constexpr double spacing_floor = 0.1;

/// A cluster counts if its moat is this much of its mean spacing. Fewer clusters make a step cheaper.
constexpr double least_moat = 0.1;

/// A cluster's step, against that of a vertex with its moat as spacing. More is faster and less stable.
constexpr double moat_share = 0.35;

/// Limits on a scale, in gaps, and on the floor, in gaps for each vertex. Lower ones cope better with weights
/// of very different sizes, and slow the ascent on ordinary ones.
constexpr double reach_in_gaps = 3;
constexpr double floor_in_gaps = 30;

constexpr Ticks ticks_per_link = 12;
constexpr Ticks ticks_per_vertex = 120;

}  // namespace

StepScales::StepScales(std::span<const Link> fixed, std::span<const Link> graph, std::vector<Link> tree,
                       const Penalties& penalties, Meter& meter)
    : leaves_(penalties.size()) {
  measure_spacing(graph, penalties);
  for (Link& link : tree) link.weight += penalties[link.u] + penalties[link.v];
  std::ranges::stable_sort(tree, {}, &Link::weight);
  const Weight lightest = tree.front().weight;
  tree.insert(tree.begin(), fixed.begin(), fixed.end());
  for (Link& link : std::span(tree).first(fixed.size())) link.weight = lightest;
  find_clusters(tree);
  meter.spend(ticks_per_link * graph.size() + ticks_per_vertex * leaves_.size());
}

void StepScales::measure_spacing(std::span<const Link> graph, const Penalties& penalties) {
  constexpr Weight none = std::numeric_limits<Weight>::max();
  std::array<Weight, spacing_rank> empty{};
  empty.fill(none);
  std::vector cheapest(leaves_.size(), empty);
  for (const Link& link : graph) {
    for (const Vertex vertex : {link.u, link.v}) {
      Weight weight = link.weight + penalties[link.u] + penalties[link.v];
      for (Weight& slot : cheapest[vertex])
        weight = std::max(std::exchange(slot, std::min(slot, weight)), weight);
    }
  }
  double sum = 0;
  for (std::size_t vertex = 0; vertex < leaves_.size(); ++vertex) {
    const auto* const end = std::ranges::find(cheapest[vertex], none);
    if (end != cheapest[vertex].begin())
      leaves_[vertex].spacing = static_cast<float>(end[-1] - cheapest[vertex][0]);
    sum += leaves_[vertex].spacing;
  }
  floor_ = 1 + spacing_floor * sum / static_cast<double>(leaves_.size());
}

/// Single linkage: each tree link, from the lightest up, merges two clusters.
void StepScales::find_clusters(std::span<const Link> sorted_tree) {
  struct Merge {
    double height, spacing;
    std::int32_t size, parent = -1;
  };
  const auto size = static_cast<Vertex>(leaves_.size());
  std::vector<Merge> merges;
  merges.reserve(leaves_.size() + sorted_tree.size());
  for (const Leaf& leaf : leaves_) merges.push_back({0, leaf.spacing, 1});
  std::vector<std::int32_t> top(size);
  std::iota(top.begin(), top.end(), 0);
  boost::disjoint_sets_with_storage<> forest(size);
  for (const Link& link : sorted_tree) {
    Merge& a = merges[top[forest.find_set(link.u)]];
    Merge& b = merges[top[forest.find_set(link.v)]];
    if (&a == &b) continue;
    forest.union_set(link.u, link.v);
    a.parent = b.parent = top[forest.find_set(link.u)] = static_cast<std::int32_t>(merges.size());
    merges.push_back({static_cast<double>(link.weight), a.spacing + b.spacing, a.size + b.size});
  }

  clusters_.push_back({0, 0});
  std::vector<std::int32_t> cluster_of(merges.size());
  for (auto index = std::ssize(merges) - 1; index >= 0; --index) {
    const Merge& merge = merges[index];
    if (merge.parent < 0) continue;
    cluster_of[index] = cluster_of[merge.parent];
    if (index < size) {
      leaves_[index].cluster = cluster_of[index];
      continue;
    }
    const double moat = merges[merge.parent].height - merge.height;
    if (moat < least_moat * merge.spacing / merge.size) continue;
    clusters_.push_back({static_cast<float>(moat_share * moat), cluster_of[index]});
    cluster_of[index] = static_cast<std::int32_t>(clusters_.size() - 1);
  }
}

void StepScales::move(std::span<const Vertex> vertices, std::span<const double> direction, double gap,
                      std::span<double> shifts, std::vector<double>& sums) const {
  const double reach = reach_in_gaps * gap;
  const double floor = std::min(floor_, floor_in_gaps * gap / static_cast<double>(vertices.size()));
  sums.assign(clusters_.size(), 0);
  for (std::size_t i = 0; i < vertices.size(); ++i) sums[leaves_[vertices[i]].cluster] += direction[i];
  for (std::size_t i = clusters_.size() - 1; i > 0; --i) sums[clusters_[i].parent] += sums[i];
  sums[0] = 0;
  for (std::size_t i = 1; i < clusters_.size(); ++i)
    sums[i] = sums[clusters_[i].parent] + std::min<double>(clusters_[i].moat, reach) * sums[i];
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Leaf leaf = leaves_[vertices[i]];
    shifts[i] += (std::min<double>(leaf.spacing, reach) + floor) * direction[i] + sums[leaf.cluster];
  }
}

}  // namespace cabs::tsp
