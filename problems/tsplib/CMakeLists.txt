add_library(cabs_tsplib
  document.cpp
  generators.cpp
  labels.cpp
  matrix.cpp
  reader.cpp
  scanner.cpp
  tour_file.cpp
)
target_link_libraries(cabs_tsplib PUBLIC cabs_tour)
