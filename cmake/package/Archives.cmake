# CPack: a zip for Windows, and elsewhere a tarball and, where there is dpkg, a .deb.
string(TOLOWER wend-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_VENDOR "The Wend authors")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR} CACHE STRING "The maintainer that a .deb names")
set(CPACK_PACKAGE_DESCRIPTION "Wend bakes 3D levels and 2D maps into navigation data, finds paths, and moves
agents and crowds. This has the wend command, the C API's shared library, and
the static C++ libraries with their headers and CMake package.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                                                WORLD_EXECUTE)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  # The C++ libraries are left out: they would suit only the compiler that made them.
  foreach(component common command c)
    list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} wend ${component} /)
  endforeach()
else()
  set(CPACK_GENERATOR TGZ)
  find_program(WEND_DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(WEND_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# Only a game that links the C++ libraries needs these.
get_property(recommended GLOBAL PROPERTY WEND_DEBIAN_PACKAGES)
list(REMOVE_DUPLICATES recommended)
list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
include(CPack)
