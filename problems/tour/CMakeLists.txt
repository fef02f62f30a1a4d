add_library(cabs_tour
  hilbert.cpp
  instance.cpp
)
target_link_libraries(cabs_tour PUBLIC cabs::solver)
