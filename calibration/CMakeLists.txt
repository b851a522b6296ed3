add_library(ajeeb_calibration
  arm_kinematics.cpp calibration.cpp check.cpp default_profile.cpp file.cpp fit.cpp
  gantry_kinematics.cpp hardware_file.cpp json_tree.cpp least_squares.cpp lesson.cpp linkage.cpp map.cpp
  misplacement.cpp plausibility.cpp polar_kinematics.cpp polar_model.cpp profiles.cpp reach.cpp
  sizes.cpp syllabus.cpp workspace.cpp writer.cpp)
# The matrices are small, and GCC 12 warns wrongly of Eigen's AVX-512 code (its bug 105593).
set_source_files_properties(least_squares.cpp PROPERTIES
  COMPILE_DEFINITIONS EIGEN_DONT_VECTORIZE SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(ajeeb_calibration PUBLIC ajeeb_rules Boost::json fmt::fmt PRIVATE Eigen3::Eigen)
