// No one kind of round suits all formulas: on a tight timetable, the best halves the cost while the worst
// gains nothing. So rounds are short, and what they gain for their work decides the style of the next.
#pragma once

#include "cabs/problems/maxsat/formula/formula.hpp"
#include "cabs/problems/maxsat/polish/choice.hpp"

namespace cabs::maxsat {

/// The defaults are the first round's, which takes what is easy to get.
struct Style {
  bool exchanges = false;        ///< else the round is greedy
  std::uint64_t conflicts = 32;  ///< for one demand
  double noise = 0.4;            ///< goals rank by weight times a random factor up to 1 plus this
  double temperature = 0;        ///< the mean rise that an exchange may bring, in weights of a lost goal
  bool goals_first = false;      ///< the goals' variables are decided before the others
  bool roams = false;            ///< it starts where the last round ended, and not from the best model
};

class Rounds {
 public:
  const Style& style() const { return style_; }

  void note_work(Ticks spent);

  /// Of the best cost, by the work that is noted next.
  void note_gain(Weight gain);

  /// Whether this round has had its part of the work. A greedy round goes on while it gains, and the first
  /// to its end.
  bool is_overdue() const;

  void begin_next(Random& random);

 private:
  enum class Kind : std::uint8_t { exchanges, greedy, exchanges_with_goals_first };

  Style style_;
  std::uint64_t begun_ = 0;
  Ticks work_ = 0, began_at_ = 0, gained_at_ = 0;
  double gain_ = 0;  ///< in this round
  bool has_just_gained_ = false;
  Choice<Kind, 3> kind_{{Kind::exchanges, Kind::greedy, Kind::exchanges_with_goals_first}};
  Choice<std::uint64_t, 3> conflicts_{{24, 192, 1024}};
};

}  // namespace cabs::maxsat
