#include "cabs/problems/maxsat/formula/formula.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace cabs::maxsat {
namespace {

constexpr std::size_t longest_ranked = 16;

/// Counts the smaller literals of each, which takes a few vector steps and no branch.
void sort_by_rank(std::span<Literal> literals) {
  using Lanes [[gnu::vector_size(16)]] = std::int32_t;
  constexpr std::size_t lanes = sizeof(Lanes) / sizeof(Literal);
  std::array<Lanes, longest_ranked / lanes> keys{}, ranks{};
  for (std::size_t at = 0; at < literals.size(); ++at)
    keys[at / lanes][at % lanes] = static_cast<int>(literals[at]);
  for (const Literal literal : literals) {
    for (std::size_t part = 0; part < keys.size(); ++part)
      ranks[part] -= keys[part] > static_cast<int>(literal);
  }
  std::array<Literal, longest_ranked> sorted{};
  for (std::size_t at = 0; at < literals.size(); ++at) sorted[ranks[at / lanes][at % lanes]] = literals[at];
  // Equal literals have one rank, and leave gaps after it.
  Literal last = 0;
  for (std::size_t at = 0; at < literals.size(); ++at) literals[at] = last = std::max(last, sorted[at]);
}

void sort_literals(std::span<Literal> literals) {
  constexpr std::size_t shortest_ranked = 7;
  constexpr std::size_t longest_without_branches = 32;
  if (literals.size() >= shortest_ranked && literals.size() <= longest_ranked) return sort_by_rank(literals);
  if (literals.size() > longest_without_branches) return std::sort(literals.begin(), literals.end());
  for (std::size_t end = 1; end < literals.size(); ++end) {
    Literal highest = literals[end];
    for (Literal& literal : literals.first(end)) {
      const Literal low = std::min(literal, highest);
      highest ^= literal ^ low;
      literal = low;
    }
    literals[end] = highest;
  }
}

}  // namespace

void ClauseList::add(std::span<Literal> literals, Weight weight) {
  sort_literals(literals);
  const auto complementary = [](Literal a, Literal b) { return a == negation(b); };
  if (weight == 0 || std::ranges::adjacent_find(literals, complementary) != literals.end()) {
    if (weight != hard) left_out_softs_.push_back(clauses());
    return;
  }
  std::ranges::unique_copy(literals, std::back_inserter(literals_));
  starts_.push_back(literals_.size());
  weights_.push_back(weight);
}

std::size_t ClauseList::list_bytes() const {
  return sizeof(Weight) * weights_.size() +
         sizeof(std::uint32_t) * (literals_.size() + starts_.size() + left_out_softs_.size());
}

// A list takes twice its size while it grows, which also covers the occurrences but not their sorting.
std::size_t Formula::bytes_to_build(const ClauseList& list, std::uint32_t declared) {
  constexpr std::size_t variable_bytes = 16;
  return 2 * list.list_bytes() + 2 * list.total_length() +
         variable_bytes * std::min<std::size_t>(declared, list.total_length()) + declared / 4;
}

Formula::Formula(ClauseList list, std::uint32_t declared) : ClauseList(std::move(list)), declared_(declared) {
  Weight soft = 0;
  for (const Weight weight : weights_) {
    if (weight == hard) ++hard_clauses_;
    if (weight != hard) soft += weight;
  }
  if (soft > 0) mean_soft_weight_ = static_cast<double>(soft) / (clauses() - hard_clauses_);
  renumber_variables();
  list_occurrences();
}

// A bit for each declared variable, so that a large number in a small file costs little memory.
void Formula::renumber_variables() {
  const auto bit = [](Variable variable) { return std::uint64_t{1} << (variable % 64); };
  std::vector<std::uint64_t> used(declared_ / 64 + 1);
  for (const Literal literal : literals_) used[variable_of(literal) / 64] |= bit(variable_of(literal));

  std::vector<Variable> used_before(used.size());
  for (std::size_t word = 0; word < used.size(); ++word) {
    used_before[word] = names_.size();
    for (auto bits = used[word]; bits != 0; bits &= bits - 1) {
      names_.push_back(64 * word + std::countr_zero(bits) + 1);
    }
  }
  if (names_.empty() || names_.back() == names_.size()) return;
  for (Literal& literal : literals_) {
    const Variable old = variable_of(literal);
    const Variable rank = used_before[old / 64] + std::popcount(used[old / 64] & (bit(old) - 1));
    literal = literal_of(rank, is_positive(literal));
  }
}

// A counting sort in two steps, first into buckets of literals and then within each. One step would miss the
// caches at every entry of a large random formula.
void Formula::list_occurrences() {
  constexpr int bucket_bits = 8;
  using Offset = std::uint16_t;
  const std::size_t count = 2 * names_.size();
  const int shift = std::clamp(static_cast<int>(std::bit_width(count)) - bucket_bits, 0,
                               std::numeric_limits<Offset>::digits);
  const Literal width = 1U << shift;
  std::vector<std::uint32_t> next((count >> shift) + 1);
  for (const Literal literal : literals_) ++next[literal >> shift];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);

  occurrences_.resize(literals_.size());
  FlatArray<Offset> offsets(literals_.size());
  for (Clause clause = 0; clause < clauses(); ++clause) {
    for (const Literal literal : literals(clause)) {
      const std::uint32_t place = next[literal >> shift]++;
      occurrences_[place] = clause;
      offsets[place] = literal & (width - 1);
    }
  }

  firsts_.assign(next.size() * width, 0);
  std::vector<Clause> bucket;
  for (std::uint32_t index = 0, begin = 0; index < next.size(); begin = next[index++]) {
    const auto firsts = std::span(firsts_).subspan(std::size_t{index} * width, width);
    const auto owners = std::span(offsets).subspan(begin, next[index] - begin);
    firsts[0] = begin;
    for (const Offset owner : owners) ++firsts[owner];
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    bucket.assign(occurrences_.begin() + begin, occurrences_.begin() + next[index]);
    for (std::size_t at = bucket.size(); at-- > 0;) occurrences_[--firsts[owners[at]]] = bucket[at];
  }
  firsts_.resize(count + 1);
}

bool Formula::satisfies(const Assignment& assignment, Clause clause) const {
  bool satisfied = false;
  for (const Literal literal : literals(clause)) satisfied |= holds(literal, assignment);
  return satisfied;
}

std::optional<Weight> Formula::cost(const Assignment& assignment) const {
  Weight total = 0;
  for (Clause clause = 0; clause < clauses(); ++clause) {
    if (satisfies(assignment, clause)) continue;
    if (is_hard(clause)) return std::nullopt;
    total += weight(clause);
  }
  return total;
}

std::size_t Formula::bytes() const {
  return list_bytes() + sizeof(std::uint32_t) * (names_.size() + occurrences_.size() + firsts_.size());
}

}  // namespace cabs::maxsat
