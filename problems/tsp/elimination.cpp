#include "cabs/problems/tsp/elimination.hpp"

#include <algorithm>

namespace cabs::tsp {
namespace {

constexpr Ticks ticks_per_pair = 14;
constexpr Ticks ticks_to_trim = 30;

}  // namespace

bool Elimination::run(Wide cutoff, Meter& meter) {
  const Wide slack = cutoff - tree_.bound();
  for (; next_ < network_.size(); ++next_) {
    if (meter.over()) return false;
    for (Vertex other = network_.first_partner(next_); other < next_; other += network_.stride()) {
      if (!network_.fixed().can_join(other, next_)) continue;
      const Link link = network_.link(next_, other);
      const Weight cost = tree_.reduced_cost(link);
      if (cost <= slack && cost < least_left_out_.value_or(infinite<Weight>)) kept_.emplace_back(cost, link);
    }
    meter.spend(ticks_per_pair * next_ / network_.stride());
    if (kept_.size() >= 2 * quota_) {
      meter.spend(ticks_to_trim * kept_.size());
      trim();
    }
  }
  trim();
  return true;
}

void Elimination::trim() {
  if (kept_.size() <= quota_) return;
  const auto first_out = kept_.begin() + static_cast<std::ptrdiff_t>(quota_);
  std::ranges::nth_element(kept_, first_out);
  least_left_out_ = first_out->first;
  kept_.erase(first_out, kept_.end());
}

std::vector<Link> Elimination::survivors() const {
  std::vector<Link> links(kept_.size());
  std::ranges::transform(kept_, links.begin(), &std::pair<Weight, Link>::second);
  std::ranges::sort(links);
  return links;
}

std::optional<Wide> Elimination::bound_of_rest() const {
  if (!least_left_out_) return std::nullopt;
  return tree_.bound() + *least_left_out_;
}

}  // namespace cabs::tsp
