# Joins the viewer's page and its modules into one text, and compiles that into `formats`.
set(viewer_script "")
foreach(name unpack.js camera.js painter.js overlay.js player.js viewer.js)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} module)
  string(REGEX REPLACE "\nimport [^\n]*" "" module "\n${module}")
  string(REPLACE "\nexport " "\n" module "${module}")
  string(APPEND viewer_script "${module}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${name})
endforeach()
file(READ ${CMAKE_CURRENT_LIST_DIR}/head.html viewer_head)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/head.html)
string(REPLACE "\r" "" viewer_html "${viewer_head}<script type=\"module\">${viewer_script}</script>\n")

# As numbers, since MSVC limits the length of a string.
string(HEX "${viewer_html}" viewer_bytes)
string(REGEX REPLACE "(................................)" "\\1\n" viewer_bytes "${viewer_bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," viewer_bytes "${viewer_bytes}")
file(CONFIGURE OUTPUT viewer_html.cpp @ONLY CONTENT [[
#include <string_view>

namespace wend::picture {

std::string_view viewer_html() {
  static constexpr unsigned char text[] = {
@viewer_bytes@};
  return {reinterpret_cast<const char*>(text), sizeof text};
}

}  // namespace wend::picture
]])
target_sources(wend_formats PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/viewer_html.cpp)
