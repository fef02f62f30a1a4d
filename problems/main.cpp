#include <iterator>
#include <utility>

#include "cabs/problems/atsp/problem.hpp"
#include "cabs/problems/maxsat/problem.hpp"
#include "cabs/problems/tsp/problem.hpp"
#include "cabs/problems/tsplib/generators.hpp"
#include "cabs/problems/tsplib/reader.hpp"
#include "cabs/solver/cli/erase.hpp"
#include "cabs/solver/cli/program.hpp"

namespace cabs {
namespace {

std::unique_ptr<cli::AnyProblem> read_tsplib(Input& input) {
  tour::Instance instance = tsplib::read(input);
  if (instance.directed()) return cli::erase(atsp::Problem(std::move(instance)));
  return cli::erase(tsp::Problem(std::move(instance)));
}

std::unique_ptr<cli::AnyProblem> read_dimacs(Input& input) { return cli::erase(maxsat::read(input)); }

cli::Program program() {
  std::vector<Generator> generators = maxsat::generators();
  std::ranges::move(tsplib::generators(), std::back_inserter(generators));
  return {
      .name = "cabs",
      .version = CABS_VERSION,
      .formats = {{"TSPLIB", tsplib::recognises, read_tsplib}, {"DIMACS", maxsat::recognises, read_dimacs}},
      .generators = std::move(generators)};
}

}  // namespace
}  // namespace cabs

int main(int argc, char** argv) { return cabs::cli::run(cabs::program(), argc, argv); }
