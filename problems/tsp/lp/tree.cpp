#include "cabs/problems/tsp/lp/tree.hpp"

#include <utility>

#include "cabs/problems/tsp/lp/branching.hpp"
#include "cabs/problems/tsp/lp/columns.hpp"
#include "cabs/problems/tsp/lp/cutting_planes.hpp"
#include "cabs/problems/tsp/repair.hpp"

namespace cabs::tsp {

using tour::TourSlice;

namespace {

/// A larger pool saves rounds, and makes each one slower.
constexpr std::size_t pooled_per_vertex = 4;

/// A node is dear, so the first pass may keep many.
constexpr std::uint64_t first_width = 256;

constexpr std::size_t node_bytes_per_vertex = 200;

/// The LP, its factorisation and the pool; and the tables of crossings, which grow with the square.
constexpr std::size_t least_expander_bytes = std::size_t{2} << 20U;
constexpr std::size_t expander_bytes_per_vertex = 12'000;
constexpr std::size_t expander_bytes_per_pair = 2;

}  // namespace

struct LpSearch::Context {
  Context(const Network& network, const Tour& tour)
      : ring(network, tour), pool(pooled_per_vertex * ring.size()) {}

  const Ring ring;
  cuts::Pool pool;
};

/// One thread's LP, and how far it has come with its node.
class LpSearch::Expander::Work {
 public:
  explicit Work(const LpSearch& search) : search_(search), network_(*search.network_) {}

  void expand(const Node& node, Expansion& expansion) {
    if (!prepare(expansion.slice())) return expansion.suspend();
    if (!is_at(node)) start(node, expansion.slice());
    const State state = cut(expansion);
    if (state == State::working || (state == State::stalled && !branching_->run(expansion.slice()))) {
      return expansion.suspend();
    }
    node_.reset();
    if (state == State::failed) return expansion.abandon();
    if (state == State::stalled) add_children(expansion);
  }

 private:
  using State = CuttingPlanes::State;

  /// The ring and the gap need a tour, so the search makes its own if there is none.
  bool prepare(TourSlice& slice) {
    if (!repair_) {
      neighbours_ = search_.store_->neighbours(slice);
      if (!neighbours_) return false;
      repair_.emplace(network_.instance(), neighbours_, slice);
    }
    return repair_->run(slice) && slice.upper() != infinite<Length>;
  }

  bool is_at(const Node& node) const {
    return node_ && node_->parent == node.parent &&
           (!node.branch || node_->branch->lower == node.branch->lower);
  }

  void start(const Node& node, TourSlice& slice) {
    node_ = node;
    branching_.reset();
    if (!node.context || node.context != context_) {
      planes_.reset();
      context_ =
          node.context ? node.context : std::make_shared<Context>(network_, slice.incumbent()->solution);
      planes_.emplace(context_->ring, context_->pool, search_.settings_.sources);
    }
    Formulation formulation =
        node.parent ? *node.parent : first_formulation(network_, context_->ring, *neighbours_);
    if (node.branch) formulation.constraints.push_back(*node.branch);
    planes_->start(std::move(formulation), !node.parent, slice);
  }

  /// Runs the cutting planes, with repairs in between, and sets up the branching where they stall.
  State cut(Expansion& expansion) {
    TourSlice& slice = expansion.slice();
    while (!branching_) {
      if (slice.over() || !repair_->run(slice)) return State::working;
      const Ticks before = slice.spent();
      const State state = planes_->step(slice);
      if (!expansion.raise(planes_->bound())) return State::closed;
      if (state == State::closed || state == State::failed) return state;
      const bool is_due = search_.settings_.repairs && repair_->is_due(slice.spent() - before);
      if (is_due && planes_->has_new_point()) start_repair(slice);
      if (state == State::stalled) start_branching(slice);
    }
    return State::stalled;
  }

  void start_branching(TourSlice& slice) {
    Relaxation& relaxation = planes_->relaxation();
    Formulation solved = relaxation.formulation();
    std::erase_if(solved.constraints, [](const Constraint& constraint) {
      return constraint.standing.place == lp::Place::basic && !constraint.is_branching();
    });
    solved_ = std::make_shared<const Formulation>(std::move(solved));
    branching_.emplace(relaxation, network_.size(), planes_->point(), slice.upper(), slice);
    upper_ = slice.upper();
  }

  void start_repair(TourSlice& slice) {
    std::vector<cuts::Edge> point = planes_->point();
    std::ranges::stable_sort(point, std::greater{}, &cuts::Edge::x);
    std::vector<tour::Edge> preferred;
    for (const cuts::Edge& edge : point) {
      const tour::Edge arc = context_->ring.arc_of(edge.u, edge.v);
      if (arc.from != arc.to) preferred.push_back(arc);
    }
    repair_->start(preferred, slice);
  }

  void add_children(Expansion& expansion) {
    const auto choice = branching_->choice();
    if (!choice) return expansion.abandon();
    std::array branches = {Constraint(choice->cut), Constraint(choice->cut)};
    branches[0].upper = 2;
    branches[1].lower = 4;
    const Length cost = expansion.cost();
    for (const int side : {0, 1}) {
      const double gap = std::clamp(choice->gaps[side], 0.0, static_cast<double>(difference(upper_, cost)));
      expansion.child({context_, solved_, branches[side]}, cost, upper_ - static_cast<Length>(gap));
    }
  }

  const LpSearch& search_;
  const Network& network_;
  std::shared_ptr<const tour::CandidateGraph> neighbours_;
  std::optional<Repair> repair_;

  std::shared_ptr<Context> context_;
  std::optional<CuttingPlanes> planes_;
  std::optional<Node> node_;  ///< while it is suspended
  std::shared_ptr<const Formulation> solved_;
  std::optional<StrongBranching> branching_;
  Length upper_ = 0;  ///< that the branching's gaps refer to
};

LpSearch::Expander::Expander(const LpSearch& search) : work_(std::make_unique<Work>(search)) {}
LpSearch::Expander::~Expander() = default;

void LpSearch::Expander::expand(const Node& node, Expansion& expansion) { work_->expand(node, expansion); }

LpSearch::Expander LpSearch::expander() const { return Expander(*this); }

Search LpSearch::defaults() { return {.order = Order::best_first, .rules = {.width = first_width}}; }

std::size_t LpSearch::node_bytes() const { return node_bytes_per_vertex * network_->size(); }

std::size_t LpSearch::expander_bytes() const {
  return least_expander_bytes +
         (expander_bytes_per_vertex + expander_bytes_per_pair * network_->size()) * network_->size();
}

}  // namespace cabs::tsp
