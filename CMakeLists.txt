cmake_minimum_required(VERSION 3.22)
project(wend VERSION 0.1.0 DESCRIPTION "Navigation toolkit for game characters" LANGUAGES CXX)

option(WEND_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WEND_BUILD_CLI "Build the wend command" ${PROJECT_IS_TOP_LEVEL})
option(WEND_BUILD_BENCH "Build wend-bench, which needs Recast" ${PROJECT_IS_TOP_LEVEL})
option(WEND_WARNINGS_AS_ERRORS "Fail on a compiler warning outside the tests" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(cmake/Platforms.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src/core)
add_subdirectory(src/navmesh)
add_subdirectory(src/bake)
add_subdirectory(src/formats)

if(WEND_BUILD_CLI)
  add_subdirectory(apps/cli)
endif()
if(WEND_BUILD_BENCH)
  add_subdirectory(bench)
endif()

if(WEND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

wend_record_layer_links()
