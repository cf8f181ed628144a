#include "bridge/platformer/stage.hpp"

#include <array>
#include <utility>

#include "formats/level2d/exits.hpp"
#include "formats/level2d/movement.hpp"
#include "formats/scene/cast_2d.hpp"

namespace wend::studio {
namespace {

/// Of a tile. A point this near to a surface that moves is carried along.
constexpr double riding_distance = 0.25;

Json flat_json(DVec2 point) { return json_of(DVec3(point, 0)); }

DVec2 to_local(const Placement2& placement, DVec2 point) {
  return scenes::to_world({{0, 0}, -placement.angle, 1 / placement.scale}, point - placement.position);
}

Json path_json(const Path2& path) {
  Json links = Json::object();
  for (const PathStep<DVec2>& step : path.steps) {
    const std::string kind(step_kind_name(step.kind));
    if (step.link) links[kind] = links.value(kind, 0) + 1;
  }
  return {{"status", path_status_name(path.status)},
          {"reason", path_reason_name(path.reason)},
          {"words", describe(path.reason)},
          {"length", path.length},
          {"cost", path.cost},
          {"links", std::move(links)}};
}

}  // namespace

PlatformStage::PlatformStage(std::shared_ptr<PlayedScene> played)
    : played_(std::move(played)), world_(played_->scene().platform_world()), tile_(played_->scene().info().metre) {
  for (const SurfaceId id : world_->map().surfaces()) placements_[id] = *world_->map().placement(id);
  for (const AgentId id : world_->agents())
    starts_.emplace(world_->name(id), Start{world_->agent(id)->position(), world_->agent(id)->place()});
}

void PlatformStage::carry_on_from(const PlatformStage& before) {
  PlatformMap& map = world_->map();
  (void)map.set_time(before.world_->map().time());
  for (const auto& [name, start] : starts_) {
    PlatformAgent* agent = world_->agent(world_->find_agent(name));
    const PlatformAgent* earlier = before.world_->agent(before.world_->find_agent(name));
    const auto earlier_start = before.starts_.find(name);
    if (earlier == nullptr || earlier_start == before.starts_.end()) continue;
    // A wider body starts a little further from a wall.
    if (glm::distance(earlier_start->second.point, start.point) > tile_ / 2) continue;
    const std::optional<DVec2> ridden = earlier->place() ? map.position(*earlier->place()) : std::nullopt;
    (void)agent->teleport(ridden.value_or(earlier->footing()));  // With no ground there, it starts again.
  }
}

Result<PlatformAgent*> PlatformStage::agent_of(const Call& call) const {
  const std::string name = call.text("agent");
  PlatformAgent* agent = world_->agent(world_->find_agent(name));
  if (agent == nullptr || !starts_.contains(name))
    return fail(ErrorCode::invalid_argument, name + " has left the scene; start it again");
  return agent;
}

DVec2 PlatformStage::start_now(const Call& call) const {
  const Start& start = starts_.at(call.text("agent"));
  return start.place ? world_->map().position(*start.place).value_or(start.point) : start.point;
}

DVec2 PlatformStage::now_of(DVec2 at_start) const {
  const PlatformMap& map = world_->map();
  for (const auto& [id, then] : placements_) {
    const std::optional<Placement2> now = map.placement(id);
    if (!now || *now == then) continue;
    const DVec2 carried = scenes::to_world(*now, to_local(then, at_start));
    const std::optional<Place2> place = map.nearest(carried, riding_distance * tile_);
    if (place && place->surface == id) return carried;
  }
  return at_start;
}

Json PlatformStage::watch(Call& call) const {
  Json points = Json::array();
  for (const Json& point : call["points"])
    points.push_back(flat_json(now_of({point.at(0).get<double>(), point.at(1).get<double>()})));
  Json agents = Json::array();
  for (const auto& [name, start] : starts_) {
    const PlatformAgent* agent = world_->agent(world_->find_agent(name));
    if (agent == nullptr) continue;
    agents.push_back({{"name", name},
                      {"start", flat_json(start.point)},
                      {"middle", flat_json(agent->position() + agent->up() * (agent->settings().height / 2))},
                      {"activity", activity_name(agent->activity())},
                      {"reason", describe(agent->reason())}});
  }
  std::vector<GroundReach> ground;
  ground.reserve(bands_.size());
  for (const auto& [stretch, middle] : bands_) {
    const DVec2 then = (stretch.from + stretch.to) / 2.0;
    const DVec2 moved = (middle ? world_->map().position(*middle).value_or(then) : then) - then;
    ground.push_back({stretch.from + moved, stretch.to + moved, stretch.kind});
  }
  DebugShapes reach;
  draw_reach(ground, band_height_, reach);
  return {{"points", std::move(points)}, {"agents", std::move(agents)}, {"reach", call.pack(reach)}};
}

Json PlatformStage::find_ground(const Call& call) const {
  const PlatformMap& map = world_->map();
  const PlatformAgent* agent = world_->agent(world_->find_agent(call.text("agent")));
  const double max_slope = agent != nullptr ? agent->settings().max_slope : AgentBody().max_slope;
  const DVec2 at(call.point("at"));
  const std::optional<level2d::Landing> landing = level2d::land(map, at, tile_, max_slope);
  const std::optional<Place2> place = map.nearest(landing ? landing->point : at, impassable, {.max_slope = max_slope});
  const auto then = place ? placements_.find(place->surface) : placements_.end();
  return then != placements_.end() ? flat_json(scenes::to_world(then->second, place->local)) : Json();
}

Result<Json> PlatformStage::send(const Call& call) {
  return agent_of(call)
      .and_then([&](PlatformAgent* agent) {
        const Result<void> stopped = world_->stop(world_->find_agent(call.text("agent")));
        return stopped && call.has("goal") ? agent->go_to(now_of(DVec2(call.point("goal")))) : stopped;
      })
      .map([] { return Json(); });
}

Result<Json> PlatformStage::survey(const Call& call) {
  const Result<PlatformAgent*> agent = agent_of(call);
  if (!agent) return fail(agent.error());
  const PlatformMap& map = world_->map();
  const PlatformAgentSettings& settings = (*agent)->settings();
  const PathFilter2 filter = settings.filter();
  const std::optional<Place2> start = map.nearest(start_now(call), settings.snap.value_or(settings.height), filter);
  std::array<double, 3> lengths{};
  bands_.clear();
  band_height_ = settings.height;
  for (const GroundReach& ground : start ? survey_reach(map, *start, filter) : std::vector<GroundReach>()) {
    lengths.at(static_cast<std::size_t>(ground.kind)) += glm::distance(ground.from, ground.to);
    if (ground.kind == GroundReach::Kind::reachable) continue;
    bands_.push_back({ground, map.nearest((ground.from + ground.to) / 2.0, riding_distance * tile_)});
  }
  Json reply = {{"reachable", lengths[0]}, {"trapped", lengths[1]}, {"unreachable", lengths[2]}, {"path", Json()}};
  if (call.has("goal")) {
    PlatformPathfinder pathfinder(map);
    reply["path"] =
        path_json(pathfinder.find(start_now(call), now_of(DVec2(call.point("goal"))), {filter, settings.snap}));
  }
  return reply;
}

Result<Json> PlatformStage::nearest_miss(const Call& call, const FlatLevels& levels) {
  const Result<PlatformAgent*> agent = agent_of(call);
  if (!agent) return fail(agent.error());
  const Result<LevelSettings2> own = LevelSettings2::from(call.settings());
  if (!own) return fail(own.error());
  if (levels.first() == nullptr) return Json();
  PlatformMap& map = world_->map();
  const PlatformAgentSettings& body = (*agent)->settings();
  const MovementSettings2 movement = level2d::overlaid(levels.first()->movement, own->movement);
  const double snap = body.snap.value_or(body.height);
  const std::optional<Place2> start = map.nearest(start_now(call), snap, body.filter());
  const std::optional<Place2> goal = map.nearest(now_of(DVec2(call.point("goal"))), snap, body.filter());
  if (!start || !goal || !movement.auto_links.value_or(true)) return Json();

  // The scene keeps its own links to itself, so a second set is made, asked and taken out again.
  JumpSettings settings = level2d::jump_settings_of({body.height, body.width, body.max_slope}, movement, tile_);
  settings.avoid = body.costs.forbidden() | map.blocked();
  settings.ladders = levels.ladders();
  Result<JumpLinks> links = JumpLinks::generate(map, settings);
  if (!links) return fail(links.error());
  const std::optional<NearestMiss> miss = links->nearest_miss(*map.position(*start), *map.position(*goal), &body.costs);
  links->clear();
  if (!miss) return Json();
  return Json{{"from", flat_json(miss->from)},
              {"to", flat_json(miss->to)},
              {"needs", miss->jump_height},
              {"has", settings.movement.jump_height}};
}

}  // namespace wend::studio
