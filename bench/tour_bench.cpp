// The cost of each step of the tour improvers, on uniform points.

#include <benchmark/benchmark.h>

#include "bench/harness.hpp"
#include "cabs/problems/tour/candidate_store.hpp"
#include "cabs/problems/tour/crossover.hpp"
#include "cabs/problems/tour/greedy.hpp"
#include "cabs/problems/tour/lin_kernighan.hpp"

namespace cabs::tour {
namespace {

constexpr int depth = 10;

Instance uniform_instance(std::int64_t cities) {
  Random random(1);
  std::vector<Point> points(cities);
  for (Point& point : points) point = {1e6 * random.fraction(), 1e6 * random.fraction()};
  return Instance::from_points(Metric::euc_2d, points);
}

struct Workshop {
  explicit Workshop(const benchmark::State& state)
      : instance(uniform_instance(state.range())),
        graph(CandidateStore(instance).neighbours(unmeasured)),
        search(instance, graph, depth) {}

  SegmentedTour local_optimum(Meter& meter) {
    SegmentedTour tour(instance, *greedy_tour(instance, *graph, 1, random, meter));
    for (City city = 0; city < instance.size(); ++city) search.descend(tour, city, meter);
    return tour;
  }

  Meter unmeasured;
  Random random{2};
  Instance instance;
  std::shared_ptr<const CandidateGraph> graph;
  LinKernighan search;
};

void neighbours(benchmark::State& state) {
  const Workshop shop(state);
  bench::measure(state, [&](Meter& meter) { CandidateStore(shop.instance).neighbours(meter); });
}

void greedy(benchmark::State& state) {
  Workshop shop(state);
  bench::measure(state,
                 [&](Meter& meter) { greedy_tour(shop.instance, *shop.graph, 0, shop.random, meter); });
}

void greedy_and_descent(benchmark::State& state) {
  Workshop shop(state);
  bench::measure(state, [&](Meter& meter) { shop.local_optimum(meter); });
}

void kick(benchmark::State& state) {
  Workshop shop(state);
  SegmentedTour tour = shop.local_optimum(shop.unmeasured);
  City city = 0;
  bench::measure(state, [&](Meter& meter) {
    city = (city + 17) % tour.size();
    shop.search.kick(tour, city, shop.random, meter);
  });
}

/// A fixed number of matings, so that the population is still diverse at the end.
void mating(benchmark::State& state) {
  constexpr std::size_t members = 12;
  Workshop shop(state);
  std::vector<SegmentedTour> tours;
  EdgeCounts counts(shop.instance, members);
  while (tours.size() < members) counts.add(tours.emplace_back(shop.local_optimum(shop.unmeasured)));
  Crossover crossover(shop.instance, shop.graph, shop.random.fork());
  bench::measure(state, [&](Meter& meter) {
    const std::size_t a = shop.random.below(members);
    const std::size_t b = (a + 1 + shop.random.below(members - 1)) % members;
    crossover.mate(tours[a], tours[b], shop.random.below(shop.instance.size()), {effort_for(members), 80},
                   counts, meter);
  });
}

BENCHMARK(neighbours)->Arg(1000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(greedy)->Arg(1000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(greedy_and_descent)->Arg(1000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(kick)->Arg(1000)->Arg(100'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(mating)->Arg(5000)->Arg(20'000)->Iterations(1000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace cabs::tour
