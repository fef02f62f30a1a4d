#include "cabs/problems/maxsat/start/room.hpp"

#include <algorithm>

#include "cabs/problems/maxsat/sat/watched_trail.hpp"
#include "cabs/problems/maxsat/start/first_solution.hpp"
#include "cabs/problems/maxsat/start/lean_start.hpp"
#include "cabs/problems/maxsat/start/sat_start.hpp"

namespace cabs::maxsat {

// Clause learning comes first, and CaDiCaL with room to grow by half.
StartRoom make_start_room(const Formula& formula, const Parts& parts) {
  const std::size_t all = parts.improvers + parts.provers;
  const std::size_t loaded = sat_start_bytes(formula);
  const bool has_cadical = loaded + loaded / 2 <= all;
  const bool is_indexable = formula.clauses() + formula.total_length() <= WatchedTrail::most_items;
  StartRoom room = {.has_lean_start = !has_cadical && is_indexable && lean_start_bytes(formula) <= all};
  std::size_t learning = has_cadical ? loaded + loaded / 2 : 0;
  if (room.has_lean_start) learning = lean_start_bytes(formula);

  room.has_walks = first_solution_bytes(formula) <= std::min(all - learning, parts.most_for_walks);
  const std::size_t walks = room.has_walks ? first_solution_bytes(formula) : 0;
  room.taken = std::max(parts.provers, learning + walks) - parts.provers;
  if (has_cadical) room.cadical_bytes = parts.provers + room.taken - walks;
  return room;
}

}  // namespace cabs::maxsat
