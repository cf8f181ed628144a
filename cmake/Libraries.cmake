# How Wend gets a library: from the project round it, else from the system, else from its sources at a pinned version.
# FETCHCONTENT_SOURCE_DIR_<NAME> points that last way at a folder instead of a download.
include(FetchContent)

# Sets arg_KEYWORD from a library's declaration:
#   TARGET       what Wend's code links
#   PACKAGE      the arguments of its find_package
#   HEADER       finds it without a package, with LIBRARY if it is compiled; SUBFOLDER is what to add
#                to the folder that HEADER is found from
#   HEADER_ONLY  an installed Wend needs it only if a public header does
#   URL          its sources, with headers in INCLUDE; SOURCES are the patterns to compile, and PREPARE is a function
#                that may change sources, arg_INCLUDE and arg_SOURCES once they are unpacked
#   DEFINE       applies without the package
#   LICENCE      that file among its sources
#   DEBIAN       its package there
macro(wend_read_library name)
  get_property(declaration GLOBAL PROPERTY WEND_DECLARATION_OF_${name})
  cmake_parse_arguments(arg "HEADER_ONLY" "TARGET;HEADER;LIBRARY;SUBFOLDER;URL;INCLUDE;PREPARE;DEFINE;LICENCE;DEBIAN"
                        "PACKAGE;SOURCES" ${declaration})
  get_property(origin GLOBAL PROPERTY WEND_ORIGIN_OF_${name})
endmacro()

# Provides a library's TARGET, and records its origin: package, files or sources. Sources are not fetched yet.
function(wend_library name)
  set_property(GLOBAL PROPERTY WEND_DECLARATION_OF_${name} ${ARGN})
  wend_read_library(${name})
  set_property(GLOBAL PROPERTY WEND_LIBRARY_OF_${arg_TARGET} ${name})
  set_property(GLOBAL APPEND PROPERTY WEND_LIBRARIES ${name})

  if(arg_PACKAGE AND NOT TARGET ${arg_TARGET})
    find_package(${arg_PACKAGE} QUIET)
  endif()
  if(TARGET ${arg_TARGET})
    set_property(GLOBAL PROPERTY WEND_ORIGIN_OF_${name} package)
    return()
  endif()

  # An imported target is not seen from the folders above, where a game may yet define one of the same name.
  add_library(${arg_TARGET} INTERFACE IMPORTED)
  string(TOUPPER WEND_${name} prefix)
  if(arg_HEADER)
    find_path(${prefix}_INCLUDE_DIR ${arg_HEADER})
  endif()
  if(arg_LIBRARY)
    find_library(${prefix}_LIBRARY ${arg_LIBRARY})
  endif()
  if(${prefix}_INCLUDE_DIR AND (${prefix}_LIBRARY OR NOT arg_LIBRARY))
    set_property(GLOBAL PROPERTY WEND_ORIGIN_OF_${name} files)
    set_property(GLOBAL PROPERTY WEND_HEADERS_OF_${name} ${${prefix}_INCLUDE_DIR})
    target_include_directories(${arg_TARGET} SYSTEM INTERFACE ${${prefix}_INCLUDE_DIR}/${arg_SUBFOLDER})
    target_compile_definitions(${arg_TARGET} INTERFACE ${arg_DEFINE})
    target_link_libraries(${arg_TARGET} INTERFACE ${${prefix}_LIBRARY})
    return()
  endif()

  set_property(GLOBAL PROPERTY WEND_ORIGIN_OF_${name} sources)
  if(arg_SOURCES)
    # A target must have a source, even while its own are not fetched.
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "\n")
    add_library(wend_own_${name} STATIC EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
    set_target_properties(wend_own_${name} PROPERTIES UNITY_BUILD OFF EXPORT_NAME own_${name})
    target_compile_features(wend_own_${name} PRIVATE cxx_std_17)
    target_compile_options(wend_own_${name} PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w$<SEMICOLON>-ffp-contract=off>)
    wend_fit_for_shared_library(wend_own_${name})
  else()
    add_library(wend_own_${name} INTERFACE)
  endif()
  target_link_libraries(${arg_TARGET} INTERFACE wend_own_${name})
  if(NOT WEND_FETCH_LATE)
    wend_fetch_library(${name})
  endif()
endfunction()

# Gives a library its sources, without running its own CMake project.
function(wend_fetch_library name)
  wend_read_library(${name})
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_${name} given)
  if(${given})
    file(TO_CMAKE_PATH "${${given}}" sources)
    if(NOT IS_DIRECTORY ${sources})
      message(FATAL_ERROR "Wend needs the sources of ${name}, but ${given} names no folder: ${sources}")
    endif()
  else()
    message(STATUS "Wend fetches ${name}, which is not installed, from ${arg_URL}")
    # Under its plain name it would take the place of a game's own download.
    FetchContent_Declare(wend_${name} URL ${arg_URL} SOURCE_SUBDIR no-project)
    FetchContent_MakeAvailable(wend_${name})
    set(sources ${wend_${name}_SOURCE_DIR})
  endif()

  set(target wend_own_${name})
  set(arg_INCLUDE ${sources}/${arg_INCLUDE})
  list(TRANSFORM arg_SOURCES PREPEND ${sources}/)
  if(arg_PREPARE)
    get_target_property(scratch ${target} BINARY_DIR)
    cmake_language(CALL ${arg_PREPARE} ${target} ${sources} ${scratch}/${name}-include)
  endif()
  set(scope INTERFACE)
  if(arg_SOURCES)
    set(scope PUBLIC)
    file(GLOB files ${arg_SOURCES})
    target_sources(${target} PRIVATE ${files})
  endif()
  set_property(GLOBAL PROPERTY WEND_SOURCES_OF_${name} ${sources})
  set_property(GLOBAL PROPERTY WEND_HEADERS_OF_${name} ${arg_INCLUDE})
  list(TRANSFORM arg_INCLUDE REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  target_include_directories(${target} SYSTEM ${scope} ${arg_INCLUDE})
  target_compile_definitions(${target} ${scope} ${arg_DEFINE})
endfunction()

# Sets OUT to the targets under FOLDER, leaving out Wend's own.
function(wend_list_host_targets folder own_folder out)
  set(targets "")
  if(NOT folder STREQUAL own_folder)
    get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
    get_property(imported DIRECTORY ${folder} PROPERTY IMPORTED_TARGETS)
    list(APPEND targets ${imported})
    get_property(subfolders DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
    foreach(subfolder IN LISTS subfolders)
      wend_list_host_targets(${subfolder} ${own_folder} below)
      list(APPEND targets ${below})
    endforeach()
  endif()
  set(${out} ${targets} PARENT_SCOPE)
endfunction()

# Runs when the project round Wend has been read to its end, and fetches only the libraries that its links lead to.
function(wend_fetch_linked_libraries)
  wend_list_host_targets(${CMAKE_SOURCE_DIR} ${wend_SOURCE_DIR} waiting)
  set(linked "")
  while(waiting)
    list(POP_BACK waiting target)
    if(TARGET ${target} AND NOT target IN_LIST linked)
      get_property(own TARGET ${target} PROPERTY LINK_LIBRARIES)
      get_property(passed_on TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
      string(REGEX MATCHALL "[A-Za-z_][A-Za-z0-9_]*(::[A-Za-z0-9_]+)?" names "${own};${passed_on}")
      list(FILTER names INCLUDE REGEX "^wend[_:]|::")
      list(APPEND waiting ${names})
    endif()
    list(APPEND linked ${target})
  endwhile()

  get_property(libraries GLOBAL PROPERTY WEND_LIBRARIES)
  foreach(name IN LISTS libraries)
    wend_read_library(${name})
    if(NOT origin STREQUAL "sources" OR NOT arg_TARGET IN_LIST linked)
      continue()
    elseif(TARGET ${arg_TARGET}) # The game has defined it since.
      target_link_libraries(wend_own_${name} INTERFACE ${arg_TARGET})
    else()
      wend_fetch_library(${name})
    endif()
  endforeach()
endfunction()

if(NOT PROJECT_IS_TOP_LEVEL
   AND NOT (WEND_INSTALL OR WEND_BUILD_CLI OR WEND_BUILD_C_API OR WEND_BUILD_BENCH OR WEND_BUILD_TESTS))
  set(WEND_FETCH_LATE ON)
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL wend_fetch_linked_libraries)
endif()
