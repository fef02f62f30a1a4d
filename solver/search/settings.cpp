#include "cabs/solver/search/settings.hpp"

#include <fmt/core.h>

#include <string_view>

namespace cabs {
namespace {

/// Where each rule starts when neither the user nor the tree says.
constexpr Rules first_rules = {.delta = 0, .width = 1, .children = 1, .discrepancies = 0};

void check(const SearchChoices& choices) {
  if (choices.width == 0U) throw UsageError("the width must be at least 1");
  if (choices.children == 0U) throw UsageError("the number of children must be at least 1");
  if (choices.passes == 0U) throw UsageError("the number of passes must be at least 1");
  if (choices.order == Order::depth_first && (choices.width || (choices.prune && choices.prune->width))) {
    throw UsageError("the rule width needs the order best-first or layered, not depth-first");
  }
  if (!choices.prune) return;
  const auto needs = [](bool has_start, bool in_use, std::string_view rule) {
    if (has_start && !in_use) {
      throw UsageError(fmt::format("the rule {} has a start, but is not among the rules to prune by", rule));
    }
  };
  needs(choices.delta.has_value(), choices.prune->delta, "delta");
  needs(choices.width.has_value(), choices.prune->width, "width");
  needs(choices.children.has_value(), choices.prune->children, "children");
  needs(choices.discrepancies.has_value(), choices.prune->discrepancy, "discrepancy");
}

RuleSet rules_in(const Rules& rules) {
  return {rules.delta != unlimited, rules.width != unlimited, rules.children != unlimited,
          rules.discrepancies != unlimited};
}

/// The rules that were named; or those that were given a start; or ones that suit the order.
RuleSet rules_to_use(const Search& defaults, const SearchChoices& choices) {
  if (choices.prune) return *choices.prune;
  const RuleSet started = {choices.delta.has_value(), choices.width.has_value(), choices.children.has_value(),
                           choices.discrepancies.has_value()};
  if (started != RuleSet{}) return started;
  if (choices.order.value_or(defaults.order) == defaults.order) return rules_in(defaults.rules);
  return choices.order == Order::depth_first ? rules_in(Search{}.rules) : RuleSet{.width = true};
}

/// Rules that lack a width would let an order that relies on one grow without limit.
Order order_to_use(const Search& defaults, const RuleSet& rules) {
  if (rules == rules_in(defaults.rules)) return defaults.order;
  if (!rules.width) return Order::depth_first;
  return defaults.order == Order::depth_first ? Order::layered : defaults.order;
}

}  // namespace

std::string describe(const Rules& rules) {
  std::string text;
  const auto add = [&](std::string_view name, std::uint64_t limit) {
    if (limit != unlimited) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name, limit);
  };
  add("delta", rules.delta);
  add("width", rules.width);
  add("children", rules.children);
  add("discrepancy", rules.discrepancies);
  return text.empty() ? "none" : text;
}

Search resolve(const Search& defaults, const SearchChoices& choices) {
  check(choices);
  const RuleSet in_use = rules_to_use(defaults, choices);
  const auto start = [&](bool used, std::optional<std::uint64_t> chosen, std::uint64_t Rules::*rule) {
    if (!used) return unlimited;
    return chosen.value_or(defaults.rules.*rule != unlimited ? defaults.rules.*rule : first_rules.*rule);
  };
  Search search = defaults;
  search.order = choices.order.value_or(order_to_use(defaults, in_use));
  search.rules = {start(in_use.delta, choices.delta, &Rules::delta),
                  start(in_use.width, choices.width, &Rules::width),
                  start(in_use.children, choices.children, &Rules::children),
                  start(in_use.discrepancy, choices.discrepancies, &Rules::discrepancies)};
  search.restart = choices.restart.value_or(defaults.restart);
  search.keep_cheapest = choices.keep_cheapest.value_or(defaults.keep_cheapest);
  search.passes = choices.passes.value_or(defaults.passes);
  search.closed_nodes = choices.closed_nodes.value_or(defaults.closed_nodes);
  return search;
}

}  // namespace cabs
