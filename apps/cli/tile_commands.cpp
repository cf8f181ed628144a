#include "tile_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bake_output.hpp"
#include "console.hpp"
#include "formats/settings/apply_setting.hpp"
#include "level_input.hpp"
#include "outputs.hpp"
#include "paths.hpp"
#include "wend/bake/tiles.hpp"
#include "wend/formats/import.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend::cli {
namespace {

Result<TileId> parse_tile(const std::string& text) {
  const std::optional<std::vector<double>> numbers = parse_numbers(text);
  const auto is_index = [](double number) { return std::abs(number) <= 1e9 && number == std::floor(number); };
  if (!numbers || numbers->size() != 2 || !std::ranges::all_of(*numbers, is_index)) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("--tile is \"{}\"; give two whole numbers, I,J, as --list-tiles prints them", text));
  }
  return TileId{static_cast<std::int32_t>(numbers->front()), static_cast<std::int32_t>(numbers->back())};
}

Result<void> check_tile_flags(const BakeCommand& command, const LevelSettings& settings) {
  const std::string_view own = command.list_tiles ? "--list-tiles" : "--tile";
  const std::array<std::pair<bool, std::string_view>, 7> others{{
      {command.list_tiles && command.tile, "--tile"},
      {command.list_tiles && command.output, "--output"},
      {!command.previews.empty() || command.preview_stage, "a preview"},
      {command.budget.bytes || command.budget.format || command.budget.ceiling, "a budget"},
      {command.watch, "--watch"},
      {!settings.agents.empty(), "--agent"},
      {is_level_2d(path_from_utf8(command.level)), "a 2D level"},
  }};
  for (const auto& [given, name] : others) {
    if (given) return fail(ErrorCode::invalid_argument, fmt::format("{} cannot go with {}; leave one out", own, name));
  }
  return {};
}

Result<void> print_tiles(const BakeCommand& command, const LevelSettings& settings) {
  const Result<ImportedLevel> imported = import_level(path_from_utf8(command.level), settings.import);
  if (!imported) return fail(imported.error());
  for (const Advice& advice : early_advice(*imported, settings.bake)) print_message("warning", advice.message);
  const Result<std::vector<TileId>> tiles = list_tiles(imported->level, settings.bake);
  if (!tiles) return fail_in(command.level, tiles.error());
  std::vector<std::string> items;
  for (const auto [i, j] : *tiles) {
    items.push_back(command.json ? fmt::format("[{}, {}]", i, j) : fmt::format("{},{}", i, j));
  }
  return print_result(command.json ? fmt::format("{{\"tiles\": [{}]}}\n", fmt::join(items, ", "))
                                   : fmt::format("{}\n", fmt::join(items, "\n")));
}

Result<void> check_tile_output(const BakeCommand& command, const std::string& output) {
  std::vector<std::string> inputs{command.level};
  if (command.settings.file) inputs.push_back(*command.settings.file);
  if (extension_of(output) == ".wend") {
    return fail_in(output, {ErrorCode::invalid_argument, "a tile is no navmesh yet; end its name in .wendtile"});
  }
  return check_outputs({&output, 1}, inputs).and_then([&output] { return check_wend_output(output); });
}

/// The level's warnings are left to `--list-tiles`, so that a farm's log has them once.
Result<void> write_tile(const BakeCommand& command, const LevelSettings& settings, TileId tile) {
  const std::string stem = to_utf8(path_from_utf8(command.level).stem());
  const std::string output = command.output.value_or(fmt::format("{}_{}_{}.wendtile", stem, tile.i, tile.j));
  if (auto checked = check_tile_output(command, output); !checked) return checked;
  const Result<ImportedLevel> imported = import_level(path_from_utf8(command.level), settings.import);
  if (!imported) return fail(imported.error());
  Result<std::vector<std::byte>> bytes = bake_tile(imported->level, settings.bake, tile);
  if (!bytes) return fail_in(command.level, bytes.error());
  const std::array files{OutputFile{path_from_utf8(output), std::move(*bytes)}};
  if (auto written = write_outputs(files); !written) return written;
  const std::string json =
      fmt::format("{{\"tile\": [{}, {}], \"bytes\": {}}}\n", tile.i, tile.j, files[0].bytes.size());
  if (settings.auto_links.enabled || settings.reachable_only) {
    print_message("note", "a tile does not hold --auto-links or --reachable-only; give them to `wend merge` too");
  }
  return print_with_outputs(command.json ? json : "", files, command.json);
}

}  // namespace

Result<void> bake_in_tiles(const BakeCommand& command) {
  const Result<LevelSettings> settings = gather_settings(command.settings);
  if (!settings) return fail(settings.error());
  if (auto checked = check_tile_flags(command, *settings); !checked) return checked;
  if (!command.tile) return print_tiles(command, *settings);
  return parse_tile(*command.tile).and_then([&](TileId tile) { return write_tile(command, *settings, tile); });
}

}  // namespace wend::cli
