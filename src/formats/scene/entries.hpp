#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/scene/fields.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/world/world.hpp"

// A scene file as plain data. Each value is in range, but no name has been looked up and no file read.
namespace wend::scenes {

inline constexpr std::size_t max_levels = 256;
inline constexpr std::size_t max_items = 100'000;
inline constexpr double max_seconds = 86'400;
inline constexpr double max_degrees = 36'000;

enum class Repeat : std::uint8_t { back_and_forth, loop, once };

struct StopEntry {
  Where where;
  std::optional<DVec3> position;
  std::optional<double> yaw;
  std::optional<double> seconds;
  std::optional<double> wait;
};

struct RouteEntry {
  Where where;
  std::vector<StopEntry> stops;
  double speed = 1;
  double wait = 0;
  Repeat repeat = Repeat::back_and_forth;
};

struct LevelEntry {
  Where where;
  Word name;
  Word file;
  Word settings_file;
  std::vector<Setting> settings;
  Placement placement;
  std::optional<RouteEntry> route;
};

/// An object or a trigger. What it leaves out comes from the level's own of that name, or else is the default.
struct BoxEntry {
  Where where;
  Word name;
  std::optional<DVec3> size;
  std::optional<DVec3> position;
  std::optional<DVec3> rotation;
  DVec3 scale{1};
  std::optional<std::vector<int>> layers;
  bool enabled = true;
  Word rides;
  std::optional<RouteEntry> route;
  Word script;
  // Objects only.
  std::optional<Collision> collision;
  std::optional<Interactable> interactable;
  Where interactable_where;
};

struct LinkEntry {
  Where where;
  Word name;
  Link3 link;
  std::vector<Word> tags;
};

/// A point, or the name of something that stands there.
struct SpotEntry {
  DVec3 point{0};
  Word name;
};

struct GoalEntry {
  Where where;
  SpotEntry to;
  double wait = 0;
  GoalOptions options;
};

struct InputEntry {
  Where where;
  double at = 0;
  std::optional<DVec2> wish;
  std::optional<bool> sprint;
  bool jump = false;
  bool interact = false;
};

[[nodiscard]] inline LayerMask mask_of(const std::vector<int>& layers) {
  LayerMask mask = 0;
  for (const int layer : layers) mask |= LayerMask{1} << layer;
  return mask;
}

struct CostEntry {
  Word tag;
  double multiplier = 1;
};

struct AgentEntry {
  Where where;
  Word name;
  std::optional<SpotEntry> position;
  std::optional<double> height;
  std::optional<double> radius;
  AgentSettings settings;
  std::vector<CostEntry> costs;
  std::optional<std::vector<int>> mask;
  std::vector<GoalEntry> goals;
  bool patrol = false;
  std::vector<InputEntry> input;
};

/// What 2D and 3D scenes have alike.
struct CommonEntry {
  Where where;
  Word schema;
  int version = 1;
  Word title;
  double seconds = 10;
  int rate = 60;
  std::vector<Word> blocked;
  std::vector<LinkEntry> links;
  std::vector<Word> scripts;
};

struct SceneEntry : CommonEntry {
  std::vector<LevelEntry> levels;
  std::vector<BoxEntry> objects;
  std::vector<BoxEntry> triggers;
  std::vector<Word> disabled_volumes;
  std::vector<AgentEntry> agents;
};

[[nodiscard]] Field scene_3d(SceneEntry& entry);
/// Reads a whole file with a scene's field. It throws as `Where::reject` does.
void read_entries(const Node& root, const Field& scene);

// The parts that 2D scenes share.
[[nodiscard]] std::vector<Key> route_keys(RouteEntry& entry);
[[nodiscard]] std::vector<std::pair<std::string, StepKind>> link_kinds();
[[nodiscard]] std::vector<Key> link_keys(LinkEntry& entry);
[[nodiscard]] Field costs(std::vector<CostEntry>& target);
/// The keys of every scene, round those of one kind.
[[nodiscard]] Field scene_record(CommonEntry& entry, const std::vector<Key>& own);

}  // namespace wend::scenes
