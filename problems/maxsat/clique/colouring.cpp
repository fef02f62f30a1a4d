#include "cabs/problems/maxsat/clique/colouring.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace cabs::maxsat {
namespace {

using Vertex = ConflictGraph::Vertex;
using Word = ConflictGraph::Word;

constexpr std::size_t word_bits = ConflictGraph::word_bits;

/// Propagation ends for a node once it has failed for so many vertices. More give fewer, slower nodes.
constexpr int most_failures = 6;

constexpr Ticks member_ticks = 4;
constexpr Ticks colour_ticks = 10;
constexpr Ticks weighing_ticks = 2;
constexpr Ticks scan_ticks = 2;
constexpr Ticks step_ticks = 12;

/// A set of vertices whose size is known when compiling, so that a small one stays in registers.
template <std::size_t Words>
struct Set {
  std::array<Word, Words> words;

  static Set at(const Word* from) {
    Set set;
    std::copy_n(from, Words, set.words.begin());
    return set;
  }

  void store(Word* to) const { std::ranges::copy(words, to); }

  Set operator&(Set other) const {
    for (std::size_t word = 0; word < Words; ++word) other.words[word] &= words[word];
    return other;
  }

  Set operator-(Set other) const {
    for (std::size_t word = 0; word < Words; ++word) other.words[word] = words[word] & ~other.words[word];
    return other;
  }

  void operator|=(const Set& other) {
    for (std::size_t word = 0; word < Words; ++word) words[word] |= other.words[word];
  }

  void erase(Vertex vertex) { words[vertex / word_bits % Words] &= ~(Word{1} << (vertex % word_bits)); }

  bool empty() const {
    Word any = 0;
    for (const Word word : words) any |= word;
    return any == 0;
  }

  bool has_several() const {
    Word several = 0;
    unsigned occupied = 0;
    for (const Word word : words) {
      several |= word & (word - 1);
      occupied += word != 0 ? 1 : 0;
    }
    return (several | (occupied >> 1U)) != 0;
  }

  Vertex first() const {
    std::size_t word = 0;
    while (word + 1 < Words && words[word] == 0) ++word;
    return word * word_bits + std::countr_zero(words[word]);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for_each_vertex(
        Words, [this](std::size_t word) { return words[word]; }, visit);
  }
};

}  // namespace

/// The work at one node.
template <std::size_t Words>
class Colouring::Sweep {
 public:
  Sweep(Colouring& store, const ConflictGraph& graph, std::span<const Word> set)
      : store_(store), graph_(graph), rows_(graph.row(0)), unpaid_(Vertices::at(set.data())) {
    if (graph.common_weight() == 0)
      unpaid_.for_each([&](Vertex vertex) { store.left_[vertex] = graph.weight(vertex); });
  }

  /// Gives the work.
  Ticks run(Weight budget) {
    if (graph_.common_weight() > 1) budget -= budget % graph_.common_weight();
    Weight gain = colour_within(budget);
    absorb_by_propagation();
    while (!unpaid_.empty()) {
      const Vertices colour = next_colour();
      gain += pay(colour, hard);
      (colour - unpaid_).for_each([&](Vertex vertex) { store_.branches_.push_back({vertex, gain}); });
    }
    return work_;
  }

 private:
  using Vertices = Set<Words>;

  static constexpr Ticks wide_ticks = Words / 2;

  Vertices conflicts(Vertex vertex) const { return Vertices::at(rows_ + vertex * Words); }
  Vertices members(std::size_t colour) const { return Vertices::at(&store_.members_[colour * Words]); }

  /// Each colour but the last uses up a vertex, so there are no more colours than vertices.
  Weight colour_within(Weight budget) {
    Weight gain = 0;
    for (; gain < budget && !unpaid_.empty(); ++usable_) {
      const Vertices colour = next_colour();
      colour.store(&store_.members_[usable_ * Words]);
      store_.usable_[usable_] = usable_;
      gain += store_.spare_[usable_] = pay(colour, budget - gain);
    }
    return gain;
  }

  Vertices next_colour() {
    Vertices colour{};
    Vertices fitting = unpaid_;
    Ticks size = 0;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < Words; ++word) {
      for (; fitting.words[word] != 0; ++size) {
        colour.words[word] |= fitting.words[word] & -fitting.words[word];
        const Word* const row = rows_ + (word * word_bits + std::countr_zero(fitting.words[word])) * Words;
        for (std::size_t later = word; later < Words; ++later) fitting.words[later] &= row[later];
      }
    }
    work_ += colour_ticks * (1 + wide_ticks) + size * (member_ticks + wide_ticks);
    return colour;
  }

  /// Takes from each of the vertices as much as all have left, up to `most`, and gives that weight.
  Weight pay(const Vertices& vertices, Weight most) {
    if (graph_.common_weight() != 0) {
      unpaid_ = unpaid_ - vertices;
      return graph_.common_weight();
    }
    vertices.for_each([&](Vertex vertex) { most = std::min(most, store_.left_[vertex]); });
    vertices.for_each([&](Vertex vertex) {
      store_.left_[vertex] -= most;
      if (store_.left_[vertex] == 0) unpaid_.erase(vertex);
      work_ += weighing_ticks;
    });
    work_ += colour_ticks * (2 + wide_ticks);
    return most;
  }

  void absorb_by_propagation() {
    int failures = 0;
    Vertices(unpaid_).for_each([&](Vertex vertex) {
      if (failures == most_failures) return;
      Weight left = graph_.common_weight() != 0 ? graph_.common_weight() : store_.left_[vertex];
      while (left > 0 && propagate(vertex)) left -= use_conflict(left);
      store_.left_[vertex] = left;
      if (left == 0) unpaid_.erase(vertex);
      failures += left == 0 ? 0 : 1;
    });
  }

  /// Picks the vertex, and then each that is the last possible one of its colour. Says whether that leaves a
  /// colour without any, which is then the last of the reasons.
  bool propagate(Vertex vertex) {
    Vertices possible = Vertices::at(all.data()) - conflicts(vertex);
    std::uint32_t* const waiting = store_.waiting_.data();
    const std::uint32_t* from = store_.usable_.data();
    steps_ = 0;
    for (std::size_t count = usable_, before = 1; steps_ != before; from = waiting) {
      before = steps_;
      work_ += step_ticks + count * (scan_ticks + wide_ticks);
      for (const std::uint32_t colour : std::span(from, std::exchange(count, 0))) {
        const Vertices rest = members(colour) & possible;
        if (rest.has_several()) {
          waiting[count++] = colour;
          continue;
        }
        store_.reasons_[steps_] = colour;
        if (rest.empty()) return true;
        const Vertices excluded = possible & conflicts(rest.first());
        excluded.store(&store_.excluded_[steps_++ * Words]);
        possible = possible - excluded;
        work_ += step_ticks + 4 * wide_ticks;
      }
    }
    return false;
  }

  /// Takes up to `most` of the spare weight from each colour that the conflict needs, and gives that weight.
  Weight use_conflict(Weight most) {
    std::uint32_t* const needed = store_.waiting_.data();
    std::size_t count = 0;
    Vertices to_explain{};
    for (std::size_t step = steps_ + 1; step-- > 0;) {
      if (step < steps_ && (Vertices::at(&store_.excluded_[step * Words]) & to_explain).empty()) continue;
      const std::uint32_t colour = needed[count++] = store_.reasons_[step];
      to_explain |= members(colour);
      most = std::min(most, store_.spare_[colour]);
    }
    for (const std::uint32_t colour : std::span(needed, count)) store_.spare_[colour] -= most;
    std::size_t kept = 0;
    for (const std::uint32_t colour : std::span(store_.usable_).first(usable_)) {
      store_.usable_[kept] = colour;
      kept += store_.spare_[colour] > 0 ? 1 : 0;
    }
    work_ += 2 * step_ticks + (4 + wide_ticks) * steps_ + std::exchange(usable_, kept);
    return most;
  }

  static constexpr std::array<Word, Words> all = [] {
    std::array<Word, Words> words{};
    words.fill(~Word{0});
    return words;
  }();

  Colouring& store_;
  const ConflictGraph& graph_;
  const Word* rows_;
  Vertices unpaid_;
  std::size_t usable_ = 0;  ///< the colours with spare weight
  std::size_t steps_ = 0;
  Ticks work_ = 0;
};

std::span<const Colouring::Branch> Colouring::branches(const ConflictGraph& graph, std::span<const Word> set,
                                                       Weight budget, Meter& meter) {
  branches_.clear();
  if (graph.size() == 0) return {};
  if (left_.size() < graph.size()) {
    for (auto* each : {&left_, &spare_}) each->resize(graph.size());
    for (auto* each : {&members_, &excluded_}) each->resize(graph.size() * graph.words());
    for (auto* each : {&reasons_, &usable_, &waiting_}) each->resize(graph.size());
  }
  const auto sweep_if_wide = [&]<std::size_t... Shifts>(std::index_sequence<Shifts...>) {
    ((graph.words() == 1U << Shifts ? meter.spend(Sweep<1U << Shifts>(*this, graph, set).run(budget))
                                    : void()),
     ...);
  };
  sweep_if_wide(std::make_index_sequence<std::bit_width(ConflictGraph::most_words)>());
  return branches_;
}

}  // namespace cabs::maxsat
