wend_add_layer(steering USES core ALONE batch/batch.cpp)
target_link_libraries(wend_steering PRIVATE hwy::hwy)
