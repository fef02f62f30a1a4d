#include "cabs/problems/tour/sites.hpp"

#include <algorithm>

namespace cabs::tour {
namespace {

bool is_copy(const Instance& instance, City city) {
  return city > 0 && coordinates(instance.position(city)) == coordinates(instance.position(city - 1));
}

}  // namespace

std::vector<City> distinct_sites(const Instance& instance) {
  std::vector<City> sites;
  for (City city = 0; city < instance.size(); ++city) {
    if (!is_copy(instance, city)) sites.push_back(city);
  }
  return sites;
}

std::size_t candidates_for_copies(const Instance& instance) {
  constexpr std::size_t entries_per_list = 13;
  if (instance.metric() == Metric::matrix) return 0;
  std::size_t copies = 0;
  for (City city = 0; city < instance.size(); ++city) copies += is_copy(instance, city) ? 1 : 0;
  // Once every point has one copy, all lists are at their longest.
  return entries_per_list * std::min<std::size_t>(2 * copies, instance.size());
}

}  // namespace cabs::tour
