# A game that fetches Wend from the Git repository at WEND_URL, with flags that Wend must neither use nor change.
cmake_minimum_required(VERSION 3.22)
project(embedded LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-ffast-math -fno-exceptions)

function(list_settings out)
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  set(${out} "${options}|${definitions}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}|\
${CMAKE_POSITION_INDEPENDENT_CODE}|${CMAKE_RUNTIME_OUTPUT_DIRECTORY}|${BUILD_SHARED_LIBS}|${BUILD_TESTING}"
      PARENT_SCOPE)
endfunction()

list_settings(before)
include(FetchContent)
FetchContent_Declare(wend GIT_REPOSITORY ${WEND_URL} GIT_TAG main)
FetchContent_MakeAvailable(wend)
list_settings(after)

if(NOT before STREQUAL after)
  message(FATAL_ERROR "Wend changed the game's settings from ${before} to ${after}")
endif()
foreach(target wend_cli wend-bench core_tests wend_c)
  if(TARGET ${target})
    message(FATAL_ERROR "Wend added ${target} to a game's build")
  endif()
endforeach()

add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE wend::bake)
