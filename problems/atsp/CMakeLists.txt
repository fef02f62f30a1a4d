add_library(cabs_atsp
  assignment.cpp
  patching.cpp
  problem.cpp
  tree.cpp
)
target_link_libraries(cabs_atsp PUBLIC cabs_tsp)
