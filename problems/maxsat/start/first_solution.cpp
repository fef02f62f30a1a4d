#include "cabs/problems/maxsat/start/first_solution.hpp"

#include <algorithm>
#include <optional>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/local/focused_walk.hpp"
#include "cabs/problems/maxsat/local/local_search.hpp"
#include "cabs/problems/maxsat/simplify/simplification.hpp"

namespace cabs::maxsat {
namespace {

/// The search that the clause lengths favour has so many turns for each of the other's.
constexpr unsigned favoured_turns = 7;

/// For so much work for each literal it is alone, since the other's set-up is long on a large formula.
constexpr Ticks head_start_ticks = 200;

constexpr Ticks copying_ticks = 20;

/// Simplified, unless the formula is too large for that. Nothing if the run ends first.
std::optional<Simplified> hard_part(const Formula& formula, Meter& meter) {
  if (!is_huge(formula)) return simplify(formula, {Keep::feasibility}, meter);
  ClauseList list;
  std::vector<Literal> literals;
  for (Clause clause = 0; clause < formula.clauses(); ++clause) {
    if (!formula.is_hard(clause)) continue;
    if (meter.stopped()) return std::nullopt;
    literals.assign(formula.literals(clause).begin(), formula.literals(clause).end());
    list.add(literals, hard);
  }
  meter.spend(copying_ticks * list.total_length());
  Simplified part = {Formula(std::move(list), formula.variables()), VariableMap(formula)};
  part.map.close(part.formula);
  return part;
}

/// The two searches on a formula of hard clauses, with a board of their own.
class Searches {
 public:
  Searches(const Formula& formula, Random& random)
      : board_([&formula](const Assignment& values) { return formula.cost(values); }, stop_),
        penalties_(local_search(formula, SoftScheme::expiring, random.fork())),
        walk_(focused_walk(formula, random.fork())),
        favours_walk_(looks_random(formula)),
        head_start_(head_start_ticks * formula.total_length() / longest_turn) {}

  /// Gives the solution once there is one.
  auto advance(Meter& meter) {
    ++turns_;
    const bool is_favoured_turn = turns_ <= head_start_ || turns_ % (favoured_turns + 1) != 0;
    const bool walks = walk_ && is_favoured_turn == favours_walk_;
    Run slice(board_, std::min(meter.left(), longest_turn));
    if ((walks ? walk_ : penalties_)->step(slice) == Turn::finished && walks) walk_.reset();
    meter.spend(slice.spent() + 1);
    return board_.incumbent();
  }

 private:
  /// The run's end is noticed only between turns.
  static constexpr Ticks longest_turn = 10'000'000;

  Stop stop_;
  Board<Weight, Assignment> board_;
  TaskPointer penalties_, walk_;
  bool favours_walk_;
  std::uint64_t head_start_, turns_ = 0;
};

class FirstSolution final : public FormulaTask {
 public:
  FirstSolution(const Formula& formula, Random random) : formula_(formula), random_(random) {}

  Turn step(Run& slice) override {
    if (slice.upper() == hard && search(slice)) return Turn::working;
    searches_.reset();
    hard_part_.reset();
    return Turn::finished;
  }

 private:
  /// Says whether there is more to do.
  bool search(Run& slice) {
    if (!searches_) {
      hard_part_ = hard_part(formula_, slice);
      if (!hard_part_) return false;
      if (const Formula& left = hard_part_->formula; left.variables() == 0 && left.clauses() > 0) {
        slice.prove(hard);  // the empty clause
        return false;
      }
      searches_.emplace(hard_part_->formula, random_);
    }
    while (!slice.over()) {
      const auto found = searches_->advance(slice);
      if (!found) continue;
      offer(slice, formula_, hard_part_->map.restore(found->solution));
      return false;
    }
    slice.improved();  // nothing matters more than a first solution
    return true;
  }

  const Formula& formula_;
  Random random_;
  std::optional<Simplified> hard_part_;
  std::optional<Searches> searches_;
};

}  // namespace

TaskPointer first_solution(const Formula& formula, Random random) {
  return std::make_unique<FirstSolution>(formula, random);
}

std::size_t first_solution_bytes(const Formula& formula) {
  if (!is_huge(formula)) return simplification_bytes(formula);
  const double hard_share = static_cast<double>(formula.hard_clauses()) / formula.clauses();
  return static_cast<std::size_t>(hard_share *
                                  static_cast<double>(formula.bytes() + 2 * local_search_bytes(formula)));
}

}  // namespace cabs::maxsat
