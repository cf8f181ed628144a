#include "scene_scripts.hpp"

#include <algorithm>
#include <charconv>

namespace wend::cli {
namespace {

/// From `file:line: cause`.
ScriptMessage syntax_error(const std::string& file, std::string_view text) {
  ScriptMessage message{.kind = ScriptMessage::Kind::error, .file = file};
  if (text.starts_with(file + ":")) {
    text.remove_prefix(file.size() + 1);
    const char* after_line = std::from_chars(text.data(), text.data() + text.size(), message.line).ptr;
    text.remove_prefix(static_cast<std::size_t>(after_line - text.data()));
    text.remove_prefix(std::min(text.find_first_not_of(": "), text.size()));
  }
  message.text = text;
  return message;
}

}  // namespace

Scripts scripts_for(RunningScene& scene) {
  PlatformWorld* flat = scene.platform_world();
  const ScriptSettings settings{.metre = scene.info().metre, .y_down = scene.info().y_down};
  return flat != nullptr ? Scripts(*flat, settings) : Scripts(scene.world(), settings);
}

std::vector<ScriptMessage> start_scripts(Scripts& scripts, const SceneInfo& info) {
  for (const SceneLevel& level : info.levels) scripts.name_navmesh(level.name, level.mesh);
  for (const SceneSurface& surface : info.surfaces) scripts.name_surface(surface.name, surface.id);
  for (const SceneMarker& marker : info.markers) scripts.name_marker(marker.name, marker.id);
  for (const SceneProfile& named : info.profiles) scripts.name_profile(named.name, named.profile);
  for (const SceneLink& link : info.links) {
    if (!link.name.empty()) scripts.name_link(link.name, link.id);
  }
  std::vector<ScriptMessage> refused;
  for (const SceneScript& script : info.scripts) {
    const Result<ScriptId> added = scripts.add(script.file, script.source, script.owner);
    if (!added) refused.push_back(syntax_error(script.file, added.error().message));
  }
  scripts.start();
  return refused;
}

}  // namespace wend::cli
