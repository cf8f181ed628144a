wend_add_layer(core)
target_link_libraries(wend_core PUBLIC glm::glm tl::expected PRIVATE Threads::Threads)

file(STRINGS ${PROJECT_SOURCE_DIR}/include/wend/core/version.hpp stated REGEX "^#define WEND_VERSION_")
string(REGEX MATCHALL "[0-9]+" stated "${stated}")
list(JOIN stated . stated)
if(NOT stated STREQUAL PROJECT_VERSION)
  message(FATAL_ERROR "wend/core/version.hpp says ${stated}, and project() ${PROJECT_VERSION}; make them agree")
endif()
