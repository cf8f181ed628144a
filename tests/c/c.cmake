if(NOT TARGET wend_c OR CMAKE_CROSSCOMPILING)
  return()
endif()
enable_language(C)

function(wend_add_c99_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE wend::c)
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
                                           RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                                           LINKER_LANGUAGE CXX) # The C++ flags hold any sanitizer's runtime.
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow -Wstrict-prototypes -pedantic-errors -O1)
  endif()
endfunction()

wend_add_c99_program(first_path ${PROJECT_SOURCE_DIR}/samples/c/first_path.c)
add_test(NAME c.first_path COMMAND first_path ${PROJECT_SOURCE_DIR}/samples/keep.glb)

file(GLOB c99_sources CONFIGURE_DEPENDS c/c99/*.c)
wend_add_c99_program(c99_tests ${c99_sources})
target_compile_definitions(c99_tests PRIVATE WEND_SAMPLES="${PROJECT_SOURCE_DIR}/samples/")
add_test(NAME c.c99 COMMAND c99_tests)
if(WEND_HAS_LIBSTDCXX)
  add_test(NAME c.c99_with_allocator COMMAND c99_tests --allocator)
endif()

# The names of all the header's functions, so that no test can miss a new one.
set(c_header ${PROJECT_SOURCE_DIR}/include/wend/wend.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_header})
file(STRINGS ${c_header} c_functions REGEX "^WEND_API ")
string(REGEX MATCHALL "wend_[a-z0-9_]+\\(" c_functions "${c_functions}")
list(TRANSFORM c_functions REPLACE "\\(" "")
list(TRANSFORM c_functions REPLACE ".+" "WEND_FUNCTION(\\0)\n" OUTPUT_VARIABLE c_function_lines)
list(JOIN c_function_lines "" c_function_lines)
file(CONFIGURE OUTPUT c/functions.inc CONTENT "${c_function_lines}")

wend_add_tests(c wend::c wend::formats)
target_include_directories(c_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/c)
if(NOT MSVC)
  target_compile_options(c_tests PRIVATE -O0) # They are nearly all templates that run once.
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_test(NAME c.exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:wend_c>
                                  "-DFUNCTIONS=${c_functions}" -P ${CMAKE_CURRENT_LIST_DIR}/check_exports.cmake)
endif()
