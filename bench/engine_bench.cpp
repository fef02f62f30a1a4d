// The engine's own cost for each node: the tree's expansions take only a few nanoseconds.

#include <benchmark/benchmark.h>

#include "cabs/solver/solve.hpp"
#include "tests/solver/toy_problems.hpp"

namespace cabs {
namespace {

void search(benchmark::State& state, const SearchChoices& choices) {
  const test::RandomTree tree = {.height = 26, .largest_step = 1000};
  std::uint64_t nodes = 0;
  const ListenerOf<test::RandomTree> listener = {
      .pass = [&](const PassReport& pass, const Origin&) { nodes += pass.expanded; }};
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(solve(tree, {.memory_limit = 1U << 30U, .search = choices}, listener));
  }
  state.counters["per_node"] = {static_cast<double>(nodes),
                                benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

BENCHMARK_CAPTURE(search, depth_first, {.prune = RuleSet{}});
BENCHMARK_CAPTURE(search, delta_from_frontier, {.delta = 0});
BENCHMARK_CAPTURE(search, delta_from_root, {.delta = 0, .restart = Restart::root});
BENCHMARK_CAPTURE(search, best_first, {.order = Order::best_first});
BENCHMARK_CAPTURE(search, layered, {.order = Order::layered, .restart = Restart::root});

}  // namespace
}  // namespace cabs
