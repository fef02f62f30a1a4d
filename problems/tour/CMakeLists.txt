find_package(nanoflann REQUIRED)

add_library(cabs_tour
  box_tree.cpp
  candidate_store.cpp
  chained_search.cpp
  first_tour.cpp
  greedy.cpp
  hilbert.cpp
  improvers.cpp
  instance.cpp
  kd_tree.cpp
  lin_kernighan.cpp
  neighbours.cpp
  segmented_tour.cpp
)
target_link_libraries(cabs_tour PUBLIC cabs::solver PRIVATE nanoflann::nanoflann)
