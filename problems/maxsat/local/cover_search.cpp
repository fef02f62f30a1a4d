#include "cabs/problems/maxsat/local/cover_search.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/local/best_seen.hpp"
#include "cabs/problems/maxsat/local/index_set.hpp"
#include "cabs/problems/maxsat/local/least_key.hpp"

namespace cabs::maxsat {
namespace {

/// An open row gains 1 in each step. A higher start keeps the weights nearer to the true problem.
constexpr std::int64_t first_row_weight = 30;

/// Weights only disturb a search that still gains by sideways moves. They begin once it has been idle for as
/// long as it had gained, and for so many flips for each column.
constexpr std::uint64_t idle_flips = 10;

constexpr Ticks step_ticks = 60;
constexpr Ticks flip_ticks = 30;

/// The sign of the variable that its hard clauses have, if it is in any.
Literal choosing_literal(const Formula& formula, Variable variable) {
  const Literal positive = literal_of(variable, true);
  const auto clauses = formula.occurrences(negation(positive));
  return !clauses.empty() && !formula.is_hard(clauses.front()) ? positive : negation(positive);
}

class CoverSearch final : public FormulaTask {
 public:
  CoverSearch(const Formula& formula, Random random) : formula_(formula), random_(random) {}

  Turn step(Run& slice) override {
    if (!load(slice)) return Turn::working;
    bool can_improve = true;
    while (can_improve && !slice.over()) {
      can_improve = advance();
      slice.spend(step_ticks + std::exchange(work_, 0) + droppable_.take_reads());
    }
    offer(slice, formula_, best_.cost(), best_.values());
    return can_improve ? Turn::working : Turn::finished;
  }

 private:
  using Score = std::int64_t;

  struct Column {
    Score score = 0;  ///< the weight of the rows that only it covers, or of the open ones that it would
    float per_cost = 0;
    std::uint32_t flipped_at = 0;  ///< wraps around, which only spoils a tie
    Weight cost = 0;
    Literal literal = 0;
    bool is_stirred = true;  ///< one of its rows has opened or closed since it was dropped
  };

  struct Row {
    Score weight = first_row_weight;
    std::uint32_t coverers = 0;
    Variable coverers_xor = 0;
  };

  bool load(Run& slice) {
    if (rows_.size() == formula_.clauses()) return true;
    if (columns_.size() < formula_.variables()) allocate(slice);
    for (Clause clause = rows_.size(); clause < formula_.clauses() && !slice.over(); ++clause) {
      rows_.emplace_back();
      const auto literals = formula_.literals(clause);
      if (formula_.is_hard(clause)) {
        load_row(clause);
      } else if (literals.empty()) {
        cost_ += formula_.weight(clause);
      } else {
        Column& column = columns_[variable_of(literals.front())];
        column.cost += formula_.weight(clause);
        column.per_cost = 1 / static_cast<float>(column.cost);
      }
      slice.spend(std::exchange(work_, 0) + 4);
    }
    if (rows_.size() < formula_.clauses()) return false;
    for (Variable variable = 0; variable < formula_.variables(); ++variable) {
      if (!holds(columns_[variable].literal, values_)) continue;
      droppable_.set(variable, key_of(columns_[variable]));
      cost_ += columns_[variable].cost;
      ++chosen_;
    }
    return true;
  }

  void load_row(Clause clause) {
    Row& row = rows_[clause];
    for (const Literal literal : formula_.literals(clause)) {
      const std::uint32_t covers = holds(literal, values_) ? 1 : 0;
      row.coverers += covers;
      row.coverers_xor ^= covers * variable_of(literal);
    }
    if (row.coverers == 0) return open(clause);
    if (row.coverers == 1) columns_[row.coverers_xor].score += row.weight;
    work_ += 2 * visit_ticks_;
  }

  void allocate(Run& slice) {
    for (Variable variable = 0; variable < formula_.variables(); ++variable) {
      columns_.push_back({.literal = choosing_literal(formula_, variable)});
      values_.push_back(is_positive(columns_.back().literal) ? 0 : 1);
    }
    const auto incumbent = slice.incumbent();
    if (incumbent && is_huge(formula_)) values_ = incumbent->solution;
    best_.reset(values_);
    rows_.reserve(formula_.clauses());
    open_ = IndexSet(formula_.clauses());
    droppable_ = LeastKey(formula_.variables());
    visit_ticks_ = visit_ticks(formula_);
    slice.spend(flip_ticks * formula_.variables() + formula_.clauses());
  }

  /// One piece of a step, of at most one flip. Says whether a better cover may exist.
  bool advance() {
    if (open_.empty()) {
      if (cost_ < best_.cost()) {
        best_.take(values_, cost_);
        progress_at_ = flips_;
      }
      if (chosen_ == 0) return false;
      drop();
      return true;
    }
    if (cost_ >= best_.cost() && chosen_ > 0) {
      drop();
    } else if (cost_ >= best_.cost()) {
      return false;
    } else {
      is_weighting_ |= flips_ > 2 * progress_at_ + idle_flips * formula_.variables();
      if (is_weighting_) raise_open_rows();
      add(best_column(open_.draw(random_)));
    }
    return true;
  }

  Variable best_column(Clause row) {
    Variable best = 0;
    LeastKey::Key highest = 0;
    for (const Literal literal : formula_.literals(row)) {
      const Column& column = columns_[variable_of(literal)];
      // The highest ratio wins, and of equal ones the oldest.
      const LeastKey::Key key = column.is_stirred ? key_of(column) ^ 0xffffffffU : 0;
      if (key < highest) continue;
      highest = key;
      best = variable_of(literal);
    }
    work_ += (1 + visit_ticks_) * formula_.literals(row).size();
    return best;
  }

  /// By the score for each unit of cost, and then the oldest first. Positive floats sort as their bits do.
  static LeastKey::Key key_of(const Column& column) {
    const auto ratio = std::bit_cast<std::uint32_t>(static_cast<float>(column.score) * column.per_cost);
    return LeastKey::Key{ratio} << 32U | column.flipped_at;
  }

  void change_chosen(Variable variable, Score change) {
    columns_[variable].score += change;
    if (variable != newest_) droppable_.set(variable, key_of(columns_[variable]));
    work_ += 2 * visit_ticks_;
  }

  void change_unchosen(Clause row, Score change) {
    for (const Literal literal : formula_.literals(row)) {
      columns_[variable_of(literal)].score += change;
      columns_[variable_of(literal)].is_stirred = true;
    }
    work_ += visit_ticks_ * (formula_.literals(row).size() + 4);
  }

  void open(Clause row) {
    open_.insert(row);
    change_unchosen(row, rows_[row].weight);
  }

  void raise_open_rows() {
    for (const Clause row : open_.members()) {
      ++rows_[row].weight;
      for (const Literal literal : formula_.literals(row)) ++columns_[variable_of(literal)].score;
      work_ += visit_ticks_ * (formula_.literals(row).size() + 1);
    }
  }

  void add(Variable variable) {
    const Score score = columns_[variable].score;
    release_newest();
    newest_ = variable;
    for (const Clause clause : flip(variable)) {
      Row& row = rows_[clause];
      if (row.coverers == 0) {
        open_.erase(clause);
        change_unchosen(clause, -row.weight);
      } else if (row.coverers == 1) {
        change_chosen(row.coverers_xor, -row.weight);
      }
      ++row.coverers;
      row.coverers_xor ^= variable;
    }
    columns_[variable].score = score;
    cost_ += columns_[variable].cost;
    ++chosen_;
  }

  /// The column that was added last is not dropped, unless it is the only one.
  void release_newest() {
    if (newest_ != none) droppable_.set(newest_, key_of(columns_[newest_]));
    newest_ = none;
  }

  void drop() {
    if (chosen_ == 1) release_newest();
    const Variable variable = droppable_.find();
    const Score score = columns_[variable].score;
    droppable_.set(variable, LeastKey::absent);
    for (const Clause clause : flip(variable)) {
      Row& row = rows_[clause];
      row.coverers_xor ^= variable;
      if (--row.coverers == 0) {
        open(clause);
      } else if (row.coverers == 1) {
        change_chosen(row.coverers_xor, row.weight);
      }
    }
    columns_[variable].score = score;
    columns_[variable].is_stirred = false;
    cost_ -= columns_[variable].cost;
    --chosen_;
  }

  /// Gives the column's rows.
  std::span<const Clause> flip(Variable variable) {
    values_[variable] ^= 1U;
    best_.note_flip(variable);
    columns_[variable].flipped_at = ++flips_;
    const auto rows = formula_.occurrences(columns_[variable].literal);
    work_ += flip_ticks + visit_ticks_ * rows.size();
    return rows;
  }

  static constexpr Variable none = ~Variable{0};

  const Formula& formula_;
  Random random_;
  FlatArray<Column> columns_;
  FlatArray<Row> rows_;  ///< for each clause
  IndexSet open_{0};
  LeastKey droppable_{0};
  Variable chosen_ = 0, newest_ = none;
  std::uint64_t flips_ = 0, progress_at_ = 0;
  bool is_weighting_ = false;
  Assignment values_;
  Weight cost_ = 0;
  BestSeen best_;
  Ticks visit_ticks_ = 1, work_ = 0;
};

}  // namespace

TaskPointer cover_search(const Formula& formula, Random random) {
  return std::make_unique<CoverSearch>(formula, random);
}

}  // namespace cabs::maxsat
