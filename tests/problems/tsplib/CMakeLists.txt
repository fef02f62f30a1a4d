cabs_test(tsplib_test SOURCES tsplib_test.cpp LIBRARIES cabs_tsplib)
