#include <fmt/core.h>

#include "cabs/solver/cli/arguments.hpp"
#include "cabs/solver/cli/commands.hpp"
#include "cabs/solver/cli/writing.hpp"

namespace cabs::cli {

int check_command(const Program& program, const Words& words) {
  const Arguments arguments(words, {});
  if (arguments.has("help")) {
    write_standard_output(
        fmt::format("Usage: {} check FILE SOLUTION\n\nPrints the solution's cost as an o line, and exits "
                    "with 0 only where it "
                    "is feasible.\nSOLUTION is a file from --output, or a run's standard output.\n",
                    program.name));
    return exit_done;
  }
  const Words& files = arguments.operands();
  if (files.size() != 2) throw UsageError("check takes an instance and a solution");
  if (files[0] == "-" && files[1] == "-") throw UsageError("only one file can be standard input");
  const auto problem = load_problem(program, files[0]);
  Input solution = Input::open(files[1]);
  write_standard_output(fmt::format("o {}\n", problem->load_solution(solution)));
  return exit_done;
}

}  // namespace cabs::cli
