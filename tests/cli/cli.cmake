# These start the real command through a POSIX shell.
if(TARGET wend_cli AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  wend_add_tests(cli wend::formats nlohmann_json::nlohmann_json wend_httplib)
  add_dependencies(cli_tests wend_cli)
  target_compile_definitions(cli_tests PRIVATE WEND_COMMAND="$<TARGET_FILE:wend_cli>" WEND_VERSION="${PROJECT_VERSION}"
                                               WEND_COMPILER="${CMAKE_CXX_COMPILER}")
endif()
