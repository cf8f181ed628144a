wend_add_layer(bake USES core navmesh)
target_link_libraries(wend_bake PRIVATE hwy::hwy)
