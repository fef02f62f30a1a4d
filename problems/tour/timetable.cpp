#include "cabs/problems/tour/timetable.hpp"

#include <algorithm>

#include "cabs/problems/tour/edge_counts.hpp"

namespace cabs::tour {
namespace {

/// Kicks have this much work for each city before the first population, and then this part of its work.
constexpr double opening_ticks_per_city = 20000;
constexpr double later_kicking = 0.05;

/// A smaller population does no better than kicks with the same work.
constexpr std::size_t least_members = 12;
constexpr std::size_t first_members = 24;
constexpr std::size_t most_members = 2000;

/// A population is this many times the last. Less gives good tours more evenly, and repeats more work.
constexpr double widening = 2.5;

/// The last population may grow by this much more, to use up the work.
constexpr double stretch = 1.5;

/// What a member of the first population is expected to take, from its birth to the end.
constexpr double member_ticks_per_city = 5500;

/// The part of the run's work that a population counts on: one that is cut short brings little.
constexpr double usable_work = 0.8;

/// The candidates, the champions and each thread's scratch.
constexpr double shared_bytes_per_city = 600;
constexpr double thread_bytes_per_city = 120;

}  // namespace

Timetable::Timetable(City cities, Budget budget)
    : cities_(cities),
      budget_(budget),
      opening_(static_cast<Ticks>(opening_ticks_per_city * cities)),
      evolves_(affordable_members(member_ticks_per_city * cities) >= least_members) {}

bool Timetable::may_kick() const {
  const auto allowed = opening_ + static_cast<Ticks>(later_kicking * static_cast<double>(evolving_));
  return has_first_tour_ && (!evolves_ || kicking_ < allowed);
}

bool Timetable::may_evolve() const {
  return has_first_tour_ && (budget_.threads > 1 || kicking_ >= opening_);
}

std::size_t Timetable::next_population(std::size_t size, Ticks work) const {
  const double ticks_per_member =
      size == 0 ? member_ticks_per_city * cities_ : static_cast<double>(work) / static_cast<double>(size);
  const std::size_t affordable = affordable_members(ticks_per_member);
  // Each thread needs two members at a time, and some to choose from.
  const double wanted =
      std::max(widening * static_cast<double>(size),
               static_cast<double>(std::max<std::size_t>(first_members, 4 * budget_.threads)));
  if (static_cast<double>(affordable) > stretch * wanted) return static_cast<std::size_t>(wanted);
  return std::max(affordable, least_members);
}

std::size_t Timetable::affordable_members(double ticks_per_member) const {
  const double work = usable_work * static_cast<double>(budget_.work) * budget_.threads -
                      static_cast<double>(std::max(kicking_.load(), opening_) + evolving_);
  const double bytes_per_city = static_cast<double>(budget_.bytes) / cities_ - shared_bytes_per_city -
                                thread_bytes_per_city * budget_.threads - EdgeCounts::bytes_per_city;
  const double members = std::min(work / ticks_per_member, bytes_per_city / SegmentedTour::bytes_per_city);
  return static_cast<std::size_t>(std::clamp(members, 0.0, static_cast<double>(most_members)));
}

}  // namespace cabs::tour
