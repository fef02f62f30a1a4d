#include "cabs/solver/any/any_problem.hpp"

#include <fmt/format.h>

#include <cmath>

namespace cabs {

std::string v_line(const Values& values) {
  if (const auto* word = std::get_if<std::string>(&values)) return "v " + *word + "\n";
  return fmt::format("v {}\n", fmt::join(std::get<std::vector<std::int64_t>>(values), " "));
}

void check_memory(const AnyProblem& problem, std::string_view name, std::size_t limit) {
  if (problem.bytes() <= limit) return;
  throw InputError(
      fmt::format("{}: the instance needs {:.2f} MiB, but the memory limit leaves {:.2f} MiB for it", name,
                  std::ldexp(problem.bytes(), -20), std::ldexp(limit, -20)));
}

}  // namespace cabs
