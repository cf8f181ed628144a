#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "world/state.hpp"

namespace wend::running {
namespace {

constexpr double reached = 1e-5;        // Metres.
constexpr double near_enough = 0.02;    // Metres, for a waypoint that a wall or a box keeps it from.
constexpr double corner_margin = 1e-3;  // Metres.
constexpr double no_way = 0.01;         // Metres, too few to count as setting out anew.
constexpr double standstill = 0.005;    // Of its speed.
constexpr double slice = 1.0 / 30;      // Seconds, where the way is not straight.

double speed_of(const Agent& agent) {
  const WalkerSettings& settings = agent.walker.settings();
  return agent.journey.goal->options.sprint ? settings.sprint_speed : settings.speed;
}

void emit_link(const Turn& turn, EventKind event_kind, LinkId link, StepKind kind) {
  Event& event = turn.emit(event_kind);
  event.link = link;
  event.link_kind = kind;
}

/// Whether portals that end at `corner` lead from one region to the other, as the steps round a newel do.
bool joined_round(const Navmesh& navmesh, DVec2 corner, std::uint32_t from, std::uint32_t to) {
  std::array<std::uint32_t, 32> fan{from};
  auto end = fan.begin() + 1;
  for (auto region = fan.begin(); region != end; ++region) {
    for (const Portal& portal : navmesh.regions()[*region].portals) {
      if (std::min(glm::distance(portal.a, corner), glm::distance(portal.b, corner)) > reached) continue;
      if (portal.neighbor == to) return true;
      if (end != fan.end() && std::find(fan.begin(), end, portal.neighbor) == end) *end++ = portal.neighbor;
    }
  }
  return false;
}

class Traveller {
 public:
  Traveller(const Turn& turn, double seconds)
      : turn_(turn), map_(turn.world.map), walker_(turn.agent.walker), journey_(turn.agent.journey), left_(seconds) {}

  double run() {
    while (journey_.crossing || journey_.goal) {
      if (!go_on()) {
        if (!journey_.crossing && left_ > 0) turn_.walk({}, left_);
        return 0;
      }
    }
    return left_;
  }

 private:
  /// False once the time is up, or the agent has to wait.
  bool go_on() {
    if (journey_.crossing) return cross_link(turn_, left_);
    if (turn_.world.planner.searching == turn_.id && !journey_.walks_while_planning()) return false;
    if (!walker_.grounded() || !walker_.place()) {
      journey_.wants_plan = true;
      journey_.route.clear();
      return false;
    }
    if (journey_.next >= journey_.route.size()) return finish_route(turn_);
    const Waypoint& waypoint = journey_.route[journey_.next];
    const auto point = map_.position(waypoint.place);
    if (!point) return false;
    return waypoint.link ? set_out(waypoint, *point) : walk_to(waypoint, ground(*point));
  }

  [[nodiscard]] double speed() const { return speed_of(turn_.agent); }

  /// A path turns on the very corner of a wall, from where it is a matter of rounding whether the next leg is free.
  [[nodiscard]] DVec2 aim_round(DVec2 corner) const {
    const std::size_t next = journey_.next;
    if (next == 0 || next + 1 >= journey_.route.size() || journey_.route[next + 1].link) return corner;
    DVec2 outward{0};
    for (const std::size_t neighbor : {next - 1, next + 1}) {
      const auto point = map_.position(journey_.route[neighbor].place);
      if (!point || glm::distance(ground(*point), corner) < reached) return corner;
      outward += glm::normalize(corner - ground(*point));
    }
    return glm::length(outward) < 1e-9 ? corner : corner + glm::normalize(outward) * corner_margin;
  }

  /// Where two navmeshes overlap, the path may start on the other one. And it may end on a corner that has floor at
  /// several heights.
  [[nodiscard]] bool needs_moving_to(const Place& place) const {
    const Place own = *walker_.place();
    if (place.mesh != own.mesh) return true;
    const bool is_last = journey_.next + 1 == journey_.route.size() || journey_.route[journey_.next + 1].link;
    return is_last && place.region != own.region && place.edition == own.edition &&
           joined_round(*map_.navmesh(own.mesh), ground(place.local), own.region, place.region);
  }

  bool walk_to(const Waypoint& waypoint, DVec2 point) {
    const DVec2 aim = aim_round(point);
    const DVec2 offset = aim - ground(walker_.position());
    const double distance = glm::length(offset);
    if (distance <= reached || (hindered_ && distance <= near_enough)) {
      if (needs_moving_to(waypoint.place)) (void)walker_.stand_at(map_, waypoint.place);
      pass_waypoint();
      return true;
    }
    if (left_ <= 0) return false;

    const double needed = speed() > 0 ? distance / speed() : left_;
    const double seconds = std::min(left_, hindered_ ? slice : needed);
    const DVec2 wish = offset / distance * std::min(1.0, needed / seconds);
    turn_.walk({.wish = wish, .sprint = journey_.goal->options.sprint, .keep_to_floor = true}, seconds);
    left_ -= seconds;
    const double remaining = glm::distance(aim, ground(walker_.position()));
    hindered_ = remaining > std::max(0.0, distance - speed() * seconds) + reached;
    const bool halted = hindered_ && (distance - remaining < standstill * speed() * seconds ||
                                      journey_.stalled + seconds >= turn_.agent.given.stuck_time);
    if (halted && is_kept_from_end()) {
      journey_.next = journey_.route.size();
      return true;
    }
    // The margin at a corner can lead into a wall that the path only grazes. A path from here goes round that.
    if (halted && !std::exchange(journey_.retried, true)) journey_.wants_plan = true;
    if (!hindered_ && distance > no_way) {
      journey_.reported.reset();
      journey_.retried = false;
    }
    watch_progress(distance, remaining, seconds);
    return true;
  }

  /// Whether a box that it touches leaves it no room at the route's end, as a door does that fills its closed tag.
  /// A goal counts as reached only from within the snap distance.
  [[nodiscard]] bool is_kept_from_end() const {
    const auto end = map_.position(journey_.route.back().place);
    if (!end) return false;
    const DVec3 shift = *end - walker_.position();
    const double snap = journey_.goal->options.snap.value_or(walker_.settings().height);
    if (journey_.reason == PathReason::arrived && glm::length(shift) > snap) return false;
    const Box there{walker_.bounds().min + shift, walker_.bounds().max + shift};
    WorldState& world = turn_.world;
    world.collision.overlap(there, world.overlaps, {.mask = turn_.agent.given.mask});
    return std::ranges::any_of(world.overlaps, [&](ColliderId collider) {
      const auto object = from_user<ObjectId>(world.collision.find(collider)->user);
      return std::ranges::find(turn_.agent.touching, object) != turn_.agent.touching.end();
    });
  }

  void watch_progress(double before, double remaining, double seconds) {
    const double patience = turn_.agent.given.stuck_time;
    const double progress = std::min(0.05, 0.1 * speed() * patience);
    journey_.nearest = journey_.nearest == std::numeric_limits<double>::infinity() ? before : journey_.nearest;
    if (remaining < journey_.nearest - progress || (!hindered_ && speed() > 0)) {
      journey_.nearest = remaining;
      journey_.stalled = 0;
      return;
    }
    journey_.stalled += seconds;
    if (journey_.stalled < patience) return;
    journey_.stalled = 0;
    journey_.wants_plan = true;
    turn_.emit(EventKind::stuck);
  }

  void pass_waypoint() {
    ++journey_.next;
    journey_.nearest = std::numeric_limits<double>::infinity();
    hindered_ = false;
  }

  bool set_out(const Waypoint& waypoint, DVec3 point) {
    const Link3* link = map_.link(waypoint.link);
    if (link == nullptr) return false;
    if (journey_.waiting_for != waypoint.link) journey_.waited = 0;
    journey_.waiting_for = waypoint.link;
    const double wait = std::clamp(link->wait - journey_.waited, 0.0, left_);
    const bool waited_out = link->wait - journey_.waited <= left_;
    journey_.waited += wait;
    left_ -= wait;
    // A route that is out of date may be walked, but a link cannot be taken back.
    if (!waited_out || journey_.wants_plan) return false;
    const auto start = map_.position(journey_.route[journey_.next - 1].place);
    if (!start || glm::distance(*start, point) > link->reach) return false;

    start_link(turn_, waypoint);
    pass_waypoint();
    return true;
  }

  const Turn& turn_;
  const NavMap& map_;
  Walker& walker_;
  Journey& journey_;
  double left_;
  bool hindered_ = false;  ///< The last move fell short.
};

}  // namespace

double travel(const Turn& turn, double seconds) { return Traveller(turn, seconds).run(); }

bool finish_route(const Turn& turn) {
  Journey& journey = turn.agent.journey;
  if (journey.wants_plan) return false;
  journey.stalled = 0;
  if (journey.reason == PathReason::arrived) {
    journey.goal.reset();
    journey.route.clear();
    turn.walk({}, 0);
    turn.emit(EventKind::arrived);
    return true;
  }
  if (journey.reported != journey.reason) turn.emit(EventKind::failed).reason = journey.reason;
  journey.reported = journey.reason;
  return false;
}

void start_link(const Turn& turn, const Waypoint& far_end) {
  Agent& agent = turn.agent;
  Journey& journey = agent.journey;
  emit_link(turn, EventKind::link_started, far_end.link, far_end.kind);
  journey.waiting_for = {};
  journey.reported.reset();
  journey.crossing.emplace(turn.world.map, *agent.walker.place(), far_end.place, far_end.link, far_end.kind,
                           agent.given, speed_of(agent));
  if (far_end.kind != StepKind::teleport && glm::length(journey.crossing->heading()) > near_enough) {
    (void)agent.walker.face(journey.crossing->heading());
  }
}

bool cross_link(const Turn& turn, double& seconds) {
  const NavMap& map = turn.world.map;
  CollisionScene& collision = turn.world.collision;
  Agent& agent = turn.agent;
  Crossing& crossing = *agent.journey.crossing;
  do {
    seconds -= crossing.advance(map, std::min(seconds, slice));
    if (crossing.kind() == StepKind::teleport) {
      (void)collision.teleport_body(agent.body, crossing.position());
    } else {
      (void)collision.move_body(agent.body, crossing.position());
    }
  } while (!crossing.done() && seconds > 0);
  if (!crossing.done()) return false;

  const LinkId link = crossing.link();
  const StepKind kind = crossing.kind();
  if (!agent.walker.stand_at(map, crossing.destination())) {
    // The far side has gone. With no other floor there, the walker is still at the near side.
    if (!agent.walker.teleport(map, crossing.position())) (void)agent.walker.push(map, DVec2{0});
    (void)collision.teleport_body(agent.body, agent.walker.position());
    agent.journey.route.clear();
  }
  agent.journey.crossing.reset();
  emit_link(turn, EventKind::link_ended, link, kind);
  return true;
}

}  // namespace wend::running
