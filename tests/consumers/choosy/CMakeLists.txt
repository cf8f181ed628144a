# A game that adds Wend's folder and links LAYER. It is only configured, to see which libraries Wend then fetches.
cmake_minimum_required(VERSION 3.22)
project(choosy LANGUAGES CXX)

# The first declaration wins, so these stand in for Wend's downloads.
include(FetchContent)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/stand-in/include ${PROJECT_BINARY_DIR}/stand-in/src
                    ${PROJECT_BINARY_DIR}/stand-in/cpp)
foreach(name glm expected fmt highway clipper json fast_float meshoptimizer pugixml stb giflib lua cli11 httplib)
  FetchContent_Declare(wend_${name} SOURCE_DIR ${PROJECT_BINARY_DIR}/stand-in)
endforeach()

add_subdirectory(${WEND_FOLDER} wend)
add_library(tl::expected INTERFACE IMPORTED) # The game's own, which comes after Wend.
add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE wend::${LAYER})
