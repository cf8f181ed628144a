#include <algorithm>

#include "world/state.hpp"

namespace wend::running {
namespace {

/// What even the shortest search is charged, for snapping its ends and building its path.
constexpr std::size_t least_charge = 8;

/// Where the agent's path starts: at its feet, or at the way out of ground that is closed to it, however far that is.
DVec3 start_of(WorldState& world, const Agent& agent, DVec3 feet) {
  const TagSet closed = world.map.blocked() | agent.given.costs.forbidden();
  if (!world.map.tags_at(*agent.walker.place()).overlaps(closed)) return feet;
  const PathFilter filter{.costs = &agent.given.costs, .size = agent.given.walker.size};
  return world.planner.finder.find(feet, feet, {.filter = filter, .snap = std::numeric_limits<double>::infinity()})
      .start;
}

bool start_next_search(WorldState& world, std::uint32_t& slots_to_ask) {
  Planner& planner = world.planner;
  while (slots_to_ask > 0) {
    --slots_to_ask;
    const std::uint32_t slot = planner.turn % world.agents.pool.slot_count();
    planner.turn = slot + 1;
    Agent* agent = world.care[slot] == Care::calm ? nullptr : world.agents.pool.at(slot);
    if (agent == nullptr || !agent->journey.wants_plan || agent->journey.crossing) continue;
    const Walker& walker = agent->walker;
    const auto from = walker.grounded() && walker.place() ? world.map.position(*walker.place()) : std::nullopt;
    if (!from) continue;

    Goal& goal = *agent->journey.goal;
    goal.point = goal.where(world.map);
    planner.finder.start(start_of(world, *agent, *from), {&goal.point, 1},
                         {.method = goal.options.method,
                          .filter = {&agent->given.costs, agent->given.walker.height, agent->given.walker.size},
                          .snap = goal.options.snap});
    agent->journey.wants_plan = false;
    planner.searching = world.agents.pool.id_at(slot);
    planner.spent = 0;
    return true;
  }
  return false;
}

void take_path(Journey& journey, const Pathfinder& finder) {
  const Path3& path = finder.path();
  const std::span<const Place> places = finder.places();
  journey.route.clear();
  for (std::size_t point = 0; point < path.points.size(); ++point) {
    Waypoint& waypoint = journey.route.emplace_back(Waypoint{places[point]});
    if (point == 0) continue;
    waypoint.kind = path.steps[point - 1].kind;
    waypoint.link = path.steps[point - 1].link;
  }
  journey.next = 0;
  journey.carries_on = false;
  journey.reason = path.reason;
  journey.nearest = std::numeric_limits<double>::infinity();
}

/// For an agent that has walked on during the search: it joins the path ahead, and does not go back to its start.
void join_path(const NavMap& map, Agent& agent, const Pathfinder& finder) {
  constexpr double same_spot = 1e-3;  // Metres.
  Journey& journey = agent.journey;
  const bool has_passed = journey.next > 0 && journey.next <= journey.route.size();
  const auto passed = has_passed ? map.position(journey.route[journey.next - 1].place) : std::nullopt;
  take_path(journey, finder);
  if (!agent.walker.place()) return;
  const std::vector<DVec3>& points = finder.path().points;
  for (std::size_t next = 1; next < points.size() && !journey.route[next].link; ++next) {
    if (next > 1 && !(passed && glm::distance(*passed, points[next - 1]) <= same_spot)) continue;
    const auto hit = map.raycast(*agent.walker.place(), ground(points[next]), {.costs = &agent.given.costs});
    if (hit && glm::distance(ground(*map.position(hit->place)), ground(points[next])) <= same_spot) journey.next = next;
  }
}

}  // namespace

void plan(WorldState& world) {
  Planner& planner = world.planner;
  if (planner.revision != world.map.revision()) {
    planner.revision = world.map.revision();
    // The search in hand would begin again by itself, but from where its agent stood before its navmesh moved.
    planner.searching = {};
    world.agents.pool.for_each([&](AgentId id, Agent& agent) {
      agent.journey.wants_plan = agent.journey.goal.has_value();
      if (agent.journey.wants_plan) stir(world, id.index);
    });
  }

  std::size_t budget = std::max<std::size_t>(world.settings.search_budget, 1);
  std::uint32_t slots_to_ask = world.agents.pool.slot_count();
  while (budget > 0 && (planner.searching || start_next_search(world, slots_to_ask))) {
    if (!planner.finder.resume(budget)) {
      planner.spent += budget;
      return;
    }
    const std::size_t work = planner.finder.path().expansions;
    budget -= std::min(budget, std::max(least_charge, work - std::min(work, planner.spent)));
    Agent& agent = *world.agents.pool.find(planner.searching);
    if (planner.spent > 0 && agent.journey.carries_on && !agent.given.crowd) {
      join_path(world.map, agent, planner.finder);
    } else {
      take_path(agent.journey, planner.finder);
    }
    stir(world, planner.searching.index);
    planner.searching = {};
  }
}

}  // namespace wend::running
