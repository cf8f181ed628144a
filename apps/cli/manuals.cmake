# The man page and the shells' completion, which the command writes from its own definitions.
if(NOT WEND_INSTALL OR CMAKE_CROSSCOMPILING OR WIN32)
  return()
endif()
set(kinds man bash zsh fish)
set(files wend.1 wend.bash wend.zsh wend.fish)
foreach(kind file IN ZIP_LISTS kinds files)
  add_custom_command(OUTPUT ${file} DEPENDS wend_cli VERBATIM
                     COMMAND wend_cli --generate ${kind} > ${file}.part
                     COMMAND ${CMAKE_COMMAND} -E rename ${file}.part ${file})
endforeach()
add_custom_target(wend_manuals ALL DEPENDS ${files})
