add_library(ajeeb_calibration
  calibration.cpp check.cpp default_profile.cpp file.cpp fit.cpp json_tree.cpp lesson.cpp map.cpp
  plausibility.cpp writer.cpp)
target_link_libraries(ajeeb_calibration PUBLIC ajeeb_rules Boost::json fmt::fmt)
