#include "level_2d_commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bake_output.hpp"
#include "console.hpp"
#include "formats/level2d/setting_names.hpp"
#include "level_2d_report.hpp"
#include "outputs.hpp"
#include "paths.hpp"
#include "wend/formats/internal/file_kinds.hpp"

namespace wend::cli {
namespace {

Result<std::unique_ptr<LevelMap>> map_level(const std::string& file, const SettingArguments& arguments) {
  Result<BakedLevel2> level = read_level_2d(file, arguments);
  if (!level) return fail(level.error());
  Result<std::unique_ptr<LevelMap>> mapped = LevelMap::of(std::move(*level));
  if (!mapped) return fail_in(file, mapped.error());
  return mapped;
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
  const auto for_bake = std::ranges::find_if_not(*given, is_agent_setting_2d, &Setting::name);
  if (for_bake != given->end() && is_navmesh_file(path_from_utf8(file))) {
    return fail_in(file, {ErrorCode::invalid_argument,
                          fmt::format("it is baked already, so {} can have no effect; give the level instead, or leave "
                                      "the setting out",
                                      for_bake->name)});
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
  const auto made = map_level(command.level, command.settings);
  if (!made) return fail(made.error());
  const LevelMap& mapped = **made;
  Result<std::vector<OutputFile>> files;
  if (!command.previews.empty()) {
    files = pictures_2d(draw_level(mapped, first_spawn(mapped)),
                        {.title = title_of(command.level), .caption = caption_of(mapped)}, mapped.level.layout.y_down,
                        command.previews);
    if (!files) return fail(files.error());
  }
  files->insert(files->begin(), {path_from_utf8(output), mapped.level.save()});
  if (auto written = write_outputs(*files); !written) return written;
  return print_with_outputs(command.json ? summary_json(mapped) : summary_text(mapped), *files, command.json);
}

Result<void> print_info_2d(const InfoCommand& command) {
  const auto mapped = map_level(command.navmesh, {});
  if (!mapped) return fail(mapped.error());
  return print_result(command.json ? summary_json(**mapped) : summary_text(**mapped));
}

Result<std::vector<std::byte>> export_2d(const ExportCommand& command, ExportFormat format) {
  const auto mapped = map_level(command.input, command.settings);
  if (!mapped) return fail(mapped.error());
  if (format != ExportFormat::json) {
    return fail_in(command.input,
                   {ErrorCode::unsupported, "it is a 2D level, and that format is only for 3D; give --format json"});
  }
  const std::string text = export_json(**mapped);
  const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
  return std::vector<std::byte>(bytes.begin(), bytes.end());
}

}  // namespace wend::cli
