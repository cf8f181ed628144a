# The HTTP server of `wend studio`. WebAssembly has no sockets to listen on.
if(EMSCRIPTEN)
  return()
endif()
if(NOT CMAKE_CROSSCOMPILING AND NOT TARGET httplib::httplib)
  find_package(PkgConfig QUIET) # Debian's has no CMake package.
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(WEND_HTTPLIB QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
  endif()
endif()
add_library(wend_httplib INTERFACE)
if(TARGET PkgConfig::WEND_HTTPLIB)
  target_link_libraries(wend_httplib INTERFACE PkgConfig::WEND_HTTPLIB)
else()
  wend_library(httplib TARGET httplib::httplib PACKAGE httplib CONFIG
               URL https://github.com/yhirose/cpp-httplib/archive/v0.11.4.tar.gz LICENCE LICENSE)
  target_link_libraries(wend_httplib INTERFACE httplib::httplib)
endif()
target_link_libraries(wend_httplib INTERFACE Threads::Threads $<$<PLATFORM_ID:Windows>:ws2_32>)
target_link_libraries(wend_cli PRIVATE wend_httplib)
if(NOT MSVC)
  # From its sources the library is one long header, and a few requests from one browser need no speed.
  set_source_files_properties(studio_server.cpp PROPERTIES COMPILE_OPTIONS "-O0;$<$<BOOL:${MINGW}>:-Wa,-mbig-obj>")
endif()
