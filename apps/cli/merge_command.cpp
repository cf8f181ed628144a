#include <algorithm>
#include <array>

#include "bake/parts/tile_source.hpp"
#include "bake_output.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "formats/settings/apply_setting.hpp"
#include "level_input.hpp"
#include "outputs.hpp"
#include "paths.hpp"
#include "wend/bake/tiles.hpp"
#include "wend/formats/import.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend::cli {
namespace {

/// The files that are named, and the `.wendtile` files in the folders that are.
Result<std::vector<std::string>> name_tiles(std::span<const std::string> inputs) {
  std::vector<std::string> names;
  for (const std::string& input : inputs) {
    std::error_code error;
    if (!std::filesystem::is_directory(path_from_utf8(input), error)) {
      names.push_back(input);
      continue;
    }
    std::vector<std::string> found;
    for (std::filesystem::directory_iterator entry(path_from_utf8(input), error), end; !error && entry != end;
         entry.increment(error)) {
      if (std::string name = to_utf8(entry->path()); extension_of(name) == ".wendtile")
        found.push_back(std::move(name));
    }
    if (error) return fail_in(input, {ErrorCode::io, "cannot list it: " + error.message()});
    if (found.empty()) {
      return fail_in(input, {ErrorCode::invalid_argument, "it has no .wendtile file; `wend bake --tile` makes them"});
    }
    std::ranges::sort(found);
    names.insert(names.end(), found.begin(), found.end());
  }
  return names;
}

Result<std::vector<TileFile>> read_tiles(std::span<const std::string> names) {
  std::vector<TileFile> files;
  for (const std::string& name : names) {
    Result<std::vector<std::byte>> bytes = read_file(path_from_utf8(name));
    if (!bytes) return fail(bytes.error());
    files.push_back({name, std::move(*bytes)});
  }
  return files;
}

Result<void> check_merge(const MergeCommand& command, const LevelSettings& settings, std::vector<std::string> inputs) {
  if (!settings.agents.empty()) {
    return fail(ErrorCode::invalid_argument, "tiles are of one agent size; leave out --agent");
  }
  if (settings.auto_links.enabled && !command.level) {
    return fail(ErrorCode::invalid_argument, "--auto-links needs the level's triangles; add --source LEVEL");
  }
  for (const std::optional<std::string>& input : {command.level, command.settings.file}) {
    if (input) inputs.push_back(*input);
  }
  return check_outputs({&command.output, 1}, inputs).and_then([&] { return check_wend_output(command.output); });
}

/// A build may give every step the same settings, but a merge cannot change what the tiles were baked with.
Result<void> check_same_bake(const SettingArguments& arguments, const BakeSettings& of_tiles) {
  Result<std::vector<Setting>> given = list_settings(arguments);
  if (!given) return fail(given.error());
  std::ranges::stable_partition(*given, [](const Setting& one) { return canonical_name(one.name) == "preset"; });
  LevelSettings changed{.bake = of_tiles};
  for (const Setting& setting : *given) {
    if (auto applied = apply_setting(changed, setting); !applied) return applied;
  }
  if (changed.bake == of_tiles) return {};
  return fail(ErrorCode::invalid_argument,
              "the tiles were baked with other settings than these; leave the bake's settings out, or bake the tiles "
              "again with them");
}

Result<Level> level_of_tiles(const MergeCommand& command, const LevelSettings& settings, const TileFile& tile) {
  if (!command.level) return Level();
  Result<ImportedLevel> imported = import_level(path_from_utf8(*command.level), settings.import);
  if (!imported) return fail(imported.error());
  if (baking::is_tile_of(tile, imported->level)) return std::move(imported->level);
  return fail_in(*command.level, {ErrorCode::invalid_argument,
                                  "the tiles were baked from other triangles; give the same level, with the same "
                                  "import settings and roles"});
}

Result<Baked> merge_and_finish(const MergeCommand& command, const LevelSettings& settings,
                               std::span<const TileFile> tiles) {
  ThreadPool pool(command.threads);
  ProgressBar bar;
  Result<MergedTiles> merged = merge_tiles(tiles, {&pool, bar.callback()});
  if (!merged) return fail(merged.error());
  return check_same_bake(command.settings, merged->settings)
      .and_then([&] { return level_of_tiles(command, settings, tiles.front()); })
      .and_then([&](const Level& level) { return finish_navmesh(merged->baked.navmesh, level, settings); })
      .map([&](const Navmesh& finished) {
        Baked baked{finished, std::move(merged->baked.report)};
        advise_on_finish(baked, settings);
        return baked;
      });
}

}  // namespace

Result<void> MergeCommand::run() const {
  const Result<LevelSettings> gathered = gather_settings(settings);
  if (!gathered) return fail(gathered.error());
  const Result<std::vector<std::string>> names = name_tiles(tiles);
  if (!names) return fail(names.error());
  const Result<Baked> baked =
      check_merge(*this, *gathered, *names)
          .and_then([&] { return read_tiles(*names); })
          .and_then([&](const std::vector<TileFile>& files) { return merge_and_finish(*this, *gathered, files); });
  if (!baked) return fail(baked.error());

  const std::array files{OutputFile{path_from_utf8(output), baked->navmesh.save()}};
  if (auto written = write_outputs(files); !written) return written;
  Result<void> printed = print_with_outputs(
      json ? statistics_json(baked->navmesh, &baked->report) : statistics_text(baked->navmesh, &baked->report), files,
      json);
  for (const Advice& advice : baked->report.advice) print_message("warning", advice.message);
  return printed;
}

}  // namespace wend::cli
