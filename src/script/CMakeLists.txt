wend_add_layer(script USES world ALONE platform_calls.cpp)
target_link_libraries(wend_script PRIVATE wend_lua)
if(MSVC) # CMake's /EHsc promises that no extern "C" function throws, but some builds of Lua are declared so.
  target_compile_options(wend_script PRIVATE /EHsc-)
endif()
