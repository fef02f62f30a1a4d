#pragma once

// What the micro-benchmarks share: generated input, and a check of the ticks that a step charges.

#include <benchmark/benchmark.h>

#include <sstream>
#include <string>

#include "cabs/solver/io/generator.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::bench {

/// Parameters without an argument have their standard value.
inline std::string generated(const Generator& generator, Generator::Arguments arguments) {
  for (const auto& parameter : generator.parameters) arguments.emplace(parameter.name, parameter.standard);
  Random random(1);
  std::ostringstream out;
  generator.write(arguments, random, out);
  return out.str();
}

/// Repeats `step(meter)`, and reports `ns/tick`, which should be near 1.
template <class Step>
void measure(benchmark::State& state, Step step) {
  Meter meter;
  for ([[maybe_unused]] auto round : state) step(meter);
  state.counters["ns/tick"] = {static_cast<double>(meter.spent()) / ticks_per_second,
                               benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

}  // namespace cabs::bench
