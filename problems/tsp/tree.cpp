#include "cabs/problems/tsp/tree.hpp"

#include <algorithm>
#include <utility>

#include "cabs/problems/tsp/alpha_nearness.hpp"

namespace cabs::tsp {
namespace {

/// The root's ascent ends with a round that moves the bound by less than this share of the gap.
constexpr double root_tolerance = 0.02;

/// A larger core repeats the work of the smaller ones, so there should be few.
constexpr std::size_t quota_growth = 4;

/// What a link of a core takes while the core is chosen and searched. A small core is always allowed.
constexpr std::size_t bytes_per_link = 160;
constexpr std::size_t small_core = 5'000;
constexpr std::size_t least_links_per_vertex = 4;

/// A 1-tree, an ascent and a repair, each with its arrays.
constexpr std::size_t expander_bytes_per_vertex = 1000;

/// A child that is cut has gained at least the whole gap. This guesses how much more.
constexpr double gain_of_cut_child = 1.2;

}  // namespace

OneTreeSearch::Expander OneTreeSearch::expander() const { return Expander(*this); }

std::size_t OneTreeSearch::node_bytes() const {
  return sizeof(NodeState) + sizeof(WarmStart) +
         network_->size() * (sizeof(Weight) + sizeof(LinkId) * settings_.links_per_vertex / 2);
}

std::size_t OneTreeSearch::expander_bytes() const { return expander_bytes_per_vertex * network_->size(); }

std::size_t OneTreeSearch::largest_quota() const {
  return std::max(
      {small_core, least_links_per_vertex * network_->size(), settings_.core_bytes / bytes_per_link});
}

void OneTreeSearch::Expander::expand(const Node& node, Expansion& expansion) {
  if (node && node->quota > search_.largest_quota()) return expansion.drop();
  if (!progress_ || progress_->node != node) {
    progress_ = std::make_unique<Progress>();
    progress_->node = node;
    if (node && node->quota == 0) branch();
  }
  const bool done = prepare(expansion) &&
                    (node ? choose_core(expansion) && bound_children(expansion) : bound_root(expansion));
  if (!done) return expansion.suspend();

  std::ranges::stable_sort(progress_->children, {}, &NodeState::bound);
  for (Node& child : progress_->children) {
    const Length cost = network_.length_bound(child->bound);
    expansion.child(std::move(child), cost);
  }
  for (auto cut = progress_->cut; cut > 0; --cut) expansion.cut();
  progress_.reset();
}

bool OneTreeSearch::Expander::prepare(Expansion& expansion) {
  if (!neighbours_) neighbours_ = search_.store_->neighbours(expansion.slice());
  if (!neighbours_) return false;
  if (!repair_ && search_.settings_.repairs)
    repair_.emplace(network_.instance(), neighbours_, expansion.slice());
  return true;
}

bool OneTreeSearch::Expander::bound_root(Expansion& expansion) {
  auto& slice = expansion.slice();
  std::optional<HeldKarp>& held_karp = progress_->held_karp;
  do {
    if (!finish_repair(expansion)) return false;
    if (!held_karp) held_karp.emplace(network_, *neighbours_, slice);
    if (!held_karp->run(slice.upper(), slice)) return false;
    if (!expansion.raise(held_karp->bound())) return true;
    if (repair_ && held_karp->rounds() > 1) repair_->start(held_karp->tree_edges(), slice);
    if (const auto incumbent = slice.incumbent()) held_karp->include(incumbent->solution, slice);
  } while (!held_karp->settled(slice.upper(), root_tolerance));

  if (search_.settings_.suggests) search_.store_->suggest(alpha_nearest(network_, *held_karp, slice));
  progress_->children.push_back(std::make_shared<const NodeState>(NodeState{
      .start = WarmStart::of(held_karp->graph(), held_karp->scales(), held_karp->penalties()),
      .bound = held_karp->tree().bound(),
      .quota = std::min(search_.settings_.links_per_vertex * network_.size(), search_.largest_quota())}));
  return true;
}

bool OneTreeSearch::Expander::choose_core(Expansion& expansion) {
  Progress& progress = *progress_;
  if (progress.start) return true;
  auto& slice = expansion.slice();
  if (!finish_repair(expansion)) return false;
  const NodeState& node = *progress.node;
  const WarmStart& whole = *node.start;
  if (!progress.elimination) {
    progress.whole_tree.solve_graph(network_, whole.core->links, whole.penalties, slice);
    progress.elimination.emplace(network_, progress.whole_tree, node.quota);
  }
  if (!progress.elimination->run(network_.cutoff(slice.upper()), slice)) return false;

  progress.start = WarmStart::of(progress.elimination->survivors(), whole.core->scales, whole.penalties);
  progress.waiting.emplace_back();
  if (const auto bound = progress.elimination->bound_of_rest()) {
    // Only a sibling of the largest core asks for more than there is room for.
    const std::size_t quota =
        std::min(quota_growth * node.quota, std::max(search_.largest_quota(), node.quota + 1));
    progress.children.push_back(
        std::make_shared<const NodeState>(NodeState{.start = node.start, .bound = *bound, .quota = quota}));
  }
  progress.elimination.reset();
  return true;
}

void OneTreeSearch::Expander::branch() {
  const NodeState& node = *progress_->node;
  const Path<Choice> with = node.choices.then({node.branching.link, true});
  progress_->start = node.start;
  progress_->waiting = {node.choices.then({node.branching.link, false})};
  if (const auto rival = node.branching.rival) {
    progress_->waiting.push_back(with.then({*rival, false}));
    progress_->waiting.push_back(with.then({*rival, true}));
  } else {
    progress_->waiting.push_back(with);
  }
}

bool OneTreeSearch::Expander::bound_children(Expansion& expansion) {
  Progress& progress = *progress_;
  auto& slice = expansion.slice();
  while (finish_repair(expansion)) {
    if (progress.waiting.empty()) return true;
    const Ticks before = slice.spent();
    if (!std::exchange(progress.bounding, true))
      node_bound_.start(progress.start, progress.waiting.back(), progress.node->bound, slice);
    progress.bounding = !node_bound_.run(slice);
    const bool repairs = repair_ && repair_->is_due(slice.spent() - before);
    if (progress.bounding) return false;

    if (node_bound_.is_open()) {
      progress.children.push_back(
          std::make_shared<const NodeState>(node_bound_.state(search_.settings_.path_bytes)));
      learn(progress.waiting.back(), progress.children.back()->bound);
      if (repairs) repair_->start(node_bound_.likely_edges(), slice);
    } else {
      ++progress.cut;
      const Wide gap = network_.cutoff(slice.upper()) - progress.node->bound;
      learn(progress.waiting.back(),
            progress.node->bound + static_cast<Wide>(gain_of_cut_child * static_cast<double>(gap)));
    }
    progress.waiting.pop_back();
  }
  return false;
}

/// Only a child with a single new choice tells what that choice gains.
void OneTreeSearch::Expander::learn(const Path<Choice>& choices, Wide bound) const {
  const NodeState& parent = *progress_->node;
  if (choices.depth() != parent.choices.depth() + 1) return;
  const auto gain = static_cast<double>(std::max(bound - parent.bound, Wide{0}));
  parent.start->core->pseudo_costs.record(choices.step(), parent.branching.usage, gain);
}

}  // namespace cabs::tsp
