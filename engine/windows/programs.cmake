# What both programs need on Windows.
enable_language(RC)
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
# GCC does not align the stack for AVX there (its bug 54412).
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj,-muse-unaligned-vector-move>)
# Threads get as much stack as on Linux.
add_link_options(-Wl,--stack,8388608)

file(CONFIGURE OUTPUT manifest.rc CONTENT "1 24 \"${CMAKE_CURRENT_LIST_DIR}/utf8.manifest\"\n")
add_library(ajeeb_windows OBJECT ${PROJECT_BINARY_DIR}/manifest.rc ${CMAKE_CURRENT_LIST_DIR}/utf8_paths.cpp)
target_link_options(ajeeb_windows INTERFACE -Wl,--wrap=mbrtowc)
