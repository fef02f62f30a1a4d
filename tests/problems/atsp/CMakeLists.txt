cabs_test(atsp_test SOURCES atsp_test.cpp LIBRARIES cabs_atsp)
