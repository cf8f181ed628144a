# The manual's examples. Its programs are in samples/cpp.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
wend_add_tests(docs wend::formats wend::script)
add_subdirectory(${PROJECT_SOURCE_DIR}/samples/cpp ${PROJECT_BINARY_DIR}/samples)

if(TARGET wend_cli)
  enable_language(C)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/docs/keep.h)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/docs)
  add_custom_command(OUTPUT ${header} COMMAND wend_cli export ${PROJECT_SOURCE_DIR}/samples/keep.glb -o ${header}
                     DEPENDS wend_cli ${PROJECT_SOURCE_DIR}/samples/keep.glb VERBATIM)
  add_executable(docs_console docs/console/header.c docs/console/runtime.c ${header})
  target_include_directories(docs_console PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/docs)
  target_link_libraries(docs_console PRIVATE wend::console)
  set_target_properties(docs_console PROPERTIES C_STANDARD 99 RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME docs.console COMMAND docs_console)
endif()
