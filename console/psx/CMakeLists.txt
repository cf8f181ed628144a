# `./dev console` builds these for the console, and writes keep.h here. This target only gives the linter their flags.
add_library(wend_psx OBJECT EXCLUDE_FROM_ALL gpu.cpp patrol.cpp sample.cpp scenes_main.cpp)
target_link_libraries(wend_psx PRIVATE wend::console)
target_include_directories(wend_psx PRIVATE ../scenes ${CMAKE_CURRENT_BINARY_DIR})
wend_set_strict_options(wend_psx)
