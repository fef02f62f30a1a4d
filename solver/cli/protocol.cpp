#include "cabs/solver/cli/protocol.hpp"

#include <fmt/format.h>

namespace cabs::cli {
namespace {

class EvaluationProtocol final : public Protocol {
 public:
  std::string solution(const Standing& standing, const Origin&, double) const override {
    return fmt::format("o {}\n", standing.best->cost());
  }

  std::string bound(const Standing& standing, const Origin&, double) const override {
    return fmt::format("c LB {}\n", *standing.bound);
  }

  std::string pass(const Standing&, const PassReport&, const Origin&, double) const override { return {}; }

  std::string result(const Standing& standing, double) const override {
    if (!standing.best)
      return standing.summary.status == Status::infeasible ? "s UNSATISFIABLE\n" : "s UNKNOWN\n";
    const char* line = standing.summary.status == Status::optimal ? "s OPTIMUM FOUND\n" : "s SATISFIABLE\n";
    return line + v_line(standing.best->values());
  }
};

}  // namespace

std::unique_ptr<Protocol> evaluation_protocol() { return std::make_unique<EvaluationProtocol>(); }

std::string v_line(const Values& values) {
  if (const auto* word = std::get_if<std::string>(&values)) return "v " + *word + "\n";
  return fmt::format("v {}\n", fmt::join(std::get<std::vector<std::int64_t>>(values), " "));
}

std::optional<double> Standing::gap() const {
  if (!best || !bound) return std::nullopt;
  return relative_gap(best->cost(), *bound);
}

std::string_view name_of(Status status) {
  switch (status) {
    case Status::optimal:
      return "optimal";
    case Status::feasible:
      return "feasible";
    case Status::infeasible:
      return "infeasible";
    case Status::unknown:
      break;
  }
  return "unknown";
}

std::string_view name_of(Ending ending) {
  switch (ending) {
    case Ending::proof:
      return "proof";
    case Ending::time_limit:
      return "time limit";
    case Ending::work_limit:
      return "work limit";
    case Ending::target:
      return "target";
    case Ending::gap:
      return "gap";
    case Ending::passes:
      return "last pass";
    case Ending::memory:
      return "memory limit";
    case Ending::interrupted:
      return "signal";
    case Ending::exhausted:
      return "nothing left to try";
    case Ending::failure:
      break;
  }
  return "failure";
}

}  // namespace cabs::cli
