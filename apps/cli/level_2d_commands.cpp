#include "level_2d_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "console.hpp"
#include "formats/level2d/setting_names.hpp"
#include "formats/settings/apply_setting.hpp"
#include "level_2d_report.hpp"
#include "paths.hpp"

namespace wend::cli {
namespace {

constexpr std::array<std::string_view, 7> agent_settings{"agent_height", "agent_width", "agent_radius", "max_slope",
                                                         "jump_height",  "speed",       "gravity"};

Result<void> set_agent(BakedLevel2& level, std::span<const Setting> given, const LevelSettings2& settings) {
  for (const Setting& setting : given) {
    if (std::ranges::count(agent_settings, canonical_name(setting.name)) > 0) continue;
    return fail(
        ErrorCode::invalid_argument,
        fmt::format("it is baked already, so {} can have no effect; give the level instead, or leave the setting out",
                    setting.name));
  }
  level.agent = {settings.agent_height.value_or(level.agent.height), settings.agent_width.value_or(level.agent.width),
                 settings.max_slope.value_or(level.agent.max_slope)};
  return {};
}

}  // namespace

Result<BakedLevel2> read_level_2d(const std::string& file, const SettingArguments& arguments) {
  Result<std::vector<Setting>> given;
  if (arguments.file) given = read_settings_file_2d(path_from_utf8(*arguments.file));
  if (!given) return fail(given.error());
  given->insert(given->end(), arguments.flags.begin(), arguments.flags.end());
  const Result<LevelSettings2> settings = LevelSettings2::from(*given);
  if (!settings) return fail(settings.error());
  Result<BakedLevel2> level = BakedLevel2::read(path_from_utf8(file), *settings);
  if (!level) return level;
  if (is_navmesh_file(path_from_utf8(file))) {
    if (auto set = set_agent(*level, *given, *settings); !set) return fail_in(file, set.error());
    if (settings->jump_height > 0) level->warnings.push_back(no_jumps_warning(settings->jump_height));
  }
  if (const double recorded = level->surfaces.front().settings().max_clearance; level->agent.height > recorded) {
    return fail_in(file,
                   {ErrorCode::invalid_argument,
                    fmt::format("clearance is recorded up to {}, and the agent is {} high; give the level instead, or "
                                "bake it with a greater --max-clearance",
                                recorded, level->agent.height)});
  }
  for (const std::string& warning : level->warnings) print_message("warning", warning);
  return level;
}

Result<void> bake_2d(const BakeCommand& command, const std::string& output) {
  if (command.preview_stage)
    return fail(ErrorCode::invalid_argument, "--preview-stage is only for 3D levels; leave it out");
  const Result<BakedLevel2> level = read_level_2d(command.level, command.settings);
  if (!level) return fail(level.error());
  Result<std::vector<OutputFile>> files;
  if (!command.previews.empty()) {
    PlatformMap map;
    const Result<PlacedLevel2> placed = level->add_to(map);
    if (!placed) return fail_in(command.level, placed.error());
    files =
        pictures_2d(draw_level(*level, map, nullptr), {.title = title_of(command.level), .caption = caption_of(*level)},
                    level->layout.y_down, command.previews);
    if (!files) return fail(files.error());
  }
  files->insert(files->begin(), {path_from_utf8(output), level->save()});
  if (auto written = write_files(*files); !written) return written;
  std::string text = command.json ? summary_json(*level) : summary_text(*level);
  for (const OutputFile& file : *files) {
    if (command.json) {
      print_message("wrote", to_utf8(file.path));
    } else {
      text += fmt::format("{:<13}{}\n", "Wrote", printable(to_utf8(file.path)));
    }
  }
  return print_result(text);
}

Result<void> print_info_2d(const InfoCommand& command) {
  const Result<BakedLevel2> level = read_level_2d(command.navmesh, {});
  if (!level) return fail(level.error());
  return print_result(command.json ? summary_json(*level) : summary_text(*level));
}

Result<std::vector<std::byte>> export_2d(const std::string& file, ExportFormat format) {
  const Result<BakedLevel2> level = read_level_2d(file, {});
  if (!level) return fail(level.error());
  if (format != ExportFormat::json) {
    return fail_in(file,
                   {ErrorCode::unsupported, "it is a 2D level, and that format is only for 3D; give --format json"});
  }
  const std::string text = export_json(*level);
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  return std::vector<std::byte>(bytes.begin(), bytes.end());
}

}  // namespace wend::cli
