#include "cabs/problems/maxsat/simplify/clause_store.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/formula/shape.hpp"

namespace cabs::maxsat {
namespace {

constexpr Ticks list_ticks = 20;
constexpr Ticks clause_ticks = 20;

}  // namespace

ClauseStore::ClauseStore(const Formula& formula, Meter& meter)
    : meter_(meter), visit_ticks_(2 + visit_ticks(formula)), is_touched_(formula.variables()) {
  entries_.reserve(formula.clauses());
  literals_.reserve(formula.total_length());
  occurrences_.reserve(2 * formula.total_length());
  lists_.reserve(std::size_t{2} * formula.variables());
  for (Literal literal = 0; literal < 2 * formula.variables(); ++literal) {
    const auto clauses = formula.occurrences(literal);
    const auto size = static_cast<std::uint32_t>(clauses.size());
    lists_.push_back({occurrences_.size(), size, size});
    occurrences_.insert(occurrences_.end(), clauses.begin(), clauses.end());
  }
  meter.spend(list_ticks * lists_.size());
}

std::size_t ClauseStore::bytes(const Formula& formula) {
  return (sizeof(Entry) + sizeof(Clause)) * formula.clauses() + 2 * sizeof(Literal) * formula.total_length() +
         (2 * sizeof(List) + 4 * sizeof(Variable)) * formula.variables();
}

void ClauseStore::tally(Literal literal, int all, int hard_ones) {
  lists_[literal].all += all;
  lists_[literal].hard += hard_ones;
  if (std::exchange(is_touched_[variable_of(literal)], 1) == 0) touched_.push_back(variable_of(literal));
  meter_.spend(visit_ticks_);
}

void ClauseStore::note_changed(Clause clause) {
  Entry& entry = entries_[clause];
  entry.signature = 0;
  for (const Literal literal : literals(clause))
    entry.signature |= 1U << (variable_of(literal) * 0x9e3779b1U >> 27U);
  has_empty_hard_clause_ |= entry.length == 0 && entry.weight == hard;
  (entry.length == 1 && entry.weight == hard ? changed_units_ : changed_).push_back(clause);
  meter_.spend(clause_ticks + 2 * entry.length);
}

void ClauseStore::load(std::span<const Literal> literals, Weight weight) {
  const Clause clause = entries_.size();
  if (weight == 0) return entries_.push_back({});
  entries_.push_back({literals_.size(), weight, static_cast<std::uint32_t>(literals.size()), 0});
  for (const Literal literal : literals) {
    literals_.push_back(literal);
    tally(literal, 1, weight == hard ? 1 : 0);
  }
  note_changed(clause);
}

void ClauseStore::append(List& list, Clause clause) {
  if (list.size == list.room) {
    const std::size_t old_start = std::exchange(list.start, occurrences_.size());
    list.room += list.room / 2 + 2;
    occurrences_.resize(list.start + list.room);
    std::copy_n(occurrences_.data() + old_start, list.size, occurrences_.data() + list.start);
  }
  occurrences_[list.start + list.size++] = clause;
}

void ClauseStore::add(std::span<const Literal> literals, Weight weight) {
  for (const Literal literal : literals) append(lists_[literal], entries_.size());
  load(literals, weight);
}

void ClauseStore::remove(Clause clause) {
  for (const Literal literal : literals(clause)) tally(literal, -1, weight(clause) == hard ? -1 : 0);
  entries_[clause].weight = 0;
}

void ClauseStore::shorten(Clause clause, Literal literal) {
  Entry& entry = entries_[clause];
  for (const Literal other : literals(clause)) tally(other, 0, 0);
  tally(literal, -1, entry.weight == hard ? -1 : 0);
  entry.length -=
      std::ranges::remove(std::span(literals_).subspan(entry.start, entry.length), literal).size();
  note_changed(clause);
}

void ClauseStore::set_weight(Clause clause, Weight weight) {
  const bool hardens = weight == hard && entries_[clause].weight != hard;
  for (const Literal literal : literals(clause)) tally(literal, 0, hardens ? 1 : 0);
  entries_[clause].weight = weight;
  if (hardens) note_changed(clause);
}

std::span<const Clause> ClauseStore::occurrences(Literal literal) {
  const std::span<Clause> list(occurrences_.data() + lists_[literal].start, lists_[literal].size);
  meter_.spend(visit_ticks_ * (list.size() + 2));
  if (list.size() == count(literal)) return list;
  meter_.spend(2 * visit_ticks_ * list.size());
  const auto has_lost_it = [&](Clause clause) {
    return weight(clause) == 0 || !std::ranges::binary_search(literals(clause), literal);
  };
  lists_[literal].size -= std::ranges::remove_if(list, has_lost_it).size();
  return list.first(lists_[literal].size);
}

std::optional<Clause> ClauseStore::take_changed() {
  std::vector<Clause>& list = changed_units_.empty() ? changed_ : changed_units_;
  if (list.empty()) return std::nullopt;
  const Clause clause = list.back();
  list.pop_back();
  return clause;
}

std::vector<Variable> ClauseStore::take_touched() {
  for (const Variable variable : touched_) is_touched_[variable] = 0;
  return std::exchange(touched_, {});
}

ClauseList ClauseStore::clauses() const {
  ClauseList list;
  Weight constant = 0;
  std::vector<Literal> copy;
  for (Clause clause = 0; clause < entries_.size(); ++clause) {
    if (literals(clause).empty()) {
      constant = saturated_sum(constant, weight(clause));
    } else if (weight(clause) != 0 && !has_empty_hard_clause_) {
      copy.assign(literals(clause).begin(), literals(clause).end());
      list.add(copy, weight(clause));
    }
  }
  list.add({}, constant);
  return list;
}

}  // namespace cabs::maxsat
