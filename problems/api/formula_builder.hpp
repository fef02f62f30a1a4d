#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "cabs/problems/api.hpp"
#include "cabs/problems/maxsat/formula/formula.hpp"

namespace cabs::api {

/// Checks a caller's clauses one by one, and keeps them in the solver's own form. Throws `InputError`.
class FormulaBuilder {
 public:
  /// The arguments are as in `Clauses`.
  FormulaBuilder(std::vector<std::uint64_t> weights, std::uint64_t variables);

  void add_hard(std::span<const std::int64_t> clause);
  void add_soft(std::span<const std::int64_t> clause);

  std::size_t clauses() const { return hard_ + soft_; }

  /// Says, once for each batch of clauses and literals, that it is time for a checkpoint.
  bool has_done_a_batch();

  maxsat::Formula build() &&;

 private:
  void add(std::string_view kind, std::size_t index, std::span<const std::int64_t> clause,
           maxsat::Weight weight);

  std::vector<std::uint64_t> weights_;
  std::uint32_t variables_;
  maxsat::ClauseList list_;
  std::vector<maxsat::Literal> literals_;
  std::size_t hard_ = 0, soft_ = 0;
  std::size_t items_in_batch_ = 0;
};

/// For a caller whose clauses are not in vectors, such as Python.
Result solve_clauses(FormulaBuilder builder, const Options& options);

}  // namespace cabs::api
