#include "bake_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "console.hpp"
#include "formats/settings/islands.hpp"
#include "paths.hpp"
#include "wend/formats/internal/file_kinds.hpp"

namespace wend::cli {
namespace {

/// A `.wend` file under such a name would be a mistake, and might replace part of a level.
constexpr std::array<std::string_view, 15> foreign_extensions{".json", ".obj",     ".mtl",        ".glb",  ".gltf",
                                                              ".fbx",  ".dae",     ".png",        ".svg",  ".nav",
                                                              ".bin",  ".psx-nav", ".splashpack", ".wndc", ".h"};

}  // namespace

Result<void> check_wend_output(const std::string& output) {
  if (output == "-" || std::ranges::count(foreign_extensions, extension_of(output)) > 0) {
    return fail_in(
        output, {ErrorCode::invalid_argument,
                 "-o names the .wend file; `wend export` makes other formats from that, and --preview makes pictures"});
  }
  const std::filesystem::path path = path_from_utf8(output);
  if (std::error_code error; std::filesystem::is_regular_file(path, error) && !is_navmesh_file(path) &&
                             std::filesystem::file_size(path, error) > 0) {
    return fail_in(output,
                   {ErrorCode::invalid_argument, "this is no .wend file, and would be lost; choose another name"});
  }
  return {};
}

void advise_on_finish(Baked& baked, const LevelSettings& settings) {
  if (settings.reachable_only && !has_grounded_spawns(baked.navmesh)) {
    baked.report.advice.push_back(
        {"no_spawn",
         "--reachable-only left nothing out: it needs a spawn, and floor near each one; mark one with --spawn",
         std::nullopt});
  }
  // With jumps, a step cuts nothing off.
  if (std::ranges::any_of(baked.navmesh.leaps(), [](const Leap& leap) { return leap.jump_speed > 0; })) {
    std::erase_if(baked.report.advice, [](const Advice& advice) { return advice.kind == "step_too_high"; });
  }
  if (!settings.auto_links.enabled || !baked.navmesh.leaps().empty()) return;
  baked.report.advice.push_back(
      {"no_links",
       "--auto-links found no jump or drop that is free and saves time; if there should be one, "
       "raise --speed, --jump-height or --max-drop",
       std::nullopt});
}

Result<void> print_with_outputs(std::string text, std::span<const OutputFile> files, bool json) {
  for (const OutputFile& file : files) {
    if (json) {
      print_message("wrote", to_utf8(file.path));
    } else {
      text += fmt::format("{:<13}{}\n", "Wrote", printable(to_utf8(file.path)));
    }
  }
  return print_result(text);
}

}  // namespace wend::cli
