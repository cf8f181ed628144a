wend_add_layer(formats USES core navmesh bake)
target_link_libraries(wend_formats PRIVATE nlohmann_json::nlohmann_json)
include(import/import.cmake)
target_link_libraries(wend_formats PRIVATE wend_stb)
