// The TSPLIB reader's throughput, and the cost of each step of the tour bounds.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <string>

#include "bench/harness.hpp"
#include "cabs/problems/atsp/assignment.hpp"
#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tsp/held_karp.hpp"
#include "cabs/problems/tsplib/generators.hpp"
#include "cabs/problems/tsplib/reader.hpp"

namespace cabs {
namespace {

std::string random_text(const std::string& kind, std::int64_t cities) {
  const std::vector<Generator> generators = tsplib::generators();
  return bench::generated(*std::ranges::find(generators, kind, &Generator::name), {{"cities", cities}});
}

tour::Instance parse(const std::string& text) {
  Input input = Input::from_text(text);
  return tsplib::read(input);
}

/// An instance after the first rounds of its ascent.
struct Ascended {
  Ascended(const std::string& kind, std::int64_t cities)
      : instance(parse(random_text(kind, cities))),
        network(instance),
        bound(network, *tour::CandidateStore(instance).neighbours(meter), meter) {
    while (bound.rounds() < 2) bound.run(infinite<tour::Length>, meter);
  }

  Meter meter;
  tour::Instance instance;
  tsp::Network network;
  tsp::HeldKarp bound;
};

void read_file(benchmark::State& state, const std::string& kind) {
  const std::string text = random_text(kind, state.range(0));
  while (state.KeepRunning()) benchmark::DoNotOptimize(parse(text));
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}

void ascend_40_steps(benchmark::State& state, const std::string& kind) {
  const Ascended start(kind, state.range(0));
  tsp::OneTree tree = start.bound.tree();
  tsp::Ascent ascent;
  const Wide cutoff = start.network.cutoff(infinite<tour::Length>);
  bench::measure(state, [&](Meter& meter) {
    ascent.start(tree, start.bound.graph().size(), {40, 0.2, 0.003, 0.7}, cutoff);
    ascent.run(tree, *start.bound.scales(), cutoff, meter);
  });
}

void price(benchmark::State& state, const std::string& kind) {
  const Ascended start(kind, state.range(0));
  tsp::Pricing pricing(start.network);
  bench::measure(state, [&](Meter& meter) {
    pricing.start(start.bound.graph(), start.bound.penalties());
    pricing.run(meter);
  });
}

void assign(benchmark::State& state) {
  const tour::Instance instance = parse(random_text("asymmetric", state.range(0)));
  const atsp::Arcs arcs(instance.size());
  bench::measure(state, [&](Meter& meter) { atsp::Assignment(instance).complete(arcs, meter); });
}

/// Over the arcs that a gap of 2% leaves.
void reassign(benchmark::State& state) {
  const tour::Instance instance = parse(random_text("asymmetric", state.range(0)));
  atsp::Arcs arcs(instance.size());
  atsp::Assignment assignment(instance);
  Meter unmeasured;
  assignment.complete(arcs, unmeasured);
  const tour::Length cost = assignment.cost();
  const tour::Length gap = cost / 50;
  std::vector<atsp::RankedArcs> ranking(instance.size());
  for (tour::City city = 0; city < instance.size(); ++city)
    ranking[city] = assignment.rank_arcs(city, cost, cost + gap);
  arcs.restrict(ranking, cost + gap);
  Random random(1);
  bench::measure(state,
                 [&](Meter& meter) { assignment.reassign(random.below(instance.size()), arcs, gap, meter); });
}

BENCHMARK_CAPTURE(read_file, points, "uniform")->Arg(100'000);
BENCHMARK_CAPTURE(read_file, matrix, "asymmetric")->Arg(1000);
BENCHMARK_CAPTURE(ascend_40_steps, points, "uniform")->Arg(100)->Arg(10'000);
BENCHMARK_CAPTURE(ascend_40_steps, directed, "asymmetric")->Arg(100);
BENCHMARK_CAPTURE(price, points, "uniform")->Arg(10'000);
BENCHMARK_CAPTURE(price, clusters, "clustered")->Arg(10'000);
BENCHMARK_CAPTURE(price, matrix, "symmetric")->Arg(1000);
BENCHMARK(assign)->Arg(100)->Arg(1000);
BENCHMARK(reassign)->Arg(100)->Arg(1000);

}  // namespace
}  // namespace cabs
