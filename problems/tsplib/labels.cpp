#include "cabs/problems/tsplib/labels.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "cabs/solver/cost.hpp"

namespace cabs::tsplib {

Labels::Labels(std::span<const std::int64_t> labels) {
  sorted_.reserve(labels.size());
  for (const std::int64_t label : labels)
    sorted_.emplace_back(label, static_cast<tour::City>(sorted_.size()));
  if (!std::ranges::is_sorted(sorted_)) boost::sort::pdqsort_branchless(sorted_.begin(), sorted_.end());
}

std::optional<tour::City> Labels::find(std::int64_t label) const {
  // Labels mostly run without gaps, which spares a search with a cache miss at each step.
  const std::uint64_t place = sorted_.empty() ? 0 : difference(label, sorted_.front().first);
  if (place < sorted_.size() && sorted_[place].first == label) return sorted_[place].second;
  const auto entry = std::ranges::lower_bound(sorted_, label, {}, &Entry::first);
  if (entry == sorted_.end() || entry->first != label) return std::nullopt;
  return entry->second;
}

std::optional<std::pair<tour::City, tour::City>> Labels::repeated() const {
  const auto entry = std::ranges::adjacent_find(sorted_, {}, &Entry::first);
  if (entry == sorted_.end()) return std::nullopt;
  return std::pair(entry[0].second, entry[1].second);
}

}  // namespace cabs::tsplib
