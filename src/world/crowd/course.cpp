// How a member of the crowd follows its route. Nothing here changes more than that member.
#include <algorithm>
#include <array>
#include <cmath>

#include "world/crowd/crowd.hpp"

namespace wend::running {
namespace {

// Metres.
constexpr double tiny = 1e-6;
constexpr double sight_tolerance = 0.05;
constexpr double look_ahead = 6;      // Of the way that it checks at each look.
constexpr double least_lead = 3;      // To its target, so that it does not slow down for a corner.
constexpr double rejoin_ahead = 1.5;  // Along the leg that it has been pushed off.
constexpr double box_margin = 0.2;
constexpr double progress = 0.1;
constexpr double at_home = 0.1;
constexpr double arrival_distance = 0.1;
constexpr double boarding_margin = 0.2;
// Seconds.
constexpr double look_interval = 0.4;
constexpr double detour_interval = 0.12;
constexpr double pace_memory = 0.5;

DVec2 direction(DVec2 offset) {
  const double length = glm::length(offset);
  return length > tiny ? offset / length : DVec2{0};
}

DVec3 flat(DVec2 v) { return {v.x, 0, v.y}; }

/// From 0 to 1, and even over any run of agents, so that a crowd neither looks nor turns as one.
double own_share(const Member& member) { return static_cast<double>(member.slot * 0x9E3779B9U) / 0x1p32; }

bool has_passed(const Course& course, DVec2 at) {
  const DVec2 offset = at - course.point;
  return glm::dot(offset, course.out) >= 0 && glm::dot(offset, course.through) > 0;
}

/// Whether the line to the waypoint after the corner keeps on the right side of it, and well clear.
bool clears_corner(const Course& course, DVec2 at) {
  constexpr double enough = 0.7;  // Of `wide`.
  const DVec2 line = course.after - at;
  const double beside = cross(line, course.point - at);
  const double needed = enough * course.wide;
  return beside * course.wide >= 0 && beside * beside >= needed * needed * glm::dot(line, line);
}

/// The two corners of a box that bound it as seen from a point outside, each moved out by `box_margin`.
std::array<DVec2, 2> ways_round(const Box& box, DVec2 from) {
  const DVec2 centre = ground(box.centre());
  const DVec2 half = ground(box.size()) / 2.0;
  std::array<DVec2, 2> extremes{DVec2{0}, DVec2{0}};
  for (const DVec2 sign : {DVec2{-1, -1}, DVec2{1, -1}, DVec2{1, 1}, DVec2{-1, 1}}) {
    const auto turn_from = [&](DVec2 other) {
      return cross(centre + other * half - from, centre + sign * half - from);
    };
    if (turn_from(extremes[0]) > 0) extremes[0] = sign;
    if (turn_from(extremes[1]) < 0) extremes[1] = sign;
  }
  return {centre + extremes[0] * (half + box_margin), centre + extremes[1] * (half + box_margin)};
}

bool covers(const Box& box, DVec2 point) { return box.contains({point.x, box.min.y, point.y}); }

class Pilot {
 public:
  Pilot(const WorldState& world, Agent& agent, Member& member)
      : world_(world),
        map_(world.map),
        agent_(agent),
        journey_(agent.journey),
        member_(member),
        course_(member.course),
        here_(ground(member.position)) {}

  /// False if the route has lost its navmesh.
  bool read_course() {
    const std::vector<Waypoint>& route = journey_.route;
    const std::size_t next = journey_.next;
    const auto point = map_.position(route[next].place);
    course_ = {.point = point ? ground(*point) : here_};
    if (!point) return false;
    const bool last = next + 1 == route.size();
    if (last || route[next + 1].link) {
      course_.reach = overhang() + (last ? arrival_distance : member_.radius + boarding_margin);
      return true;
    }
    course_.stop = false;
    course_.after = ground(point_at(next + 1));
    course_.out = direction(course_.after - course_.point);
    const DVec2 in = next > 0 ? direction(course_.point - ground(point_at(next - 1))) : course_.out;
    course_.through = in + course_.out;
    const double turn = cross(in, course_.out);
    if (std::abs(turn) > tiny) course_.wide = std::copysign(room_at_corner(direction(in - course_.out)), turn);
    return true;
  }

  void look() {
    member_.detour.reset();
    member_.hesitant = false;
    while (!course_.stop && may_skip()) {
      ++journey_.next;
      read_course();
    }
    if (!is_clear(point_at(journey_.next))) rejoin();
    if (world_.crowd->among_boxes) dodge_boxes();
    member_.next_look = (member_.detour ? detour_interval : look_interval) * (0.75 + own_share(member_) / 2);
  }

 private:
  [[nodiscard]] DVec3 point_at(std::size_t index) const {
    return map_.position(journey_.route[index].place).value_or(member_.position);
  }

  [[nodiscard]] std::optional<FloorHit> ray(const Place& from, DVec2 to) const {
    return map_.raycast(from, to, {.costs = &agent_.given.costs});
  }

  [[nodiscard]] bool reaches(DVec2 point) const {
    const auto hit = ray(*agent_.walker.place(), point);
    return hit && (1 - hit->share) * glm::distance(here_, point) <= sight_tolerance;
  }

  [[nodiscard]] bool is_clear(DVec3 point) const {
    const DVec2 offset = ground(point) - here_;
    return glm::length(offset) > look_ahead ? reaches(here_ + direction(offset) * look_ahead)
                                            : in_sight(map_, agent_, point);
  }

  [[nodiscard]] const NavmeshInfo& floor_info() const { return map_.navmesh(agent_.walker.place()->mesh)->info(); }

  /// By how much it is wider than the navmesh allows for.
  [[nodiscard]] double overhang() const { return std::max(0.0, member_.radius - floor_info().agent_radius); }

  /// How wide of the corner it would go, but no further than the middle of a passage.
  [[nodiscard]] double room_at_corner(DVec2 outward) const {
    const double wanted = overhang() + sight_tolerance + member_.radius * (0.6 + 1.4 * own_share(member_));
    const auto hit = ray(journey_.route[journey_.next].place, course_.point + outward * (2 * wanted));
    return std::max(hit ? wanted * hit->share : 0, sight_tolerance / 2);
  }

  bool may_skip() {
    // A route starts where the agent stood, or else at the way out of ground that is closed to it.
    if (journey_.next == 0) {
      member_.hesitant = map_.tags_at(*agent_.walker.place()).overlaps(map_.blocked() | agent_.given.costs.forbidden());
      return !member_.hesitant;
    }
    if (has_passed(course_, here_)) return true;
    if (!clears_corner(course_, here_)) return false;
    member_.hesitant = !in_sight(map_, agent_, point_at(journey_.next + 1));
    return !member_.hesitant;
  }

  /// Makes for the leg that it has been pushed off, or asks for a new path if that is out of sight too.
  void rejoin() {
    if (journey_.next > 0 && !journey_.route[journey_.next].link) {
      const DVec2 start = ground(point_at(journey_.next - 1));
      const DVec2 way = direction(course_.point - start);
      for (const double ahead : {rejoin_ahead, rejoin_ahead / 4}) {
        const double along = std::max(0.0, glm::dot(here_ - start, way)) + ahead;
        if (along >= glm::distance(start, course_.point) || !reaches(start + way * along)) continue;
        member_.detour = start + way * along;
        return;
      }
    }
    journey_.wants_plan = true;
  }

  /// Steering alone would stall before a wide box, so it makes for the better corner.
  void dodge_boxes() {
    constexpr int most_tries = 3;
    Box body = agent_.walker.bounds();
    body.min.y = std::min(body.max.y, body.min.y + floor_info().max_step);
    DVec2 goal = member_.detour.value_or(course_.point);
    for (int tries = 0; tries < most_tries; ++tries) {
      const DVec2 aim = member_.detour.value_or(goal);
      const DVec2 motion = direction(aim - here_) * std::min(glm::distance(aim, here_), look_ahead);
      const auto hit = world_.collision.sweep(body, flat(motion), {.mask = member_.mask});
      if (!hit) return;
      const Box box = barred_by(hit->collider);
      if (covers(box.grown(DVec3{sight_tolerance}), goal)) {
        if (course_.stop) return;
        goal = course_.after;
      }
      const auto corner = covers(box, here_) ? std::nullopt : better_corner(row_of(box, body, goal), goal);
      if (!corner || corner == member_.detour) return;
      member_.detour = corner;
    }
  }

  /// Where a box keeps the agent's centre from going, less a little for when they touch.
  [[nodiscard]] Box barred_by(ColliderId collider) const {
    return world_.collision.bounds(collider).grown(flat(DVec2{std::max(0.0, member_.radius - sight_tolerance)}));
  }

  /// Adds the boxes that stand too close to pass between, as long as the whole leaves out the agent and its goal.
  [[nodiscard]] Box row_of(Box row, const Box& body, DVec2 goal) const {
    constexpr int most_rounds = 16;
    std::vector<ColliderId>& found = world_.crowd->overlaps[member_.slot / batch_size];
    Box before;
    for (int round = 0; round < most_rounds && row != before; ++round) {
      before = row;
      Box near = row.grown(DVec3{member_.radius + box_margin});
      near.min.y = body.min.y;
      near.max.y = body.max.y;
      world_.collision.overlap(near, found, {.mask = member_.mask});
      for (const ColliderId collider : found) {
        Box longer = barred_by(collider);
        longer.add(row.min);
        longer.add(row.max);
        if (!covers(longer, here_) && !covers(longer, goal)) row = longer;
      }
    }
    return row;
  }

  [[nodiscard]] std::optional<DVec2> better_corner(const Box& box, DVec2 goal) const {
    std::array<DVec2, 2> corners = ways_round(box, here_);
    const auto length_by = [&](DVec2 corner) { return glm::distance(here_, corner) + glm::distance(corner, goal); };
    if (length_by(corners[1]) < length_by(corners[0])) std::swap(corners[0], corners[1]);
    for (const DVec2 corner : corners) {
      const auto hit = ray(*agent_.walker.place(), corner);
      if (hit && (1 - hit->share) * glm::distance(here_, corner) < box_margin - sight_tolerance) return corner;
    }
    return std::nullopt;
  }

  const WorldState& world_;
  const NavMap& map_;
  const Agent& agent_;
  Journey& journey_;
  Member& member_;
  Course& course_;
  DVec2 here_;
};

void watch_progress(Member& member, DVec2 moved, double seconds) {
  if (seconds <= 0) return;
  const double gained = glm::dot(moved, member.way);
  const double share = member.speed > 0 ? gained / member.speed : 0;
  member.pace += (share - member.pace * seconds) / pace_memory;
  member.headway = std::max(member.headway + gained, -member.radius - progress);
  member.stalled += seconds;
  if (member.headway >= std::min(progress, member.speed * progress) && member.speed > 0) {
    member.headway = member.stalled = 0;
  }
}

/// Returns how far it has to its next waypoint.
double aim(Steering& steering, Member& member) {
  const Course& course = member.course;
  const DVec2 here = ground(member.position);
  DVec2 offset = course.point - here;
  const double distance = glm::length(offset);
  if (course.stop && !member.detour) {
    member.way = distance > tiny ? offset / distance : DVec2{0};
  } else {
    // A path touches its corners, so it aims along the tangent of a circle round each.
    const DVec2 beside = DVec2{offset.y, -offset.x} * (course.wide / std::max(distance, tiny));
    offset = member.detour ? *member.detour - here : offset + beside;
    const double length = glm::length(offset);
    member.way = length > tiny ? offset / length : course.out;
    offset = member.way * std::max(length, least_lead);
  }
  (void)steering.set_target(member.percept, member.position + flat(offset));
  return distance;
}

}  // namespace

bool in_sight(const NavMap& map, const Agent& agent, DVec3 point) {
  const auto hit = map.raycast(*agent.walker.place(), ground(point), {.costs = &agent.given.costs});
  if (!hit) return false;
  const DVec3 miss = *map.position(hit->place) - point;
  return glm::length(ground(miss)) <= sight_tolerance &&
         std::abs(miss.y) <= map.navmesh(hit->place.mesh)->info().agent_height / 2;
}

void chart(const WorldState& world, Agent& agent, Member& member) {
  Pilot pilot(world, agent, member);
  if (pilot.read_course()) pilot.look();
}

bool guide(const WorldState& world, Agent& agent, Member& member, DVec2 moved, double seconds) {
  Steering& steering = world.crowd->steering;
  const DVec2 here = ground(member.position);
  if (member.mode == Member::Mode::driven) {
    (void)steering.set_target(member.percept, member.position + flat(member.way * look_ahead));
    return true;
  }
  watch_progress(member, moved, seconds);
  member.next_look -= seconds;
  const bool due = member.next_look <= 0;
  if (member.mode == Member::Mode::resting) {
    if (aim(steering, member) <= at_home) member.stalled = 0;
    if (due) member.next_look = look_interval;
    return !due || member.stalled < look_interval;
  }

  const Course& course = member.course;
  bool calm = true;
  if (due || (!course.stop && !member.hesitant && (clears_corner(course, here) || has_passed(course, here)))) {
    Pilot(world, agent, member).look();
    calm = member.pace >= slow_pace && !agent.journey.wants_plan && member.stalled < agent.given.stuck_time;
  }
  const double distance = aim(steering, member);
  return distance > course.reach && calm;
}

}  // namespace wend::running
