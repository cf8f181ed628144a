#include "bridge/played_scene.hpp"

#include <algorithm>
#include <utility>

#include "bridge/bridge.hpp"
#include "bridge/level_shapes.hpp"
#include "cli/scene_scripts.hpp"
#include "wend/formats/files.hpp"

namespace wend::studio {
namespace {

Json totals_json(const SceneTotals& totals) {
  return {{"count", totals.count}, {"sent", totals.sent}, {"arrived", totals.arrived}, {"overlaps", totals.overlaps}};
}

Json pack_scenery(Call& call, const Scenery& scenery) {
  DebugShapes level;
  for (const LevelObject& object : scenery.level.objects) draw_triangles(object, level_color, level);
  Box bounds = bounds_of(scenery.shapes);
  for (const DVec3& point : scenery.framed) bounds.add(point);
  return {{"level", call.pack(level)}, {"shapes", call.pack(scenery.shapes)}, {"bounds", json_of(bounds)}};
}

Result<Json> load_scene(Bridge& bridge, Call& call) {
  bridge.played.reset();
  Result<RunningScene> read = RunningScene::read(path_from_utf8(call.text("file")), Call::bake_options());
  if (!read) return fail(read.error());
  bridge.played = std::make_shared<PlayedScene>(std::move(*read));
  const SceneInfo& info = bridge.played->scene().info();
  return Json{{"title", info.title},
              {"seconds", info.seconds},
              {"rate", info.rate},
              {"metre", info.metre},
              {"y_down", info.y_down},
              {"warnings", info.warnings},
              {"scenery", pack_scenery(call, bridge.played->scene().scenery())}};
}

Result<Json> step_scene(PlayedScene& played, Call& call) {
  if (auto advanced = played.advance(call["steps"].get<int>()); !advanced) return fail(advanced.error());
  DebugShapes shapes;
  played.scene().draw(shapes);
  return Json{{"time", played.scene().time()},
              {"shapes", call.pack(shapes)},
              {"crowd", totals_json(played.tally().crowd())},
              {"flyers", totals_json(played.tally().flyers())}};
}

}  // namespace

PlayedScene::PlayedScene(RunningScene scene)
    : scene_(std::move(scene)), scripts_(cli::scripts_for(scene_)), tally_(scene_), report_(scene_, tally_, false) {
  for (const ScriptMessage& message : cli::start_scripts(scripts_, scene_.info())) report_.add(message);
  for (const ScriptMessage& message : scripts_.take_messages()) report_.add(message);
}

Result<void> PlayedScene::advance(int steps) {
  for (int step = 0; step < steps; ++step) {
    const Result<std::span<const Event>> own = scene_.step();
    if (!own) return fail(own.error());
    const std::span<const Event> events = tally_.add(*own);
    for (const Event& event : events) report_.add(event);
    scripts_.update(events, 1 / scene_.info().rate);
    for (const ScriptMessage& message : scripts_.take_messages()) report_.add(message);
  }
  return report_.flush();
}

void thin_lines(DebugShapes& insight) {
  for (DebugShapes::Line& line : insight.lines) line.width = std::min(line.width, 1 + line.width * 0.35F);
}

void add_scene_methods(Bridge& bridge) {
  bridge.methods["scene.load"] = [&bridge](Call& call) { return load_scene(bridge, call); };
  bridge.methods["scene.step"] = [&bridge](Call& call) {
    return bridge.scene().and_then([&call](PlayedScene* played) { return step_scene(*played, call); });
  };
}

}  // namespace wend::studio
