# A project that finds an installed Wend.
cmake_minimum_required(VERSION 3.16)
project(installed LANGUAGES C CXX)

find_package(wend 0.1 REQUIRED COMPONENTS bake)
foreach(target wend::formats wend::script pugixml::pugixml wend_lua wend::own_pugixml)
  if(TARGET ${target})
    message(FATAL_ERROR "Asking for wend::bake brought in ${target}")
  endif()
endforeach()
add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE wend::bake)

# Every object of every layer is linked, so that a library missing from the package shows.
find_package(wend REQUIRED)
set(layers wend::formats wend::script wend::world wend::steering wend::platformer wend::collision wend::console)
add_executable(tool ../tool.cpp)
foreach(layer IN LISTS layers)
  target_link_options(tool PRIVATE LINKER:--whole-archive,$<TARGET_FILE:${layer}>,--no-whole-archive)
endforeach()
target_link_libraries(tool PRIVATE ${layers})

# The installed headers need nothing that was left behind, and survive the macros of windows.h.
get_target_property(folders wend::core INTERFACE_INCLUDE_DIRECTORIES)
list(GET folders 0 folder)
file(GLOB headers RELATIVE ${folder} ${folder}/wend/*/*.hpp ${folder}/wend/*.h)
list(APPEND headers wend_console.h)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
list(JOIN headers "" includes)
file(WRITE ${PROJECT_BINARY_DIR}/headers.cpp "#ifdef _WIN32\n#include <windows.h>\n#endif\n${includes}")
target_sources(tool PRIVATE ${PROJECT_BINARY_DIR}/headers.cpp)

add_executable(first_path ${folder}/../share/wend/samples/c/first_path.c)
target_link_libraries(first_path PRIVATE wend::c)
