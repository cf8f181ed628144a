# What `cmake --install` gives, in four components: common, command, c and cpp.
include(GNUInstallDirs)
set(shared_folder ${CMAKE_INSTALL_DATADIR}/wend)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/wend)

install(FILES LICENSE README.md DESTINATION ${doc_folder} COMPONENT common)
install(DIRECTORY docs DESTINATION ${doc_folder} COMPONENT common)
install(DIRECTORY samples DESTINATION ${shared_folder} COMPONENT common
        PATTERN *.py EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(FILES docs/scene.schema.json DESTINATION ${shared_folder}/docs COMPONENT common) # Where the samples name it.
install(DIRECTORY console/runtime DESTINATION ${shared_folder}/console COMPONENT common)
install(FILES console/wend_console.h console/wend_console.cpp DESTINATION ${shared_folder}/console COMPONENT common)

if(TARGET wend_cli)
  install(TARGETS wend_cli COMPONENT command)
  set(WEND_STUDIO_PAGE ${PROJECT_SOURCE_DIR}/build-wasm/studio CACHE PATH "The studio's built page, if any")
  # The command looks for it here, whatever the system calls its data folder.
  install(DIRECTORY ${WEND_STUDIO_PAGE}/ DESTINATION share/wend/studio COMPONENT command OPTIONAL)
endif()
if(TARGET wend_manuals)
  get_target_property(made wend_manuals BINARY_DIR)
  set(data ${CMAKE_INSTALL_DATADIR})
  install(FILES ${made}/wend.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT command)
  install(FILES ${made}/wend.bash DESTINATION ${data}/bash-completion/completions RENAME wend COMPONENT command)
  install(FILES ${made}/wend.zsh DESTINATION ${data}/zsh/site-functions RENAME _wend COMPONENT command)
  install(FILES ${made}/wend.fish DESTINATION ${data}/fish/vendor_completions.d COMPONENT command)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/package/Exports.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/package/Licences.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/package/Archives.cmake)
endif()
