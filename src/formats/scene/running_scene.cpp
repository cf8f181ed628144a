#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "formats/import/failure.hpp"
#include "formats/scene/cast_2d.hpp"
#include "formats/scene/flight.hpp"
#include "formats/scene/profiles.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"

namespace wend {
namespace scenes {
namespace {

constexpr std::size_t max_scene_mebibytes = 16;
/// Seconds. A time that is a whole number of steps stays so, despite rounding.
constexpr double slack = 1e-9;

/// A scene is 2D if its first level is, or if it has none and says so.
bool is_2d(const Node& root, const SceneFolder& folder) {
  const Node* levels = member_of(root, "levels");
  if (levels == nullptr || levels->children.empty()) {
    const Node* dimensions = member_of(root, "dimensions");
    int count = 3;
    if (dimensions != nullptr) whole_number(count, 2, 3).read(*dimensions, where_of(*dimensions, {}));
    return count == 2;
  }
  const Node* file = member_of(levels->children.front(), "file");
  return file != nullptr && file->kind == Node::Kind::text && is_level_2d(folder.path_of(file->text));
}

void describe(const CommonEntry& scene, const std::filesystem::path& path, SceneInfo& info) {
  info.title = scene.title.text.empty() ? to_utf8(path.filename()) : scene.title.text;
  info.seconds = scene.seconds;
  info.rate = scene.rate;
  info.listed = static_cast<std::size_t>(scene.listed);
  info.recording_width = scene.recording.width;
  info.recording_rate = scene.recording.rate;
  for (const Word& script : scene.scripts) info.scripts.push_back(read_script(script, SceneFolder(path)));
}

Flight build(const Node& root, const std::filesystem::path& path, const BakeOptions& options, Cast& cast) {
  SceneEntry scene;
  read_entries(root, scene_3d(scene));
  describe(scene, path, cast.info);
  cast.info.profiles = read_profiles(scene.profiles, Space::xyz, 1);
  const SceneFolder folder(path);
  check_script_bytes(scene, folder);
  add_levels(scene, folder, options, cast);
  add_boxes(scene, folder, cast);
  add_links_and_tags(scene, cast);
  add_agents(scene, cast);
  return build_flight(scene, {.solid = &cast.world}, cast.info);
}

Flight build(const Node& root, const std::filesystem::path& path, Cast2& cast, SceneInfo& info) {
  SceneEntry2 scene;
  read_entries(root, scene_2d(scene));
  describe(scene, path, info);
  add_levels(scene, SceneFolder(path), cast, info);
  info.profiles = read_profiles(scene.profiles, Space::xy, info.metre);
  add_markers_and_links(scene, cast, info);
  add_agents(scene, cast);
  for (const AgentId id : cast.world.agents()) info.singles.emplace(cast.world.name(id));
  return build_flight(scene, {.flat = &cast.world, .y_down = info.y_down}, info);
}

Result<void> move_box(Cast& cast, const BoxId& box, const Transform& transform) {
  return std::visit([&](auto id) { return cast.world.move(id, transform); }, box);
}

/// Riders keep their place on the level, wherever a script has put them.
Result<void> move_level(Cast& cast, PlacedLevel& level, const Placement& to) {
  if (to == level.placement) return {};
  const Placement from = std::exchange(level.placement, to);
  if (cast.world.map().navmesh(level.mesh) == nullptr) return {};
  const double turn = to.yaw - from.yaw;
  for (const BoxId& rider : level.riders) {
    const Transform* now = cast.transform_of(rider);
    if (now == nullptr) continue;
    const DVec3 position = transform_of({to.position, turn}).apply(now->position - from.position);
    if (auto moved = move_box(cast, rider, {position, now->rotation + DVec3(0, turn, 0), now->scale}); !moved)
      return moved;
  }
  return cast.world.map().move(level.mesh, to);
}

Result<void> follow_routes(Cast& cast, double seconds) {
  for (PlacedLevel& level : cast.levels) {
    if (auto moved = level.route ? move_level(cast, level, level.route->at(seconds)) : Result<void>(); !moved) {
      return moved;
    }
    const std::optional<Placement> placement = cast.world.map().placement(level.mesh);
    for (const MeshId other : level.other_sizes) {
      if (placement) (void)cast.world.map().move(other, *placement);
    }
  }
  for (RoutedBox& box : cast.routed) {
    const Placement to = box.route.at(seconds);
    const Transform* now = cast.transform_of(box.id);
    if (now == nullptr || std::exchange(box.placement, to) == to) continue;
    if (auto moved = move_box(cast, box.id, {to.position, {now->rotation.x, to.yaw, now->rotation.z}, now->scale});
        !moved)
      return moved;
  }
  return {};
}

Result<void> give_input(World& world, Part& part, double seconds) {
  const std::size_t first = part.input;
  part.held.jump = part.held.interact = false;
  for (; part.input < part.inputs.size() && part.inputs[part.input].at <= seconds + slack; ++part.input) {
    const InputEntry& input = part.inputs[part.input];
    part.held = {input.wish.value_or(part.held.wish), input.sprint.value_or(part.held.sprint),
                 part.held.jump || input.jump, part.held.interact || input.interact};
  }
  return part.input > first ? world.set_input(part.agent, part.held) : Result<void>();
}

void finish_goal(Part& part, double seconds) {
  part.under_way = false;
  part.free_since = seconds;
  if (++part.goal == part.goals.size() && part.patrol) part.goal = 0;
}

Result<void> give_goal(Cast& cast, Part& part, double seconds) {
  if (part.under_way || part.goal == part.goals.size()) return {};
  const Goal& goal = part.goals[part.goal];
  if (part.free_since + goal.wait > seconds + slack) return {};
  const std::optional<DVec3> to = cast.locate(goal.to);
  if (!to) {
    finish_goal(part, seconds);
    return {};
  }
  part.under_way = true;
  return cast.world.go_to(part.agent, *to, goal.options);
}

}  // namespace

const Transform* Cast::transform_of(const BoxId& id) const {
  if (const auto* object_id = std::get_if<ObjectId>(&id)) {
    const Object* object = world.object(*object_id);
    return object != nullptr ? &object->transform : nullptr;
  }
  const Trigger* trigger = world.trigger(std::get<TriggerId>(id));
  return trigger != nullptr ? &trigger->transform : nullptr;
}

std::optional<DVec3> Cast::locate(const Spot& spot) const {
  if (spot.level) {
    const std::optional<Placement> placement = world.map().placement(levels[*spot.level].mesh);
    return placement ? std::optional(scenes::transform_of(*placement).apply(spot.point)) : std::nullopt;
  }
  if (!spot.box) return spot.point;
  const Transform* transform = transform_of(*spot.box);
  if (transform == nullptr) return std::nullopt;
  const auto* object = std::get_if<ObjectId>(&*spot.box);
  const Box box = transform->apply(object != nullptr ? world.object(*object)->box
                                                     : world.trigger(std::get<TriggerId>(*spot.box))->box);
  return DVec3(box.centre().x, box.min.y, box.centre().z);
}

}  // namespace scenes

struct RunningScene::State {
  scenes::Cast cast;  ///< Of a 2D scene, it holds only the info.
  std::optional<scenes::Cast2> flat;
  scenes::Flight flight;
  std::uint64_t steps = 0;
};

RunningScene::RunningScene(std::unique_ptr<State> state) : state_(std::move(state)) {}
RunningScene::RunningScene(RunningScene&& other) noexcept = default;
RunningScene& RunningScene::operator=(RunningScene&& other) noexcept = default;
RunningScene::~RunningScene() = default;

Result<RunningScene> RunningScene::read(const std::filesystem::path& path, const BakeOptions& options,
                                        TaskRunner* tasks) try {
  const Result<std::string> text = scenes::read_text(path, "a scene", scenes::max_scene_mebibytes);
  if (!text) return fail(text.error());
  const scenes::Node root = scenes::parse_document(*text);
  auto state = std::make_unique<State>();
  if (scenes::is_2d(root, scenes::SceneFolder(path))) {
    state->flat.emplace().world = PlatformWorld({.tasks = tasks});
    state->flight = scenes::build(root, path, *state->flat, state->cast.info);
  } else {
    state->cast.world = World({.tasks = tasks});
    state->flight = scenes::build(root, path, options, state->cast);
  }
  return RunningScene(std::move(state));
} catch (const importing::Failure& failure) {
  return fail(failure.error().code, fmt::format("{}:{}", to_utf8(path), failure.error().message));
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory,
              fmt::format("{}: too large for the free memory; make the scene smaller", to_utf8(path)));
}

const SceneInfo& RunningScene::info() const { return state_->cast.info; }
World& RunningScene::world() { return state_->cast.world; }
const World& RunningScene::world() const { return state_->cast.world; }
PlatformWorld* RunningScene::platform_world() { return state_->flat ? &state_->flat->world : nullptr; }
const PlatformWorld* RunningScene::platform_world() const { return state_->flat ? &state_->flat->world : nullptr; }
const Flyers* RunningScene::flyers() const { return state_->flight.host.flyers_if_any(); }
double RunningScene::time() const { return static_cast<double>(state_->steps) / info().rate; }

Result<std::span<const Event>> RunningScene::step() {
  scenes::Cast& cast = state_->cast;
  const double began = time();
  ++state_->steps;
  state_->flight.advance(began, time());
  if (state_->flat) return step_cast(*state_->flat, began, time(), 1 / info().rate);
  for (scenes::Part& part : cast.parts) {
    if (cast.world.agent_settings(part.agent) == nullptr) continue;
    const Result<void> given =
        scenes::give_input(cast.world, part, began).and_then([&] { return scenes::give_goal(cast, part, began); });
    if (!given) return fail(given.error());
  }
  if (auto moved = scenes::follow_routes(cast, time()); !moved) return fail(moved.error());
  if (auto baked = cast.rebakes ? cast.rebakes->step(cast.world) : Result<void>(); !baked) return fail(baked.error());

  if (auto stepped = cast.world.step(1 / info().rate); !stepped) return fail(stepped.error());
  for (const Event& event : cast.world.events()) {
    if (event.kind != EventKind::arrived) continue;
    const auto part = std::ranges::lower_bound(cast.parts, event.agent, {}, &scenes::Part::agent);
    if (part != cast.parts.end() && part->agent == event.agent && part->under_way) scenes::finish_goal(*part, time());
  }
  return cast.world.events();
}

Scenery RunningScene::scenery() const {
  Scenery still{.framed = state_->flight.framed};
  if (state_->flat) {
    add_scenery(*state_->flat, still);
  } else {
    add_scenery(state_->cast, still);
  }
  return still;
}

Result<Recorder> RunningScene::start_recording(RecordingSettings settings) const {
  if (settings.title.empty()) settings.title = info().title;
  Scenery still = scenery();
  settings.framed.insert(settings.framed.end(), still.framed.begin(), still.framed.end());
  DebugShapes first_frame;
  draw(first_frame);
  still.shapes.legend.insert(still.shapes.legend.begin(), first_frame.legend.begin(), first_frame.legend.end());
  if (state_->flat) return Recorder::start_2d(still.shapes, settings, state_->flat->first_layout().y_down);
  return Recorder::start(still.level, still.shapes, settings);
}

void RunningScene::draw(DebugShapes& shapes) const {
  if (state_->flat) {
    draw_cast(*state_->flat, shapes);
  } else {
    draw_cast(state_->cast, shapes);
  }
  state_->flight.draw(shapes);
}

}  // namespace wend
