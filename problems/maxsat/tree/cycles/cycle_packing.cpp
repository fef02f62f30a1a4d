#include "cabs/problems/maxsat/tree/cycles/cycle_packing.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace cabs::maxsat {
namespace {

/// The proximal term's stiffness, in typical edge costs. Stiffer moves the weights faster, and the
/// fractional assignment slower.
constexpr float stiffness = 0.6F;

/// How far the fractional assignment follows after each sweep. All the way, it oscillates.
constexpr float damping = 0.5F;

/// Scaled costs stay below 2^41, so the weights of a full pool sum within 63 bits.
constexpr int scaled_bits = 41;

/// A warm start keeps each leaning in one byte.
constexpr float leaning_steps = 254;

/// The edges are padded to a multiple of this, so that the loop over them compiles to vector code.
constexpr std::size_t lanes = 4;

constexpr std::array<float, 2> signs = {1, -1};
float sign_of(Claim claim) { return signs[claim & 1U]; }
float clamped(float pull) { return std::min(std::max(pull, -0.5F), 0.5F); }

template <class Visit>
void for_each_length(Visit visit) {
  [&]<std::size_t... Extra>(std::index_sequence<Extra...>) {
    (visit(std::integral_constant<std::size_t, 3 + Extra>{}), ...);
  }
  (std::make_index_sequence<OddCycle::longest - 2>{});
}

}  // namespace

CyclePacking::CyclePacking(const SignedGraph& graph)
    : graph_(graph),
      pool_(graph.edges()),
      separator_(graph),
      unit_(stiffness * graph.typical_cost()),
      leanings_((graph.edges() / lanes + 1) * lanes),
      pulls_(leanings_.size()),
      scale_bits_(scaled_bits - std::bit_width(static_cast<std::uint64_t>(graph.total()))),
      reduced_(graph.edges()) {}

void CyclePacking::start(const State* ancestor) {
  pool_.inherit(ancestor != nullptr ? std::span(ancestor->cycles) : std::span<const OddCycle>(), graph_);
  const float per_unit = 1 / unit_;
  for (std::size_t edge = 0; edge < graph_.edges(); ++edge) {
    const bool known = ancestor != nullptr && graph_.is_whole(edge);
    const std::int64_t cost = graph_.costs()[edge];
    leanings_[edge] = known ? static_cast<float>(ancestor->leanings[edge]) * (1 / leaning_steps) : 0;
    pulls_[edge] = leanings_[edge] - static_cast<float>(cost) * per_unit;
  }
  middle_ = graph_.mean_cost();
  pool_.for_each([this](const OddCycle& cycle) {
    for (const Claim claim : cycle.path()) pulls_[edge_of(claim)] += sign_of(claim) * cycle.weight;
  });
  work_ += 3 * graph_.edges() + 25 * pool_.size();
}

std::shared_ptr<const CyclePacking::State> CyclePacking::state() const {
  auto state = std::make_shared<State>();
  state->cycles.reserve(pool_.size());
  pool_.for_each([&state](const OddCycle& cycle) {
    if (cycle.weight > 0) state->cycles.push_back(cycle);
  });
  state->leanings.resize(leanings_.size());
  std::ranges::transform(leanings_, state->leanings.begin(),
                         [](float leaning) { return static_cast<std::int8_t>(leaning * leaning_steps); });
  return state;
}

void CyclePacking::separate(std::size_t sources) {
  pool_.drop_weightless();
  work_ += 6 * pool_.size();
  const auto vertices = graph_.free_vertices();
  work_ += separator_.separate(graph_.ground(), leanings_, pool_);
  for (sources = std::min(sources, vertices.size()); sources > 0; --sources) {
    work_ += separator_.separate(vertices[next_source_++ % vertices.size()], leanings_, pool_);
  }
}

// A claim is broken to the degree 1/2 + sign * leaning, and a cycle's degrees must sum to 1 or more.
template <std::size_t Length>
float CyclePacking::update_cycles() {
  constexpr float slack = 1 - 0.5F * Length;
  constexpr float step = 1.0F / Length;
  float* const pulls = pulls_.data();
  float weights = 0;
  for (OddCycle& cycle : pool_.of_length(Length)) {
    float violation = slack;
#pragma GCC unroll 12
    for (std::size_t i = 0; i < Length; ++i) {
      violation -= sign_of(cycle.claims[i]) * clamped(pulls[edge_of(cycle.claims[i])]);
    }
    const float change = std::max(violation * step, -cycle.weight);
    cycle.weight += change;
    weights += cycle.weight;
#pragma GCC unroll 12
    for (std::size_t i = 0; i < Length; ++i) {
      pulls[edge_of(cycle.claims[i])] += sign_of(cycle.claims[i]) * change;
    }
  }
  work_ += 3 * Length * pool_.of_length(Length).size() / 2;
  return slack * weights;
}

double CyclePacking::sweep() {
  float gained = 0;
  for_each_length([&](auto length) { gained += update_cycles<length>(); });
  std::array<float, lanes> losses{};
  for (std::size_t first = 0; first < pulls_.size(); first += lanes) {
    std::array<float, lanes> leanings{};
    std::array<float, lanes> pulls{};
    std::copy_n(&leanings_[first], lanes, leanings.begin());
    std::copy_n(&pulls_[first], lanes, pulls.begin());
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      losses[lane] += std::abs(leanings[lane] - pulls[lane]);
      const float move = damping * (clamped(pulls[lane]) - leanings[lane]);
      leanings_[first + lane] = leanings[lane] + move;
      pulls_[first + lane] = pulls[lane] + move;
    }
  }
  const float lost = std::accumulate(losses.begin(), losses.end(), 0.0F);
  work_ += pulls_.size() / 2;
  return middle_ + unit_ * (gained - lost / 2) / 2;
}

// With x = 1 where an edge's ends differ, a claim is broken by x or by 1 - x. Each assignment breaks one or
// more claims of each cycle, so taking weight * (broken - 1) off its cost leaves a lower bound, linear in x.
Weight CyclePacking::certify() {
  const std::int64_t scale = std::int64_t{1} << scale_bits_;
  const float to_scaled = unit_ * static_cast<float>(scale);
  const auto heaviest = static_cast<float>(graph_.total() * scale);
  for (std::size_t edge = 0; edge < reduced_.size(); ++edge) reduced_[edge] = graph_.costs()[edge] * scale;
  certified_ = graph_.constant() * scale;
  pool_.for_each([&](const OddCycle& cycle) {
    const auto weight = static_cast<std::int64_t>(std::min(heaviest, cycle.weight * to_scaled));
    certified_ += weight;
    for (const Claim claim : cycle.path()) {
      const std::int64_t if_differing = (claim & 1U) * weight;
      reduced_[edge_of(claim)] += 2 * if_differing - weight;
      certified_ -= if_differing;
    }
  });
  for (const std::int64_t reduced : reduced_) certified_ += std::min<std::int64_t>(reduced, 0);
  work_ += 2 * reduced_.size() + 8 * pool_.size();
  return rounded_up(certified_);
}

Weight CyclePacking::bound_if(Literal literal) const {
  const std::int64_t reduced = reduced_[variable_of(literal)];
  return rounded_up(certified_ + std::max<std::int64_t>(is_positive(literal) ? reduced : -reduced, 0));
}

/// The graph counts each cost twice.
Weight CyclePacking::rounded_up(std::int64_t scaled) const {
  return scaled <= 0 ? 0 : ((scaled - 1) >> (scale_bits_ + 1)) + 1;
}

}  // namespace cabs::maxsat
