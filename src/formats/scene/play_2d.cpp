// Steps and draws a 2D scene.

#include <algorithm>
#include <utility>

#include "formats/level2d/movement.hpp"
#include "formats/scene/cast_2d.hpp"
#include "wend/core/internal/trig.hpp"
#include "wend/formats/picture.hpp"

namespace wend::scenes {
namespace {

/// Seconds. A time that is a whole number of steps stays so, despite rounding.
constexpr double time_slack = 1e-9;
constexpr Color ladder_color{200, 150, 80};
constexpr Color slab_color{0, 165, 190};
constexpr Color hazard_color{235, 60, 60};

Placement2 part_placement(const Placement2& level, DVec2 stop) {
  return {to_world(level, stop), level.angle, level.scale};
}

Result<void> follow_routes(Cast2& cast, double seconds) {
  PlatformMap& map = cast.world.map();
  for (StagedLevel& level : cast.levels) {
    const bool routed = level.route && !level.parts.front().taken_over;
    const Placement2 to = routed ? cast.placement(level.route->at(seconds), level.placement.scale) : level.placement;
    if (auto moved = place_level(map, level, to, seconds); !moved) return moved;
  }
  for (RoutedMarker& marker : cast.markers) {
    const Placement to = marker.route.at(seconds);
    // The game may have removed it.
    if (std::exchange(marker.placement, to) != to) (void)map.move_marker(marker.id, cast.placement(to));
  }
  return {};
}

Result<void> give_goal(PlatformWorld& world, Errand& errand, double seconds) {
  PlatformAgent* agent = world.agent(errand.agent);
  if (agent == nullptr || errand.under_way || errand.goal == errand.goals.size()) return {};
  const Goal2& goal = errand.goals[errand.goal];
  if (errand.free_since + goal.wait > seconds + time_slack) return {};
  errand.under_way = true;
  return agent->go_to(goal.place ? world.map().position(*goal.place).value_or(goal.point) : goal.point);
}

void draw_ladders(const Layout2& layout, const Placement2& placement, DebugShapes& shapes) {
  constexpr double most_rungs = 256;
  for (const Ladder& ladder : layout.ladders) {
    const double half = layout.tile_size / 3;
    const auto line = [&](DVec2 from, DVec2 to) {
      shapes.lines.push_back({{to_world(placement, ladder.bottom + from), 0},
                              {to_world(placement, ladder.bottom + to), 0},
                              ladder_color,
                              1.5F});
    };
    for (const double x : {-half, half}) line({x, 0}, {x, ladder.height});
    const int rungs = static_cast<int>(std::clamp(ladder.height / half, 1.0, most_rungs));
    for (int rung = 1; rung <= rungs; ++rung)
      line({-half, ladder.height * rung / rungs}, {half, ladder.height * rung / rungs});
  }
}

void draw_one_ways(const Surface& surface, const Placement2& placement, double depth, DebugShapes& shapes) {
  for (const SurfaceSegment& segment : surface.segments()) {
    if (!segment.one_way) continue;
    const auto at = [&](DVec2 end, double below) { return DVec3(to_world(placement, end - DVec2(0, below)), 0); };
    shapes.triangles.push_back({{at(segment.from, depth), at(segment.to, depth), at(segment.to, 0)}, slab_color});
    shapes.triangles.push_back({{at(segment.from, depth), at(segment.to, 0), at(segment.from, 0)}, slab_color});
  }
}

void draw_hazards(const Layout2& layout, std::size_t part, const Placement2& placement, DebugShapes& shapes) {
  const std::optional<Tag> hazard = layout.tags.find(level2d::hazard_tag);
  for (const Layout2::Marker& marker : layout.markers) {
    if (!hazard || marker.on != part || !marker.tags.contains(*hazard)) continue;
    for (std::size_t corner = 0; corner < marker.outline.size(); ++corner) {
      const DVec2 next = marker.outline[(corner + 1) % marker.outline.size()];
      shapes.lines.push_back(
          {{to_world(placement, marker.outline[corner]), 0}, {to_world(placement, next), 0}, hazard_color, 1.5F});
    }
  }
}

void draw_level(const PlatformMap& map, const StagedLevel& level, bool moving, DebugShapes& shapes) {
  for (std::size_t part = 0; part < level.parts.size(); ++part) {
    const StagedPart& staged = level.parts[part];
    const std::optional<Placement2> placement = map.placement(staged.id);
    if (!placement || moving != (level.route || staged.has_route || *placement != staged.put)) continue;
    draw_solids(*map.surface(staged.id), *placement, shapes);
    const Layout2& layout = level.content->layout;
    draw_one_ways(*map.surface(staged.id), *placement, layout.tile_size / 3, shapes);
    draw_hazards(layout, part, *placement, shapes);
    if (part == 0) draw_ladders(layout, *placement, shapes);
  }
}

/// Keeps in view the ways that surfaces go, and the heads of agents that stand on them.
void frame_level(const Cast2& cast, const StagedLevel& level, double headroom, std::vector<DVec3>& framed) {
  std::vector<Placement2> placements{level.placement};
  for (std::size_t index = 0; level.route && index < level.route->moments().size(); ++index) {
    placements.push_back(cast.placement(level.route->moments()[index].placement, level.placement.scale));
  }
  for (std::size_t part = 0; part < level.parts.size(); ++part) {
    const Box box = level.content->surfaces[part].bounds();
    if (box.empty()) continue;
    for (const DVec2 stop : level.content->layout.parts[part].route.stops) {
      for (const Placement2& placement : placements) {
        for (const DVec2 corner : {DVec2(box.min), {box.min.x, box.max.y}, DVec2(box.max), {box.max.x, box.min.y}}) {
          const DVec2 point = to_world(placement, stop + corner);
          framed.insert(framed.end(), {{point, 0}, {point.x, point.y + headroom, 0}});
        }
      }
    }
  }
}

}  // namespace

DVec2 to_world(const Placement2& placement, DVec2 local) {
  const DVec2 right = internal::direction_of(placement.angle) * placement.scale;
  return placement.position + right * local.x + DVec2(-right.y, right.x) * local.y;
}

Result<void> place_level(PlatformMap& map, StagedLevel& level, const Placement2& placement, double seconds) {
  const Layout2& layout = level.content->layout;
  for (std::size_t part = 0; part < level.parts.size(); ++part) {
    const Placement2 to = part_placement(placement, layout.parts[part].route.at(seconds));
    StagedPart& staged = level.parts[part];
    if (staged.timetable || staged.taken_over) continue;
    if (std::exchange(staged.put, to) == to || map.surface(staged.id) == nullptr) continue;
    if (auto moved = map.move(staged.id, to); !moved) return moved;
  }
  if (std::exchange(level.placement, placement) == placement) return {};
  for (std::size_t marker = 0; marker < layout.markers.size(); ++marker) {
    if (layout.markers[marker].on == 0) (void)map.move_marker(level.ids.markers[marker], placement);
  }
  return {};
}

Result<std::span<const Event>> step_cast(Cast2& cast, double began, double ends, double seconds) {
  if (auto reviewed = review_jumps(cast, began); !reviewed) return fail(reviewed.error());
  for (Errand& errand : cast.errands) {
    if (auto given = give_goal(cast.world, errand, began); !given) return fail(given.error());
  }
  if (auto moved = follow_routes(cast, ends); !moved) return fail(moved.error());

  if (auto stepped = cast.world.step(seconds); !stepped) return fail(stepped.error());
  for (const Event& event : cast.world.events()) {
    if (event.kind != EventKind::arrived) continue;
    const auto errand = std::ranges::lower_bound(cast.errands, event.agent, {}, &Errand::agent);
    if (errand == cast.errands.end() || errand->agent != event.agent || !errand->under_way) continue;
    errand->under_way = false;
    errand->free_since = ends;
    if (++errand->goal == errand->goals.size() && errand->patrol) errand->goal = 0;
  }
  return cast.world.events();
}

void add_scenery(const Cast2& cast, Scenery& scenery) {
  double headroom = 0;
  for (const AgentId id : cast.world.agents()) headroom = std::max(headroom, cast.world.agent(id)->settings().height);
  for (const StagedLevel& level : cast.levels) {
    draw_level(cast.world.map(), level, false, scenery.shapes);
    frame_level(cast, level, headroom, scenery.framed);
  }
  for (const JumpLinks& jumps : cast.jumps) {
    for (const LinkId link : jumps.links()) {
      const std::shared_ptr<const wend::Flight> flight = flight_of(cast.world.map(), link);
      if (!flight) continue;
      const auto top = std::ranges::max_element(flight->ticks, {}, [](const auto& tick) { return tick.position.y; });
      scenery.framed.emplace_back(top->position.x, top->position.y + headroom, 0);
    }
  }
}

void draw_cast(const Cast2& cast, DebugShapes& shapes) {
  for (const StagedLevel& level : cast.levels) draw_level(cast.world.map(), level, true, shapes);
  // Ground shows as steep if no agent can stand on it, and as forbidden if any must keep off it.
  CostProfile costs;
  PathFilter2 shown{.costs = &costs, .max_slope = 0};
  TagSet forbidden;
  for (const AgentId id : cast.world.agents()) {
    const PlatformAgentSettings& agent = cast.world.agent(id)->settings();
    shown.max_slope = std::max(shown.max_slope, agent.max_slope);
    forbidden |= agent.costs.forbidden();
  }
  for (const Tag tag : cast.link_tags) forbidden.set(tag, false);
  if (cast.world.agents().empty()) shown.max_slope = AgentBody().max_slope;
  for (std::size_t tag = 0; tag < max_tags; ++tag) {
    if (forbidden.contains(static_cast<Tag>(tag))) (void)costs.set(static_cast<Tag>(tag), impassable);
  }
  const DebugShapes ground = cast.world.map().draw(shown);
  shapes.triangles.insert(shapes.triangles.end(), ground.triangles.begin(), ground.triangles.end());
  shapes.lines.insert(shapes.lines.end(), ground.lines.begin(), ground.lines.end());
  shapes.legend.insert(shapes.legend.end(), ground.legend.begin(), ground.legend.end());
  cast.world.draw(shapes);
}

}  // namespace wend::scenes
