cabs_test(maxsat_test
  SOURCES
    bound_test.cpp
    dimacs_test.cpp
    first_guess_test.cpp
    problem_test.cpp
    rounds_test.cpp
    sat_tasks_test.cpp
    simplification_test.cpp
    tasks_test.cpp
    tree_test.cpp
  LIBRARIES cabs_maxsat)
