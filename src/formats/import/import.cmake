# std::from_chars for doubles, which Emscripten's and Apple's standard libraries lack.
wend_header_library(fast_float TARGET wend_fast_float HEADER fast_float/fast_float.h
                    REPOSITORY fastfloat/fast_float VERSION v3.9.0 INCLUDE include)
wend_compiled_library(pugixml REPOSITORY zeux/pugixml VERSION v1.13 INCLUDE src SOURCES src/pugixml.cpp)
target_link_libraries(wend_formats PRIVATE meshoptimizer::meshoptimizer pugixml::pugixml wend_fast_float)

# Defines the option WEND_WITH_<NAME>, on where the package is found, and links the package while it is on.
function(wend_optional_importer package purpose)
  string(TOUPPER WEND_WITH_${package} option)
  if(NOT DEFINED ${option} OR ${option})
    find_package(${package} CONFIG QUIET)
  endif()
  set(found OFF)
  if(TARGET ${package}::${package})
    set(found ON)
  endif()
  # A cached default would stay off after the package was installed.
  if(found OR DEFINED ${option})
    option(${option} "Read ${purpose}" ON)
  endif()
  if(NOT ${option})
    message(STATUS "Wend will not read ${purpose}: ${option} is off, or ${package} was not found")
  elseif(found)
    target_link_libraries(wend_formats PRIVATE ${package}::${package})
    target_compile_definitions(wend_formats PUBLIC ${option})
  else()
    message(FATAL_ERROR "${option} is on, but ${package} was not found. Install it, or pass -D${option}=OFF.")
  endif()
endfunction()

wend_optional_importer(draco "Draco-compressed glTF") # First, since Debian's Assimp links it without finding it.
wend_optional_importer(assimp "FBX and DAE")

# zstd's package has no target of its own name, and either of its libraries may be missing.
if(NOT DEFINED WEND_WITH_ZSTD OR WEND_WITH_ZSTD)
  find_package(zstd CONFIG QUIET)
endif()
foreach(library zstd::libzstd_shared zstd::libzstd_static)
  if(TARGET ${library} AND NOT TARGET zstd::zstd)
    add_library(zstd::zstd INTERFACE IMPORTED)
    target_link_libraries(zstd::zstd INTERFACE ${library})
  endif()
endforeach()
wend_optional_importer(zstd "zstd-compressed Tiled layers")
