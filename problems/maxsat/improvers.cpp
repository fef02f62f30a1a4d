#include "cabs/problems/maxsat/improvers.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/delayed.hpp"
#include "cabs/problems/maxsat/formula/shape.hpp"
#include "cabs/problems/maxsat/local/annealing.hpp"
#include "cabs/problems/maxsat/local/cover_search.hpp"
#include "cabs/problems/maxsat/local/focused_walk.hpp"
#include "cabs/problems/maxsat/local/local_search.hpp"
#include "cabs/problems/maxsat/polish/sat_polish.hpp"
#include "cabs/problems/maxsat/start/first_solution.hpp"
#include "cabs/problems/maxsat/start/lean_start.hpp"
#include "cabs/problems/maxsat/start/room.hpp"
#include "cabs/problems/maxsat/start/sat_start.hpp"
#include "cabs/problems/maxsat/tree/linear/linear_bound.hpp"

namespace cabs::maxsat {
namespace {

/// A task without a share is left out.
struct Shares {
  double local = 0, breakout = 0, annealing = 0, cover = 0, walk = 0, sat = 0, polish = 0;
};

constexpr Shares covering_shares = {.local = 0.1, .annealing = 0.4, .cover = 1};
constexpr Shares dense_shares = {.local = 0.7, .breakout = 0.1, .annealing = 1, .walk = 0.2, .sat = 0.03};
constexpr Shares soft_shares = {
    .local = 0.6, .breakout = 1.2, .annealing = 0.2, .walk = 0.6, .sat = 1, .polish = 0.1};
constexpr Shares structured_shares = {.local = 1, .polish = 2};

/// Of each of the two searches that end with the first solution.
constexpr double first_solution_share = 3;

/// Each restart of the small clause learner is a pass over a large formula, so local search often wins.
constexpr double lean_start_share = 0.5;

/// A hard clause's weight in annealing. In a cover it is just above that of the column which would mend it.
constexpr double covering_hard_weight = 1.1;
constexpr double usual_hard_weight = 4;

/// Tasks wait for so much work of the others, so that an easy formula is settled before they are set up.
constexpr Ticks light_delay = 300'000;
constexpr Ticks heavy_delay = 20'000'000;
constexpr Ticks first_solution_delay = 400'000'000;
constexpr Ticks least_delay_per_literal = 50;

/// The tasks beyond the first local search stay within this. Larger ones need seconds for one query.
constexpr std::size_t most_extra_bytes = std::size_t{3} << 28U;

/// A larger SAT solver starts only once local search has failed for this long.
constexpr Ticks last_resort_delay = 10 * ticks_per_second;

/// A SAT solver is given room to grow by this factor, and for its learned clauses.
constexpr std::size_t growth = 3;
constexpr std::size_t learning_bytes = std::size_t{1} << 27U;

Shares shares_for(const Formula& formula) {
  const bool covering = is_covering(formula);
  Shares shares = formula.hard_clauses() == 0 ? soft_shares : structured_shares;
  if (is_dense(formula) && is_mostly_soft(formula)) shares = dense_shares;
  if (covering) shares = covering_shares;
  if (formula.hard_clauses() > 0) shares.walk = shares.sat = 0;
  if (covering && !has_equal_weights(formula)) shares.annealing = 0;
  return shares;
}

class Chooser {
 public:
  Chooser(const Formula& formula, unsigned threads, std::size_t bytes, Random random)
      : formula_(formula),
        shares_(shares_for(formula)),
        threads_(threads),
        random_(random),
        search_bytes_(local_search_bytes(formula)),
        all_bytes_(bytes),
        limit_(std::max(search_bytes_, std::min(bytes, search_bytes_ + most_extra_bytes))) {}

  Improvers choose(bool has_solution) {
    if (!has_solution && is_hard_to_start(formula_)) add_first_solution();
    add_searches();
    add_sat();
    for (unsigned copy = 1; copy < threads_; ++copy) add_searches();
    return std::move(chosen_);
  }

 private:
  /// One thread's copies of the tasks that a seed makes different. The copies divide their share.
  void add_searches() {
    const double hard_weight = shares_.cover > 0 ? covering_hard_weight : usual_hard_weight;
    add_search("cover-search", shares_.cover, search_bytes_, 0,
               [&] { return cover_search(formula_, random_.fork()); });
    add_search("local-search", shares_.local, search_bytes_, shares_.cover > 0 ? light_delay : 0,
               [&] { return local_search(formula_, SoftScheme::expiring, random_.fork()); });
    add_search("annealing", shares_.annealing, search_bytes_, light_delay,
               [&] { return annealing(formula_, hard_weight, random_.fork()); });
    add_search("breakout", shares_.breakout, search_bytes_, light_delay,
               [&] { return local_search(formula_, SoftScheme::lasting, random_.fork()); });
    add_search("walk", shares_.walk, search_bytes_, light_delay,
               [&] { return focused_walk(formula_, random_.fork()); });
    add_search("sat-polish", shares_.polish, sat_polish_bytes(formula_), heavy_delay,
               [&] { return sat_polish(formula_, random_.fork()); });
  }

  void add_search(const char* name, double share, std::size_t bytes, Ticks delay, auto make) {
    if (admits(share, bytes)) add(name, share / threads_, make(), delay);
  }

  /// The provers have half as much memory as the improvers beyond the first local search. A linear program
  /// starts without a solution, so its half of that is not lent.
  void add_first_solution() {
    const std::size_t further = all_bytes_ - std::min(all_bytes_, search_bytes_);
    const std::size_t lent = further / (suits_linear_bound(formula_) ? 4 : 2);
    const StartRoom room = make_start_room(
        formula_, {.improvers = further, .provers = lent, .most_for_walks = most_extra_bytes});
    limit_ = std::min(limit_, search_bytes_ + further - room.taken);
    if (room.cadical_bytes > 0) {
      add("sat", first_solution_share, sat_start(formula_, room.cadical_bytes),
          sat_start_bytes(formula_) <= most_extra_bytes ? light_delay : last_resort_delay);
    }
    if (room.has_lean_start) add("sat", lean_start_share, lean_start(formula_), light_delay);
    if (room.has_walks) {
      // On a huge formula it needs no simplification, and is seconds ahead of a search on all clauses.
      add("first-solution", first_solution_share, first_solution(formula_, random_.fork()),
          is_huge(formula_) ? 0 : first_solution_delay);
    }
  }

  void add_sat() {
    const std::size_t loaded_bytes = sat_start_bytes(formula_);
    const std::size_t bytes = std::min(growth * loaded_bytes + learning_bytes, (limit_ - chosen_.bytes) / 2);
    if (loaded_bytes <= bytes && admits(shares_.sat, bytes))
      add("sat", shares_.sat, sat_start(formula_, bytes), light_delay);
  }

  bool admits(double share, std::size_t bytes) {
    if (share == 0 || chosen_.bytes + bytes > limit_) return false;
    chosen_.bytes += bytes;
    return true;
  }

  void add(const char* name, double share, TaskPointer task, Ticks delay) {
    const Ticks least_delay = least_delay_per_literal * formula_.total_length();
    if (delay > 0) task = std::make_unique<Delayed>(std::move(task), std::max(delay, least_delay));
    chosen_.list.push_back({name, std::move(task), share});
  }

  const Formula& formula_;
  Shares shares_;
  unsigned threads_;
  Random random_;
  std::size_t search_bytes_, all_bytes_, limit_;
  Improvers chosen_;
};

}  // namespace

Improvers choose_improvers(const Formula& formula, unsigned threads, std::size_t bytes, Random random,
                           bool has_solution) {
  return Chooser(formula, threads, bytes, random).choose(has_solution);
}

}  // namespace cabs::maxsat
