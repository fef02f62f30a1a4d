#include "cabs/problems/tsp/lp/branching.hpp"

#include <unordered_set>
#include <utility>

#include "cabs/problems/cuts/support.hpp"

namespace cabs::tsp {
namespace {

/// More candidates and iterations give a smaller tree of dearer nodes.
constexpr std::size_t edge_candidates = 4;
constexpr std::size_t set_candidates = 8;
constexpr int first_iterations = 15;

/// Each stage keeps one candidate in this many, and gives it that many times the iterations.
constexpr int narrowing = 4;

/// A side that gains nothing counts as gaining this share of the gap, so that the other still matters.
constexpr double least_gain = 1e-3;

struct Ranked {
  cuts::VertexSet set;
  double merit;
};

/// From 1 at three crossings to 0 at two or four.
double evenness(double crossings) { return 1 - std::abs(crossings - 3); }

void take_best(std::vector<Ranked> ranked, std::size_t count, Vertex vertices,
               std::vector<cuts::CutPtr>& cuts) {
  std::ranges::stable_sort(ranked, std::greater{}, &Ranked::merit);
  for (Ranked& entry : ranked) {
    if (count == 0) return;
    cuts::CutPtr cut = cuts::Cut::make(vertices, std::move(entry.set));
    if (!cut || std::ranges::any_of(cuts, [&](const auto& other) { return other->hash() == cut->hash(); }))
      continue;
    cuts.push_back(std::move(cut));
    --count;
  }
}

std::vector<Ranked> fractional_edges(std::span<const cuts::Edge> point) {
  std::vector<Ranked> ranked;
  for (const cuts::Edge& edge : point) {
    const double merit = evenness(4 - 2 * edge.x);
    if (merit > cuts::tolerance) ranked.push_back({cuts::VertexSet::of(std::array{edge.u, edge.v}), merit});
  }
  return ranked;
}

std::vector<Ranked> sets_of_cuts(const Relaxation& relaxation, Vertex vertices,
                                 std::span<const cuts::Edge> point, Meter& meter) {
  cuts::Crossings crossings;
  crossings.assign(vertices, point, meter);
  std::vector<Ranked> ranked;
  const auto consider = [&](const cuts::VertexSet& set) {
    const double merit = evenness(crossings.value(set, point, meter));
    if (merit > cuts::least_violation) ranked.push_back({set, merit});
  };
  for (const cuts::CutPtr& cut : relaxation.binding_cuts()) {
    consider(cut->handle());
    for (const auto& [a, b] : cut->dominoes()) {
      for (const cuts::VertexSet& set : {a, b, a ^ b}) consider(set);
    }
  }
  return ranked;
}

}  // namespace

StrongBranching::StrongBranching(Relaxation& relaxation, Vertex vertices, std::span<const cuts::Edge> point,
                                 Length upper, Meter& meter)
    : relaxation_(relaxation), upper_(upper), gap_(relaxation.gap(upper)) {
  std::vector<cuts::CutPtr> cuts;
  take_best(fractional_edges(point), edge_candidates, vertices, cuts);
  take_best(sets_of_cuts(relaxation, vertices, point, meter), set_candidates, vertices, cuts);
  for (const cuts::CutPtr& cut : cuts) {
    candidates_.push_back(
        {relaxation.formulation().constraints.size() + candidates_.size(), {cut, {gap_, gap_}}});
  }
  relaxation.add(cuts, meter);
}

bool StrongBranching::run(Meter& meter) {
  while (candidates_.size() > 1) {
    if (meter.over()) return false;
    std::vector<std::size_t> constraints(candidates_.size());
    std::ranges::transform(candidates_, constraints.begin(), &Candidate::constraint);
    const auto gaps = relaxation_.probe(constraints, effort_ * first_iterations, upper_, meter);
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      const auto gain = [&](int side) { return gap_ - gaps[i][side] + least_gain * gap_; };
      candidates_[i].choice.gaps = gaps[i];
      candidates_[i].score = gain(0) * gain(1);
    }
    std::ranges::stable_sort(candidates_, std::greater{}, &Candidate::score);
    candidates_.resize(std::max<std::size_t>(1, candidates_.size() / narrowing));
    effort_ *= narrowing;
  }
  return true;
}

std::optional<StrongBranching::Choice> StrongBranching::choice() const {
  if (candidates_.empty()) return std::nullopt;
  return candidates_.front().choice;
}

}  // namespace cabs::tsp
