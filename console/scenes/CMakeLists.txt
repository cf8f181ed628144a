# The scripted scenes on the host. `./dev console` builds them for the console too, with the same generated level.
add_library(wend_vaults STATIC vaults.cpp)
target_link_libraries(wend_vaults PUBLIC wend::formats wend::console)
target_include_directories(wend_vaults PUBLIC .)

add_executable(wend_scene_data write_data.cpp)
target_link_libraries(wend_scene_data PRIVATE wend_vaults fmt::fmt)
add_custom_command(OUTPUT scene_data.cpp COMMAND wend_scene_data scene_data.cpp DEPENDS wend_scene_data)

add_executable(wend_scenes host.cpp scenes.cpp scene_data.cpp)
target_link_libraries(wend_scenes PRIVATE wend::console)
target_include_directories(wend_scenes PRIVATE .)
add_test(NAME console.scenes COMMAND wend_scenes)

# Only the console runs these. Compiling them here too gives the linter their flags.
add_library(wend_counts OBJECT counts.cpp stock_scan.cpp)
target_link_libraries(wend_counts PRIVATE wend::console)

foreach(target wend_vaults wend_scene_data wend_scenes wend_counts)
  wend_set_strict_options(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
