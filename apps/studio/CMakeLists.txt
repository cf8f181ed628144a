# The bridge is plain C++, so a native build lists it for the linters. Only Emscripten links it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS bridge/*.cpp)
add_library(wend_bridge OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(wend_bridge PRIVATE . .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend_bridge PUBLIC wend::formats wend::script PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
wend_set_strict_options(wend_bridge)
wend_join_folders(wend_bridge)

if(EMSCRIPTEN)
  # With the command line's own objects in it, the page has its words and its bytes.
  add_executable(wend_studio EXCLUDE_FROM_ALL $<TARGET_OBJECTS:wend_cli>)
  add_dependencies(wend_studio wend_cli)
  target_link_libraries(wend_studio PRIVATE wend_bridge)
  set(imports ${CMAKE_CURRENT_SOURCE_DIR}/bridge/imports.js)
  set_target_properties(wend_studio PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS ${imports})
  target_link_options(wend_studio PRIVATE --no-entry --js-library=${imports}
                      -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
                      -sNODERAWFS=0 -sEXIT_RUNTIME=0 -sFORCE_FILESYSTEM -sSTACK_SIZE=1MB
                      -sIMPORTED_MEMORY -sINITIAL_MEMORY=16MB -sALLOW_MEMORY_GROWTH
                      -sEXPORTED_FUNCTIONS=_wend_call,_wend_release,_free
                      -sEXPORTED_RUNTIME_METHODS=FS,stringToNewUTF8,UTF8ToString)
endif()
