#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "cabs/solver/problem.hpp"
#include "cabs/solver/run/options.hpp"

namespace cabs::cli {

/// A checked solution of any problem.
class AnySolution {
 public:
  virtual ~AnySolution() = default;
  virtual Wide cost() const = 0;
  virtual const std::string& source() const = 0;
  virtual Values values() const = 0;
  virtual std::string file_text() const = 0;
};

/// A `Listener` for any problem.
struct AnyListener {
  std::function<void(std::shared_ptr<const AnySolution>, const Origin&)> solution;
  std::function<void(Wide, const Origin&)> bound;
  std::function<void(const PassReport&, const Origin&)> pass;
  std::function<void(const Summary&)> end;
};

/// A problem as the command line sees it. `erase` makes one.
class AnyProblem {
 public:
  virtual ~AnyProblem() = default;
  virtual std::string describe() const = 0;
  virtual std::size_t bytes() const = 0;

  /// A bound that holds before any search: 0 where costs have no sign.
  virtual std::optional<Wide> trivial_bound() const = 0;

  /// Reads a solution, which `solve` then starts from, and gives its cost.
  /// Throws `InputError` where it is unreadable or infeasible.
  virtual Wide load_solution(Input& input) = 0;

  virtual void solve(const Options& options, const AnyListener& listener) const = 0;
};

/// The `v` line, with its line end.
std::string v_line(const Values& values);

}  // namespace cabs::cli
