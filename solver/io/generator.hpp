#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "cabs/solver/random.hpp"

namespace cabs {

/// A kind of seeded random instance, for `cabs generate NAME`.
struct Generator {
  /// A whole-number option, such as `--cities`.
  struct Parameter {
    std::string name;
    std::string help;
    std::int64_t standard, least, most;
  };

  /// A value within its range for each parameter, by name.
  using Arguments = std::map<std::string, std::int64_t>;

  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;

  /// Throws `UsageError`, before it writes, where the arguments do not fit together.
  std::function<void(const Arguments&, Random&, std::ostream&)> write;
};

}  // namespace cabs
