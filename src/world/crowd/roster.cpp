// Who is in the crowd, and with which profile.
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <variant>

#include "world/checks.hpp"
#include "world/crowd/crowd.hpp"
#include "world/things.hpp"

namespace wend {
namespace running {
namespace {

constexpr std::string_view all_boxes = "obstacles";

std::string group_of(LayerMask mask) { return mask == all_layers ? std::string(all_boxes) : fmt::format("#{}", mask); }

std::string group_of(SizeId size) {
  return size == SizeId{} ? "walls" : fmt::format("#walls {}", static_cast<int>(size));
}

/// The profile with only some layers' boxes for its obstacles, and one size's walls.
SteeringProfile narrowed(SteeringProfile profile, LayerMask mask, SizeId size) {
  const auto rename = [&](std::string& group) {
    if (group == all_boxes) group = group_of(mask);
    if (group == group_of(SizeId{})) group = group_of(size);
  };
  const auto narrow = [&](auto& behaviour) {
    if constexpr (requires { behaviour.reach; }) {
      rename(behaviour.reach.group);
    } else if constexpr (requires { behaviour.group; }) {
      rename(behaviour.group);
    }
  };
  for (Behaviour& behaviour : profile.behaviours) std::visit(narrow, behaviour);
  return profile;
}

Result<void> check_controller(const SteeringProfile& profile) {
  if (profile.controller.kind != Controller::Kind::none) return {};
  return fail(ErrorCode::invalid_argument,
              "a crowd's profile must move its agents; give it a direct or force controller");
}

Result<ProfileId> add_profile(Crowd& crowd, const SteeringProfile& profile) {
  if (auto valid = check_controller(profile); !valid) return fail(std::move(valid.error()));
  Result<ProfileId> id = crowd.steering.add_profile(profile);
  if (id) crowd.profiles.push_back({*id, all_layers, SizeId{}, *id, profile});
  return id;
}

Result<ProfileId> profile_for(Crowd& crowd, ProfileId given, const AgentSettings& agent) {
  const LayerMask mask = agent.mask;
  const SizeId size = agent.walker.size;
  if (!given) given = crowd.profiles.front().id;
  const auto find = [&](LayerMask wanted, SizeId wanted_size) {
    return std::ranges::find_if(crowd.profiles, [&](const ProfileEntry& entry) {
      return entry.given == given && entry.mask == wanted && entry.size == wanted_size;
    });
  };
  const auto whole = find(all_layers, SizeId{});
  if (whole == crowd.profiles.end()) {
    return fail(ErrorCode::stale_handle, "the profile is not one of this world's; get it from add_crowd_profile");
  }
  if (std::ranges::find(crowd.box_mirrors, mask, &BoxMirror::mask) == crowd.box_mirrors.end()) {
    crowd.box_mirrors.emplace_back(mask, group_of(mask));
  }
  if (std::ranges::count(crowd.size_walls, size, &SizeWalls::size) == 0)
    crowd.size_walls.push_back({size, group_of(size)});
  if (const auto known = find(mask, size); known != crowd.profiles.end()) return known->id;
  Result<ProfileId> id = crowd.steering.add_profile(narrowed(whole->profile, mask, size));
  if (id) crowd.profiles.push_back({given, mask, size, *id});
  return id;
}

Result<PerceptId> add_percept(Crowd& crowd, const Agent& agent, const std::optional<CrowdSettings>& settings) {
  const WalkerSettings& walker = agent.given.walker;
  if (!settings) {
    const Percept outsider{.group = "agents",
                           .position = agent.position(),
                           .radius = walker.radius,
                           .velocity = DVec3{0},
                           .height = walker.height};
    return crowd.steering.add(outsider).value_or(PerceptId{});  // One beyond the steering's reach goes unseen.
  }
  return profile_for(crowd, settings->profile, agent.given).and_then([&](ProfileId profile) {
    return crowd.steering.add(SteeringAgent{.profile = profile,
                                            .position = agent.position(),
                                            .forward = DVec3{agent.walker.facing().x, 0, agent.walker.facing().y},
                                            .radius = walker.radius,
                                            .max_speed = 0,
                                            .height = walker.height});
  });
}

/// Gives the agent a new percept, as one of the crowd or not.
Result<void> seat(WorldState& world, AgentId id, const std::optional<CrowdSettings>& settings) {
  Crowd& crowd = *world.crowd;
  Agent& agent = *world.agents.pool.find(id);
  const Result<PerceptId> percept = add_percept(crowd, agent, settings);
  if (!percept) return fail(percept.error());
  crowd.members.resize(world.care.size());
  dismiss(world, id);
  crowd.members[id.index] = {.percept = *percept,
                             .position = agent.position(),
                             .slot = id.index,
                             .body = agent.body,
                             .radius = agent.given.walker.radius,
                             .height = agent.given.walker.height,
                             .mask = agent.given.mask};
  for (auto* list : {&crowd.crossing, &crowd.boarding}) list->reserve(crowd.members.capacity());
  world.care[id.index] = settings ? Care::stirred : Care::alone;
  return {};
}

Crowd& crowd_of(WorldState& world) {
  if (world.crowd) return *world.crowd;
  const SteeringSettings settings{
      .space = Space::xz, .tasks = world.settings.tasks, .max_substep = 2 * longest_substep};
  world.crowd = std::make_unique<Crowd>(Crowd{*Steering::create(settings)});
  (void)add_profile(*world.crowd, SteeringProfile::pedestrian());
  world.crowd->members.resize(world.care.size());
  world.agents.pool.for_each([&](AgentId id, const Agent& /*agent*/) { (void)seat(world, id, std::nullopt); });
  return *world.crowd;
}

}  // namespace

WorldState::WorldState(const WorldSettings& given) : settings(given), planner{Pathfinder(map)} {}
WorldState::~WorldState() = default;

Result<void> enrol(WorldState& world, AgentId id, const std::optional<CrowdSettings>& settings) {
  if (!settings) return world.crowd ? seat(world, id, settings) : Result<void>();
  if (auto valid = check_ranges({{"priority", settings->priority, 0.01, 100}}); !valid) return valid;
  Crowd& crowd = crowd_of(world);
  if (world.care[id.index] < Care::stirred) return seat(world, id, settings);
  stir(world, id.index);
  return profile_for(crowd, settings->profile, world.agents.pool.find(id)->given).and_then([&](ProfileId profile) {
    return crowd.steering.set_profile(crowd.members[id.index].percept, profile);
  });
}

void dismiss(WorldState& world, AgentId id) {
  if (!world.crowd || id.index >= world.crowd->members.size()) return;
  Member& member = world.crowd->members[id.index];
  for (const PerceptId percept : {member.percept, member.mover}) {
    if (percept) (void)world.crowd->steering.remove(percept);
  }
  member = {};
}

void stir(WorldState& world, std::uint32_t slot) {
  if (world.care[slot] < Care::stirred) return;
  world.care[slot] = Care::stirred;
  world.crowd->members[slot].changed = true;
}

void uproot(WorldState& world, AgentId id) {
  if (world.care[id.index] < Care::stirred) return;
  stir(world, id.index);
  world.crowd->members[id.index].mode = Member::Mode::away;
}

bool is_queueing(const WorldState& world, AgentId id) { return bool(world.crowd->members[id.index].queue); }

}  // namespace running

Result<ProfileId> World::add_crowd_profile(const SteeringProfile& profile) {
  return running::add_profile(running::crowd_of(*state_), profile);
}

Result<void> World::set_crowd_profile(const SteeringProfile& profile) {
  if (auto valid = running::check_controller(profile); !valid) return valid;
  running::Crowd& crowd = running::crowd_of(*state_);
  for (const running::ProfileEntry& entry : crowd.profiles) {
    if (entry.given != crowd.profiles.front().id) continue;
    if (auto set = crowd.steering.replace(entry.id, running::narrowed(profile, entry.mask, entry.size)); !set)
      return set;
  }
  crowd.profiles.front().profile = profile;
  return {};
}

Result<void> World::set_crowd(AgentId id, const std::optional<CrowdSettings>& crowd) {
  running::Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return running::stale("agent");
  if (auto seated = running::enrol(*state_, id, crowd); !seated) {
    return running::refuse("agent", agent->given.name, std::move(seated.error()));
  }
  // The two kinds of agent keep to a route in different ways.
  if (crowd.has_value() != agent->given.crowd.has_value()) running::drop_route(*state_, id, agent->journey);
  agent->given.crowd = crowd;
  return {};
}

Result<void> World::draw_insight(AgentId id, double size, DebugShapes& shapes) {
  const running::Agent* agent = state_->agents.pool.find(id);
  if (agent == nullptr) return running::stale("agent");
  if (!agent->given.crowd) {
    return running::refuse("agent", agent->given.name, {ErrorCode::invalid_argument, "it is not one of the crowd"});
  }
  return state_->crowd->steering.draw_insight(state_->crowd->members[id.index].percept, size, shapes);
}

}  // namespace wend
