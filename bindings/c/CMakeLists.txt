# The C API: one library that holds the layers and exports only what include/wend/wend.h declares.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
  add_library(wend_c STATIC ${sources})
else()
  add_library(wend_c SHARED ${sources})
endif()
add_library(wend::c ALIAS wend_c)
target_include_directories(wend_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(wend_c PRIVATE wend::formats fmt::fmt)
math(EXPR version "${PROJECT_VERSION_MAJOR} * 1000000 + ${PROJECT_VERSION_MINOR} * 1000 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(wend_c PRIVATE WEND_BUILDING_C_API WEND_PROJECT_VERSION=${version})
wend_set_strict_options(wend_c)
wend_fit_for_shared_library(wend_c)
wend_join_folders(wend_c)
if(NOT MSVC)
  target_compile_options(wend_c PRIVATE $<$<CONFIG:Release>:-O1>) # It only checks and copies, and compiles slowly.
endif()
# A caller needs no C++ compiler. The 1 is the ABI's own number: additions leave it alone.
set_target_properties(wend_c PROPERTIES OUTPUT_NAME wend EXPORT_NAME c SOVERSION 1 VERSION 1.${PROJECT_VERSION}
                                        INTERFACE_COMPILE_FEATURES "")

if(MINGW)
  set_target_properties(wend_c PROPERTIES PREFIX "")
  target_link_options(wend_c PRIVATE -static) # It then loads without MinGW's DLLs beside it.
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT EMSCRIPTEN)
  # The standard library's templates are visible whatever the compiler is told.
  target_link_options(wend_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections)
  set_target_properties(wend_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# The host's allocator: see memory.cpp. A shared libc++ has its own code for strings, which would free the host's memory.
include(CheckCXXSymbolExists)
if(MINGW OR (CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT EMSCRIPTEN))
  check_cxx_symbol_exists(__GLIBCXX__ cstddef WEND_HAS_LIBSTDCXX)
endif()
if(WEND_HAS_LIBSTDCXX)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    set(size j)
  elseif(MINGW)
    set(size y)
  else()
    set(size m)
  endif()
  target_compile_definitions(wend_c PRIVATE WEND_SIZE_CODE=${size})
  foreach(operator _Znw${size} _Zna${size} _ZdlPv _ZdaPv)
    target_link_options(wend_c PRIVATE LINKER:--wrap=${operator},--wrap=${operator}RKSt9nothrow_t
                                       LINKER:--wrap=${operator}St11align_val_t)
  endforeach()
  foreach(operator _ZdlPv${size} _ZdaPv${size})
    target_link_options(wend_c PRIVATE LINKER:--wrap=${operator},--wrap=${operator}St11align_val_t)
  endforeach()
endif()
