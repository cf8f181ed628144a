#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/scene/fields.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/steering/steering.hpp"
#include "wend/world/world.hpp"

// A scene file as plain data. Each value is in range, but no name has been looked up and no file read.
namespace wend::scenes {

inline constexpr std::size_t max_levels = 256;
inline constexpr std::size_t max_items = 100'000;
inline constexpr double max_seconds = 86'400;
inline constexpr double max_degrees = 36'000;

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
  WaypointMode repeat = WaypointMode::back_and_forth;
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
  bool baked = false;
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
  std::optional<DVec3> area;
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

/// What makes one entry stand for many.
struct GroupEntry {
  std::optional<int> count;
  std::optional<DVec3> area;
  int seed = 0;
};

struct AgentEntry : GroupEntry {
  Where where;
  Word name;
  std::optional<SpotEntry> position;
  Word size;
  std::optional<double> height;
  std::optional<Range> radius;
  Range speed{WalkerSettings().speed, WalkerSettings().speed};
  std::optional<bool> crowd;
  std::optional<Range> priority;
  Word profile;
  AgentSettings settings;
  std::vector<CostEntry> costs;
  std::optional<std::vector<int>> mask;
  std::vector<GoalEntry> goals;
  bool patrol = false;
  std::vector<InputEntry> input;
};

/// It is read later, once the level's scale is known.
struct ProfileEntry {
  Where where;
  const Node* node = nullptr;
};

struct FlyerEntry : GroupEntry {
  Where where;
  Word name;
  Word profile;
  Word group;
  SteeringAgent agent;
  std::optional<Range> radius;
  std::optional<Range> speed;
  Range priority{1, 1};
  std::optional<SpotEntry> target;
  std::optional<DVec3> target_area;
  std::optional<DVec3> offset;
  std::optional<Formation> formation;
  std::optional<double> spacing;
  std::vector<DVec3> waypoints;
  WaypointMode repeat = WaypointMode::once;
  std::optional<double> waypoint_radius;
};

struct PerceptEntry : GroupEntry {
  Where where;
  Word name;
  Word group;
  Percept percept;
  std::optional<Range> radius;
  std::optional<DVec3> size;
  std::optional<DVec3> from;
  std::optional<DVec3> to;
  bool one_sided = false;
  std::optional<Range> drift;
  std::optional<RouteEntry> route;
  std::optional<bool> solid;
};

struct RecordingEntry {
  Where where;
  int width = 800;
  int rate = 20;
  std::vector<DVec3> frame;
  double trails = 0;
  Word inspect;
  std::optional<double> inspect_size;
};

/// What 2D and 3D scenes have alike.
struct CommonEntry {
  Where where;
  Word schema;
  int version = 1;
  Word title;
  double seconds = 10;
  int rate = 60;
  int dimensions = 3;
  int listed = 20;
  std::vector<ProfileEntry> profiles;
  std::vector<FlyerEntry> flyers;
  std::vector<PerceptEntry> percepts;
  RecordingEntry recording;
  std::vector<Word> blocked;
  std::vector<LinkEntry> links;
  std::vector<Word> scripts;
};

struct SceneEntry : CommonEntry {
  std::vector<LevelEntry> levels;
  std::vector<BoxEntry> objects;
  double rebake_delay = 0.1;
  std::vector<BoxEntry> triggers;
  std::vector<Word> disabled_volumes;
  std::vector<AgentEntry> agents;
};

[[nodiscard]] Field scene_3d(SceneEntry& entry);
/// Reads a whole file with a scene's field. It throws as `Where::reject` does.
void read_entries(const Node& root, const Field& scene);

/// The fields that differ between 2D and 3D.
struct Dialect {
  int dimensions;
  Field (*point)(DVec3&);
  Field (*size)(DVec3&);
  Field (*route)(RouteEntry&);

  /// A point or a name.
  [[nodiscard]] Field spot(SpotEntry& entry) const {
    return either(Node::Kind::text, word(entry.name), without_default(point(entry.point)));
  }
};

// The parts that 2D scenes share.
/// `file`, `name` and `settings`, and then `own`.
[[nodiscard]] Field level_record(LevelEntry& entry, std::string_view file_help, Field settings,
                                 const std::vector<Key>& own);
[[nodiscard]] std::vector<Key> group_keys(GroupEntry& entry, const Dialect& dialect);
/// Profiles, flyers, percepts and the recording.
[[nodiscard]] std::vector<Key> steering_keys(CommonEntry& entry, const Dialect& dialect);
[[nodiscard]] std::vector<Key> route_keys(RouteEntry& entry);
[[nodiscard]] std::vector<std::pair<std::string, StepKind>> link_kinds();
[[nodiscard]] std::vector<Key> link_keys(LinkEntry& entry);
[[nodiscard]] Field costs(std::vector<CostEntry>& target);
/// The keys of every scene, round those of one kind.
[[nodiscard]] Field scene_record(CommonEntry& entry, const Dialect& dialect, const std::vector<Key>& own);

[[nodiscard]] inline std::vector<Key> joined(std::vector<Key> keys, const std::vector<Key>& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

}  // namespace wend::scenes
