// The Navmesh view's methods.

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "bridge/bridge.hpp"
#include "bridge/navmesh/bakes.hpp"
#include "bridge/played_scene.hpp"
#include "cli/floor_input.hpp"
#include "cli/paths.hpp"
#include "wend/formats/files.hpp"
#include "wend/navmesh/pathfinder.hpp"
#include "wend/world/leaps.hpp"

namespace wend::studio {
namespace {

constexpr Color region_fill{255, 255, 255, 110};
constexpr Color region_outline{255, 255, 255};
constexpr double insight_radii = 16;

/// The library's table of settings, and each preset's values.
Json describe_settings() {
  constexpr std::array<std::pair<const char*, Preset>, 4> presets{{{"indoor", Preset::indoor},
                                                                   {"terrain", Preset::terrain},
                                                                   {"multi-level", Preset::multi_level},
                                                                   {"compact", Preset::compact}}};
  constexpr std::array<std::string_view, 3> partitions{"watershed", "monotone", "layer"};
  Json table;
  for (const NumericSetting& setting : numeric_settings()) {
    table["numbers"][std::string(setting.name)] = {
        {"unit", setting.unit}, {"min", setting.min}, {"max", setting.max}, {"help", setting.help}};
  }
  const WalkerSettings walker;
  for (const auto& [name, preset] : presets) {
    const BakeSettings values = BakeSettings::from_preset(preset);
    Json& row = table["presets"][name];
    for (const NumericSetting& setting : numeric_settings()) row[std::string(setting.name)] = values.*setting.field;
    row["partition"] = partitions[static_cast<std::size_t>(values.partition)];
    row["refine"] = values.refine;
    row["speed"] = walker.speed;
    row["gravity"] = walker.gravity;
    row["jump_height"] = walker.jump_height;
    row["max_drop"] = LeapSettings().max_drop;
  }
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    table["stages"].push_back(stage_name(static_cast<Stage>(stage)));
  }
  return table;
}

Result<Json> describe_baked_file(Call& call) {
  const std::string file = call.text("navmesh");
  if (const cli::InputKind kind = cli::kind_of(file, cli::InputKind::navmesh); kind != cli::InputKind::navmesh) {
    return cli::read_floor(file, kind, {}, 1).and_then([&call](const cli::FloorInput& floor) {
      return describe_sizes(call, std::array{SizedNavmesh{"", floor.scene.navmesh}});
    });
  }
  const auto bytes = read_file(path_from_utf8(file));
  if (!bytes) return fail(bytes.error());
  const auto sizes = load_sizes(*bytes);
  if (!sizes) return cli::fail_in(file, sizes.error());
  return describe_sizes(call, *sizes);
}

/// Queries on the baked file and the agent size that each call names as its `navmesh` and `size`. It is read again
/// when the `revision` changes.
class Floors {
 public:
  Result<Json> find_path(Call& call) {
    if (auto loaded = load(call); !loaded) return fail(loaded.error());
    const PathMethod method = call.text("method") == "fast" ? PathMethod::fast : PathMethod::shortest;
    Pathfinder pathfinder(*map_);
    const Path3& path = pathfinder.find(call.point("from"), call.point("to"), {.method = method, .follow_floor = true});
    DebugShapes shapes;
    draw_path(path, shapes);
    std::vector<std::string_view> links;
    for (const PathStep<DVec3>& step : path.steps) {
      if (step.link) links.push_back(step_kind_name(step.kind));
    }
    return Json{{"status", path_status_name(path.status)},
                {"reason", describe(path.reason)},
                {"length", path.length},
                {"links", links},
                {"shapes", call.pack(shapes)}};
  }

  /// The region with this `index`, or else the one nearest the point `at`.
  Result<Json> describe_region(Call& call) {
    if (auto loaded = load(call); !loaded) return fail(loaded.error());
    const std::optional<Place> place = call.has("at") ? map_->nearest(call.point("at")) : std::nullopt;
    const std::uint32_t index = place ? place->region : call["index"].get<std::uint32_t>();
    const Navmesh& navmesh = *map_->navmesh(mesh_);
    if (index >= navmesh.regions().size()) return Json();
    const Region& region = navmesh.regions()[index];
    const auto corner = [&region](std::size_t number) {
      const DVec2 at = region.corners[number % region.corners.size()];
      return DVec3(at.x, region.plane.height(at), at.y);
    };
    DebugShapes shapes;
    for (std::size_t i = 0; i < region.corners.size(); ++i) {
      shapes.lines.push_back({corner(i), corner(i + 1), region_outline, 3});
      if (i >= 2) shapes.triangles.push_back({{corner(0), corner(i), corner(i - 1)}, region_fill});
    }
    shapes.labels.push_back({region.centroid(), "Region " + std::to_string(index), region_outline});
    return Json{{"index", index},
                {"plane_error", region.plane_error},
                {"over_limit", region.over_limit},
                {"area", region.area()},
                {"corners", region.corners.size()},
                {"portals", region.portals.size()},
                {"island", navmesh.island_of(index)},
                {"centre", json_of(region.centroid())},
                {"shapes", call.pack(shapes)}};
  }

 private:
  Result<void> load(const Call& call) {
    const int revision = call["revision"].get<int>();
    const std::string size = call.text("size");
    if (map_ && revision == revision_ && size == size_) return {};
    map_.reset();
    const std::string file = call.text("navmesh");
    cli::SettingArguments picked;
    if (!size.empty()) picked.flags.push_back({"size", size});
    const auto floor = cli::read_floor(file, cli::kind_of(file, cli::InputKind::navmesh), picked, 1);
    if (!floor) return fail(floor.error());
    // A slider makes many navmeshes, and a table of distances takes longer to make than a search takes without it.
    NavMap map;
    const Result<MeshId> added = floor->scene.add_to(map, {.table_corners = 0});
    if (!added) return fail(added.error());
    map_ = std::move(map);
    mesh_ = *added;
    revision_ = revision;
    size_ = size;
    return {};
  }

  std::optional<NavMap> map_;
  MeshId mesh_;
  int revision_ = 0;
  std::string size_;
};

/// Gives the player its input, and tells where it stands.
Result<Json> drive_player(World& world, const Call& call) {
  const AgentId player = world.player();
  if (!player) return Json();
  const AgentInput input{DVec2(call.point("wish")), call["sprint"].get<bool>(), call["jump"].get<bool>(),
                         call["interact"].get<bool>()};
  return world.set_input(player, input).map([&] {
    const Object* usable = world.object(world.usable_object(player));
    return Json{{"position", json_of(world.agent(player)->position)},
                {"usable", usable != nullptr ? Json(usable->name) : Json()}};
  });
}

/// The name of the crowd's agent that stands nearest the point `at`, or null if none is within its own height.
Json crowd_agent_near(const World& world, const Call& call) {
  const DVec3 at = call.point("at");
  Json name;
  double nearest = impassable;
  for (const AgentId id : world.agents()) {
    const auto settings = world.agent_settings(id);
    const double apart = glm::distance(world.agent(id)->position, at);
    if (!settings->crowd || apart >= std::min(nearest, settings->walker.height)) continue;
    nearest = apart;
    name = settings->name;
  }
  return name;
}

/// The context map of the crowd's agent `name`. Null if it is gone.
Json draw_crowd_agent(World& world, Call& call) {
  const AgentId id = world.find_agent(call.text("name"));
  DebugShapes shapes;
  if (!id || !world.draw_insight(id, insight_radii * world.agent_settings(id)->walker.radius, shapes)) return {};
  thin_lines(shapes);
  return call.pack(shapes);
}

}  // namespace

void add_navmesh_methods(Bridge& bridge) {
  const auto bakes = std::make_shared<Bakes>();
  const auto floors = std::make_shared<Floors>();
  auto& methods = bridge.methods;
  methods["navmesh.settings"] = [](Call& /*call*/) { return describe_settings(); };
  methods["navmesh.level"] = [bakes](Call& call) { return bakes->describe_level(call); };
  methods["navmesh.object"] = [bakes](Call& call) { return bakes->draw_object(call); };
  methods["navmesh.bake"] = [bakes](Call& call) { return bakes->bake_level(call); };
  methods["navmesh.stage"] = [bakes](Call& call) { return bakes->draw_stage(call); };
  methods["navmesh.fit"] = [bakes](Call& call) { return bakes->fit_budget(call); };
  methods["navmesh.read"] = describe_baked_file;
  methods["navmesh.path"] = [floors](Call& call) { return floors->find_path(call); };
  methods["navmesh.region"] = [floors](Call& call) { return floors->describe_region(call); };
  methods["navmesh.drive"] = [&bridge](Call& call) {
    return bridge.scene().and_then(
        [&call](PlayedScene* played) { return drive_player(played->scene().world(), call); });
  };
  methods["navmesh.agent"] = [&bridge](Call& call) {
    return bridge.scene().map([&call](PlayedScene* played) { return crowd_agent_near(played->scene().world(), call); });
  };
  methods["navmesh.insight"] = [&bridge](Call& call) {
    return bridge.scene().map([&call](PlayedScene* played) { return draw_crowd_agent(played->scene().world(), call); });
  };
}

}  // namespace wend::studio
