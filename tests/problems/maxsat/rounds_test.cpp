#include "cabs/problems/maxsat/polish/rounds.hpp"

#include <gtest/gtest.h>

namespace cabs::maxsat {
namespace {

/// The part of so much more work that the second setting gets. Its turns are twenty times as long.
double second_share(Choice<int, 2>& choice, double work, std::array<double, 2> reward_per_tick) {
  Random random(1);
  std::array<double, 2> spent{};
  while (spent[0] + spent[1] < work) {
    const int setting = choice.get();
    const double ticks = setting == 0 ? 1'000 : 20'000;
    spent.at(setting) += ticks;
    choice.learn(static_cast<Ticks>(ticks), ticks * reward_per_tick.at(setting), random);
  }
  return spent[1] / (spent[0] + spent[1]);
}

TEST(Choice, SharesOutWorkAndNotTurns) {
  Choice<int, 2> choice({0, 1});
  EXPECT_NEAR(second_share(choice, 1e7, {0, 0}), 0.5, 0.15);
}

TEST(Choice, FollowsWhatPaysAndStarvesNothing) {
  Choice<int, 2> choice({0, 1});
  const double while_worse = second_share(choice, 1e7, {1, 0.1});
  EXPECT_GT(while_worse, 0.05);
  EXPECT_LT(while_worse, 0.25);
  EXPECT_GT(second_share(choice, 1e8, {0.1, 1}), 0.75);
}

TEST(Rounds, CutOffAGreedyRoundOnlyOnceItStopsGaining) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Rounds rounds;
    rounds.begin_next(random);
    rounds.note_work(ticks_per_second);
    EXPECT_FALSE(rounds.is_overdue()) << "the first round";
    rounds.begin_next(random);
    while (rounds.style().exchanges) rounds.begin_next(random);
    rounds.note_gain(1);
    rounds.note_work(ticks_per_second);
    EXPECT_FALSE(rounds.is_overdue());
    rounds.note_work(ticks_per_second);
    EXPECT_TRUE(rounds.is_overdue());
    rounds.begin_next(random);
    EXPECT_FALSE(rounds.style().roams) << "from a model that has not won back its light goals";
  }
}

}  // namespace
}  // namespace cabs::maxsat
