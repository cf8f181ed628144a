wend_add_layer(platformer USES core)
target_link_libraries(wend_platformer PRIVATE wend_clipper)
