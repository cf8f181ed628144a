# Compiler options for all of Wend's own code. Contraction is off because a fused multiply-add rounds differently, and
# the same input must give the same bytes on every processor.
function(wend_set_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 /bigobj /Zc:__cplusplus)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             -ffp-contract=off -fno-math-errno)
  endif()
  if(EMSCRIPTEN)
    target_link_options(${target} PUBLIC -fexceptions)
  endif()
endfunction()

function(wend_set_strict_options target)
  wend_set_options(${target})
  if(WEND_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
  endif()
endfunction()

# Compiles each folder of the target as one unit: a file takes longer over its headers than over its own code. So a name
# in an unnamed namespace must be unique in its folder. ALONE lists the files that cannot share a unit.
function(wend_join_folders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" ALONE)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    cmake_path(GET relative PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${target}_${folder}" group)
    if(NOT relative IN_LIST arg_ALONE)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WEND_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Makes wend::NAME from the sources under the calling folder. USES names the layers below it.
function(wend_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;ALONE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(wend_${name} STATIC ${sources})
  add_library(wend::${name} ALIAS wend_${name})
  target_include_directories(wend_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          PRIVATE ${PROJECT_SOURCE_DIR}/src)
  list(TRANSFORM layer_USES PREPEND wend::)
  target_link_libraries(wend_${name} PUBLIC ${layer_USES} PRIVATE fmt::fmt)
  wend_set_strict_options(wend_${name})
  wend_fit_for_shared_library(wend_${name})
  wend_join_folders(wend_${name} ALONE ${layer_ALONE})
  set_property(GLOBAL APPEND PROPERTY WEND_LAYERS ${name})
endfunction()

# Writes what each layer links, a line a link, for tools/check_layers.py.
function(wend_record_layer_links)
  get_property(layers GLOBAL PROPERTY WEND_LAYERS)
  set(lines "")
  foreach(layer IN LISTS layers)
    get_property(own TARGET wend_${layer} PROPERTY LINK_LIBRARIES)
    get_property(passed_on TARGET wend_${layer} PROPERTY INTERFACE_LINK_LIBRARIES)
    set(links ${own} ${passed_on})
    list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
    list(FILTER links EXCLUDE REGEX "^::@") # CMake's own marks round links made from another folder.
    list(REMOVE_DUPLICATES links)
    foreach(link IN LISTS links)
      string(APPEND lines "${layer} ${link}\n")
    endforeach()
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/layer-links.txt "${lines}")
endfunction()
