#include "cabs/problems/maxsat/polish/rounds.hpp"

#include <utility>

namespace cabs::maxsat {
namespace {

/// A round may take this part of all work so far, plus the shortest allowance. Less judges the styles sooner,
/// and cuts more greedy rounds off before they have won back the light goals.
constexpr Ticks work_divisor = 6;
constexpr Ticks shortest_allowance = 20'000'000;

/// Drawn anew for each round. More of the first three leaves a local optimum sooner, and strays further.
constexpr std::array noises = {0.1, 0.4, 1.5};
constexpr std::array temperatures = {0.1, 0.3, 0.8};
constexpr double roaming_chance = 0.8;
constexpr double greedy_goals_first_chance = 0.1;

}  // namespace

void Rounds::note_work(Ticks spent) {
  work_ += spent;
  if (std::exchange(has_just_gained_, false)) gained_at_ = work_;
}

void Rounds::note_gain(Weight gain) {
  gain_ += static_cast<double>(gain);
  has_just_gained_ = true;
}

bool Rounds::is_overdue() const {
  const Ticks since = style_.exchanges ? began_at_ : gained_at_;
  return begun_ > 1 && work_ - since > work_ / work_divisor + shortest_allowance;
}

void Rounds::begin_next(Random& random) {
  const bool is_unfinished = !style_.exchanges && is_overdue();
  if (begun_ > 1) {
    kind_.learn(work_ - began_at_, gain_, random);
    conflicts_.learn(work_ - began_at_, gain_, random);
  }
  began_at_ = gained_at_ = work_;
  gain_ = 0;
  if (begun_++ == 0) return;
  const bool exchanges = kind_.get() != Kind::greedy;
  style_ = {.exchanges = exchanges,
            .conflicts = conflicts_.get(),
            .noise = exchanges ? 1 : noises[random.below(noises.size())],
            .temperature = temperatures[random.below(temperatures.size())],
            .goals_first = exchanges ? kind_.get() == Kind::exchanges_with_goals_first
                                     : random.fraction() < greedy_goals_first_chance,
            .roams = !is_unfinished && random.fraction() < roaming_chance};
}

}  // namespace cabs::maxsat
