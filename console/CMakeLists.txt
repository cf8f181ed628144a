# The PlayStation runtime, built for the host. A game compiles wend_console.cpp in its own project instead.
add_library(wend_console STATIC wend_console.cpp)
add_library(wend::console ALIAS wend_console)
target_include_directories(wend_console PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
wend_set_strict_options(wend_console)
wend_fit_for_shared_library(wend_console)
if(MSVC) # It ignores GCC's hints on inlining, as it should, but warns of each.
  target_compile_options(wend_console PRIVATE /wd5030)
endif()
