// What a member of the crowd does that concerns others: arriving, resting, getting stuck, and meeting boxes and links.
#include <algorithm>
#include <cmath>
#include <utility>

#include "world/crowd/crowd.hpp"
#include "world/walker/motion.hpp"

namespace wend::running {
namespace {

using Mode = Member::Mode;

constexpr double touching = 0.35;   // Metres between two bodies, or a body and a box.
constexpr double passing_by = 2;    // Metres between two bodies.
constexpr double homesickness = 1;  // Seconds for which it tries in vain to get home.

class Errand {
 public:
  Errand(const Turn& turn, double seconds)
      : turn_(turn),
        world_(turn.world),
        map_(turn.world.map),
        crowd_(*turn.world.crowd),
        agent_(turn.agent),
        journey_(turn.agent.journey),
        member_(crowd_.members[turn.id.index]),
        seconds_(seconds) {}

  /// Whether it may be left to itself.
  bool run() {
    const DVec2 before = ground(member_.position);
    const bool stands = keep_footing();
    (void)world_.collision.move_body(agent_.body, agent_.position());
    if (crowd_.among_boxes || !agent_.touching.empty()) update_contacts(turn_);
    if (!stands) return false;

    // `advance` has left this move to the walker, and has not seen it.
    const bool guided = !member_.near_box || member_.mode == Mode::away || seconds_ <= 0;
    if (!guided) (void)guide(world_, agent_, member_, ground(member_.position) - before, seconds_);
    if (std::exchange(member_.changed, false) || member_.mode == Mode::away) choose_mode();
    const bool calm = member_.mode != Mode::walking || walk();
    if (member_.mode == Mode::resting) rest();
    agent_.input.jump = false;
    return calm && !journey_.wants_plan && !member_.near_box && !agent_.input.interact;
  }

 private:
  /// Moves what the steering does not, and brings the percept there. False unless it stands on a navmesh.
  bool keep_footing() {
    Walker& walker = agent_.walker;
    if (journey_.crossing) {
      if (!ride_link()) return false;
    } else if (!walker.grounded() || !walker.place()) {
      turn_.walk({}, seconds_);
      journey_.route.clear();
      journey_.wants_plan = journey_.goal.has_value();
    } else if (member_.near_box || !agent_.touching.empty()) {
      const DVec3 before = walker.position();
      turn_.walk({}, 0);
      turn_.push(std::exchange(member_.steered, DVec2{0}));
      if (member_.near_box && seconds_ > 0) {
        WalkerMotion::set_pace(walker, ground(walker.position() - before) / seconds_, member_.speed);
      }
    }
    if (member_.mover) (void)crowd_.steering.remove(std::exchange(member_.mover, {}));

    const bool stands = walker.grounded() && walker.place();
    if (!stands) set_mode(Mode::away, 0);
    if (member_.position != walker.position() || member_.near_box) {
      member_.position = walker.position();
      (void)crowd_.steering.move(member_.percept, member_.position, walker.velocity());
    }
    member_.mesh = stands ? walker.place()->mesh : MeshId{};
    return stands;
  }

  /// Whether it has landed.
  bool ride_link() {
    double left = seconds_;
    if (cross_link(turn_, left)) {
      // It may have landed to one side of a point that it must still go to.
      const std::size_t next = journey_.next;
      if (!journey_.route.empty() && (next == journey_.route.size() || journey_.route[next].link)) --journey_.next;
      return true;
    }
    const Crossing& crossing = *journey_.crossing;
    member_.position = map_.position(crossing.destination()).value_or(member_.position);
    (void)crowd_.steering.teleport(member_.percept, member_.position);
    if (member_.mover) (void)crowd_.steering.move(member_.mover, crossing.position(), crossing.velocity());
    crowd_.crossing.push_back(turn_.id.index);
    return false;
  }

  void set_mode(Mode mode, double speed) {
    if (mode != member_.mode) {
      member_.pace = 1;
      member_.headway = member_.stalled = 0;
      leave_queue();
      member_.detour.reset();
      member_.settled_at.reset();
    }
    member_.mode = mode;
    member_.speed = speed;
    (void)crowd_.steering.set_max_speed(member_.percept, speed);
    (void)crowd_.steering.set_priority(member_.percept, agent_.given.crowd->priority);
  }

  [[nodiscard]] double speed(bool sprint) const {
    return sprint ? agent_.given.walker.sprint_speed : agent_.given.walker.speed;
  }

  [[nodiscard]] bool has_fresh_route() const { return !journey_.wants_plan && world_.planner.searching != turn_.id; }

  void choose_mode() {
    const DVec2 wish =
        agent_.input.wish / std::max({1.0, std::abs(agent_.input.wish.x), std::abs(agent_.input.wish.y)});
    if (journey_.goal && journey_.next < journey_.route.size()) {
      // Where two navmeshes overlap, the path may start on the other one.
      const Place& start = journey_.route.front().place;
      if (journey_.next == 0 && start.mesh != member_.mesh && agent_.walker.stand_at(map_, start)) {
        member_.mesh = start.mesh;
      }
      set_mode(Mode::walking, speed(journey_.goal->options.sprint));
      chart(world_, agent_, member_);
    } else if (!journey_.goal && glm::length(wish) > 1e-6) {
      set_mode(Mode::driven, speed(agent_.input.sprint) * std::min(1.0, glm::length(wish)));
      member_.way = glm::normalize(wish);
    } else {
      rest_at(member_.mode == Mode::resting ? member_.home : *agent_.walker.place());
      if (journey_.goal && has_fresh_route()) finish();
    }
    (void)guide(world_, agent_, member_, DVec2{0}, 0);
  }

  void rest_at(const Place& home) {
    set_mode(Mode::resting, speed(false));
    member_.home = home.mesh == member_.mesh ? home : *agent_.walker.place();
    member_.course = {.point = ground(*map_.position(member_.home))};
    (void)guide(world_, agent_, member_, DVec2{0}, 0);
  }

  void finish() {
    // One that has arrived goes back to its input.
    if (finish_route(turn_) && agent_.input.wish != DVec2{0}) member_.changed = true;
  }

  /// Gives up a home that it cannot get back to, unless passers-by are all that is in the way.
  void rest() {
    if (member_.changed) {
      member_.changed = false;
      choose_mode();
    } else if (member_.stalled >= homesickness &&
               !any_neighbour(passing_by, [](const Member& other) { return other.mode == Mode::walking; })) {
      rest_at(*agent_.walker.place());
    }
  }

  template <class Test>
  [[nodiscard]] bool any_near(DVec3 point, double gap, const Test& test) const {
    return neighbours_of(crowd_).any(ground(point), member_.radius + gap, [&](std::uint32_t slot) {
      const Member& other = crowd_.members[slot];
      return &other != &member_ && other.overlaps(point, member_.radius + gap, member_.height) && test(other);
    });
  }

  template <class Test>
  [[nodiscard]] bool any_neighbour(double gap, const Test& test) const {
    return any_near(member_.position, gap, test);
  }

  /// False while it waits for a link.
  bool walk() {
    const std::vector<Waypoint>& route = journey_.route;
    std::size_t stop = journey_.next;
    while (stop + 1 < route.size() && !route[stop + 1].link) ++stop;
    const auto point = map_.position(route[stop].place);
    if (!point) return true;

    const bool held = member_.pace < slow_pace;
    const double distance = glm::distance(ground(*point), ground(member_.position));
    if (stop + 1 < route.size()) {
      const double reach = member_.course.reach + (held ? member_.radius : 0);
      const bool first = stop == journey_.next && distance <= reach && in_sight(map_, agent_, *point);
      if (first || ((held || member_.queue) && is_in_queue(route[stop + 1].link, *point, passing_by))) {
        wait_for_link(route[stop + 1], *point, first);
        return false;
      }
      leave_queue();
    } else if (has_fresh_route()) {
      leave_queue();
      const bool there = stop == journey_.next && distance <= member_.course.reach && in_sight(map_, agent_, *point);
      if (there || (held && is_kept_from(*point, distance))) {
        const Place end = route[stop].place;
        journey_.next = route.size();
        rest_at(there ? end : *agent_.walker.place());
        member_.settled_at = end;
        finish();
        return true;
      }
    }
    if (member_.stalled >= agent_.given.stuck_time) {
      member_.stalled = 0;
      journey_.wants_plan = true;
      turn_.emit(EventKind::stuck);
    }
    return true;
  }

  /// Whether it is as near the route's end as those who stand there, or a box, will let it come.
  [[nodiscard]] bool is_kept_from(DVec3 end, double distance) const {
    const bool behind_another = any_neighbour(touching, [&](const Member& other) {
      if (glm::distance(ground(other.position), ground(end)) >= distance) return false;
      const auto goal = other.settled_at ? map_.position(*other.settled_at) : std::nullopt;
      const bool shares_goal = goal && glm::distance(*goal, end) <= member_.radius + other.radius;
      return (shares_goal || other.overlaps(end, member_.radius, member_.height)) &&
             (other.mode != Mode::walking || other.pace < slow_pace) && in_sight(map_, agent_, other.position);
    });
    return behind_another || (crowd_.among_boxes && is_boxed_from(end));
  }

  [[nodiscard]] bool is_boxed_from(DVec3 end) const {
    const DVec3 shift = end - member_.position;
    const double snap = journey_.goal->options.snap.value_or(member_.height);
    if (journey_.reason == PathReason::arrived && glm::length(shift) > snap + touching) return false;
    const Box body = agent_.walker.bounds();
    const DVec3 aside{touching, 0, touching};
    world_.collision.overlap(Box{body.min + shift, body.max + shift}.grown(aside / 2.0), world_.overlaps,
                             {.mask = agent_.given.mask});
    return std::ranges::any_of(world_.overlaps, [&](ColliderId collider) {
      return push_out(body.grown(aside), world_.collision.bounds(collider)) != DVec3{0};
    });
  }

  /// Whether someone within `gap` waits for the link, and is nearer its start.
  [[nodiscard]] bool is_in_queue(LinkId link, DVec3 start, double gap) const {
    const double own = glm::distance(start, member_.position);
    return any_neighbour(
        gap, [&](const Member& other) { return other.queue == link && glm::distance(start, other.position) < own; });
  }

  void leave_queue() {
    member_.queue = {};
    member_.queued = 0;
  }

  void wait_for_link(const Waypoint& far_end, DVec3 start, bool first) {
    member_.queue = far_end.link;
    member_.stalled = 0;
    member_.queued = first ? member_.queued + seconds_ : 0;
    // Left to its steering, it would mill about in search of a gap.
    if (first || is_in_queue(far_end.link, start, touching))
      (void)crowd_.steering.set_target(member_.percept, member_.position);
    if (!first) return;
    const Link3* link = map_.link(far_end.link);
    const auto end = map_.position(far_end.place);
    // A route that is out of date may be walked, but a link cannot be taken back.
    if (link != nullptr && end && member_.queued >= link->wait && has_fresh_route() &&
        glm::distance(start, *end) <= link->reach) {
      crowd_.boarding.push_back(turn_.id.index);
    }
  }

  const Turn& turn_;
  WorldState& world_;
  const NavMap& map_;
  Crowd& crowd_;
  Agent& agent_;
  Journey& journey_;
  Member& member_;
  double seconds_;
};

}  // namespace

const Neighbours& neighbours_of(Crowd& crowd) {
  if (!crowd.neighbours.current) {
    crowd.neighbours.clear(crowd.members.size());
    for (std::uint32_t slot = 0; slot < crowd.members.size(); ++slot) {
      const Member& member = crowd.members[slot];
      if (member.percept) crowd.neighbours.add(slot, ground(member.position), member.radius);
    }
  }
  return crowd.neighbours;
}

void attend(WorldState& world, double seconds) {
  Crowd& crowd = *world.crowd;
  crowd.neighbours.current = false;
  crowd.crossing.clear();
  crowd.boarding.clear();
  for (std::uint32_t slot = 0; slot < world.care.size(); ++slot) {
    if (world.care[slot] != Care::stirred) continue;
    Agent* agent = world.agents.pool.at(slot);
    if (agent == nullptr) continue;
    const Turn turn{world, world.agents.pool.id_at(slot), *agent};
    if (Errand(turn, seconds).run()) world.care[slot] = Care::calm;
  }
  board_links(world);
}

}  // namespace wend::running
