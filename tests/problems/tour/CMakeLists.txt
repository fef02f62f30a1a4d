cabs_test(tour_test
  SOURCES crossover_test.cpp improvers_test.cpp instance_test.cpp local_search_test.cpp neighbours_test.cpp
  LIBRARIES cabs_tour)
