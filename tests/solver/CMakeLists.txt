cabs_test(solver_test
  SOURCES beam_search_test.cpp
  LIBRARIES cabs::solver)
