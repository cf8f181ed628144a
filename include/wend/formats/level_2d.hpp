#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/link.hpp"
#include "wend/core/result.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/platformer/jump_links.hpp"
#include "wend/platformer/platform_agent.hpp"
#include "wend/platformer/platform_map.hpp"
#include "wend/platformer/surface.hpp"

// 2D levels, from an editor's file to a `PlatformMap`. docs/importing-2d.md gives the conventions. Everything here is
// Y up, in the file's units: where the file is Y down, each y is negated.
namespace wend {

enum class Role2 : std::uint8_t { ignored, solid, one_way, ladder, tag };

/// Gives a role to what matches, in place of the conventions.
struct RoleRule2 {
  /// A layer, class, object, property (`name` or `name=value`) or IntGrid value. `*` is any run of characters and `?`
  /// any one. Letter case does not matter.
  std::string pattern;
  Role2 role = Role2::solid;
  std::string tag;  ///< For `Role2::tag`, which adds to any other role. Empty: the name that matched.
};

/// How a level's agent moves. Units, ranges and the other defaults are those of `MovementProfile` and `JumpSettings`.
struct MovementSettings2 {
  std::optional<double> speed;        ///< Default: 5 tiles a second.
  std::optional<double> gravity;      ///< Default: 40 tiles a second squared.
  std::optional<double> jump_height;  ///< Default: 3.5 tiles.
  std::optional<double> ground_acceleration;
  std::optional<double> air_acceleration;
  std::optional<double> max_fall_speed;
  std::optional<double> jump_cut;
  std::optional<double> tick_rate;
  std::optional<double> climb_speed;  ///< Default: 3 tiles a second.
  std::optional<double> jump_margin;
  std::optional<double> max_drop;
  std::optional<int> air_jumps;
  std::optional<bool> drop_through;
  std::optional<bool> auto_links;  ///< Whether its jumps, falls and drops are generated. Default: true.
  bool operator==(const MovementSettings2&) const = default;
};

/// All that decides how a 2D file is read and baked. Lengths are in its units, and their defaults follow its tile size.
struct LevelSettings2 {
  std::vector<RoleRule2> roles;  ///< A later rule beats an earlier one.
  std::string level;             ///< Patterns for the levels, world or maps to read. Empty: the first world.

  std::optional<double> cell_size;       ///< 0.001 or more. Default: a quarter of a tile.
  double min_clearance = 0;              ///< As in `SurfaceSettings`.
  std::optional<double> max_clearance;   ///< Above 0. Default: 8 tiles. It is raised to the agent's height.
  std::optional<double> simplification;  ///< 0 or more. Default: 1/64 of a tile.
  double min_segment_length = 0;         ///< As in `SurfaceSettings`.

  // The bake serves every agent. This one is kept with it as the default.
  std::optional<double> agent_height;  ///< 0 or more. Default: 0.9 of a tile.
  std::optional<double> agent_width;   ///< 0 or more. Default: half a tile.
  std::optional<double> max_slope;     ///< Degrees, 0 to 180. Default: 60.
  MovementSettings2 movement;

  /// Applies the settings in order: a later value beats an earlier one, and role patterns add up.
  [[nodiscard]] static Result<LevelSettings2> from(std::span<const Setting> settings);
};

/// As `read_settings_file`, with each setting checked as one of a 2D level.
[[nodiscard]] Result<std::vector<Setting>> read_settings_file_2d(const std::filesystem::path& path);

/// A surface's place, and the way that it moves if it does.
struct Route2 {
  /// One or more places of the surface's origin. It starts at the first, and goes from the last back to that.
  std::vector<DVec2> stops{DVec2(0)};
  double speed = 1;  ///< Units a second, above 0.
  double wait = 0;   ///< Seconds at each stop, 0 or more.

  /// Whether its stops differ.
  [[nodiscard]] bool moves() const;
  [[nodiscard]] DVec2 at(double seconds) const;
  /// Nothing if it stands still, or is past a timetable's limits.
  [[nodiscard]] std::optional<Timetable> timetable() const;
};

/// What a 2D level holds beside its colliders. Tags count in `tags`, not in any map's.
struct Layout2 {
  /// The first is the still ground, at the origin. The others are moving platforms.
  struct Part {
    std::string name;
    Route2 route;
  };
  struct NamedLink {
    std::string name;  ///< May be empty, as may any name here.
    Link2 link;
    /// Empty, or for each point the part in whose space it is. With none it attaches to whatever is nearest.
    std::vector<std::uint32_t> on;
    std::string custom_kind;  ///< What the level calls a kind that is not built in, such as `swing`.
    LinkShape2 shape;

    [[nodiscard]] std::string_view kind_name() const {
      return custom_kind.empty() ? step_kind_name(link.kind) : custom_kind;
    }
  };
  struct Marker {
    std::string name;
    std::vector<DVec2> outline;
    TagSet tags;
    std::uint32_t on = 0;  ///< Above 0: it rides that part, and is in its space.
  };
  struct Spawn {
    std::string name;
    DVec2 position{};  ///< Of the feet, as drawn, so it may be above the ground.
  };
  /// What was taken for what.
  struct Reading {
    std::string source;       ///< Such as `layer "Ground"`.
    std::string role;         ///< Such as `solid`, `tag water` or `left out`.
    std::uint64_t count = 0;  ///< Tiles or objects.
  };

  double tile_size = 1;  ///< The height of a tile.
  bool y_down = false;   ///< The file's Y points down.
  TagNames tags;
  std::vector<Part> parts;
  std::vector<Ladder> ladders;  ///< The bake makes each a climb link, with a point on each floor that it passes.
  std::vector<NamedLink> links;
  std::vector<Marker> markers;
  std::vector<Spawn> spawns;  ///< In an editor's map the player's comes first.
  std::vector<Reading> readings;

  /// The first with exactly this name, or null.
  [[nodiscard]] const Spawn* find_spawn(std::string_view name) const;
  /// From the library's coordinates to the file's, or back.
  [[nodiscard]] DVec2 flipped(DVec2 point) const { return {point.x + 0.0, (y_down ? -point.y : point.y) + 0.0}; }
};

struct ImportedLevel2 {
  Layout2 layout;
  std::vector<Colliders> colliders;  ///< For each part.
  std::vector<std::string> warnings;
};

/// Reads a Tiled map or world, an LDtk project or Wend's own JSON. Errors name the file.
[[nodiscard]] Result<ImportedLevel2> import_level_2d(const std::filesystem::path& path,
                                                     const LevelSettings2& settings = {});
/// The same from a file's bytes. `path` need not exist: it tells the format, and where any side files are.
[[nodiscard]] Result<ImportedLevel2> import_level_2d(std::span<const std::byte> bytes,
                                                     const std::filesystem::path& path,
                                                     const LevelSettings2& settings = {});

/// The handles of a level in a map, in the order of its layout's lists.
struct PlacedLevel2 {
  std::vector<SurfaceId> surfaces;
  std::vector<LinkId> links;
  std::vector<MarkerId> markers;
  std::optional<JumpLinks> jumps;  ///< The generated links, for `update` and `nearest_miss`. It points at the map.
};

struct BakedLevel2 {
  /// Its links include one for each ladder, and those that board a moving platform where it stops beside a floor.
  Layout2 layout;
  std::vector<Surface> surfaces;  ///< For each part.
  AgentBody agent;                ///< The default one.
  MovementSettings2 movement;     ///< The default agent's.
  std::vector<std::string> warnings;

  [[nodiscard]] static Result<BakedLevel2> bake(const ImportedLevel2& level, const LevelSettings2& settings = {});
  /// Loads a `.wend` file, or else imports and bakes a level. Errors name the file. A `.wend` file takes only the
  /// agent's size, slope and movement from the settings, where they are given.
  [[nodiscard]] static Result<BakedLevel2> read(const std::filesystem::path& path, const LevelSettings2& settings = {});

  /// Reads the bytes of a `.wend` file, which need not be trusted. A lone surface becomes a level of one part.
  [[nodiscard]] static Result<BakedLevel2> load(std::span<const std::byte> bytes);
  [[nodiscard]] std::vector<std::byte> save() const;

  /// Adds the surfaces, tags, markers and links, all moved by `offset`, and generates the default agent's jumps over
  /// the whole map. Platforms get timetables, and so move with `PlatformMap::set_time`. After a failure the map has
  /// none of it but the tags' names.
  Result<PlacedLevel2> add_to(PlatformMap& map, DVec2 offset = DVec2(0)) const;
  /// The same without jumps, for a map of several levels or kinds of agent: generate them once all is in place.
  Result<PlacedLevel2> place_in(PlatformMap& map, DVec2 offset = DVec2(0)) const;

  /// What `add_to` generates with: the default agent, the placed ladders, and to avoid, `hazard` and what is blocked.
  /// A body outside a `MovementProfile`'s range is brought within it.
  [[nodiscard]] JumpSettings jump_settings(const PlatformMap& map, const PlacedLevel2& placed) const;
  /// The default agent, in a map that holds the level. It finds `hazard` impassable, and so leaps over spikes.
  [[nodiscard]] PlatformAgentSettings agent_settings(const PlatformMap& map) const;
};

}  // namespace wend
