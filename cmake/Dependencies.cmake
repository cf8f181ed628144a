# The libraries that Wend uses. Libraries.cmake says what the keywords mean.
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)

set(github https://github.com)
set(sourceforge https://downloads.sourceforge.net)

find_package(Threads REQUIRED)
wend_library(threads TARGET Threads::Threads PACKAGE Threads)

wend_library(glm TARGET glm::glm PACKAGE glm CONFIG HEADER glm/glm.hpp HEADER_ONLY
             URL ${github}/g-truc/glm/archive/0.9.9.8.tar.gz LICENCE copying.txt DEBIAN libglm-dev)
wend_library(expected TARGET tl::expected PACKAGE tl-expected CONFIG HEADER tl/expected.hpp HEADER_ONLY
             URL ${github}/TartanLlama/expected/archive/v1.1.0.tar.gz INCLUDE include
             LICENCE COPYING DEBIAN libexpected-dev)
wend_library(fmt TARGET fmt::fmt PACKAGE fmt CONFIG HEADER fmt/format.h DEFINE FMT_HEADER_ONLY
             URL ${github}/fmtlib/fmt/archive/9.1.0.tar.gz INCLUDE include LICENCE LICENSE.rst DEBIAN libfmt-dev)
wend_library(highway TARGET hwy::hwy PACKAGE hwy 1.0 CONFIG DEFINE HWY_STATIC_DEFINE
             URL ${github}/google/highway/archive/1.0.3.tar.gz LICENCE LICENSE DEBIAN libhwy-dev
             SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc)
wend_library(clipper TARGET wend_clipper HEADER polyclipping/clipper.hpp SUBFOLDER polyclipping LIBRARY polyclipping
             URL ${sourceforge}/project/polyclipping/clipper_ver6.4.2.zip INCLUDE cpp SOURCES cpp/clipper.cpp
             LICENCE License.txt DEBIAN libpolyclipping-dev)

wend_library(json TARGET nlohmann_json::nlohmann_json PACKAGE nlohmann_json CONFIG HEADER nlohmann/json.hpp HEADER_ONLY
             URL ${github}/nlohmann/json/archive/v3.11.2.tar.gz INCLUDE include
             LICENCE LICENSE.MIT DEBIAN nlohmann-json3-dev)
# std::from_chars for doubles, which Emscripten's and Apple's standard libraries lack.
wend_library(fast_float TARGET wend_fast_float HEADER fast_float/fast_float.h HEADER_ONLY
             URL ${github}/fastfloat/fast_float/archive/v3.9.0.tar.gz INCLUDE include
             LICENCE LICENSE-MIT DEBIAN libfast-float-dev)
wend_library(meshoptimizer TARGET meshoptimizer::meshoptimizer PACKAGE meshoptimizer CONFIG
             URL ${github}/zeux/meshoptimizer/archive/v0.18.tar.gz INCLUDE src
             SOURCES src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp
             LICENCE LICENSE.md DEBIAN libmeshoptimizer-dev)
wend_library(pugixml TARGET pugixml::pugixml PACKAGE pugixml CONFIG
             URL ${github}/zeux/pugixml/archive/v1.13.tar.gz INCLUDE src SOURCES src/pugixml.cpp
             LICENCE LICENSE.md DEBIAN libpugixml-dev)

# Distributions install stb's headers in a folder that the repository does not have.
function(wend_prepare_stb target sources scratch)
  file(GLOB headers ${sources}/*.h)
  file(MAKE_DIRECTORY ${scratch}/stb)
  file(COPY ${headers} DESTINATION ${scratch}/stb)
  set(arg_INCLUDE ${scratch} PARENT_SCOPE)
endfunction()
wend_library(stb TARGET wend_stb HEADER stb/stb_image_write.h HEADER_ONLY PREPARE wend_prepare_stb
             URL ${github}/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz
             LICENCE LICENSE DEBIAN libstb-dev)

function(wend_prepare_giflib target sources scratch)
  if(MSVC) # A private header includes unistd.h, and uses nothing of it.
    file(CONFIGURE OUTPUT ${scratch}/unistd.h CONTENT "\n")
    target_include_directories(${target} PRIVATE ${scratch})
  endif()
endfunction()
wend_library(giflib TARGET GIF::GIF PACKAGE GIF 5.1 URL ${sourceforge}/giflib/giflib-5.2.1.tar.gz
             SOURCES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c PREPARE wend_prepare_giflib
             LICENCE COPYING DEBIAN libgif-dev)
if(TARGET wend_own_giflib)
  enable_language(C)
endif()

# Lua must be built as C++: its errors are then exceptions, which unwind the C++ functions that scripts call.
function(wend_prepare_lua target sources scratch)
  if(EXISTS ${sources}/src/lua.h) # A release keeps in src/ what the repository has at its top.
    string(APPEND sources /src)
  endif()
  # The libraries that reach files, processes and the debugger are not even built.
  set(files lapi lauxlib lbaselib lcode lcorolib lctype ldebug ldo ldump lfunc lgc llex lmathlib lmem lobject lopcodes
            lparser lstate lstring lstrlib ltable ltablib ltm lundump lutf8lib lvm lzio)
  list(TRANSFORM files REPLACE ".+" "${sources}/\\0.c")
  set_source_files_properties(${files} TARGET_DIRECTORY ${target} PROPERTIES LANGUAGE CXX)
  # Debian's sources include a header that only its own packaging writes.
  file(CONFIGURE OUTPUT ${scratch}/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
  set(sources ${sources} PARENT_SCOPE)
  set(arg_SOURCES ${files} PARENT_SCOPE)
  set(arg_INCLUDE ${sources} ${scratch} PARENT_SCOPE)
endfunction()
wend_library(lua TARGET wend_lua HEADER lua5.4/lua.h SUBFOLDER lua5.4 LIBRARY lua5.4-c++
             URL ${github}/lua/lua/archive/v5.4.6.tar.gz SOURCES *.c PREPARE wend_prepare_lua
             LICENCE lua.h DEBIAN liblua5.4-dev)

if(WEND_BUILD_CLI OR WEND_BUILD_BENCH)
  wend_library(cli11 TARGET CLI11::CLI11 PACKAGE CLI11 CONFIG HEADER CLI/CLI.hpp HEADER_ONLY
               URL ${github}/CLIUtils/CLI11/archive/v2.1.2.tar.gz INCLUDE include LICENCE LICENSE DEBIAN libcli11-dev)
endif()
