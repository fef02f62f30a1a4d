#include "cabs/problems/sop/instance.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cabs::sop {

Instance::Instance(std::vector<Length> weights, std::vector<Sites> earlier)
    : weights_(std::move(weights)), stated_(earlier), earlier_(std::move(earlier)) {
  close_precedences();
  if (!contradictory_) find_arcs();
}

// Warshall's algorithm.
void Instance::close_precedences() {
  for (Site site = 0; site < size(); ++site) {
    if (site != 0) earlier_[site].add(0);
    if (site != last()) earlier_[last()].add(site);
  }
  for (Site via = 0; via < size(); ++via) {
    for (Sites& sites : earlier_) {
      if (sites.has(via)) sites = sites | earlier_[via];
    }
  }
  later_.resize(size());
  for (Site site = 0; site < size(); ++site) {
    contradictory_ |= earlier_[site].has(site);
    earlier_[site].for_each([&](Site before) { later_[before].add(site); });
  }
}

void Instance::find_arcs() {
  heads_.assign(size(), {});
  next_later_.assign(size(), {});
  Sites all;
  for (Site site = 0; site < size(); ++site) all.add(site);
  for (Site from = 0; from < size(); ++from) {
    // What comes after a site that is already beyond the next ones is in the set too.
    Sites beyond_next;
    later_[from].for_each([&](Site site) {
      if (!beyond_next.has(site)) beyond_next = beyond_next | later_[site];
    });
    heads_[from] = (all - earlier_[from] - beyond_next).without(from);
    (later_[from] - beyond_next).for_each([&](Site site) { next_later_[from].push_back(site); });
  }
}

std::size_t Instance::bytes() const {
  return weights_.size() * sizeof(Length) + 4 * earlier_.size() * sizeof(Sites);
}

Length Instance::length(const Sequence& sequence) const {
  Length length = 0;
  for (std::size_t at = 1; at < sequence.size(); ++at) length += weight(sequence[at - 1], sequence[at]);
  return length;
}

std::optional<Length> Instance::evaluate(const Sequence& sequence) const {
  if (!violation(sequence).empty()) return std::nullopt;
  return length(sequence);
}

std::string Instance::violation(const Sequence& sequence, Site first) const {
  if (std::ssize(sequence) != size()) return fmt::format("it has {} nodes, not {}", sequence.size(), size());
  if (sequence.front() != 0 || sequence.back() != last()) {
    return fmt::format("it must start at node {} and end at node {}", first, last() + first);
  }
  Sites visited;
  for (const Site site : sequence) {
    if (site < 0 || site >= size()) return fmt::format("there is no node {}", Length{site} + first);
    if (visited.has(site)) return fmt::format("node {} comes twice", site + first);
    std::optional<Site> missing;
    (stated_[site] - visited).for_each([&](Site before) { missing = before; });
    if (missing) return fmt::format("node {} must come before node {}", *missing + first, site + first);
    visited.add(site);
  }
  return {};
}

// The image of a closure is closed.
Instance Instance::mirrored() const {
  constexpr Site band = 16;  // of columns, so that a line of the cache is read once
  Instance image = *this;
  for (Site top = 0; top < size(); top += band) {
    for (Site to = 0; to < size(); ++to) {
      for (Site from = top; from < std::min(top + band, size()); ++from) {
        image.weights_[from * size() + to] = weight(last() - to, last() - from);
      }
    }
  }
  const auto reflect = [this](const Sites& sites) {
    Sites reflection;
    sites.for_each([&](Site site) { reflection.add(last() - site); });
    return reflection;
  };
  for (Site site = 0; site < size(); ++site) {
    image.earlier_[site] = reflect(later_[last() - site]);
    image.later_[site] = reflect(earlier_[last() - site]);
  }
  image.stated_ = image.earlier_;
  if (!contradictory_) image.find_arcs();
  return image;
}

Sequence Instance::nearest_neighbour() const {
  std::vector<Site> waits_for(size());
  for (const std::vector<Site>& sites : next_later_) {
    for (const Site site : sites) ++waits_for[site];
  }
  Sequence sequence;
  for (std::vector<Site> ready = {0}; !ready.empty();) {
    for (Site& site : ready) {
      if (sequence.empty()) break;
      if (weight(sequence.back(), site) < weight(sequence.back(), ready.back()))
        std::swap(site, ready.back());
    }
    sequence.push_back(ready.back());
    ready.pop_back();
    for (const Site site : next_later_[sequence.back()]) {
      if (--waits_for[site] == 0) ready.push_back(site);
    }
  }
  return sequence;
}

}  // namespace cabs::sop
