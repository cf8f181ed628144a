// A 2D world, its navmeshes and its areas.

#include "jobs.hpp"
#include "navmeshes.hpp"
#include "worlds.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

Placement2 placement_of(const wend_placement2& given) {
  return {finite(given.position, "position"), given.angle, given.scale};
}

Scene2::Placed& placed_of(Scene2& scene, wend_navmesh_id id) {
  const auto found = scene.levels.find(id_of<SurfaceId>(id));
  if (found == scene.levels.end()) refuse_stale("navmesh");
  return found->second;
}

/// A level's platforms, links and areas stand in the world, and would not follow its ground.
void check_bare(const BakedLevel2& level) {
  if (level.surfaces.size() == 1 && level.layout.links.empty() && level.layout.markers.empty()) return;
  refuse("navmesh",
         "has platforms, links, ladders or areas of its own, so it cannot be turned, scaled, moved or replaced; "
         "remove it and add it anew");
}

void take_out(PlatformMap& map, const PlacedLevel2& parts) {
  // The caller may have removed a link already, by an id from a path.
  for (const LinkId link : parts.links) (void)map.remove_link(link);
  for (const MarkerId marker : parts.markers) (void)map.remove_marker(marker);
  for (const SurfaceId surface : parts.surfaces) (void)map.remove(surface);
}

}  // namespace

wend_status wend_world_settings2_defaults(wend_world_settings2* settings, uint32_t size) {
  return guard([&] { write_settings(settings, size, {}); });
}

wend_status wend_world2_create(const wend_world_settings2* settings, const wend_jobs* jobs, wend_world2** world) {
  return guard([&] {
    wend_world2*& made = cleared(world, "world");
    read_settings(settings, {});  // It refuses those of a newer header.
    const std::shared_ptr<TaskRunner> runner = runner_of(jobs);
    const auto scene = std::make_shared<Scene2>(Scene2{runner, PlatformWorld({.tasks = runner.get()})});
    take(scene->world.map().tags().add("hazard"));  // So that agents and jumps keep off those that are added later.
    made = new wend_world2{scene};
  });
}

void wend_world2_destroy(wend_world2* world) { delete world; }

wend_status wend_world2_add_navmesh(wend_world2* world, const wend_navmesh2* navmesh, const wend_placement2* placement,
                                    wend_navmesh_id* id) {
  return guard([&] {
    wend_navmesh_id& added = cleared(id, "id");
    Scene2& scene = scene_of(world);
    PlatformMap& map = scene.world.map();
    const std::shared_ptr<const BakedLevel2>& level = need(navmesh, "navmesh").level;
    const Placement2 where = placement != nullptr ? placement_of(*placement) : Placement2();
    const bool only_moved = where == Placement2{where.position};
    if (!only_moved) check_bare(*level);
    PlacedLevel2 parts = only_moved ? take(level->place_in(map, where.position))
                                    : PlacedLevel2{{take(map.add(level->surfaces.front(), where))}};
    const SurfaceId ground_id = parts.surfaces.front();
    if (scene.levels.empty()) {
      scene.first_level = level;
      scene.usual_agent = level->agent_settings(map);
    }
    scene.levels.emplace(ground_id, Scene2::Placed{level, std::move(parts)});
    added = to_c(ground_id);
  });
}

wend_status wend_world2_replace_navmesh(wend_world2* world, wend_navmesh_id id, const wend_navmesh2* navmesh) {
  return guard([&] {
    Scene2::Placed& placed = placed_of(scene_of(world), id);
    check_bare(*placed.level);
    check_bare(*need(navmesh, "navmesh").level);
    take(map_of(world).replace(id_of<SurfaceId>(id), navmesh->level->surfaces.front()));
    placed.level = navmesh->level;
  });
}

wend_status wend_world2_move_navmesh(wend_world2* world, wend_navmesh_id id, const wend_placement2* placement) {
  return guard([&] {
    Scene2::Placed& placed = placed_of(scene_of(world), id);
    check_bare(*placed.level);
    take(map_of(world).move(id_of<SurfaceId>(id), placement_of(need(placement, "placement"))));
    placed.moved = true;
  });
}

wend_status wend_world2_set_timetable(wend_world2* world, wend_navmesh_id id, const wend_key2 keys[], uint32_t count) {
  return guard([&] {
    Scene2::Placed& placed = placed_of(scene_of(world), id);
    check_bare(*placed.level);
    Timetable timetable;
    for (const wend_key2& key : array(keys, count, "keys")) {
      timetable.keys.push_back({key.time, finite(key.position, "position")});
    }
    take(map_of(world).set_timetable(id_of<SurfaceId>(id), timetable));
    placed.timed = count > 0;
  });
}

wend_status wend_world2_remove_navmesh(wend_world2* world, wend_navmesh_id id) {
  return guard([&] {
    Scene2& scene = scene_of(world);
    take_out(scene.world.map(), placed_of(scene, id).parts);
    scene.levels.erase(id_of<SurfaceId>(id));
  });
}

wend_status wend_world2_add_area(wend_world2* world, const wend_vec2 outline[], uint32_t count, uint64_t tags,
                                 wend_navmesh_id on, wend_area_id* area) {
  return guard([&] {
    wend_area_id& added = cleared(area, "area");
    AreaMarker marker{.tags = tags_of(tags), .surface = id_of<SurfaceId>(on)};
    read_points(marker.outline, outline, count, "outline");
    added = to_c(take(map_of(world).add_marker(marker)));
  });
}

wend_status wend_world2_move_area(wend_world2* world, wend_area_id area, const wend_placement2* placement) {
  return guard(
      [&] { take(map_of(world).move_marker(id_of<MarkerId>(area), placement_of(need(placement, "placement")))); });
}

wend_status wend_world2_remove_area(wend_world2* world, wend_area_id area) {
  return guard([&] { take(map_of(world).remove_marker(id_of<MarkerId>(area))); });
}
