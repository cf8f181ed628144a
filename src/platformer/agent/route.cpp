// Turns a path into an agent's route, and tells when that is out of date.

#include <algorithm>
#include <cmath>
#include <limits>

#include "platformer/agent/agent_core.hpp"

namespace wend::platforms {
namespace {

constexpr double dearest = 1000;
constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
/// After this many a search is finished at once, so that changes and other searches cannot starve it.
constexpr int max_false_starts = 3;

void start_search(AgentCore& agent, const CostProfile& costs) {
  PathOptions2 options{agent.settings.filter(), agent.snap()};
  options.filter.costs = &costs;
  agent.pathfinder.start(agent.place, agent.goal_points, options);
}

/// Whether the path starts where the agent can walk to.
bool starts_here(const AgentCore& agent, const CostProfile& costs) {
  PathFilter2 filter = agent.settings.filter();
  filter.costs = &costs;
  const Path2& path = agent.pathfinder.path();
  if (agent.pathfinder.places().empty()) return agent.map.walk_cost(agent.place, agent.place, filter).has_value();
  const Place2& start = agent.pathfinder.places().front();
  return (start.surface == agent.place.surface && start.segment == agent.place.segment) ||
         glm::distance(path.start, agent.position) <= agent.tolerance();
}

/// For an agent that finds itself deep in impassable ground: it may cross that, at the greatest cost.
bool search_way_out(AgentCore& agent) {
  CostProfile costs = agent.settings.costs;
  if (!agent.tags.overlaps(costs.forbidden())) return false;
  for (std::size_t index = 0; index < max_tags; ++index) {
    const auto tag = static_cast<Tag>(index);
    if (agent.tags.contains(tag) && costs.forbidden().contains(tag)) (void)costs.set(tag, dearest);
  }
  start_search(agent, costs);
  agent.pathfinder.resume(unlimited);
  return starts_here(agent, costs);
}

/// Two landings of a cluster never come within reach of each other, so the agent goes by its point on the lift.
void add_ride(AgentCore& agent, const Place2& from, const PathStep<DVec2>& step, Waypoint& to) {
  const Link2* link = agent.map.link(step.link);
  if (link == nullptr || from.surface != to.place.surface || glm::distance(step.from, step.to) <= link->reach) return;
  for (std::size_t point = 0; point < link->points.size(); ++point) {
    const std::optional<Place2> car = agent.map.link_place(step.link, point);
    if (!car || car->surface == from.surface) continue;
    to.from_point = static_cast<std::uint16_t>(point);
    agent.route.waypoints.push_back({*car, step.kind, step.link, step.from_point, to.from_point});
    return;
  }
}

/// A partial path may end on the very outline of forbidden ground, which has that ground's tags.
void stop_short(AgentCore& agent) {
  std::vector<Waypoint>& waypoints = agent.route.waypoints;
  if (waypoints.empty() || !waypoints.back().is_walk()) return;
  Place2& end = waypoints.back().place;
  if (!agent.map.tags_at(end).overlaps(agent.settings.costs.forbidden() | agent.map.blocked())) return;
  const Place2& from = waypoints.size() > 1 ? waypoints[waypoints.size() - 2].place : agent.place;
  const double length = glm::distance(*agent.map.position(from), *agent.map.position(end));
  const double margin = std::max(agent.settings.width / 2, agent.settings.height / 100);
  end.local += (from.local - end.local) * (margin / std::max(length, margin));
}

void adopt_path(AgentCore& agent) {
  Route& route = agent.route;
  const Path2& path = agent.pathfinder.path();
  const std::span<const Place2> places = agent.pathfinder.places();
  route.reason = path.reason;
  if (agent.order.kind == Order::Kind::go_to) agent.order.goal = std::min(path.goal, agent.goals.size() - 1);
  if (places.empty()) return;
  if (glm::distance(agent.map.position(places.front()).value_or(path.start), agent.position) > agent.tolerance()) {
    route.waypoints.push_back({places.front()});
    route.escaping = true;
  } else {
    agent.place = places.front();
  }
  for (std::size_t index = 0; index < path.steps.size(); ++index) {
    const PathStep<DVec2>& step = path.steps[index];
    Waypoint to{places[index + 1], step.kind, step.link, step.from_point, step.to_point};
    if (to.is_walk()) to.cost = agent.map.walk_cost(places[index], to.place, agent.settings.filter()).value_or(0);
    add_ride(agent, places[index], step, to);
    route.waypoints.push_back(to);
  }
  if (path.status == PathStatus::partial && !route.escaping) stop_short(agent);
}

DVec2 shortfall(const AgentCore& agent, const Goal& goal) {
  const Place2& end = agent.route.waypoints.empty() ? agent.place : agent.route.waypoints.back().place;
  return agent.locate(goal) - agent.map.position(end).value_or(agent.position);
}

/// The far side may lack room now, and have it when the agent sets out.
bool is_awaited(const PlatformMap& map, LinkId link) {
  const auto trip = jumps::trip_of(map, link);
  return trip ? trip->period > 0 : std::isfinite(map.link(link)->reach);
}

/// What a step costs now, with 0 for a corner or a link. Nothing if it cannot be taken.
std::optional<double> cost_now(const AgentCore& agent, const Place2& from, const Waypoint& to) {
  if (to.is_walk()) return agent.map.walk_cost(from, to.place, agent.settings.filter());
  const bool holds = to.link ? agent.map.walk_cost(to.place, to.place, agent.settings.filter()).has_value() ||
                                   is_awaited(agent.map, to.link)
                             : agent.map.joined(from, to.place);
  return holds ? std::optional(0.0) : std::nullopt;
}

/// Another's search that has not moved on since the last step has been given up.
bool must_wait(AgentCore& agent) {
  const std::pair progress(agent.pathfinder.search_in_hand(), agent.pathfinder.path().expansions);
  return progress.first != 0 && std::exchange(agent.search.awaited, progress) != progress;
}

void choose_place(AgentCore& agent) {
  Order& order = agent.order;
  if (!order.home || !agent.map.position(*order.home)) order.home = agent.place;
  const Place2 place = agent.pathfinder.random_place(*order.home, order.random, order.distance, agent.settings.filter())
                           .value_or(agent.place);
  agent.goals.push_back({agent.map.position(place).value_or(agent.position), place});
}

void begin_search(AgentCore& agent) {
  if (agent.goals.empty()) choose_place(agent);
  agent.goal_points.clear();
  for (std::size_t index = 0; index < agent.goals.size(); ++index) {
    Goal& goal = agent.goals[index];
    if (agent.order.kind != Order::Kind::go_to && index != agent.order.goal) continue;
    goal.point = agent.locate(goal);
    if (!goal.place || !agent.map.position(*goal.place)) goal.place = agent.ground_near(goal.point, agent.snap());
    agent.goal_points.push_back(goal.point);
  }
  start_search(agent, agent.settings.costs);
  agent.search.aim = agent.goals[agent.order.goal];
  agent.search.number = agent.pathfinder.search_in_hand();
}

}  // namespace

void ask_for_route(AgentCore& agent) {
  Search& search = agent.search;
  if (search.number != 0) {
    ++search.false_starts;
    search.awaited = {search.number, agent.pathfinder.path().expansions};  // It need not wait for itself.
  }
  search.number = 0;
  search.under_way = true;
  Route& route = agent.route;
  route.waypoints.clear();
  route.next = 0;
  route.stale = false;
  route.revision = agent.map.revision();
}

bool plan(AgentCore& agent) {
  Search& search = agent.search;
  if (search.number != 0 && search.number != agent.pathfinder.search_in_hand()) ask_for_route(agent);
  const bool limited = agent.settings.search_budget > 0 && search.false_starts < max_false_starts;
  const bool begins = search.number == 0;
  if (limited && search.budget == 0) return false;
  if (limited && begins && must_wait(agent)) {
    search.budget = 0;
    return false;
  }
  if (begins) begin_search(agent);
  const std::size_t before = agent.pathfinder.path().expansions;
  const bool over = agent.pathfinder.resume(limited ? search.budget : unlimited);
  // After a search of several steps, it leaves the pathfinder to those who have waited.
  search.budget -=
      over && begins ? std::min(search.budget, agent.pathfinder.path().expansions - before) : search.budget;
  if (!over) return false;
  search = {.aim = search.aim, .budget = search.budget};

  Route& route = agent.route;
  route.escaping = !starts_here(agent, agent.settings.costs);
  if (!route.escaping || search_way_out(agent)) {
    adopt_path(agent);
  } else {
    route.reason = PathReason::start_off_floor;
  }
  route.fresh = begins;
  route.shortfall =
      shortfall(agent, agent.order.kind == Order::Kind::chase ? search.aim : agent.goals[agent.order.goal]);
  route.since_review = 0;
  return true;
}

void review(AgentCore& agent) {
  Route& route = agent.route;
  route.since_review = 0;
  if (route.fresh && !route.escaping) return;
  route.stale = route.stale || route.escaping || route.reason != PathReason::arrived || goal_has_moved(agent);
  const Place2* from = &agent.place;
  for (std::size_t index = route.next; index < route.waypoints.size() && !route.stale; ++index) {
    Waypoint& to = route.waypoints[index];
    const std::optional<double> cost = cost_now(agent, *from, to);
    route.stale = !cost || *cost > to.cost + agent.tolerance();
    to.cost = cost.value_or(0);
    from = &to.place;
  }
}

bool next_step_holds(const AgentCore& agent) {
  const Route& route = agent.route;
  return route.fresh || route.ahead() == nullptr || cost_now(agent, agent.place, *route.ahead()).has_value();
}

bool goal_has_moved(const AgentCore& agent) {
  return glm::distance(shortfall(agent, agent.goals[agent.order.goal]), agent.route.shortfall) > agent.tolerance();
}

}  // namespace wend::platforms
