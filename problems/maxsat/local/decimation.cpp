#include "cabs/problems/maxsat/local/decimation.hpp"

#include <algorithm>

namespace cabs::maxsat {
namespace {

/// The heaviest of so many of the newest soft unit clauses goes first. More is greedier and slower.
constexpr std::size_t unit_samples = 8;

constexpr Ticks decision_ticks = 60;

}  // namespace

bool Decimation::advance(Random& random, Meter& meter) {
  while (!trail_.is_complete() && !meter.over()) {
    trail_.assign(next_literal(random));
    meter.spend(trail_.take_work() + decision_ticks);
  }
  return trail_.is_complete();
}

Literal Decimation::next_literal(Random& random) {
  const std::size_t old = units_.size();
  for (const Clause unit : trail_.units().subspan(std::exchange(units_taken_, trail_.units().size()))) {
    if (trail_.open_length(unit) == 1) units_.push_back({trail_.remainder(unit), formula_.weight(unit)});
  }
  random.shuffle(std::span(units_).subspan(old));
  while (!units_.empty()) {
    const auto newest = std::span(units_).last(std::min(unit_samples, units_.size()));
    const Literal literal =
        std::exchange(*std::ranges::max_element(newest, {}, &Unit::weight), units_.back()).literal;
    units_.pop_back();
    if (trail_.is_free(variable_of(literal))) return literal;
  }
  return literal_of(trail_.first_free(), random.below(2) == 0);
}

}  // namespace cabs::maxsat
