wend_add_layer(bake USES core navmesh ALONE partition/bitmap.cpp)
target_link_libraries(wend_bake PRIVATE hwy::hwy)
