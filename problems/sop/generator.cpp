#include "cabs/problems/sop/generator.hpp"

#include <fmt/ostream.h>

#include <numeric>
#include <span>

#include "cabs/problems/sop/instance.hpp"

namespace cabs::sop {
namespace {

void write(const Generator::Arguments& arguments, Random& random, std::ostream& out) {
  const auto size = static_cast<Site>(arguments.at("nodes"));
  std::vector<Site> rank(size);
  std::iota(rank.begin(), rank.end(), 0);
  random.shuffle(std::span(rank).subspan(1, size - 2));
  fmt::print(out,
             "NAME : sop-{0}\nTYPE : SOP\nDIMENSION : {0}\nEDGE_WEIGHT_TYPE : EXPLICIT\n"
             "EDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION\n{0}\n",
             size);
  const std::int64_t ordered = arguments.at("ordered-per-mille");
  const std::int64_t heaviest = arguments.at("max-weight");
  std::vector<Length> weights(size);
  for (Site row = 0; row < size; ++row) {
    for (Site column = 0; column < size; ++column) {
      const bool at_an_end = column == 0 || row == size - 1;
      const bool precedes = rank[column] < rank[row] && (at_an_end || random.below(1000) < ordered);
      weights[column] = precedes ? -1 : random.between(0, row == column ? 0 : heaviest);
    }
    fmt::print(out, "{}\n", fmt::join(weights, " "));
  }
  out << "EOF\n";
}

}  // namespace

Generator generator() {
  return {
      "sop",
      "sequential ordering with random weights and precedences",
      {{"nodes", "the number of nodes", 40, 2, most_sites},
       {"ordered-per-mille", "the chance that a pair of nodes has a precedence, in thousandths", 50, 0, 1000},
       {"max-weight", "the largest weight", 1000, 1, heaviest_weight}},
      write};
}

}  // namespace cabs::sop
