#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <sstream>

#include "cabs/solver/check.hpp"
#include "tests/solver/toy_problems.hpp"

namespace cabs::test {
namespace {

ShortestPath unit_graph(const std::string& arcs, bool undirected, ShortestPath graph) {
  std::istringstream words(arcs);
  for (std::string arc; words >> arc;) {
    graph.arcs[{arc[0], arc[1]}] = 1;
    if (undirected) graph.arcs[{arc[1], arc[0]}] = 1;
  }
  return graph;
}

class WidthExample : public testing::Test {
 protected:
  Result<ShortestPath> one_pass(std::uint64_t width) {
    return solve(graph,
                 {.search = {.order = Order::layered, .width = width, .passes = 1, .closed_nodes = 7}});
  }

  std::string visits;
  ShortestPath graph = unit_graph("IG IJ IE IH GD GJ JA JE EC EF EH AC CB", true,
                                  {.start = 'I', .goal = 'B', .guide = "BACGDJEFHI", .visits = &visits});
};

TEST_F(WidthExample, WidthOneDies) {
  const auto result = one_pass(1);
  EXPECT_EQ(visits, "IGD");
  EXPECT_EQ(result.status, Status::unknown);
  EXPECT_EQ(result.ending, Ending::passes);
}

TEST_F(WidthExample, WidthTwoFindsALongerPath) {
  const auto result = one_pass(2);
  EXPECT_EQ(result.solution, "IJACB");
  EXPECT_EQ(result.status, Status::feasible);
}

TEST_F(WidthExample, WidthThreeFindsTheShortest) { EXPECT_EQ(one_pass(3).solution, "IECB"); }

TEST_F(WidthExample, WidthFourFillsTheTableInLayerTwo) {
  const auto result = one_pass(4);
  EXPECT_EQ(visits, "IGJEH");
  EXPECT_EQ(result.status, Status::unknown);
  EXPECT_EQ(result.ending, Ending::memory);
}

TEST_F(WidthExample, WideningProvesLengthThree) {
  for (const Restart restart : {Restart::frontier, Restart::root}) {
    for (const std::uint64_t room : {unlimited, std::uint64_t{7}}) {
      for (std::uint64_t width = 1; width <= 5; ++width) {
        const auto result = solve(
            graph,
            {.search = {.order = Order::layered, .width = width, .restart = restart, .closed_nodes = room}});
        EXPECT_EQ(result.status, Status::optimal);
        EXPECT_EQ(result.cost, 3);
      }
    }
  }
}

TEST(ChildrenExample, OneChildFailsAndTwoSucceed) {
  std::string visits;
  const auto graph = unit_graph("AC AD AB CG DH GI", false,
                                {.start = 'A', .goal = 'H', .guide = "CDBGI", .visits = &visits});
  Options options = {.search = {.order = Order::layered, .children = 1, .passes = 1}};
  EXPECT_EQ(solve(graph, options).status, Status::unknown);
  EXPECT_EQ(visits, "ACGI");

  visits.clear();
  options.search.passes = 2;
  EXPECT_EQ(solve(graph, options).solution, "ADH");
  EXPECT_EQ(visits, "ACGID") << "the second pass resumes from D, and B still waits";
}

std::vector<PassReport> passes_of(const RandomTree& tree, const Options& options) {
  std::vector<PassReport> passes;
  solve(tree, options, {.pass = [&](const PassReport& pass, const Origin&) { passes.push_back(pass); }});
  return passes;
}

TEST(Rules, KeepingTheCheapestChildReachesASolution) {
  const ShortestPath graph = {.arcs = {{{'a', 'c'}, 5}, {{'a', 'd'}, 6}, {{'c', 'b'}, 9}, {{'d', 'b'}, 1}}};
  Options options = {.search = {.delta = 4, .passes = 1}};
  const auto kept = solve(graph, options);
  EXPECT_EQ(kept.solution, "acb");
  EXPECT_EQ(kept.bound, 6) << "the discarded child limits the bound";
  options.search.keep_cheapest = false;
  EXPECT_EQ(solve(graph, options).status, Status::unknown);
  options.search.delta = 6;
  EXPECT_EQ(solve(graph, options).solution, "adb");
}

TEST(Rules, DiscrepanciesCountDeparturesOnAPath) {
  std::string visits;
  const auto graph = unit_graph("ac ad ce cf dg dh", false, {.guide = "cdefgh", .visits = &visits});
  solve(graph, {.search = {.discrepancies = 1, .passes = 1}});
  EXPECT_EQ(visits, "acefdg");
}

TEST(Rules, WidthCapsTheOpenList) {
  std::string visits;
  const auto graph = unit_graph("ac ad ae cf cg", false, {.guide = "cfdge", .visits = &visits});
  solve(graph, {.search = {.order = Order::best_first, .width = 2, .passes = 1}});
  EXPECT_EQ(visits, "acfd");
}

TEST(Restart, FromTheFrontierNoNodeIsExpandedTwice) {
  std::string visits;
  const auto graph = unit_graph("ac ad ae cf cg dh di ej", false, {.visits = &visits});
  for (const Order order : {Order::depth_first, Order::best_first, Order::layered}) {
    visits.clear();
    EXPECT_EQ(solve(graph, {.search = {.order = order, .children = 1}}).status, Status::infeasible);
    std::ranges::sort(visits);
    EXPECT_EQ(visits, "acdefghij");
  }
}

TEST(Widening, PassesAboutDoubleWhateverTheScaleOfTheCosts) {
  for (const std::int64_t largest_step : {1000LL, 1'000'000'000'000LL}) {
    const RandomTree tree = {.height = 36, .largest_step = largest_step};
    const auto passes = passes_of(
        tree,
        {.work_limit = 20'000'000, .search = {.prune = RuleSet{.delta = true}, .restart = Restart::root}});
    ASSERT_GE(passes.size(), 5U);
    const double growth =
        std::pow(static_cast<double>(passes.back().expanded) / static_cast<double>(passes[1].expanded),
                 1.0 / static_cast<double>(passes.size() - 2));
    EXPECT_THAT(growth, testing::AllOf(testing::Gt(1.3), testing::Lt(3.5)));
  }
}

TEST(Memory, AFrontierThatDoesNotFitIsFinishedDepthFirst) {
  const auto passes = passes_of({.height = 14}, {.memory_limit = 10'000});
  ASSERT_GE(passes.size(), 2U);
  EXPECT_NE(passes.front().rules, "none");
  EXPECT_EQ(passes.back().rules, "none");
}

/// A root with many children of cost 0, each of which is a solution of cost 1.
struct Fan {
  using Cost = int;
  using Node = int;
  using Solution = int;

  static Fan expander() { return {}; }
  static Node root() { return 0; }
  static std::optional<Cost> evaluate(Solution /*leaf*/) { return 1; }

  static void expand(Node node, ExpansionOf<Fan>& out) {
    if (node != 0) return out.solution(1, node);
    for (Node leaf = 1; leaf < 10'000; ++leaf) out.child(leaf, 0);
  }
};

TEST(Memory, ADiveWhoseSiblingsDoNotFitDropsSomeAndProvesNothing) {
  EXPECT_EQ(solve(Fan{}, {.memory_limit = 1U << 30U, .search = {.prune = RuleSet{}}}).bound, 1);
  const auto result = solve(Fan{}, {.memory_limit = 4000, .search = {.prune = RuleSet{}}});
  EXPECT_EQ(result.cost, 1);
  EXPECT_EQ(result.bound, 0);
  EXPECT_EQ(result.ending, Ending::memory);
}

TEST(Memory, ADroppedNodeLimitsTheBoundButNotTheSearch) {
  const ShortestPath graph = {.arcs = {{{'a', 'c'}, 5},
                                       {{'a', 'd'}, 6},
                                       {{'a', 'e'}, 7},
                                       {{'c', 'b'}, 1},
                                       {{'d', 'b'}, 9},
                                       {{'e', 'b'}, 1}},
                              .unfinished = 'c'};
  for (const NamedOptions& search : every_search()) {
    const auto result = check_run(graph, search.options, 6);
    EXPECT_EQ(result.cost, 8) << search.name;
    EXPECT_EQ(result.bound, 5) << search.name;
    EXPECT_EQ(result.ending, Ending::memory) << search.name;
  }
}

TEST(Bound, ARootThatIsNeverFinishedStillGivesItsCost) {
  for (const auto ending : {&ExpansionOf<ShortestPath>::suspend, &ExpansionOf<ShortestPath>::abandon}) {
    const ShortestPath graph = {.arcs = {{{'a', 'b'}, 5}}, .unfinished = 'a', .leave = ending};
    for (NamedOptions search : every_search()) {
      search.options.work_limit = 100'000;
      search.options.threads = 1;  // Others could use up the work before the root's turn.
      const auto result = check_run(graph, search.options, 5);
      EXPECT_EQ(result.bound, 0) << search.name;
      EXPECT_EQ(result.status, Status::unknown) << search.name;
    }
  }
}

TEST(Bound, AnotherNodeThatGivesUpProvesNothing) {
  const ShortestPath graph = {.arcs = {{{'a', 'c'}, 7}, {{'a', 'd'}, 1}, {{'d', 'b'}, 1}},
                              .guide = "cd",
                              .unfinished = 'c',
                              .leave = &ExpansionOf<ShortestPath>::abandon};
  for (const NamedOptions& search : every_search()) check_run(graph, search.options, 2, search.name);
}

RC_GTEST_PROP(EverySearch, ProvesTheOptimumOfATree, (std::uint64_t seed)) {
  Random random(seed);
  const RandomTree tree = {random.next(), static_cast<int>(random.between(0, 7)),
                           static_cast<int>(random.between(1, 4)), random.between(0, 12),
                           random.below(2) * Ticks{20'000}};
  check_searches(tree, tree.optimum(), 3, seed);
  check_stops(tree, tree.optimum(), seed);
}

RC_GTEST_PROP(EverySearch, ProvesTheOptimumOfAGraphWithKeys, (std::uint64_t seed)) {
  Random random(seed);
  const ShortestPath graph = random_graph(random, static_cast<int>(random.between(2, 9)));
  check_searches(graph, graph.optimum(), 3, seed);
  check_stops(graph, graph.optimum(), seed);
}

TEST(EverySearch, ProvesTheOptimumOfATrellis) {
  for (std::uint32_t seed = 0; seed < 24; ++seed) {
    const Trellis trellis = {.seed = seed, .height = seed % 8, .states = 1 + seed};
    check_searches(trellis, trellis.optimum(), 3, seed);
    check_stops(trellis, trellis.optimum(), seed);
  }
}

TEST(Layers, ANarrowBeamKeepsExactlyTheBest) {
  const Trellis trellis = {.height = 40, .branching = 5, .states = 3000, .largest_step = 1'000'000'000};
  for (const std::uint64_t width : {1, 2, 7, 100, 1500}) {
    for (const Restart restart : {Restart::root, Restart::frontier}) {
      const SearchChoices search = {.width = width, .restart = restart, .passes = 1};
      EXPECT_EQ(solve(trellis, {.search = search}).cost, trellis.last_layer(width).front().length) << width;
    }
  }
}

TEST(Layers, WideOnesInShardsLoseNoOptimumAndKeepTheCap) {
  std::atomic<int> expansions = 0;
  const Trellis trellis = {
      .height = 14, .branching = 4, .states = 20'000, .largest_step = 1000, .expansions = &expansions};
  const auto optimum = trellis.optimum();
  for (const unsigned threads : {1U, 3U}) {
    for (const Restart restart : {Restart::root, Restart::frontier}) {
      for (const std::size_t memory : {1U << 30U, 1U << 21U}) {
        const SearchChoices search = {.width = 5000, .restart = restart};
        const Options options = {.memory_limit = memory, .threads = threads, .search = search};
        EXPECT_EQ(check_run(trellis, options, optimum).status, Status::optimal);
      }
    }
    expansions = 0;
    solve(trellis, {.threads = threads, .search = {.width = 5000, .restart = Restart::root, .passes = 1}});
    // The first seven layers hold under 5,461 nodes, and the incumbent cuts nearly all of the last.
    EXPECT_THAT(expansions.load(), testing::AllOf(testing::Gt(6 * 4900), testing::Lt(5461 + 8 * 5000)));
  }
}

TEST(Checker, PassesASoundModuleAndNamesEachFault) {
  const auto fault = [](const char* words) {
    return testing::ThrowsMessage<ModuleFault>(testing::HasSubstr(words));
  };
  EXPECT_NO_THROW(check(Trellis{}));
  EXPECT_THAT([] { check(Trellis{.optimism = 1}); }, fault("a cost that is no lower bound: root/"));
  EXPECT_THAT([] { check(Trellis{.coarseness = 2}); }, fault("wrong dominance: root/"));
  EXPECT_THAT([] { check(Trellis{}, *Trellis{}.optimum() - 1); }, fault("the tree has a best solution of"));
  EXPECT_THAT([] { check_searches(Trellis{}, *Trellis{}.optimum() - 1); }, fault("gave the lower bound"));
  EXPECT_THAT([] { check(Trellis{.height = 2000, .branching = 1}); }, fault("too large to check"));
}

TEST(EverySearch, ProvesATreeThatKeepsThreadsBusy) {
  const RandomTree tree = {.seed = 5, .height = 18, .branching = 2, .largest_step = 30, .ticks = 1000};
  check_searches(tree, tree.optimum());
}

}  // namespace
}  // namespace cabs::test
