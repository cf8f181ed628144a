# The PlayStation runtime, built for the host. A game adds the wend_* files to its own project instead.
file(GLOB sources CONFIGURE_DEPENDS wend_*.cpp)
add_library(wend_console STATIC ${sources})
add_library(wend::console ALIAS wend_console)
target_include_directories(wend_console PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
wend_set_strict_options(wend_console)
