# Each library comes from the system if it is there, and otherwise from its own repository at a pinned version.
# FETCHCONTENT_SOURCE_DIR_<NAME> points that second way at a folder instead.
include(FetchContent)

# Sets OUT to the library's unpacked sources, without running its own CMake project.
function(wend_fetch name repository version out)
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${version}.tar.gz SOURCE_SUBDIR no-project)
  FetchContent_MakeAvailable(${name})
  set(${out} ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Provides TARGET for a library that works from its headers alone: from its CMake PACKAGE, from wherever HEADER is
# found, or from the INCLUDE folder of its sources. DEFINE applies without the package.
function(wend_header_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TARGET;PACKAGE;HEADER;REPOSITORY;VERSION;INCLUDE;DEFINE" "")
  if(arg_PACKAGE AND NOT TARGET ${arg_TARGET})
    find_package(${arg_PACKAGE} CONFIG QUIET)
  endif()
  if(TARGET ${arg_TARGET})
    return()
  endif()
  find_path(WEND_${name}_INCLUDE_DIR ${arg_HEADER})
  set(folder ${WEND_${name}_INCLUDE_DIR})
  if(NOT folder)
    wend_fetch(${name} ${arg_REPOSITORY} ${arg_VERSION} sources)
    set(folder ${sources}/${arg_INCLUDE})
    if(NOT EXISTS ${folder}/${arg_HEADER})
      # Distributions install such headers in a folder that the repository does not have.
      cmake_path(GET arg_HEADER PARENT_PATH prefix)
      file(GLOB headers ${folder}/*.h)
      set(folder ${PROJECT_BINARY_DIR}/${name}-include)
      file(COPY ${headers} DESTINATION ${folder}/${prefix})
    endif()
  endif()
  add_library(${arg_TARGET} INTERFACE IMPORTED)
  target_include_directories(${arg_TARGET} SYSTEM INTERFACE ${folder})
  target_compile_definitions(${arg_TARGET} INTERFACE ${arg_DEFINE})
endfunction()

# Provides NAME::NAME from the CMake package NAME, at MINIMUM or later, or else by compiling the SOURCES patterns.
function(wend_compiled_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MINIMUM;REPOSITORY;VERSION;INCLUDE;DEFINE" SOURCES)
  if(NOT TARGET ${name}::${name})
    find_package(${name} ${arg_MINIMUM} CONFIG QUIET)
  endif()
  if(TARGET ${name}::${name})
    return()
  endif()
  cmake_path(GET arg_REPOSITORY FILENAME project)
  wend_fetch(${project} ${arg_REPOSITORY} ${arg_VERSION} sources)
  list(TRANSFORM arg_SOURCES PREPEND ${sources}/)
  file(GLOB files ${arg_SOURCES})
  add_library(wend_${name} STATIC EXCLUDE_FROM_ALL ${files})
  add_library(${name}::${name} ALIAS wend_${name})
  target_compile_features(wend_${name} PRIVATE cxx_std_17)
  wend_fit_for_shared_library(wend_${name})
  target_include_directories(wend_${name} SYSTEM PUBLIC ${sources}/${arg_INCLUDE})
  target_compile_definitions(wend_${name} PUBLIC ${arg_DEFINE})
endfunction()

find_package(Threads REQUIRED)

wend_compiled_library(hwy MINIMUM 1.0 REPOSITORY google/highway VERSION 1.0.3 DEFINE HWY_STATIC_DEFINE
                      SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc)
wend_compiled_library(meshoptimizer REPOSITORY zeux/meshoptimizer VERSION v0.18 INCLUDE src SOURCES src/*.cpp)

wend_header_library(glm TARGET glm::glm PACKAGE glm HEADER glm/glm.hpp REPOSITORY g-truc/glm VERSION 0.9.9.8)
wend_header_library(expected TARGET tl::expected PACKAGE tl-expected HEADER tl/expected.hpp
                    REPOSITORY TartanLlama/expected VERSION v1.1.0 INCLUDE include)
wend_header_library(fmt TARGET fmt::fmt PACKAGE fmt HEADER fmt/format.h
                    REPOSITORY fmtlib/fmt VERSION 9.1.0 INCLUDE include DEFINE FMT_HEADER_ONLY)
wend_header_library(json TARGET nlohmann_json::nlohmann_json PACKAGE nlohmann_json HEADER nlohmann/json.hpp
                    REPOSITORY nlohmann/json VERSION v3.11.2 INCLUDE include)
wend_header_library(stb TARGET wend_stb HEADER stb/stb_image_write.h
                    REPOSITORY nothings/stb VERSION 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
if(WEND_BUILD_CLI OR WEND_BUILD_BENCH)
  wend_header_library(cli11 TARGET CLI11::CLI11 PACKAGE CLI11 HEADER CLI/CLI.hpp
                      REPOSITORY CLIUtils/CLI11 VERSION v2.1.2 INCLUDE include)
endif()
