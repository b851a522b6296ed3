sources_under(sources .)
add_library(ajeeb_calibration ${sources})
# The matrices are small, and GCC 12 warns wrongly of Eigen's AVX-512 code (its bug 105593).
set_source_files_properties(fit/least_squares.cpp PROPERTIES
  COMPILE_DEFINITIONS EIGEN_DONT_VECTORIZE SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(ajeeb_calibration PUBLIC ajeeb_rules Boost::json fmt::fmt PRIVATE Eigen3::Eigen)
