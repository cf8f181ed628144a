wend_add_layer(core)
target_link_libraries(wend_core PUBLIC glm::glm tl::expected PRIVATE Threads::Threads)
