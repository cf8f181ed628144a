wend_add_layer(world USES core navmesh collision platformer steering)
