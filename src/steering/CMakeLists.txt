wend_add_layer(steering USES core)
target_link_libraries(wend_steering PRIVATE hwy::hwy)
