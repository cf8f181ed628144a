wend_add_layer(collision USES core)
