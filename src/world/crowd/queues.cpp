// Who of the crowd may take a link, and where they land.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "wend/core/internal/trig.hpp"
#include "world/crowd/crowd.hpp"

namespace wend::running {
namespace {

constexpr double elbow_room = 0.1;  // Metres between two bodies on a link, and where they land.
constexpr int most_rings = 8;
constexpr double landing_priority = 1000;

enum class Traffic : std::uint8_t { clear, just_ahead, oncoming };

Traffic traffic_on(const WorldState& world, const Member& member, const Waypoint& far_end) {
  Traffic traffic = Traffic::clear;
  if (far_end.kind == StepKind::teleport) return traffic;
  const DVec3 way = *world.map.position(far_end.place) - member.position;
  for (const std::uint32_t slot : world.crowd->crossing) {
    const Crossing& crossing = *world.agents.pool.at(slot)->journey.crossing;
    if (crossing.link() != far_end.link) continue;
    if (glm::dot(crossing.span(), way) < 0) return Traffic::oncoming;
    Member other = world.crowd->members[slot];
    other.position = crossing.position();
    if (other.overlaps(member.position, member.radius + elbow_room, member.height)) traffic = Traffic::just_ahead;
  }
  return traffic;
}

bool is_free(WorldState& world, const Agent& agent, const Member& member, DVec3 spot) {
  Crowd& crowd = *world.crowd;
  const auto takes_it = [&](std::uint32_t slot) {
    const Member& other = crowd.members[slot];
    return &other != &member && other.overlaps(spot, member.radius + elbow_room, member.height);
  };
  // Those who have set out in this round are still filed where they stood.
  if (std::ranges::any_of(crowd.crossing, takes_it)) return false;
  if (neighbours_of(crowd).any(ground(spot), member.radius + elbow_room, takes_it)) return false;
  const double step = world.map.navmesh(member.mesh)->info().max_step;
  const Box body{spot + DVec3{-member.radius, std::min(step, member.height), -member.radius},
                 spot + DVec3{member.radius, member.height, member.radius}};
  world.collision.overlap(body, world.overlaps, {.mask = agent.given.mask});
  return world.overlaps.empty();
}

/// The link's end, or the nearest free floor round it. The longer the agent has waited, the further off that may be.
std::optional<Place> find_landing(WorldState& world, const Agent& agent, const Member& member, const Place& end) {
  const DVec3 centre = *world.map.position(end);
  if (is_free(world, agent, member, centre)) return end;
  const double ahead = internal::degrees_of(ground(centre - member.position));
  const int rings = 1 + static_cast<int>(std::min<double>(member.queued, most_rings - 1));
  for (int ring = 1; ring <= rings; ++ring) {
    const int spots = 6 * ring;
    for (int spot = 0; spot < spots; ++spot) {
      const int turns = spot % 2 == 0 ? spot / 2 : -(spot + 1) / 2;
      const DVec2 way = internal::direction_of(ahead + 360.0 * turns / spots);
      const DVec2 to = ground(centre) + way * (ring * 2 * (member.radius + elbow_room));
      const auto hit = world.map.raycast(end, to, {.costs = &agent.given.costs});
      if (hit && is_free(world, agent, member, *world.map.position(hit->place))) return hit->place;
    }
  }
  return std::nullopt;
}

/// While it crosses, its own percept keeps the landing clear and a second one goes with its body.
void set_out(const Turn& turn, Member& member, Waypoint far_end, const Place& landing) {
  Crowd& crowd = *turn.world.crowd;
  far_end.place = landing;
  start_link(turn, far_end);
  if (far_end.kind == StepKind::teleport) {
    (void)turn.world.collision.teleport_body(turn.agent.body, turn.agent.position());
  } else {
    (void)turn.world.collision.move_body(turn.agent.body, turn.agent.position());
  }
  turn.agent.journey.next += 2;
  const Percept body{.group = "agents",
                     .position = member.position,
                     .radius = member.radius,
                     .velocity = DVec3{0},
                     .height = member.height};
  member.mover = crowd.steering.add(body).value_or(PerceptId{});
  member.position = *turn.world.map.position(landing);
  member.mode = Member::Mode::away;
  member.queue = {};
  (void)crowd.steering.teleport(member.percept, member.position);
  (void)crowd.steering.set_max_speed(member.percept, 0);
  (void)crowd.steering.set_priority(member.percept, landing_priority);
  crowd.crossing.push_back(turn.id.index);
}

}  // namespace

void board_links(WorldState& world) {
  Crowd& crowd = *world.crowd;
  std::ranges::sort(crowd.boarding, {},
                    [&](std::uint32_t slot) { return std::tuple(-crowd.members[slot].queued, slot); });
  crowd.held_links.clear();
  for (const std::uint32_t slot : crowd.boarding) {
    Agent* agent = world.agents.pool.at(slot);
    if (agent == nullptr) continue;
    const Turn turn{world, world.agents.pool.id_at(slot), *agent};
    Member& member = crowd.members[slot];
    const Waypoint& far_end = turn.agent.journey.route[turn.agent.journey.next + 1];
    if (std::ranges::find(crowd.held_links, far_end.link) != crowd.held_links.end()) continue;
    const Traffic traffic = traffic_on(world, member, far_end);
    if (traffic == Traffic::oncoming) crowd.held_links.push_back(far_end.link);
    if (traffic != Traffic::clear) continue;
    if (const auto landing = find_landing(world, turn.agent, member, far_end.place)) {
      set_out(turn, member, far_end, *landing);
    }
  }
}

}  // namespace wend::running
