// The DIMACS reader's throughput, each MAX-SAT bound's cost for one node, and the local search's flips.

#include <benchmark/benchmark.h>

#include <string>

#include "bench/harness.hpp"
#include "cabs/problems/maxsat/local/flip_state.hpp"
#include "cabs/problems/maxsat/problem.hpp"
#include "cabs/problems/maxsat/tree/tree.hpp"

namespace cabs::maxsat {
namespace {

std::string random_text(std::int64_t variables, std::int64_t clauses, std::int64_t length) {
  return bench::generated(
      generators().front(),
      {{"variables", variables}, {"clauses", clauses}, {"length", length}, {"max-weight", 10}});
}

Formula parse(const std::string& text) {
  Input input = Input::from_text(text);
  return read_formula(input);
}

void read_dimacs(benchmark::State& state) {
  const std::string text = random_text(state.range() / 10, state.range(), 3);
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(parse(text));
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}
BENCHMARK(read_dimacs)->Arg(10'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

/// Random nodes a fifth of the way down, from the root's warm start. The upper bound is that of a node
/// which is just closed, as most are in a proof.
void bound_at_node(benchmark::State& state, BoundKind kind, std::int64_t variables, std::int64_t length) {
  const Formula formula = parse(random_text(variables, 10 * variables, length));
  const std::unique_ptr<Bound> bound = make_bound(formula, kind);
  Trail trail(formula);
  const Trail::Mark top = trail.mark();
  Random random(1);
  const auto examine = [&](Weight upper, const Verdict& root, Meter& meter) {
    while (trail.size() < variables / 5) trail.assign(literal_of(trail.first_free(), random.below(2) == 0));
    Verdict verdict{.warm_start = root.warm_start};
    bound->examine(trail, upper, meter, verdict);
    trail.undo(top);
    bound->backtrack(top);
    meter.spend(trail.take_work());
    return verdict.bound;
  };
  Verdict root;
  Meter unmeasured;
  bound->examine(trail, hard - 1, unmeasured, root);
  const Weight upper = examine(hard - 1, root, unmeasured);
  bench::measure(state, [&](Meter& meter) { benchmark::DoNotOptimize(examine(upper, root, meter)); });
}
BENCHMARK_CAPTURE(bound_at_node, sparse, BoundKind::sparse, 1000, 3)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(bound_at_node, dense, BoundKind::dense, 70, 3)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(bound_at_node, cycles, BoundKind::cycles, 120, 2)->Unit(benchmark::kMicrosecond);

void flip_variable(benchmark::State& state) {
  const Formula formula = parse(random_text(state.range() / 10, state.range(), 3));
  FlipState flips(formula, Assignment(formula.variables()));
  Meter unmeasured;
  flips.load(unmeasured);
  Random random(1);
  bench::measure(state, [&](Meter& meter) {
    flips.flip(random.below(formula.variables()));
    meter.spend(flips.take_work());
  });
}
BENCHMARK(flip_variable)->Arg(10'000)->Arg(1'000'000);

}  // namespace
}  // namespace cabs::maxsat
