#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include "cabs/solver/solve.hpp"

// Checks of a problem against its known optimum, which is nothing for an infeasible instance.
namespace cabs::test {

struct NamedOptions {
  std::string name;
  Options options;
};

inline void add_machines(std::vector<NamedOptions>& all, const std::string& name,
                         const SearchChoices& search) {
  for (const unsigned threads : {1U, 3U}) {
    for (const std::size_t memory : {std::size_t{1} << 30U, std::size_t{4000}}) {
      all.push_back({fmt::format("{}, {} threads, {} bytes", name, threads, memory),
                     {.memory_limit = memory, .threads = threads, .search = search, .beam_only = true}});
    }
  }
}

/// The trees alone under each valid order, set of rules and restart, on one thread and on three, in ample
/// and in tiny memory; then the defaults with all tasks.
inline std::vector<NamedOptions> every_search() {
  std::vector<NamedOptions> all;
  for (const Order order : {Order::depth_first, Order::best_first, Order::layered}) {
    for (unsigned bits = 0; bits < 16; ++bits) {
      const RuleSet rules = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0, (bits & 8U) != 0};
      if (rules.width && order == Order::depth_first) continue;
      for (const Restart restart : {Restart::frontier, Restart::root}) {
        const auto name = fmt::format("order {}, rules {:04b}, restart {}", static_cast<int>(order), bits,
                                      static_cast<int>(restart));
        add_machines(all, name, {.order = order, .prune = rules, .restart = restart});
        if (bits == 1) {
          add_machines(all, name + ", no keep",
                       {.order = order, .prune = rules, .restart = restart, .keep_cheapest = false});
        }
      }
    }
  }
  for (const unsigned threads : {1U, 3U}) {
    all.push_back(
        {fmt::format("defaults, {} threads", threads), {.memory_limit = 1U << 30U, .threads = threads}});
    all.push_back(
        {fmt::format("defaults, {} threads, tiny", threads), {.memory_limit = 4000, .threads = threads}});
  }
  return all;
}

/// Solves, and checks each event and the result: bound <= optimum <= cost, and no false status.
template <Problem P>
Result<P> solve_honestly(const P& problem, const Options& options, std::optional<typename P::Cost> optimum) {
  using Cost = typename P::Cost;
  Cost upper = infinite<Cost>;
  Cost lower = no_bound<Cost>;
  ListenerOf<P> listener;
  listener.solution = [&](const auto& best, const Origin&) {
    EXPECT_LT(best->cost, upper);
    EXPECT_GE(best->cost, optimum.value_or(infinite<Cost>));
    upper = best->cost;
  };
  listener.bound = [&](Cost bound, const Origin& origin) {
    EXPECT_GT(bound, lower);
    EXPECT_LE(bound, optimum.value_or(infinite<Cost>)) << "from " << origin.source;
    lower = bound;
  };
  Result<P> result = solve(problem, options, listener);
  EXPECT_EQ(result.cost.value_or(infinite<Cost>), upper);
  EXPECT_EQ(result.cost, result.solution ? problem.evaluate(*result.solution) : std::nullopt);
  if (result.status == Status::optimal || result.status == Status::infeasible) {
    EXPECT_EQ(result.cost, optimum);
  }
  return result;
}

/// Each search proves the optimum. With `stride` n, only each n-th does, from `offset`: a test that gives
/// each of many instances another offset covers all searches at a fraction of the work.
template <Problem P>
void expect_every_search_proves(const P& problem, std::optional<typename P::Cost> optimum,
                                std::size_t stride = 1, std::size_t offset = 0) {
  static const std::vector<NamedOptions> all = every_search();
  for (std::size_t index = offset % stride; index < all.size() && !testing::Test::HasFailure();
       index += stride) {
    SCOPED_TRACE(all[index].name);
    EXPECT_EQ(solve_honestly(problem, all[index].options, optimum).status,
              optimum ? Status::optimal : Status::infeasible);
  }
}

/// Searches drawn by `seed` claim nothing false when they are stopped at ever larger numbers of ticks.
template <Problem P>
void expect_honest_when_stopped(const P& problem, std::optional<typename P::Cost> optimum,
                                std::uint64_t seed = 1) {
  static const std::vector<NamedOptions> all = every_search();
  Random random(seed);
  for (const NamedOptions& search : {all[random.below(all.size())], all[all.size() - 1 - random.below(4U)]}) {
    Options options = search.options;
    for (options.work_limit = 0; !testing::Test::HasFailure();
         options.work_limit += 1 + random.below(options.work_limit + 100)) {
      SCOPED_TRACE(fmt::format("{}, {} ticks", search.name, options.work_limit));
      if (solve_honestly(problem, options, optimum).ending != Ending::work_limit) break;
    }
  }
}

}  // namespace cabs::test
