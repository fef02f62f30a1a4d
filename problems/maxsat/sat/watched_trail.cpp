#include "cabs/problems/maxsat/sat/watched_trail.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/formula/shape.hpp"

namespace cabs::maxsat {
namespace {

/// More learned clauses save conflicts, and slow each propagation.
constexpr std::size_t most_learned_clauses = 4'000;
constexpr std::size_t most_learned_literals = 1'000'000;

/// In shorter clauses, a search for a watch is quickest from the start.
constexpr std::size_t long_clause = 1'000;

/// In visits of a binary clause.
constexpr std::uint64_t literal_visits = 24;
constexpr std::uint64_t watch_visits = 3;
constexpr std::uint64_t clause_visits = 12;
constexpr std::uint64_t storing_visits = 60;

}  // namespace

WatchedTrail::WatchedTrail(const Formula& formula)
    : formula_(formula),
      watches_(2 * formula.variables()),
      truth_(watches_.size()),
      origins_(formula.variables()),
      literals_(origins_.size()),
      visit_ticks_(std::min<Ticks>(visit_ticks(formula), 6)),
      visits_(literal_visits * watches_.size()) {}

std::size_t WatchedTrail::bytes(const Formula& formula) {
  constexpr std::size_t variable_bytes = 140;
  return variable_bytes * formula.variables() + 2 * sizeof(Literal) * formula.total_length() +
         4 * sizeof(Watch) * formula.clauses() + 3 * sizeof(Literal) * most_learned_literals;
}

bool WatchedTrail::load(Meter& meter) {
  const auto is_loaded = [this] {
    return loaded_literals_ == 2 * formula_.variables() && loaded_clauses_ == formula_.clauses();
  };
  if (is_loaded()) return true;
  for (; loaded_literals_ < 2 * formula_.variables() && !meter.over(); ++loaded_literals_) {
    const Literal lost = negation(loaded_literals_);
    for (const Clause clause : formula_.occurrences(lost)) {
      if (formula_.literals(clause).size() != 2 || !formula_.is_hard(clause)) continue;
      implied_.push_back(formula_.partner(clause, lost));
    }
    implied_starts_.push_back(implied_.size());
    visits_ += clause_visits * (formula_.occurrences(lost).size() + 1);
    meter.spend(take_work());
  }
  for (; loaded_clauses_ < formula_.clauses() && !meter.over(); ++loaded_clauses_) {
    const auto clause = formula_.literals(loaded_clauses_);
    if (!formula_.is_hard(loaded_clauses_)) continue;
    is_refuted_ |= clause.empty() || (clause.size() == 1 && is_false(clause[0]));
    if (clause.size() == 1 && is_free(variable_of(clause[0]))) assign(clause[0], no_reason);
    if (clause.size() > 2) store(clause, 0);
    meter.spend(take_work() + 2);
  }
  if (!is_loaded()) return false;
  formula_end_ = arena_.size();
  return true;
}

WatchedTrail::Reference WatchedTrail::store(std::span<const Literal> clause, std::uint32_t glue) {
  arena_.insert(arena_.end(), {glue, static_cast<std::uint32_t>(clause.size())});
  const Reference reference = arena_.size();
  arena_.insert(arena_.end(), clause.begin(), clause.end());
  watches_[clause[0]].push_back({clause[1], reference});
  watches_[clause[1]].push_back({clause[0], reference});
  visits_ += storing_visits + clause.size();
  return reference;
}

inline void WatchedTrail::assign(Literal literal, Reason reason) {
  truth_[literal] = 1;
  truth_[negation(literal)] = -1;
  origins_[variable_of(literal)] = {level(), reason};
  literals_[size_++] = literal;
}

void WatchedTrail::add_variable() {
  watches_.resize(watches_.size() + 2);
  truth_.resize(watches_.size());
  implied_starts_.resize(watches_.size() + 1, implied_.size());
  origins_.emplace_back();
  literals_.emplace_back();
  visits_ += 2 * literal_visits;
}

void WatchedTrail::add(std::span<const Literal> clause) {
  if (clause.size() == 1) return assign(clause[0], no_reason);
  store(clause, 0);
}

void WatchedTrail::decide(Literal literal) {
  level_starts_.push_back(size_);
  if (!is_true(literal)) assign(literal, no_reason);
}

void WatchedTrail::backtrack(Level level) {
  if (level >= this->level()) return;
  for (const Literal literal : literals().subspan(end_of(level))) {
    truth_[literal & ~1U] = truth_[literal | 1U] = 0;
  }
  propagated_ = size_ = end_of(level);
  level_starts_.resize(level);
}

std::span<const Literal> WatchedTrail::propagate() {
  while (propagated_ < size_) {
    const Literal literal = literals_[propagated_++];
    const auto others = implied(literal);
    visits_ += literal_visits + others.size();
    for (const Literal other : others) {
      if (is_true(other)) continue;
      if (is_false(other)) return binary_conflict_ = {negation(literal), other};
      assign(other, 2 * negation(literal) + 1);
    }
    if (const auto conflict = visit_watches(negation(literal)); !conflict.empty()) return conflict;
  }
  return {};
}

/// The place of an unwatched literal that is not false, or the clause's length. Going round from where the
/// last search ended keeps a whole descent linear in that length, where starting anew makes it quadratic.
std::size_t WatchedTrail::resume_search(Reference reference) {
  const std::span<const Literal> clause = literals(reference);
  std::uint32_t& at = arena_[reference - header];
  for (std::size_t left = clause.size() - 2; left > 0; --left, ++at) {
    if (at < 2 || at == clause.size()) at = 2;
    ++visits_;
    if (!is_false(clause[at])) return at;
  }
  return clause.size();
}

// A clause's watched literals are its first two, and one that it implies is the first.
inline std::span<const Literal> WatchedTrail::visit_watches(Literal falsified) {
  std::vector<Watch>& watches = watches_[falsified];
  const std::int8_t* const truth = truth_.data();
  std::span<const Literal> conflict;
  std::uint64_t visits = watch_visits * watches.size();
  auto kept = watches.begin();
  auto next = kept;
  for (const auto end = watches.end(); next != end;) {
    const Watch watch = *kept++ = *next++;
    if (truth[watch.blocker] > 0) continue;
    const std::span<Literal> clause = literals(watch.clause);
    const Literal other = clause[0] ^ clause[1] ^ falsified;
    visits += clause_visits;
    kept[-1].blocker = other;
    if (truth[other] > 0) continue;
    std::size_t at = 2;
    if (clause.size() >= long_clause && watch.clause < formula_end_) {
      at = resume_search(watch.clause);
    } else {
      while (at < clause.size() && truth[clause[at]] < 0) ++at;
      visits += at;
    }
    if (at < clause.size() && truth[clause[at]] > 0) {
      kept[-1].blocker = clause[at];
      continue;
    }
    clause[0] = other;
    clause[1] = falsified;
    if (at < clause.size()) {
      std::swap(clause[1], clause[at]);
      watches_[clause[1]].push_back(*--kept);
      visits += clause_visits;
    } else if (truth[other] == 0) {
      assign(other, 2 * watch.clause);
    } else {
      conflict = clause;
      break;
    }
  }
  watches.erase(kept, next);
  visits_ += visits;
  return conflict;
}

std::span<const Literal> WatchedTrail::reason(Variable variable) {
  const Reason reason = origins_[variable].reason;
  binary_reason_ = reason / 2;
  const auto others = reason % 2 == 1 ? std::span(&binary_reason_, 1) : literals(reason / 2).subspan(1);
  visits_ += clause_visits + 3 * others.size();
  return others;
}

void WatchedTrail::learn(std::span<const Literal> clause, std::uint32_t glue) {
  if (clause.size() == 1) return assign(clause[0], no_reason);
  const Reference reference = store(clause, glue);
  learned_.push_back(reference);
  assign(clause[0], 2 * reference);
}

bool WatchedTrail::is_crowded() const {
  return learned_.size() > most_learned_clauses || arena_.size() - formula_end_ > most_learned_literals;
}

void WatchedTrail::forget_worst() {
  for (std::vector<Watch>& watches : watches_) {
    std::erase_if(watches, [this](const Watch& watch) { return watch.clause > formula_end_; });
  }
  visits_ += literal_visits * watches_.size() + storing_visits * learned_.size();
  // Of equal ones, the newest stay.
  std::ranges::sort(learned_, {},
                    [this](Reference clause) { return std::pair(arena_[clause - header], ~clause); });
  std::vector<std::uint32_t> kept;
  for (const Reference clause : std::span(learned_).first(learned_.size() / 2)) {
    if (kept.size() > most_learned_literals / 2) break;
    kept.insert(kept.end(), &arena_[clause - header], &arena_[clause] + literals(clause).size());
  }
  learned_.clear();
  arena_.resize(formula_end_);
  for (std::size_t at = header; at < kept.size(); at += kept[at - 1] + header) {
    learned_.push_back(store({&kept[at], kept[at - 1]}, kept[at - header]));
  }
}

}  // namespace cabs::maxsat
