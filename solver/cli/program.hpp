#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cabs/solver/cli/any_problem.hpp"
#include "cabs/solver/io/generator.hpp"

namespace cabs::cli {

/// A file format. The first of a program's formats that recognises the content reads it.
struct Format {
  std::string name;
  std::function<bool(Input&)> recognises;
  std::function<std::unique_ptr<AnyProblem>(Input&)> read;
};

struct Program {
  std::string name;
  std::string version;
  std::vector<Format> formats;
  std::vector<Generator> generators;
};

/// The whole command line: solve, `check` and `generate`. Returns the exit status, but a solve ends the
/// process itself, so that no thread and no clean-up can hold it past its time limit.
int run(const Program& program, int argc, const char* const* argv);

}  // namespace cabs::cli
