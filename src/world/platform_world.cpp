#include "wend/world/platform_world.hpp"

#include <fmt/core.h>

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "wend/core/internal/pool.hpp"
#include "wend/core/internal/stale.hpp"
#include "wend/world/walker.hpp"
#include "world/airspace.hpp"
#include "world/checks.hpp"
#include "world/surface_mirror.hpp"

namespace wend {
namespace {

struct Member {
  std::string name;
  PlatformAgent agent;
  AgentId target;
  double distance = 0;
};

}  // namespace

struct PlatformWorld::State {
  PlatformMap map;
  PlatformPathfinder pathfinder{map};
  internal::Pool<std::unique_ptr<Member>, AgentId> members;
  std::map<std::string, AgentId, std::less<>> names;
  std::vector<std::unique_ptr<Member>> departed;  ///< The last step's events may still name them.
  std::vector<Event> events;
  double time = 0;
  TaskRunner* tasks = nullptr;
  std::optional<running::Airspace> airspace;
  running::SurfaceMirror flyers_walls;

  [[nodiscard]] Member* find(AgentId id) const {
    const std::unique_ptr<Member>* member = members.find(id);
    return member != nullptr ? member->get() : nullptr;
  }

  [[nodiscard]] std::optional<running::Airspace::Ball> ball_of(AgentId id) const {
    const Member* member = find(id);
    if (member == nullptr) return std::nullopt;
    const PlatformAgent& agent = member->agent;
    const DVec2 middle = agent.position() + agent.up() * (agent.settings().height / 2);
    return running::Airspace::Ball{{middle, 0}, {agent.velocity(), 0}, agent.settings().width / 2};
  }

  void advance(AgentId id, Member& member, double seconds) {
    if (const Member* target = find(member.target)) {
      (void)member.agent.chase(target->agent.footing(), {0, 0}, member.distance);
    } else if (std::exchange(member.target, {})) {
      member.agent.stop();
    }
    if (!member.agent.step(seconds)) return;
    for (const PlatformEvent& event : member.agent.events()) {
      events.push_back({.kind = event.kind,
                        .agent = id,
                        .agent_name = member.name,
                        .position = {event.position, 0},
                        .link = event.link,
                        .link_kind = event.link_kind,
                        .reason = event.reason,
                        .speed = event.speed,
                        .tags = event.tags,
                        .completed = event.completed});
    }
  }
};

PlatformWorld::PlatformWorld() : state_(std::make_unique<State>()) {}
PlatformWorld::PlatformWorld(const PlatformWorldSettings& settings) : PlatformWorld() {
  state_->tasks = settings.tasks;
}
PlatformWorld::PlatformWorld(PlatformWorld&& other) noexcept = default;
PlatformWorld& PlatformWorld::operator=(PlatformWorld&& other) noexcept = default;
PlatformWorld::~PlatformWorld() = default;

PlatformMap& PlatformWorld::map() { return state_->map; }
const PlatformMap& PlatformWorld::map() const { return state_->map; }
PlatformPathfinder& PlatformWorld::pathfinder() { return state_->pathfinder; }
double PlatformWorld::time() const { return state_->time; }

Result<AgentId> PlatformWorld::add_agent(std::string_view name, DVec2 position, const PlatformAgentSettings& settings) {
  if (name.empty() || find_agent(name)) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("the name \"{}\" is empty or another agent's; give each its own", name));
  }
  Result<PlatformAgent> made = PlatformAgent::create(state_->map, state_->pathfinder, position, settings);
  if (!made) return fail(made.error());
  const AgentId id = state_->members.add(std::make_unique<Member>(Member{std::string(name), std::move(*made)}));
  state_->names.emplace(name, id);
  return id;
}

Result<void> PlatformWorld::remove(AgentId id) {
  std::unique_ptr<Member>* member = state_->members.find(id);
  if (member == nullptr) return internal::stale("agent");
  state_->names.erase((*member)->name);
  state_->departed.push_back(std::move(*member));
  state_->members.remove(id);
  return {};
}

PlatformAgent* PlatformWorld::agent(AgentId id) {
  Member* member = state_->find(id);
  return member != nullptr ? &member->agent : nullptr;
}

const PlatformAgent* PlatformWorld::agent(AgentId id) const {
  const Member* member = state_->find(id);
  return member != nullptr ? &member->agent : nullptr;
}

std::string_view PlatformWorld::name(AgentId id) const {
  const Member* member = state_->find(id);
  return member != nullptr ? member->name : std::string_view();
}

AgentId PlatformWorld::find_agent(std::string_view name) const {
  const auto found = state_->names.find(name);
  return found != state_->names.end() ? found->second : AgentId();
}

std::vector<AgentId> PlatformWorld::agents() const {
  std::vector<AgentId> ids;
  state_->members.for_each([&ids](AgentId id, const auto& /*member*/) { ids.push_back(id); });
  return ids;
}

Result<void> PlatformWorld::teleport(AgentId id, DVec2 position) {
  Member* member = state_->find(id);
  if (member == nullptr) return internal::stale("agent");
  return member->agent.teleport(position);
}

Result<void> PlatformWorld::go_to(AgentId id, DVec2 goal) {
  Member* member = state_->find(id);
  if (member == nullptr) return internal::stale("agent");
  return member->agent.go_to(goal).map([member] { member->target = {}; });
}

Result<void> PlatformWorld::chase(AgentId id, AgentId target, double distance) {
  Member* member = state_->find(id);
  if (member == nullptr || agent(target) == nullptr) return internal::stale("agent");
  if (id == target) return fail(ErrorCode::invalid_argument, "an agent cannot chase itself; name another");
  return member->agent.chase(agent(target)->footing(), {0, 0}, distance).map([&] {
    member->target = target;
    member->distance = distance;
  });
}

Result<void> PlatformWorld::stop(AgentId id) {
  Member* member = state_->find(id);
  if (member == nullptr) return internal::stale("agent");
  member->target = {};
  member->agent.stop();
  return {};
}

Flyers& PlatformWorld::flyers() {
  if (!state_->airspace) state_->airspace.emplace(Space::xy, state_->tasks);
  return state_->airspace->flyers;
}

const Flyers* PlatformWorld::flyers_if_any() const { return state_->airspace ? &state_->airspace->flyers : nullptr; }

Result<PerceptId> PlatformWorld::percept_of(AgentId id) {
  const auto ball = state_->ball_of(id);
  if (!ball) return internal::stale("agent");
  (void)flyers();
  return state_->airspace->percept_of(id, *ball);
}

Result<void> PlatformWorld::step(double seconds) {
  if (auto valid = running::check_ranges({{"the step's length", seconds, 0, max_step_seconds}}); !valid) {
    return fail(valid.error());
  }
  State& state = *state_;
  if (auto moved = state.map.set_time(state.map.time() + seconds); !moved) return fail(moved.error());
  state.events.clear();
  state.departed.clear();
  state.members.for_each([&](AgentId id, const auto& member) { state.advance(id, *member, seconds); });
  if (state.airspace) {
    state.flyers_walls.update(state.map, state.airspace->flyers.steering(), seconds);
    state.airspace->step(seconds, [&](AgentId id) { return state.ball_of(id); });
  }
  state.time += seconds;
  return {};
}

std::span<const Event> PlatformWorld::events() const { return state_->events; }

void PlatformWorld::draw(DebugShapes& shapes) const {
  state_->members.for_each([&shapes](AgentId id, const auto& member) {
    const PlatformAgent& own = member->agent;
    const Color color = distinct_color(id.index + 2);  // The first two are those of links and ground.
    own.draw(shapes, color);
    shapes.labels.push_back({{own.position() + own.up() * (1.3 * own.settings().height), 0}, member->name, color});
  });
  if (state_->airspace) state_->airspace->draw(shapes);
}

}  // namespace wend
