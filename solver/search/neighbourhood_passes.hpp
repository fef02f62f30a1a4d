#pragma once

#include <optional>
#include <utility>

#include "cabs/solver/search/beam_search.hpp"

namespace cabs {

/// A part of the instance, such as what is left when the parts that good solutions share are fixed.
/// Its tree gives solutions and costs of the whole instance.
template <Tree T>
struct Neighbourhood {
  using TreeType = T;

  T tree;
  Ticks work;  ///< after which the engine moves on
};

/// A source of neighbourhoods. `next` gives one, or nothing for now. `searched` hears whether the last one
/// was exhausted within its work, so that the next can be larger or smaller.
template <class N, class Cost, class Solution>
concept Neighbourhoods = requires(N& source, Slice<Cost, Solution>& slice, bool exhausted) {
  typename decltype(source.next(slice))::value_type::TreeType;
  source.searched(exhausted);
};

/// The improver that beams over one neighbourhood after another.
template <class Cost, class Solution, Neighbourhoods<Cost, Solution> N>
class NeighbourhoodPasses final : public Task<Cost, Solution> {
 public:
  NeighbourhoodPasses(N source, std::size_t memory_bytes)
      : source_(std::move(source)), memory_bytes_(memory_bytes) {}

  Turn step(Slice<Cost, Solution>& slice) override {
    do {
      if (!search_ && !open_next(slice)) return slice.over() ? Turn::working : Turn::waiting;
      const Ticks before = slice.spent();
      const Ticks budget = slice.shorten(work_left_);
      const Turn turn = search_->step(slice);
      slice.restore(budget);
      work_left_ -= std::min(work_left_, slice.spent() - before);
      if (turn == Turn::finished || work_left_ == 0) {
        source_.searched(search_->ending() == Ending::proof);
        search_.reset();
      }
    } while (!slice.over());
    return Turn::working;
  }

 private:
  using Next = decltype(std::declval<N&>().next(std::declval<Slice<Cost, Solution>&>()));

  bool open_next(Slice<Cost, Solution>& slice) {
    Next next = source_.next(slice);
    if (!next) return false;
    const Search search = defaults_of(next->tree);
    search_.emplace(std::move(next->tree), search, memory_bytes_, Scope::neighbourhood);
    work_left_ = next->work;
    return true;
  }

  N source_;
  std::size_t memory_bytes_;
  std::optional<BeamSearch<typename Next::value_type::TreeType>> search_;
  Ticks work_left_ = 0;
};

}  // namespace cabs
