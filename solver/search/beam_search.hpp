#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <utility>

#include "cabs/solver/run/task.hpp"
#include "cabs/solver/search/best_first.hpp"
#include "cabs/solver/search/depth_first.hpp"
#include "cabs/solver/search/layered.hpp"
#include "cabs/solver/search/pass.hpp"
#include "cabs/solver/search/widening.hpp"

namespace cabs {

/// Whether a tree covers the whole instance. Only then are its bounds the instance's.
enum class Scope { instance, neighbourhood };

/// Complete anytime beam search (Zhang, AAAI 1998) over one tree: pass, widen, repeat, until a pass has
/// discarded nothing that could beat the incumbent. Several threads may step it at once.
template <Tree T>
class BeamSearch {
 public:
  using Cost = typename T::Cost;
  using TreeSlice = Slice<Cost, typename T::Solution>;

  BeamSearch(T tree, const Search& search, std::size_t memory_bytes, Scope scope = Scope::instance)
      : tree_(std::move(tree)),
        search_(search),
        scope_(scope),
        room_(memory_bytes / bytes_per_waiting_node(tree_)),
        tallest_stack_(std::max(room_ / 2, least_stack_room)),
        pass_(tree_),
        widening_(search.restart) {
    pass_.begin(make_order(), policy(), room_);
  }

  Turn step(TreeSlice& slice) {
    PassState state = pass_.run(slice);
    while (state == PassState::ended) {
      if (!restart(slice)) return Turn::finished;
      state = slice.over() ? PassState::running : pass_.run(slice);
    }
    if (scope_ == Scope::instance) publish_progress(slice);
    if (state == PassState::abandoned) return Turn::finished;
    return state == PassState::starved ? Turn::waiting : Turn::working;
  }

  /// Why a finished search ended; nothing where its tree gave up.
  std::optional<Ending> ending() const { return ending_; }

 private:
  /// A dive may hold this many waiting siblings under any memory limit.
  static constexpr std::size_t least_stack_room = 1U << 13U;

  /// Closes the pass that has ended, and opens the next where one is needed and allowed.
  bool restart(TreeSlice& slice) {
    auto [frontier, expanded, out_of_memory] = pass_.finish();
    ++passes_;
    least_dropped_ = std::min(least_dropped_.load(), frontier.least_dropped());
    if (scope_ == Scope::instance) {
      slice.report({passes_, describe(search_.rules), expanded, frontier.discarded()});
      prove(frontier.least(), slice);
    }
    const Cost upper = slice.upper();
    if (frontier.least() >= upper) return end(least_dropped_ >= upper ? Ending::proof : Ending::memory);
    if (passes_ == search_.passes) return end(out_of_memory ? Ending::memory : Ending::passes);

    if (out_of_memory) {
      finish_depth_first();
    } else {
      search_.rules = widening_.widen(search_.rules, frontier.pressure(upper), expanded);
    }
    if (search_.restart == Restart::root) {
      pass_.begin(make_order(), policy(), room_);
    } else {
      pass_.resume(frontier.release(), out_of_memory ? make_order() : nullptr, policy(), room_, slice);
    }
    return true;
  }

  bool end(Ending ending) {
    ending_ = ending;
    return false;
  }

  /// Plain depth-first search adds no node to the memory but the siblings of those on its path.
  void finish_depth_first() {
    search_.order = Order::depth_first;
    search_.rules = {};
    room_ = unlimited;
  }

  void prove(Cost least, TreeSlice& slice) const { slice.prove(std::min(least, least_dropped_.load())); }

  void publish_progress(TreeSlice& slice) {
    prove(pass_.least(), slice);
    const double closed = std::min(pass_.closed_portion(), 1.0);
    double before = most_closed_.load();
    if (closed > before && most_closed_.compare_exchange_strong(before, closed)) {
      slice.closed((closed - before) / (1 - before));
    }
  }

  std::unique_ptr<OpenNodes<T>> make_order() const {
    if (search_.order == Order::best_first) return std::make_unique<BestFirst<T>>();
    if (search_.order == Order::depth_first) return std::make_unique<DepthFirst<T>>();
    if constexpr (TracedNode<typename T::Node>) {
      if (search_.restart == Restart::root && search_.rules == Rules{.width = search_.rules.width}) {
        return std::make_unique<Layered<T, SlimItem<T>>>(tree_, search_);
      }
    }
    return std::make_unique<Layered<T, WholeItem<T>>>(tree_, search_);
  }

  Policy policy() const {
    const bool resumes = search_.restart == Restart::frontier && passes_ + 1 < search_.passes;
    return {.rules = search_.rules,
            .keep_cheapest = search_.keep_cheapest,
            .keep_discarded = resumes,
            .tallest_stack = tallest_stack_};
  }

  T tree_;
  Search search_;  ///< with the rules of the present pass
  const Scope scope_;
  std::size_t room_;
  const std::size_t tallest_stack_;
  Pass<T> pass_;
  Widening widening_;
  std::uint64_t passes_ = 0;
  std::optional<Ending> ending_;
  std::atomic<Cost> least_dropped_ = infinite<Cost>;  ///< in the passes before this one
  std::atomic<double> most_closed_ = 0;
};

}  // namespace cabs
