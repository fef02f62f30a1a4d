#include "cabs/problems/tsp/bounder.hpp"

#include "cabs/problems/tsp/alpha_nearness.hpp"
#include "cabs/problems/tsp/neighbour_bound.hpp"

namespace cabs::tsp {
namespace {

/// The ascent ends with a round that moves the bound by less than this share of the gap.
constexpr double tolerance = 0.005;

/// The first rounds close most of the gap and give the candidates, so they count as progress before they end.
constexpr int urgent_rounds = 3;

/// Beyond this many cities the first round takes seconds of the run, so a weaker bound goes before it.
constexpr tour::City most_cities_to_wait = 100'000;

}  // namespace

Turn Bounder::step(Slice<Length, Tour>& slice) {
  if (!bound_) {
    const auto neighbours = store_->neighbours(slice);
    if (!neighbours) return Turn::working;
    if (const tour::Instance& instance = network_->instance(); instance.size() > most_cities_to_wait) {
      slice.prove(neighbour_bound(instance, neighbours->outgoing, slice).value_or(no_bound<Length>));
    }
    if (slice.stopped()) return Turn::working;
    bound_.emplace(*network_, *neighbours, slice);
  }
  if (bound_->rounds() < urgent_rounds) slice.improved();
  while (bound_->run(slice.upper(), slice)) {
    slice.prove(bound_->bound());
    if (bound_->rounds() > 1) store_->suggest(alpha_nearest(*network_, *bound_, slice));
    if (bound_->settled(slice.upper(), tolerance)) {
      bound_.reset();
      return Turn::finished;
    }
    if (const auto incumbent = slice.incumbent()) bound_->include(incumbent->solution, slice);
  }
  return Turn::working;
}

}  // namespace cabs::tsp
