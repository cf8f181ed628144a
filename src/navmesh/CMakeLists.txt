wend_add_layer(navmesh USES core)
