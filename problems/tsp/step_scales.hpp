#pragma once

// A plain subgradient step moves every penalty alike, which fails where densities differ: to tie a distant
// cluster to the rest, all its penalties must move together, and by far more than the distances inside it.
// So each vertex steps in proportion to the spacing around it, and each well-separated cluster also steps as
// one, by its summed subgradient, in proportion to the moat around it (Junger and Pulleyblank, "Geometric
// duality and combinatorial optimization", 1993). The map is positive definite, so a step still ascends.

#include <span>
#include <vector>

#include "cabs/problems/tsp/network.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::tsp {

class StepScales {
 public:
  /// From the fixed links, a graph of near links, and the links of its minimum 1-tree under the given
  /// penalties.
  StepScales(std::span<const Link> fixed, std::span<const Link> graph, std::vector<Link> tree,
             const Penalties& penalties, Meter& meter);

  /// Moves the shifts of these vertices in a direction. No scale is far beyond the `gap` that is left to
  /// close, so a few huge weights do not drown the rest. `sums` is scratch.
  void move(std::span<const Vertex> vertices, std::span<const double> direction, double gap,
            std::span<double> shifts, std::vector<double>& sums) const;

 private:
  struct Leaf {
    float spacing;
    std::int32_t cluster;
  };

  /// Cluster 0 is the whole, and a parent comes before its children.
  struct Cluster {
    float moat;
    std::int32_t parent;
  };

  void measure_spacing(std::span<const Link> graph, const Penalties& penalties);
  void find_clusters(std::span<const Link> sorted_tree);

  double floor_ = 0;
  std::vector<Leaf> leaves_;
  std::vector<Cluster> clusters_;
};

}  // namespace cabs::tsp
