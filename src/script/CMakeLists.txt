# Lua must be built as C++: its errors are then exceptions, which unwind the C++ functions that scripts call.
find_path(WEND_LUA_INCLUDE_DIR lua5.4/lua.h)
find_library(WEND_LUA_LIBRARY lua5.4-c++)
if(WEND_LUA_INCLUDE_DIR AND WEND_LUA_LIBRARY)
  add_library(wend_lua INTERFACE IMPORTED GLOBAL)
  target_include_directories(wend_lua SYSTEM INTERFACE ${WEND_LUA_INCLUDE_DIR}/lua5.4)
  target_link_libraries(wend_lua INTERFACE ${WEND_LUA_LIBRARY})
else()
  wend_fetch(lua lua/lua v5.4.6 sources)
  if(EXISTS ${sources}/src/lua.h) # A release keeps in src/ what the repository has at its top.
    string(APPEND sources /src)
  endif()
  # The libraries that reach files, processes and the debugger are not even built.
  set(files lapi lauxlib lbaselib lcode lcorolib lctype ldebug ldo ldump lfunc lgc llex lmathlib lmem lobject lopcodes
            lparser lstate lstring lstrlib ltable ltablib ltm lundump lutf8lib lvm lzio)
  list(TRANSFORM files REPLACE ".+" "${sources}/\\0.c")
  set_source_files_properties(${files} PROPERTIES LANGUAGE CXX)
  add_library(wend_lua STATIC EXCLUDE_FROM_ALL ${files})
  wend_fit_for_shared_library(wend_lua)
  # Debian's sources include a header that only its own packaging writes.
  file(CONFIGURE OUTPUT include/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
  target_include_directories(wend_lua SYSTEM PUBLIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/include)
endif()

wend_add_layer(script USES world ALONE platform_calls.cpp)
target_link_libraries(wend_script PRIVATE wend_lua)
