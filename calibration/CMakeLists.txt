add_library(ajeeb_calibration check.cpp default_profile.cpp file.cpp json_members.cpp)
target_link_libraries(ajeeb_calibration PUBLIC ajeeb_rules Boost::json fmt::fmt)
