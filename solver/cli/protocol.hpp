#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cabs/solver/cli/any_problem.hpp"

namespace cabs::cli {

/// What is known of a run so far.
struct Standing {
  std::shared_ptr<const AnySolution> best;
  std::optional<Wide> bound;
  std::uint64_t pass = 0;  ///< the last one that was finished
  Summary summary;

  std::optional<double> gap() const;
};

/// The text of standard output for each event. `seconds` count from the start of the process.
class Protocol {
 public:
  virtual ~Protocol() = default;
  virtual std::string solution(const Standing& standing, const Origin& origin, double seconds) const = 0;
  virtual std::string bound(const Standing& standing, const Origin& origin, double seconds) const = 0;
  virtual std::string pass(const Standing& standing, const PassReport& pass, const Origin& origin,
                           double seconds) const = 0;
  virtual std::string result(const Standing& standing, double seconds) const = 0;
};

/// The lines `o`, `c LB`, `s` and `v` of the MaxSAT Evaluation.
std::unique_ptr<Protocol> evaluation_protocol();

/// One JSON object a line.
std::unique_ptr<Protocol> json_protocol();

std::string_view name_of(Status status);
std::string_view name_of(Ending ending);

}  // namespace cabs::cli
