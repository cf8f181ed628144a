# These fill the real command's disk, signal it and set locales, in ways that only Linux has.
if(TARGET wend_cli AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  wend_add_tests(hardening wend::formats wend::script nlohmann_json::nlohmann_json)
  add_dependencies(hardening_tests wend_cli)
  target_compile_definitions(hardening_tests PRIVATE WEND_COMMAND="$<TARGET_FILE:wend_cli>")
endif()
