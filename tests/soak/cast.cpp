#include "tests/soak/cast.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <memory>
#include <utility>

#include "cabs/solver/io/words.hpp"
#include "cabs/solver/run/scheduler.hpp"

namespace cabs {

Summary schedule_as_given(std::vector<Activity>& activities, const Options& options, std::size_t size,
                          Watch& watch);

namespace test {
namespace {

/// No source waits for more work of the others before it starts on a small instance.
constexpr Ticks longest_delay = ticks_per_second / 2;

Cast chosen;

std::vector<std::string> names_of(const std::vector<Activity>& activities) {
  std::vector<std::string> names;
  for (const Activity& activity : activities) {
    if (std::ranges::count(names, activity.name) == 0) names.push_back(activity.name);
  }
  return names;
}

void keep_chosen(std::vector<Activity>& activities) {
  const std::vector<std::string> names = names_of(activities);
  std::erase_if(activities, [&](const Activity& activity) {
    return std::ranges::none_of(chosen.sources, [&](const std::string& word) {
      const auto place = parse_number<std::size_t>(word);
      return word == "all" || activity.name == (place ? names[*place % names.size()] : word);
    });
  });
}

/// A waiting activity is asked again and again as if others had worked meanwhile. If there are others, that
/// ends once it has done something.
void skip_delay(Activity& activity, bool is_alone) {
  struct Wait {
    std::atomic<Ticks> skipped = 0;
    std::atomic<bool> is_over = false;
  };
  activity.step = [step = std::move(activity.step), wait = std::make_shared<Wait>(), is_alone](
                      Ticks budget, const Origin& start) {
    const Ticks most_skipped = longest_delay + (is_alone ? wait->skipped.load() : 0);
    while (true) {
      const Activity::Outcome outcome = step(budget, {start.source, start.work + wait->skipped});
      const bool has_acted = outcome.turn != Turn::waiting || outcome.spent > 0;
      if (has_acted && !is_alone) wait->is_over = true;
      if (has_acted || wait->is_over || wait->skipped >= most_skipped) return outcome;
      budget = std::max<Ticks>(budget, longest_delay / 500);
      wait->skipped += budget;
    }
  };
}

void shorten_slices(Activity& activity) {
  activity.step = [step = std::move(activity.step)](Ticks budget, const Origin& start) {
    return step(std::min(budget, chosen.longest_slice), start);
  };
}

void apply_cast(std::vector<Activity>& activities) {
  if (!chosen.sources.empty()) {
    keep_chosen(activities);
    for (Activity& activity : activities) skip_delay(activity, activities.size() == 1);
  }
  std::ranges::for_each(activities, shorten_slices);
  std::string line = "cast:";
  for (const std::string& name : names_of(activities)) line += " " + name;
  std::fputs((line + "\n").c_str(), stderr);
}

}  // namespace

void set_cast(Cast cast) { chosen = std::move(cast); }

}  // namespace test

Summary schedule(std::vector<Activity>& activities, const Options& options, std::size_t size, Watch& watch) {
  test::apply_cast(activities);
  return schedule_as_given(activities, options, size, watch);
}

}  // namespace cabs
