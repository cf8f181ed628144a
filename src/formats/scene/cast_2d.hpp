#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "formats/scene/cast.hpp"
#include "formats/scene/entries_2d.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/world/platform_world.hpp"

// A 2D scene's world, and all that the scene moves in it. Routes are in the scene's coordinates, and the rest is Y up.
namespace wend::scenes {

/// One of a level's surfaces.
struct StagedPart {
  SurfaceId id;
  Placement2 put;                      ///< Where the scene last put it.
  std::optional<Timetable> timetable;  ///< With one, the map moves it.
  bool has_route = false;              ///< Of its own, within the level.
  bool taken_over = false;             ///< A script or the game has moved it off its timetable, for good.

  // What the generated links know of it.
  Placement2 seen;
  double moved_at = -std::numeric_limits<double>::infinity();  ///< Seconds.
  bool restless = false;                                       ///< It moves without a timetable, and so is left out.
  bool gone = false;
};

struct StagedLevel {
  std::shared_ptr<const BakedLevel2> content;
  PlacedLevel2 ids;
  Placement2 placement;  ///< Where the scene last put it.
  std::optional<Route> route;
  std::vector<StagedPart> parts;
};

struct RoutedMarker {
  MarkerId id;
  Route route;
  Placement placement;  ///< Where the route last put it.
};

struct Goal2 {
  DVec2 point{0};
  std::optional<Place2> place;  ///< The ground that it rides.
  double wait = 0;
};

/// The goals that one agent is yet to reach.
struct Errand {
  AgentId agent;
  std::vector<Goal2> goals;
  bool patrol = false;
  std::size_t goal = 0;
  bool under_way = false;
  double free_since = 0;  ///< Seconds.
};

struct Jumper {
  AgentId agent;
  std::optional<JumpSettings> settings;  ///< Nothing if no links are generated for it.
};

struct Cast2 {
  PlatformWorld world;
  std::vector<StagedLevel> levels;
  std::vector<RoutedMarker> markers;
  std::vector<Errand> errands;   ///< In order of handle.
  std::vector<Jumper> jumpers;   ///< Every agent of the scene.
  std::vector<JumpLinks> jumps;  ///< For each kind of agent.
  std::vector<Tag> link_tags;    ///< The same, unless one kind is all there has been.

  [[nodiscard]] const Layout2& first_layout() const {
    static const Layout2 none;
    return levels.empty() ? none : levels.front().content->layout;
  }
  /// From the scene's coordinates.
  [[nodiscard]] DVec2 point(DVec3 given) const { return first_layout().flipped(DVec2(given)); }
  [[nodiscard]] Placement2 placement(const Placement& given, double scale = 1) const {
    return {point(given.position), given.yaw, scale};
  }
};

[[nodiscard]] DVec2 to_world(const Placement2& placement, DVec2 local);

/// These three throw as `Where::reject` does, and come in this order.
void add_levels(const SceneEntry2& scene, const SceneFolder& folder, Cast2& cast, SceneInfo& info);
void add_markers_and_links(const SceneEntry2& scene, Cast2& cast, SceneInfo& info);
void add_agents(const SceneEntry2& scene, Cast2& cast);

/// Replaces the generated links, so that each agent has those of its own movement and may use no others.
Result<void> generate_jumps(Cast2& cast);
/// Generates them again if surfaces have left their places or timetables, or other tags are closed to an agent.
Result<void> review_jumps(Cast2& cast, double seconds);

/// Puts a level there, with its platforms where their routes have them at that time. It leaves alone those with
/// timetables.
Result<void> place_level(PlatformMap& map, StagedLevel& level, const Placement2& placement, double seconds);
Result<std::span<const Event>> step_cast(Cast2& cast, double began, double ends, double seconds);

void add_scenery(const Cast2& cast, Scenery& scenery);
void draw_cast(const Cast2& cast, DebugShapes& shapes);

}  // namespace wend::scenes
