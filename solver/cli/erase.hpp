#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "cabs/solver/cli/any_problem.hpp"
#include "cabs/solver/solve.hpp"

namespace cabs::cli {

template <PrintableProblem P>
class ErasedSolution final : public AnySolution {
 public:
  using Best = std::shared_ptr<const Incumbent<typename P::Cost, typename P::Solution>>;

  ErasedSolution(const P& problem, Best best) : problem_(problem), best_(std::move(best)) {}

  Wide cost() const override { return best_->cost; }
  const std::string& source() const override { return best_->source; }
  Values values() const override { return problem_.values(best_->solution); }

  std::string file_text() const override {
    if constexpr (requires { problem_.file_text(best_->solution, best_->cost); }) {
      return problem_.file_text(best_->solution, best_->cost);
    }
    return v_line(values());
  }

 private:
  const P& problem_;
  Best best_;
};

template <PrintableProblem P>
class ErasedProblem final : public AnyProblem {
 public:
  explicit ErasedProblem(P problem) : problem_(std::move(problem)) {}

  std::string describe() const override {
    if constexpr (requires { problem_.describe(); }) return problem_.describe();
    return "read";
  }

  std::size_t bytes() const override { return bytes_of(problem_); }

  std::optional<Wide> trivial_bound() const override {
    if (std::is_signed_v<typename P::Cost>) return std::nullopt;
    return 0;
  }

  Wide load_solution(Input& input) override {
    initial_ = problem_.read_solution(input);
    if (const auto cost = problem_.evaluate(*initial_)) return *cost;
    if constexpr (requires { problem_.violation(*initial_); }) {
      input.fail_at(0, "the solution is infeasible: " + problem_.violation(*initial_));
    }
    input.fail_at(0, "the solution is infeasible");
  }

  void solve(const Options& options, const AnyListener& listener) const override {
    const auto on_solution = [&](const auto& best, const Origin& origin) {
      listener.solution(std::make_shared<ErasedSolution<P>>(problem_, best), origin);
    };
    cabs::solve(problem_, options, {on_solution, listener.bound, listener.pass, listener.end}, initial_);
  }

 private:
  P problem_;
  std::optional<typename P::Solution> initial_;
};

/// Hands a problem to the command line.
template <PrintableProblem P>
std::unique_ptr<AnyProblem> erase(P problem) {
  return std::make_unique<ErasedProblem<P>>(std::move(problem));
}

}  // namespace cabs::cli
