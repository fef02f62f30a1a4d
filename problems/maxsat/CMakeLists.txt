# CaDiCaL comes without a CMake or pkg-config file.
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

add_library(cabs_maxsat
  decimation.cpp
  dimacs.cpp
  flip_state.cpp
  formula.cpp
  generator.cpp
  local_search.cpp
  plan.cpp
  problem.cpp
  sat_start.cpp
  sparse_bound.cpp
  trail.cpp
  tree.cpp
  v_line.cpp
)
target_include_directories(cabs_maxsat SYSTEM PRIVATE ${CADICAL_INCLUDE_DIR})
target_link_libraries(cabs_maxsat PUBLIC cabs::solver PRIVATE ${CADICAL_LIBRARY})
