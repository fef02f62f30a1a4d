#include "cabs/problems/maxsat/local/annealing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "cabs/problems/maxsat/local/best_seen.hpp"
#include "cabs/problems/maxsat/local/flip_state.hpp"

namespace cabs::maxsat {
namespace {

/// Worsening flips for each trial, at the start and the end of a cooling. Coolings take turns: a hot one
/// forgets its past, and a mild one keeps the order that has grown.
constexpr std::array hottest_rates = {0.08, 0.03};
constexpr double coldest_rate = 0.001;

/// The first cooling tries each variable so often. Each later one is longer by the factor.
constexpr double first_sweeps = 16;
constexpr double growth = 1.7;

/// The temperature is corrected after each block of trials. Its logarithm can rise by so much in a cooling
/// and in a block, and fall a few times as fast. More follows the schedule better, and jitters.
constexpr std::size_t block_trials = 512;
constexpr double cooling_correction = 20, block_correction = 0.2, fastest_fall = 4;

/// A block reads its random numbers from a table, and renews so many of them.
constexpr std::size_t table_size = 4 * block_trials;
constexpr int renewed = 4;

constexpr Ticks trial_ticks = 3;
constexpr Ticks flip_ticks = 80;

class Annealing final : public FormulaTask {
 public:
  Annealing(const Formula& formula, double hard_weight, Random random)
      : formula_(formula), hard_weight_(hard_weight), random_(random) {}

  Turn step(Run& slice) override {
    if (formula_.variables() == 0) return Turn::finished;
    if (!state_) start();
    if (!state_->load(slice)) return Turn::working;
    while (!slice.over()) {
      steer(try_block());
      slice.spend(state_->take_work() + trial_ticks * block_trials + flip_ticks * std::exchange(flips_, 0));
    }
    offer(slice, formula_, best_.cost(), best_.values());
    return Turn::working;
  }

 private:
  void start() {
    Assignment values(formula_.variables());
    for (std::uint8_t& value : values) value = random_.below(2);
    best_.reset(values);
    state_.emplace(formula_, std::move(values));
    if (state_->has_hard_clauses()) state_->set_soft_factor(1 / hard_weight_);
    temperature_ = state_->soft_factor() * FlipState::unit_penalty / 2;
    blocks_ = std::ceil(first_sweeps * formula_.variables() / block_trials);
    logarithms_.resize(table_size);
    std::ranges::generate(logarithms_, [this] { return random_logarithm(); });
  }

  float random_logarithm() { return static_cast<float>(std::log(1 - random_.fraction())); }

  /// Tries the next variables in turn, and counts the worsening flips.
  unsigned try_block() {
    unsigned worsening = 0;
    const Variable variables = formula_.variables();
    Variable variable = next_;
    const std::size_t offset = random_.below(table_size - block_trials);
    for (const float logarithm : std::span(logarithms_).subspan(offset, block_trials)) {
      variable = variable + 1 == variables ? 0 : variable + 1;
      const double gain = state_->gain(variable);
      if (gain < temperature_ * logarithm) continue;
      worsening += gain < 0 ? 1 : 0;
      flip(variable);
    }
    next_ = variable;
    for (int fresh = 0; fresh < renewed; ++fresh) logarithms_[random_.below(table_size)] = random_logarithm();
    return worsening;
  }

  void flip(Variable variable) {
    state_->flip(variable);
    best_.note_flip(variable);
    ++flips_;
    if (state_->cost() < best_.cost() && state_->falsified_hard().empty())
      best_.take(state_->values(), state_->cost());
  }

  void steer(unsigned worsening) {
    if (++block_ >= blocks_) {
      block_ = 0;
      blocks_ *= growth;
      ++coolings_;
    }
    const double hottest = hottest_rates[coolings_ % hottest_rates.size()];
    const double wanted = block_trials * hottest * std::pow(coldest_rate / hottest, block_ / blocks_);
    const double correction = std::min(block_correction, cooling_correction / blocks_);
    temperature_ *= std::exp(correction * std::max(1 - worsening / wanted, -fastest_fall));
    temperature_ = std::clamp(temperature_, 0x1p-10, 0x1p60);  // where no flip worsens, or all do
  }

  const Formula& formula_;
  double hard_weight_;
  Random random_;
  std::optional<FlipState> state_;
  BestSeen best_;
  std::vector<float> logarithms_;  ///< of random fractions
  Variable next_ = 0;
  Ticks flips_ = 0;
  double temperature_ = 1;
  std::size_t coolings_ = 0;
  double block_ = 0, blocks_ = 1;  ///< of this cooling
};

}  // namespace

TaskPointer annealing(const Formula& formula, double hard_weight, Random random) {
  return std::make_unique<Annealing>(formula, hard_weight, random);
}

}  // namespace cabs::maxsat
