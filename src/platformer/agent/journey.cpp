// One step of an agent: it falls, crosses, waits or walks until its time is used up.

#include <algorithm>
#include <cmath>
#include <limits>

#include "platformer/agent/agent_core.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend::platforms {
namespace {

/// Seconds. Tags are read, and a fall is checked, at least this often.
constexpr double longest_slice = 1.0 / 50;
/// So that goals with no distance between them cannot hold up a step.
constexpr int searches_a_slice = 2;
/// Of the agent's height: less is no progress on a handed step.
constexpr double least_progress = 0.05;
constexpr double infinity = std::numeric_limits<double>::infinity();

void face(AgentCore& agent, DVec2 way) {
  const double rightward = cross(way, agent.up);
  if (std::abs(rightward) > agent.tolerance()) agent.facing = rightward > 0 ? 1 : -1;
}

/// Each part gives false once the agent can do no more in this slice.
class Traveller {
 public:
  /// The slice ends at `end` by the map's clock.
  Traveller(AgentCore& agent, double seconds, double end)
      : agent_(agent), map_(agent.map), order_(agent.order), route_(agent.route), left_(seconds), end_(end) {}

  bool go_on() {
    if (agent_.fall) return drop();
    if (agent_.crossing) return cross_over();
    if (agent_.handover && !agent_.handover->to.is_walk()) return watch_controller();
    if (order_.kind == Order::Kind::none || !sit_out(order_.pause_left) || !keep_route()) return false;
    const Waypoint* next = route_.ahead();
    const double room = room_to_chase();
    if (next == nullptr || room <= agent_.tolerance()) return finish();
    return next->is_walk() ? walk(*next, room) : set_out(*next);
  }

 private:
  [[nodiscard]] double now() const { return end_ - left_; }

  bool sit_out(double& seconds) {
    const double used = std::min(seconds, left_);
    left_ -= used;
    seconds -= used;
    return seconds <= 0;
  }

  bool drop() {
    Fall& fall = *agent_.fall;
    DVec2 probe = agent_.position;
    // A rising platform may have passed the feet since the last step.
    if (fall.below) probe.y = std::max(probe.y, map_.position(*fall.below).value_or(probe).y);
    fall.below = map_.ground_below(probe + DVec2(0, agent_.tolerance()));
    if (!fall.below) {
      fall.speed = 0;
      if (order_.kind != Order::Kind::none) report_failure(route_.reason = PathReason::start_off_floor);
      return false;
    }
    const double gravity = agent_.settings.gravity;
    const DVec2 floor = *map_.position(*fall.below);
    const double impact = std::sqrt(fall.speed * fall.speed + 2 * gravity * std::max(0.0, agent_.position.y - floor.y));
    const double needed = (impact - fall.speed) / gravity;
    if (needed > left_) {
      agent_.position.y -= (fall.speed + gravity * left_ / 2) * left_;
      fall.speed += gravity * left_;
      return false;
    }
    left_ -= needed;
    agent_.position = floor;
    agent_.raise(EventKind::landed).speed = impact;
    stand(agent_, Place2(*fall.below));
    return !agent_.fall;
  }

  bool cross_over() {
    Crossing& crossing = *agent_.crossing;
    left_ -= crossing.advance(map_, left_);
    agent_.position = crossing.position();
    agent_.up = crossing.up();
    if (!crossing.done()) return false;

    const Crossing ended = crossing;
    agent_.crossing.reset();
    agent_.raise_link(EventKind::link_ended, ended.step(), !ended.turned_back());
    if (ended.step().kind == StepKind::teleport) agent_.stepped_to += ended.end() - ended.start();
    if (ended.turned_back()) {
      route_.stale = true;
      agent_.wait.span.reset();
    } else {
      pass_waypoint(ended.step().kind != StepKind::corner);
    }
    stand(agent_, ended.destination());
    return true;
  }

  /// A new route may begin with steps of no length, which must not restart a wait.
  void pass_waypoint(bool moved) {
    ++route_.next;
    if (moved) agent_.wait = {};
  }

  bool watch_controller() {
    Handover& handover = *agent_.handover;
    handover.start = map_.position(handover.from).value_or(handover.start);
    handover.end = map_.position(handover.to.place).value_or(handover.end);
    const double distance = glm::distance(agent_.position, handover.end);
    handover.stalled += left_;
    if (distance < handover.nearest - least_progress * agent_.settings.height) {
      handover.nearest = distance;
      handover.stalled = 0;
    }
    if (handover.stalled < agent_.settings.stuck_time + handover.grace) return false;
    handover.stalled = 0;
    route_.stale = true;
    agent_.raise(EventKind::stuck);
    return false;
  }

  [[nodiscard]] bool is_handed(StepKind kind) const { return std::ranges::count(agent_.settings.handed, kind) > 0; }

  bool hand_over(const Waypoint& to, DVec2 end) {
    const double distance = glm::distance(agent_.position, end);
    if (!agent_.handover) agent_.handover = {agent_.place, to, agent_.position, end, distance};
    Handover& handover = *agent_.handover;
    if (handover.to.place != to.place || handover.to.kind != to.kind) {
      // A new route has replaced the walk. That is no progress in itself.
      const double gained = handover.nearest - glm::distance(agent_.position, handover.end);
      handover = {agent_.place, to, agent_.position, end, distance + gained, handover.stalled};
    }
    if (const auto trip = jumps::trip_of(map_, to.link))
      handover.grace = trip->warning + trip->next(now()).run->flight.duration();
    return watch_controller();
  }

  /// Searches if the route is out of date.
  bool keep_route() {
    if (route_.revision != map_.revision()) route_.stale = true;
    if (!agent_.search.under_way) {
      if (!route_.stale && route_.since_review >= agent_.settings.review_time) review(agent_);
      if (!route_.stale) route_.stale = route_.ahead() != nullptr ? !next_step_holds(agent_) : goal_has_moved(agent_);
      if (!route_.stale) return true;
    }
    if (searches_++ >= searches_a_slice) return false;
    if (route_.stale) ask_for_route(agent_);
    const bool planned = plan(agent_);
    if (planned && route_.reason == PathReason::arrived) order_.reported = PathReason::arrived;
    if (route_.ahead() == nullptr || !route_.ahead()->is_walk()) agent_.handover.reset();
    return planned;
  }

  /// How far it may walk before it is as near its target as it was told to go.
  double room_to_chase() {
    if (order_.kind != Order::Kind::chase || route_.reason != PathReason::arrived) return infinity;
    const double far = order_.distance + agent_.settings.height + agent_.settings.speed * longest_slice;
    double length = 0;
    DVec2 from = agent_.position;
    for (std::size_t index = route_.next; index < route_.waypoints.size() && length <= far; ++index) {
      const Waypoint& waypoint = route_.waypoints[index];
      const DVec2 to = map_.position(waypoint.place).value_or(from);
      length += waypoint.link ? infinity : glm::distance(from, to);
      from = to;
    }
    if (length > far) order_.caught_up = false;
    return length - order_.distance;
  }

  void report_failure(PathReason reason) {
    if (order_.reported != reason) agent_.raise(EventKind::failed).reason = reason;
    order_.reported = reason;
  }

  bool finish() {
    agent_.handover.reset();
    if (goal_has_moved(agent_)) return route_.stale = true;
    const bool arrived = route_.reason == PathReason::arrived;
    if (!arrived) report_failure(route_.reason);
    if (arrived && !order_.caught_up) agent_.raise(EventKind::arrived);
    if (order_.kind == Order::Kind::chase) {
      order_.caught_up = arrived;
      return false;
    }
    if (order_.kind == Order::Kind::go_to) {
      if (arrived) order_ = {};
      return false;
    }
    if (order_.kind == Order::Kind::patrol) {
      order_.goal = (order_.goal + 1) % agent_.goals.size();
    } else {
      agent_.goals.clear();
      if (!arrived) order_.home.reset();
    }
    order_.reported = PathReason::arrived;
    order_.pause_left = arrived ? order_.pause : std::max(order_.pause, agent_.settings.review_time);
    return route_.stale = true;
  }

  bool walk(const Waypoint& to, double room) {
    const std::optional<DVec2> end = map_.position(to.place);
    if (!end) return route_.stale = true;
    const DVec2 start = *map_.position(agent_.place);
    const double distance = glm::distance(start, *end);
    face(agent_, *end - start);
    if (is_handed(StepKind::walk) && distance > agent_.tolerance()) return hand_over(to, *end);
    agent_.handover.reset();

    const double speed = agent_.settings.speed;
    const double way = std::min(speed * left_, room);
    if (distance <= way + agent_.tolerance()) {
      left_ = std::max(0.0, left_ - distance / speed);
      pass_waypoint(distance > agent_.tolerance());
      stand(agent_, to.place);
      return true;
    }
    left_ = way < room ? 0 : std::max(0.0, left_ - way / speed);
    Place2 reached = agent_.place;
    reached.local += (to.place.local - reached.local) * (way / distance);
    stand(agent_, reached);
    return way >= room;
  }

  /// Whether the wait is over, and the far side is near and not about to leave, or a timed flight is due.
  bool may_leave(const Link2& link, const Waypoint& to, DVec2 span) {
    Wait& wait = agent_.wait;
    if (wait.link != to.link || wait.to_point != to.to_point) wait = {to.link, to.to_point};
    double remaining = std::max(0.0, link.wait - wait.stood);
    wait.stood += std::min(remaining, left_);
    if (!wait.span) wait.span = span;
    if (!sit_out(remaining)) return false;
    double patience = agent_.settings.max_wait;
    if (const auto trip = jumps::trip_of(map_, to.link); trip && trip->period > 0) {
      const double lead = is_handed(to.kind) ? trip->warning : trip->lead_in(agent_.position, agent_.settings.speed);
      double early = std::max(0.0, trip->next(now() + lead).time - lead - now());
      if (early <= left_) return sit_out(early);
      patience += trip->period;
    } else if (glm::length(span) <= link.reach) {
      if (glm::dot(span, wait.drift) <= 0) return true;
      const double duration = Crossing(map_, agent_.place, to, agent_.settings, now()).duration();
      if (glm::length(span + wait.drift * duration) <= link.reach) return true;
    }
    wait.out_of_reach += left_;
    if (wait.out_of_reach < patience) return false;
    wait.out_of_reach = 0;
    route_.stale = true;
    agent_.raise(EventKind::stuck);
    return false;
  }

  bool set_out(const Waypoint& to) {
    const std::optional<DVec2> end = map_.position(to.place);
    if (!end) return route_.stale = true;
    if (to.link && !may_leave(*map_.link(to.link), to, *end - agent_.position)) return false;
    agent_.raise_link(EventKind::link_started, to);
    if (to.link) {
      agent_.up = {0, 1};
      face(agent_, *end - agent_.position);
    }
    if (is_handed(to.kind)) return hand_over(to, *end);
    agent_.crossing.emplace(map_, agent_.place, to, agent_.settings, now());
    return true;
  }

  AgentCore& agent_;
  const PlatformMap& map_;
  Order& order_;
  Route& route_;
  double left_;
  double end_;
  int searches_ = 0;
};

/// Measures how the far side of the awaited link moves.
void watch_far_side(AgentCore& agent, double seconds) {
  Wait& wait = agent.wait;
  const Waypoint* next = agent.route.ahead();
  if (!wait.span || seconds <= 0 || !agent.grounded() || next == nullptr || next->link != wait.link) return;
  const std::optional<DVec2> end = agent.map.position(next->place);
  if (!end) return;
  wait.drift = (*end - agent.position - *wait.span) / seconds;
  wait.span = *end - agent.position;
}

/// A corner whose two sides have parted is given up, or the agent would float across the gap.
void leave_parted_corner(AgentCore& agent) {
  if (!agent.crossing || agent.crossing->step().link) return;
  if (agent.map.joined(agent.place, agent.crossing->step().place)) return;
  agent.crossing.reset();
  agent.route.stale = true;
}

}  // namespace

void stand(AgentCore& agent, const Place2& place) {
  const std::optional<DVec2> normal = agent.map.normal(place);
  agent.place = place;
  agent.position = agent.map.position(place).value_or(agent.position);
  constexpr double slack = 1e-9;
  if (!normal || (normal->y <= 0 && normal->y < internal::direction_of(agent.settings.max_slope).x - slack)) {
    agent.position += normal.value_or(DVec2(0)) * (4 * agent.tolerance());
    agent.up = {0, 1};
    agent.fall.emplace();
    agent.handover.reset();
    agent.route.waypoints.clear();
    agent.route.stale = true;
    return;
  }
  agent.fall.reset();
  agent.up = *normal;
  const TagSet tags = agent.map.tags_at(place);
  if (tags != agent.tags) agent.raise(EventKind::tags_changed).tags = tags;
  agent.tags = tags;
}

void complete_handover(AgentCore& agent) {
  const Waypoint to = agent.handover->to;
  agent.handover.reset();
  agent.position = agent.map.position(to.place).value_or(agent.position);
  agent.raise_link(EventKind::link_ended, to);
  ++agent.route.next;
  agent.wait = {};
  stand(agent, to.place);
}

void travel(AgentCore& agent, double seconds) {
  agent.route.fresh = false;
  agent.search.budget = agent.settings.search_budget;
  leave_parted_corner(agent);
  if (agent.grounded() && !agent.crossing) stand(agent, agent.place);
  watch_far_side(agent, seconds);
  const int slices = std::max(1, static_cast<int>(std::ceil(seconds / longest_slice)));
  for (int slice = 0; slice < slices; ++slice) {
    Traveller traveller(agent, seconds / slices, agent.map.time() - seconds * (slices - 1 - slice) / slices);
    while (traveller.go_on()) {
    }
    agent.route.since_review += seconds / slices;
  }
  if (seconds <= 0) return;
  agent.velocity = (agent.position - agent.stepped_to) / seconds;
  agent.stepped_to = agent.position;
}

}  // namespace wend::platforms
