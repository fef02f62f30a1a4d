find_package(nanoflann REQUIRED)

add_library(cabs_tour
  ab_cycles.cpp
  blocks.cpp
  box_tree.cpp
  candidate_store.cpp
  chained_search.cpp
  champion.cpp
  crossover.cpp
  distances.cpp
  evolution.cpp
  first_tour.cpp
  greedy.cpp
  hilbert.cpp
  improvers.cpp
  instance.cpp
  kd_tree.cpp
  lin_kernighan.cpp
  lineage.cpp
  long_edges.cpp
  matrix_units.cpp
  neighbours.cpp
  population.cpp
  route.cpp
  route_from_matrix.cpp
  route_from_points.cpp
  scale.cpp
  segmented_tour.cpp
  sites.cpp
  subtour_merger.cpp
  timetable.cpp
)
target_link_libraries(cabs_tour PUBLIC cabs::solver PRIVATE $<BUILD_INTERFACE:nanoflann::nanoflann>)
