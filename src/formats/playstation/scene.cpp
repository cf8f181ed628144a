// What a PlayStation file is written from: a navmesh, a level or a scene file.

#include "wend/formats/internal/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <new>
#include <set>

#include "formats/import/text.hpp"
#include "formats/playstation/guarded.hpp"
#include "formats/scene/cast.hpp"
#include "formats/scene/object_bounds.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/playstation.hpp"
#include "wend/navmesh/internal/fixed_point.hpp"

namespace wend {
namespace {

namespace fs = std::filesystem;
using playstation::checked;

constexpr std::size_t max_scene_mebibytes = 16;

/// Numbers a repeated name as a scene does: "Crate", "Crate 2".
class UniqueNames {
 public:
  std::string take(const std::string& name) {
    std::string unique = name;
    while (!name.empty() && !taken_.insert(unique).second) unique = fmt::format("{} {}", name, ++repeats_[name] + 1);
    return unique;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> repeats_;
};

template <class Thing>
Thing thing_in(const Box& box, const std::string& name) {
  return {.name = name, .box = {box.size() / -2.0, box.size() / 2.0}, .transform = {box.centre()}};
}

AgentSettings default_player(const Navmesh& navmesh) {
  AgentSettings player{.position = navmesh.regions()[navmesh.start_region()].centroid(), .player = true};
  const auto spawn = std::ranges::find(navmesh.markers(), MarkerKind::spawn, &Marker::kind);
  if (spawn != navmesh.markers().end()) {
    player.position = spawn->foot();
  }
  player.walker.height = navmesh.info().agent_height;
  player.walker.radius = navmesh.info().agent_radius;
  return player;
}

/// Makes one navmesh of a scene's levels, each where it stands.
class LevelJoiner {
 public:
  void add(const Navmesh& navmesh, const Placement& placement) {
    // A move by whole units keeps the corners on the console's grid, where the bake put them.
    const double unit = navmesh.info().gte_scale / fixed_one;
    const Transform transform{glm::round(placement.position / unit) * unit, {0, placement.yaw, 0}};
    const auto first_region = static_cast<std::uint32_t>(regions_.size());
    for (Region region : navmesh.regions()) {
      move(region, transform);
      for (Portal& portal : region.portals) portal.neighbor += first_region;
      for (std::uint32_t& volume : region.tag_volumes) volume += static_cast<std::uint32_t>(markers_.size());
      if (region.room) *region.room += rooms_;
      regions_.push_back(std::move(region));
    }
    for (Leap leap : navmesh.leaps()) {
      leap.from = transform.apply(leap.from);
      leap.to = transform.apply(leap.to);
      leap.from_region += first_region;
      leap.to_region += first_region;
      // Rounding may have shortened the flight.
      leap.move_end = std::min(leap.move_end, leap.seconds());
      leap.move_begin = std::min(leap.move_begin, leap.move_end);
      leaps_.push_back(leap);
    }
    for (Marker marker : navmesh.markers()) {
      marker.box = transform.apply(marker.box);
      rooms_ += marker.kind == MarkerKind::room ? 1 : 0;
      markers_.push_back(std::move(marker));
    }
  }

  /// Takes a tag from the ground of the volumes of one name.
  void disable_volumes(const std::string& name) {
    for (Region& region : regions_) {
      std::erase_if(region.tag_volumes, [&](std::uint32_t volume) { return markers_[volume].name == name; });
    }
  }

  Result<Navmesh> finish(const NavmeshInfo& info) {
    return Navmesh::create(std::move(regions_), std::move(markers_), info).and_then([this](const Navmesh& joined) {
      return joined.with_leaps(leaps_);
    });
  }

 private:
  static void move(Region& region, const Transform& transform) {
    if (transform == Transform{}) return;
    const auto moved = [&transform](DVec2 point) { return ground(transform.apply(DVec3(point.x, 0, point.y))); };
    const DVec2 slopes = ground(Transform{{}, transform.rotation}.apply(DVec3(region.plane.a, 0, region.plane.b)));
    const double d = region.plane.d + transform.position.y - glm::dot(slopes, ground(transform.position));
    region.plane = {slopes.x, slopes.y, d};
    for (DVec2& corner : region.corners) corner = moved(corner);
    for (DVec3& vertex : region.detail.vertices) vertex = transform.apply(vertex);
    for (Portal& portal : region.portals) {
      portal.a = moved(portal.a);
      portal.b = moved(portal.b);
    }
  }

  std::vector<Region> regions_;
  std::vector<Marker> markers_;
  std::vector<Leap> leaps_;
  std::uint32_t rooms_ = 0;
};

Result<Navmesh> join_levels(const RunningScene& running, const scenes::SceneEntry& entries) {
  const NavMap& map = running.world().map();
  const std::vector<SceneLevel>& levels = running.info().levels;
  const NavmeshInfo& info = map.navmesh(levels.front().mesh)->info();
  LevelJoiner joiner;
  for (const SceneLevel& level : levels) {
    const Navmesh& navmesh = *map.navmesh(level.mesh);
    if (navmesh.info().gte_scale != info.gte_scale) {
      return fail(ErrorCode::invalid_data,
                  fmt::format("the level {} has a GTE scale of {}, and the first has {}; bake all with the same",
                              importing::in_quotes(level.name), navmesh.info().gte_scale, info.gte_scale));
    }
    joiner.add(navmesh, *map.placement(level.mesh));
  }
  for (const scenes::Word& name : entries.disabled_volumes) joiner.disable_volumes(name.text);
  return joiner.finish(info);
}

/// A running scene holds a script as decoded text, and bytecode would not survive that.
PsxScript read_untouched(const SceneScript& script, const fs::path& scene) {
  return {script.file, checked(read_file(scenes::SceneFolder(scene).path_of(script.file)))};
}

void add_things(const RunningScene& running, const scenes::SceneEntry& entries, const fs::path& path, PsxScene& scene) {
  const World& world = running.world();
  std::set<std::string> reshaped;
  for (const scenes::BoxEntry& entry : entries.objects) {
    if (entry.size || entry.position) reshaped.insert(entry.name.text);
  }
  std::map<ObjectId, std::size_t> objects;
  for (const ObjectId id : world.objects()) {
    const Object& object = *world.object(id);
    objects[id] = scene.objects.size();
    scene.objects.push_back({object, object.collision == Collision::fixed && !reshaped.contains(object.name)});
  }
  std::map<TriggerId, std::size_t> triggers;
  for (const TriggerId id : world.triggers()) {
    triggers[id] = scene.triggers.size();
    scene.triggers.push_back({*world.trigger(id)});
  }
  for (const SceneScript& script : running.info().scripts) {
    if (const auto* object = std::get_if<ObjectId>(&script.owner)) {
      scene.objects[objects.at(*object)].script = read_untouched(script, path);
    } else if (const auto* trigger = std::get_if<TriggerId>(&script.owner)) {
      scene.triggers[triggers.at(*trigger)].script = read_untouched(script, path);
    } else {
      scene.scripts.push_back(read_untouched(script, path));
    }
  }
}

bool has_routes(const scenes::SceneEntry& entries) {
  const auto any = [](const auto& list) {
    return std::ranges::any_of(list, [](const auto& entry) { return entry.route.has_value(); });
  };
  return any(entries.levels) || any(entries.objects) || any(entries.triggers);
}

}  // namespace

Result<MeshId> PsxScene::add_to(NavMap& map, const MeshOptions& options) const {
  return playstation::guarded([&] {
    map.tags() = tags;
    const MeshId mesh = checked(map.add(navmesh, {}, options));
    for (const PsxLink& entry : links) {
      const LinkId link = checked(map.add_link(entry.link));
      for (std::size_t end = 0; end < std::min(entry.regions.size(), entry.link.points.size()); ++end) {
        checked(map.attach_link(link, end, {mesh, entry.regions[end], entry.link.points[end]}));
      }
    }
    for (std::size_t tag = 0; tag < tags.names().size(); ++tag) {
      if (blocked.contains(static_cast<Tag>(tag))) map.block(static_cast<Tag>(tag), true);
    }
    return mesh;
  });
}

PsxScene PsxScene::of(const Navmesh& navmesh, const Level& level) {
  PsxScene scene{navmesh, default_player(navmesh)};
  UniqueNames object_names;
  for (const LevelObject& source : level.objects) {
    const bool baked = source.role == Role::static_collision;
    if (!baked && source.role != Role::dynamic_collision) continue;
    const Box box = scenes::bounds_of(source);
    if (box.empty()) continue;
    scene.objects.push_back({thing_in<Object>(box, object_names.take(source.name)), baked});
    scene.objects.back().object.collision = baked ? Collision::fixed : Collision::dynamic;
  }
  UniqueNames trigger_names;
  for (const Marker& marker : navmesh.markers()) {
    if (marker.kind == MarkerKind::trigger) {
      scene.triggers.push_back({thing_in<Trigger>(marker.box, trigger_names.take(marker.name))});
    }
    // A format that holds tags reports the ones past the limit.
    if (marker.kind == MarkerKind::tag_volume) std::ignore = scene.tags.add(marker.tag);
  }
  return scene;
}

Result<PsxScene> PsxScene::read(const fs::path& path, const BakeOptions& options) try {
  const Result<RunningScene> running = RunningScene::read(path, options);
  if (!running) return fail(running.error());
  if (running->platform_world() != nullptr) {
    importing::reject(ErrorCode::unsupported, "it is a 2D scene, and only 3D ones are exported; export its level");
  }
  scenes::SceneEntry entries;
  const std::string text = checked(scenes::read_text(path, "a scene", max_scene_mebibytes));
  scenes::read_entries(scenes::parse_document(text), scenes::scene_3d(entries));

  const World& world = running->world();
  const Navmesh navmesh = checked(join_levels(*running, entries));
  const AgentSettings* player = world.agent_settings(world.player());
  PsxScene scene{.navmesh = navmesh,
                 .player = player != nullptr ? *player : default_player(navmesh),
                 .tags = world.map().tags(),
                 .blocked = world.map().blocked(),
                 .warnings = running->info().warnings};
  add_things(*running, entries, path, scene);
  for (const SceneLink& link : running->info().links) {
    if (world.map().leap(link.id) == nullptr) scene.links.push_back({link.name, *world.map().link(link.id)});
  }
  if (has_routes(entries)) scene.warnings.emplace_back("routes are not exported: all stands where it starts");
  if (world.agents().size() > (player != nullptr ? 1 : 0)) {
    scene.warnings.emplace_back("agents other than the player are not exported");
  }
  return scene;
} catch (const importing::Failure& failure) {
  return fail(failure.error().code, fmt::format("{}: {}", to_utf8(path), failure.error().message));
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory,
              fmt::format("{}: too large for the free memory; make the scene smaller", to_utf8(path)));
}

bool is_scene_file(const fs::path& path) {
  const std::string extension = importing::ascii_lower(to_utf8(path.extension()));
  std::error_code ignored;
  if ((extension != ".json" && extension != ".jsonc") || !fs::is_regular_file(path, ignored)) return false;
  std::string text;
  try {
    text = checked(scenes::read_text(path, "a scene", max_scene_mebibytes));
    const std::vector<scenes::Node> keys = scenes::parse_document(text).children;
    const auto has = [&keys](std::string_view key) { return std::ranges::count(keys, key, &scenes::Node::key) > 0; };
    return has("levels") && !has("jsonVersion");  // An LDtk project has levels too.
  } catch (const importing::Failure&) {
    // A scene with a typing error should get a scene's message.
    return text.find(R"("levels")") != std::string::npos && text.find(R"("jsonVersion")") == std::string::npos;
  }
}

}  // namespace wend
