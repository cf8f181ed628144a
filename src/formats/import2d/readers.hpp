#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "formats/import/failure.hpp"
#include "formats/import/gltf/field.hpp"
#include "formats/import2d/sketch.hpp"
#include "wend/formats/level_2d.hpp"

// Each of these throws `importing::Failure`.
namespace wend::import2d {

using importing::Field;
using importing::JsonDocument;

/// A Tiled map, tileset or template in XML, in the shape that Tiled gives it in JSON.
[[nodiscard]] JsonDocument tmx_as_json(std::string_view text);

/// The tile ids of a layer or chunk, which must number `count`.
[[nodiscard]] std::vector<std::uint32_t> decode_tiles(const Field& data, const Field& layer, std::size_t count);

/// A Tiled map's file, and where its top left corner lies in a world.
struct WorldMap {
  std::string file;
  DVec2 origin{};
};

[[nodiscard]] Sketch read_tiled(const Field& map, const std::filesystem::path& path);
/// The maps of a Tiled world: those that it lists, then those in its folder that fit its patterns. `chosen` is as
/// `LevelSettings2::level`, here and below.
[[nodiscard]] std::vector<WorldMap> maps_of_world(const Field& world, const std::filesystem::path& path,
                                                  std::string_view chosen);
[[nodiscard]] Sketch read_tiled(const std::vector<WorldMap>& maps, const std::filesystem::path& world);
[[nodiscard]] Sketch read_ldtk(const Field& project, const std::filesystem::path& path, std::string_view chosen);
/// Its errors start with a line number.
[[nodiscard]] ImportedLevel2 read_own_json(std::string_view text);

/// Decides what is ground, and what else there is.
[[nodiscard]] ImportedLevel2 interpret(const Sketch& sketch, const std::vector<RoleRule2>& rules,
                                       bool needs_ground = true);

/// The patterns of `LevelSettings2::level`, which commas part.
[[nodiscard]] std::vector<std::string> patterns_in(std::string_view chosen);
/// With no pattern, any name fits.
[[nodiscard]] bool fits_any(const std::vector<std::string>& patterns, const std::string& name);

/// The file that `name` stands for in the file `from`.
[[nodiscard]] std::filesystem::path side_path(std::string_view name, const std::filesystem::path& from);
/// A file of XML or JSON that comes with a level.
[[nodiscard]] JsonDocument read_side_file(const std::filesystem::path& path);

/// Within `max_coordinate_2d`.
[[nodiscard]] double coordinate(const Field& field, double fallback = 0);

/// Runs `read`, and puts `place` in front of its error.
template <class Read>
auto within(const std::string& place, const Read& read) {
  try {
    return read();
  } catch (const importing::Failure& failure) {
    importing::reject(failure.error().code, place + ": " + failure.error().message);
  }
}

}  // namespace wend::import2d
