#include <gtest/gtest.h>

#include "cabs/solver/search/settings.hpp"
#include "cabs/solver/search/widening.hpp"

namespace cabs {
namespace {

const Search standard = {.rules = {.delta = 3, .discrepancies = 1}};

TEST(Settings, NoChoiceKeepsTheDefault) {
  EXPECT_EQ(describe(resolve(standard, {}).rules), "delta 3, discrepancy 1");
}

TEST(Settings, NamedRulesStartWhereTheTreeSays) {
  EXPECT_EQ(describe(resolve(standard, {.prune = RuleSet{.delta = true, .children = true}}).rules),
            "delta 3, children 1");
}

TEST(Settings, AWidthAloneMeansLayeredBeamSearch) {
  const Search search = resolve(standard, {.width = 50});
  EXPECT_EQ(search.order, Order::layered);
  EXPECT_EQ(describe(search.rules), "width 50");
}

TEST(Settings, AnotherOrderBringsRulesThatSuitIt) {
  EXPECT_EQ(describe(resolve(standard, {.order = Order::best_first}).rules), "width 1");
  const Search layered = {.order = Order::layered, .rules = {.width = 8}};
  EXPECT_EQ(resolve(layered, {.order = Order::depth_first}).rules.width, unlimited);
}

TEST(Settings, NoRuleMeansDepthFirstBranchAndBound) {
  const Search search = resolve({.order = Order::layered, .rules = {.width = 8}}, {.prune = RuleSet{}});
  EXPECT_EQ(search.order, Order::depth_first);
  EXPECT_EQ(describe(search.rules), "none");
}

TEST(Settings, RulesWithoutAWidthMeanDepthFirst) {
  EXPECT_EQ(resolve({.order = Order::layered, .rules = {.width = 8}}, {.delta = 1}).order,
            Order::depth_first);
}

TEST(Settings, ContradictionsAreRefused) {
  EXPECT_THROW(resolve(standard, {.order = Order::depth_first, .width = 2}), UsageError);
  EXPECT_THROW(resolve(standard, {.prune = RuleSet{}, .delta = 2}), UsageError);
  EXPECT_THROW(resolve(standard, {.children = 0}), UsageError);
}

TEST(Increments, AQuantileIsAtMostAnEighthTooHigh) {
  for (std::uint64_t value = 1; value < unlimited / 3; value = 3 * value / 2 + 1) {
    Increments increments;
    increments.add(value);
    increments.add(unlimited);
    EXPECT_GE(increments.quantile(0.5), value);
    EXPECT_LE(increments.quantile(0.5), value + value / 8);
    EXPECT_EQ(increments.quantile(1), unlimited);
  }
}

Pressure pressure_of(Reason reason) {
  Pressure pressure;
  pressure.nodes[static_cast<std::size_t>(reason)] = 1;
  return pressure;
}

TEST(Widening, OnlyARuleThatDiscardedGivesWay) {
  const Rules rules = {.delta = 5, .width = 8, .children = 1};
  EXPECT_EQ(describe(Widening().widen(rules, pressure_of(Reason::width), 10)),
            "delta 5, width 16, children 1");
}

TEST(Widening, RulesGoWhenPassesStopGrowing) {
  Widening widening;
  Rules rules = {.discrepancies = 0};
  for (int pass = 0; pass < 5; ++pass) rules = widening.widen(rules, pressure_of(Reason::discrepancy), 100);
  EXPECT_EQ(rules, Rules{});
}

}  // namespace
}  // namespace cabs
