#pragma once

#include <optional>
#include <vector>

#include "formats/scene/entries.hpp"
#include "wend/formats/level_2d.hpp"

// A 2D scene file as plain data, in its levels' own coordinates. It shares the 3D entries where it can: z is 0, and a
// yaw holds the angle.
namespace wend::scenes {

struct LevelEntry2 : LevelEntry {
  double scale = 1;
};

struct MarkerEntry {
  Where where;
  Word name;
  std::vector<Word> tags;
  std::optional<DVec3> size;
  std::vector<DVec3> polygon;
  Placement placement;
  Word rides;
  std::optional<RouteEntry> route;
};

struct ChaseEntry {
  Where where;
  Word agent;
  double distance = 0;
};

struct WanderEntry {
  Where where;
  int seed = 0;
  std::optional<double> radius;
  double pause = 0;
};

struct AgentEntry2 {
  Where where;
  Word name;
  std::optional<SpotEntry> position;
  // The defaults of these follow the first level.
  std::optional<double> height;
  std::optional<double> width;
  std::optional<double> max_slope;
  MovementSettings2 movement;
  PlatformAgentSettings settings;
  std::vector<CostEntry> costs;
  std::vector<GoalEntry> goals;
  bool patrol = false;
  std::optional<ChaseEntry> chase;
  std::optional<WanderEntry> wander;
};

struct SceneEntry2 : CommonEntry {
  std::vector<LevelEntry2> levels;
  std::vector<MarkerEntry> markers;
  std::vector<AgentEntry2> agents;
};

[[nodiscard]] Field scene_2d(SceneEntry2& entry);

}  // namespace wend::scenes
