// Takes what the agents hold of a navmesh over to the one that replaces it.
#include "world/crowd/crowd.hpp"

namespace wend::running {
namespace {

/// Metres by which a waypoint may move. One that has lost more floor than that ends its route.
constexpr double waypoint_slack = 0.25;

bool note_editions(WorldState& world) {
  bool swapped = false;
  for (const MeshId mesh : world.map.meshes()) {
    if (mesh.index >= world.editions.size()) world.editions.resize(mesh.index + 1);
    auto& [known, edition] = world.editions[mesh.index];
    if (std::exchange(known, mesh) != mesh) edition = 0;
    swapped |= std::exchange(edition, world.map.edition(mesh)) != world.map.edition(mesh);
  }
  return swapped;
}

/// The goal stays where it is, even if its anchor has to move.
void renew_goal(const NavMap& map, Goal& goal) {
  const auto anchor = goal.anchor ? map.renew(*goal.anchor) : std::nullopt;
  if (!anchor) return;
  const Transform turn{.rotation = {0, map.placement(anchor->mesh)->yaw, 0}};
  goal.offset += turn.apply(goal.anchor->local - anchor->local);
  goal.anchor = anchor;
}

/// The agent walks what is left of its route until it has a new one.
void renew_route(const NavMap& map, Journey& journey) {
  for (std::size_t point = 0; point < journey.route.size(); ++point) {
    if (const auto place = map.renew(journey.route[point].place, waypoint_slack)) {
      journey.route[point].place = *place;
    } else if (point >= journey.next) {
      journey.route.resize(point);
    }
  }
  journey.carries_on = true;
}

void renew_member(const NavMap& map, Member& member) {
  if (member.mode == Member::Mode::resting) member.home = map.renew(member.home).value_or(member.home);
  if (member.settled_at) member.settled_at = map.renew(*member.settled_at);
}

}  // namespace

void follow_swaps(WorldState& world) {
  if (world.planner.revision == world.map.revision() || !note_editions(world)) return;
  world.agents.pool.for_each([&](AgentId id, Agent& agent) {
    Journey& journey = agent.journey;
    if (journey.goal) renew_goal(world.map, *journey.goal);
    if (journey.crossing) journey.crossing->renew(world.map);
    renew_route(world.map, journey);
    if (agent.given.crowd) renew_member(world.map, world.crowd->members[id.index]);
    // Its walker catches up in its turn.
    stir(world, id.index);
  });
}

}  // namespace wend::running
