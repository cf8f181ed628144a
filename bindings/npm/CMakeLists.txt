# The npm package's WebAssembly module: the C API, and Emscripten's JavaScript for it.
find_package(Python3 3.10 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  return()
endif()

set(tools ${PROJECT_SOURCE_DIR}/tools)
add_custom_command(OUTPUT layouts.cpp exports.txt
                   COMMAND Python3::Interpreter -B ${tools}/generate_typescript.py --module ${CMAKE_CURRENT_BINARY_DIR}
                   DEPENDS ${PROJECT_SOURCE_DIR}/include/wend/wend.h ${tools}/generate_typescript.py ${tools}/c_header.py)
add_executable(wend_npm EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/layouts.cpp)
target_link_libraries(wend_npm PRIVATE wend::c)
wend_set_strict_options(wend_npm)
set_target_properties(wend_npm PROPERTIES OUTPUT_NAME wend RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
# Code for Node would trouble bundlers, and is not needed: src/load.ts reads the module. The file system is in memory, and
# holds a level's side files.
target_link_options(wend_npm PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
                    -sWASM_BIGINT -sNODERAWFS=0 -sEXIT_RUNTIME=0 -sFORCE_FILESYSTEM -sSTACK_SIZE=1MB
                    -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sINCOMING_MODULE_JS_API=instantiateWasm
                    -sEXPORTED_FUNCTIONS=@${CMAKE_CURRENT_BINARY_DIR}/exports.txt
                    -sEXPORTED_RUNTIME_METHODS=FS,addFunction,UTF8ToString)
