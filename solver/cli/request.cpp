#include "cabs/solver/cli/request.hpp"

#include <unistd.h>

#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <sstream>

#include "cabs/solver/cli/memory.hpp"
#include "cabs/solver/cli/output_file.hpp"
#include "cabs/solver/cli/streams.hpp"

namespace cabs::cli {
namespace {

constexpr unsigned most_threads = 1024;
constexpr std::size_t mebibyte = std::size_t{1} << 20U;

struct Group {
  std::string title;
  std::vector<Option> options;
};

std::vector<Group> groups() {
  return {
      {"Limits",
       {{"time-limit", "SECONDS", "stop after this wall-clock time, reading included"},
        {"work-limit", "TICKS", "stop after this much work; a tick takes about a nanosecond"},
        {"target", "COST", "stop at a solution that costs no more"},
        {"gap", "FRACTION", "stop when (cost - bound) / |cost| is no larger"},
        {"memory-limit", "MIB",
         "for the whole process, of which the program takes 12; default: half of what the machine allows"},
        {"threads", "N", "default: the cores that the process may use"},
        {"seed", "N", "default: 1"}}},
      {"Input and output",
       {{"initial", "FILE", "start from this solution"},
        {"output", "FILE", "keep the best solution in this file"},
        {"plot", "FILE.svg", "draw the solution, and cost and bound over time"},
        {"json", "", "print events as JSON Lines"},
        {"log-level", "LEVEL", "debug, info (the default), warn, error or off"},
        {"mse-exit-codes", "", "exit with 30 (optimal), 20 (infeasible), 10 (feasible) or 0"},
        {"version", "", "print the version"}}},
      {"Search (each problem has its own defaults)",
       {{"order", "ORDER", "depth-first, best-first or layered"},
        {"prune", "RULES", "none, or any of delta, width, children and discrepancy, joined by commas"},
        {"delta", "COST", "first pass: how much a child may cost over its parent"},
        {"width", "N", "first pass: nodes in a layer or in the open list"},
        {"children", "N", "first pass: children of each node"},
        {"discrepancies", "N", "first pass: departures from the best child on a path"},
        {"restart", "FROM", "frontier (the discarded nodes) or root"},
        {"passes", "N", "stop after this many passes; 1 is plain beam search"},
        {"no-keep-cheapest", "", "let delta discard a node's cheapest child too"},
        {"beam-only", "", "run the trees alone, without improvers or bounders"}}},
  };
}

RuleSet rules_from(const std::string& list) {
  RuleSet rules;
  if (list == "none") return rules;
  const std::array in_use = {&rules.delta, &rules.width, &rules.children, &rules.discrepancy};
  std::istringstream names(list + ",");
  for (std::string name; std::getline(names, name, ',');) {
    const std::size_t rule =
        choose("prune", std::string(trim(name)), {"delta", "width", "children", "discrepancy", "none"});
    if (rule == in_use.size()) throw UsageError("--prune none does not combine with a rule");
    *in_use[rule] = true;
  }
  return rules;
}

SearchChoices search_from(const Arguments& arguments) {
  SearchChoices search = {.delta = arguments.number<std::uint64_t>("delta"),
                          .width = arguments.number<std::uint64_t>("width", 1),
                          .children = arguments.number<std::uint64_t>("children", 1),
                          .discrepancies = arguments.number<std::uint64_t>("discrepancies"),
                          .passes = arguments.number<std::uint64_t>("passes", 1)};
  if (const auto order = arguments.choice("order", {"depth-first", "best-first", "layered"})) {
    search.order = std::array{Order::depth_first, Order::best_first, Order::layered}[*order];
  }
  if (const auto restart = arguments.choice("restart", {"frontier", "root"})) {
    search.restart = std::array{Restart::frontier, Restart::root}[*restart];
  }
  if (const auto rules = arguments.text("prune")) search.prune = rules_from(*rules);
  if (arguments.has("no-keep-cheapest")) search.keep_cheapest = false;
  resolve({}, search);  // refuses contradictions before the file is read
  return search;
}

/// Costs are signed in some problems, use all 64 bits in others, and may be real.
std::optional<long double> target_from(const Arguments& arguments) {
  const auto word = arguments.text("target");
  if (!word) return std::nullopt;
  if (const auto cost = parse_number<std::int64_t>(*word)) return *cost;
  if (const auto cost = parse_number<std::uint64_t>(*word)) return *cost;
  if (const auto cost = parse_number<double>(*word)) return *cost;
  throw UsageError("--target takes a number, not " + quote(*word));
}

Options options_from(const Arguments& arguments) {
  const auto mebibytes = arguments.number<std::size_t>("memory-limit", 1, unlimited / mebibyte);
  const auto threads = arguments.number<unsigned>("threads", 1, most_threads);
  return {.time_limit = arguments.number<double>("time-limit"),
          .work_limit = arguments.number<Ticks>("work-limit").value_or(unlimited_ticks),
          .goals = {target_from(arguments), arguments.number<double>("gap")},
          .memory_limit = mebibytes ? std::optional(confine_process(*mebibytes * mebibyte)) : std::nullopt,
          .threads = share_address_space(threads ? *threads : available_cores()),
          .seed = arguments.number<std::uint64_t>("seed").value_or(1),
          .search = search_from(arguments),
          .beam_only = arguments.has("beam-only")};
}

/// The output may be the initial solution, which it never makes worse, and it may join standard output.
void check_outputs(const Request& request) {
  const auto protect = [](const char* option, const auto& output, const char* what,
                          const std::optional<std::string>& file) {
    if (!output || !file || !would_replace(*output, *file == "-" ? "/dev/stdin" : *file)) return;
    throw UsageError(fmt::format("{} would replace {}", option, what));
  };
  protect("--output", request.output, "the instance", request.file);
  protect("--plot", request.plot, "the instance", request.file);
  protect("--plot", request.plot, "the initial solution", request.initial);
  if (request.output != "-") protect("--plot", request.plot, "the file of --output", request.output);
  protect("--plot", request.plot, "the file of standard output", "/dev/stdout");
  protect("--plot", request.plot, "the file of standard error", "/dev/stderr");
  if (!is_behind(STDOUT_FILENO, "/dev/stderr")) {
    protect("--output", request.output, "the file of standard error", "/dev/stderr");
  }
}

}  // namespace

std::vector<Option> solve_options() {
  std::vector<Option> all;
  for (const Group& group : groups()) all.insert(all.end(), group.options.begin(), group.options.end());
  return all;
}

std::string solve_options_help() {
  std::string help;
  for (const Group& group : groups()) help += help_for(group.title, group.options);
  return help;
}

Request request_from(const Arguments& arguments) {
  const std::vector<std::string>& files = arguments.operands();
  if (files.empty()) throw UsageError("name a file to solve, or - for standard input");
  if (files.size() > 1) throw UsageError("one file at a time: " + quote(files[1]) + " is a second");
  Request request = {.file = files.front(),
                     .initial = arguments.text("initial"),
                     .output = arguments.text("output"),
                     .plot = arguments.text("plot"),
                     .options = options_from(arguments),
                     .log_level = arguments.text("log-level").value_or("info"),
                     .json = arguments.has("json"),
                     .mse_exit_codes = arguments.has("mse-exit-codes")};
  choose("log-level", request.log_level, {"trace", "debug", "info", "warn", "warning", "error", "off"});
  if (request.plot && !boost::algorithm::iends_with(*request.plot, ".svg")) {
    throw UsageError("--plot writes SVG, so it takes a name that ends in .svg");
  }
  if (request.file == "-" && request.initial == "-") throw UsageError("only one file can be standard input");
  check_outputs(request);
  return request;
}

}  // namespace cabs::cli
