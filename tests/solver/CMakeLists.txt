cabs_test(solver_test
  SOURCES
    io/input_test.cpp
    run/scheduler_test.cpp
    search/beam_search_test.cpp
    search/path_test.cpp
    search/rules_test.cpp
  LIBRARIES cabs::solver)
