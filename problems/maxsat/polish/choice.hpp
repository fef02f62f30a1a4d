#pragma once

#include <algorithm>
#include <array>

#include "cabs/solver/random.hpp"
#include "cabs/solver/run/meter.hpp"

namespace cabs::maxsat {

/// A choice among a few settings that is made again and again. It shares out work and not turns, since one
/// setting's turn may be a hundred times as long as another's. A setting's share is the square of what it has
/// lately brought for its work, against the best one. The shares even out as rewards grow old.
template <class Setting, std::size_t count>
class Choice {
 public:
  /// At first they take turns in this order.
  explicit Choice(const std::array<Setting, count>& settings) : settings_(settings) {}

  Setting get() const { return settings_[chosen_]; }

  /// Takes the result of the present setting, and chooses the next.
  void learn(Ticks spent, double reward, Random& random) {
    record(static_cast<double>(spent + 1), reward);
    const double luck = lucky_rewards * last_reward_ / all_work_;
    const double best = std::ranges::max(accounts_, {}, &Account::rate).rate() + luck;
    std::array<double, count> places{};
    for (std::size_t at = 0; at < count; ++at) {
      const double worth = best > 0 ? (accounts_[at].rate() + luck) / best : 1;
      // The random factor keeps two choices from moving in step.
      places[at] = (1 + random.fraction()) * accounts_[at].work / std::max(least_share, worth * worth);
    }
    chosen_ = std::ranges::min_element(places) - places.begin();
  }

 private:
  /// More finds a setting sooner that has become the best, and slows the one that is.
  static constexpr double least_share = 0.15;

  /// Each setting is credited with so many rewards like the last, so that one lucky turn does not decide.
  static constexpr double lucky_rewards = 2;

  struct Account {
    double work = 0, reward = 0;
    double rate() const { return reward / (work + 1); }
  };

  /// A result counts for an eighth once the work has doubled.
  void record(double work, double reward) {
    const double fading = all_work_ / (all_work_ + work);
    all_work_ += work;
    for (Account& account : accounts_) {
      account.work *= fading * fading * fading;
      account.reward *= fading * fading * fading;
    }
    accounts_[chosen_].work += work;
    accounts_[chosen_].reward += reward;
    if (reward > 0) last_reward_ = reward;
  }

  std::array<Setting, count> settings_;
  std::array<Account, count> accounts_{};
  std::size_t chosen_ = 0;
  double all_work_ = 0, last_reward_ = 0;
};

}  // namespace cabs::maxsat
