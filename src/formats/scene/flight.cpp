#include "formats/scene/flight.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "formats/scene/cast_2d.hpp"
#include "formats/scene/profiles.hpp"
#include "formats/scene/scatter.hpp"

namespace wend::scenes {
namespace {

// Defaults, in metres or tiles.
constexpr double flyer_radius = 0.5;
constexpr double flyer_speed = 5;
constexpr double route_speed = 2;
// And in radii.
constexpr double formation_spacing = 5;
constexpr double inspected_width = 12;

constexpr std::size_t max_trails = 256;
constexpr double trail_points_a_second = 10;
constexpr Color trail_color{120, 200, 255, 170};

Range exactly(double value) { return {value, value}; }

DVec3 random_direction(bool flat, RandomStream& random) {
  for (;;) {
    const DVec3 point = draw_from(DVec3(2, 2, flat ? 0 : 2), random);
    const double length = glm::length(point);
    if (length > 0.01 && length <= 1) return point / length;
  }
}

void check(const PerceptEntry& entry) {
  const Where& where = entry.where;
  if (entry.from.has_value() != entry.to.has_value()) where.reject(R"(a wall needs both "from" and "to")");
  if (entry.route && (entry.area || entry.drift || entry.percept.velocity)) {
    where.reject(R"(with a "route" it can have no "area", "velocity" or "drift"; remove one)");
  }
  if (!entry.from && entry.one_sided) where.reject(R"(only a wall is "one_sided"; give "from" and "to")");
  const Percept& own = entry.percept;
  if (entry.from &&
      (entry.size || entry.area || own.position != DVec3(0) || own.forward || own.up || own.significance != 1)) {
    where.reject(R"(a wall has no "position", "size", "facing", "up", "area" or "significance"; remove it)");
  }
}

void check(const FlyerEntry& entry) {
  const Where& where = entry.where;
  const bool follows = entry.target && !entry.target->name.text.empty();
  if (entry.target && !entry.waypoints.empty()) where.reject(R"(give only one of "target" and "waypoints")");
  if (entry.target_area && (!entry.target || follows)) where.reject(R"("target_area" needs a point for its "target")");
  if ((entry.formation || entry.offset) && !follows) {
    where.reject(R"(a "formation" or an "offset" needs the name of a leader for its "target")");
  }
  if (entry.formation && entry.offset) where.reject(R"(give only one of "formation" and "offset")");
  if (entry.spacing && !entry.formation) where.reject(R"("spacing" needs a "formation")");
}

class Builder {
 public:
  Builder(const Host& host, SceneInfo& info) : host_(host), info_(info), flight_{host} {
    if (host.solid != nullptr) taken_ = solids_of(*host.solid);
  }

  Flight build(const CommonEntry& scene) {
    check_groups(scene.percepts);
    check_groups(scene.flyers);
    // Whatever has a place of its own comes first, so that groups start clear of it.
    std::vector<std::vector<PerceptId>> flyers(scene.flyers.size());
    for (const bool scattered : {false, true}) {
      for (std::size_t index = 0; index < scene.percepts.size(); ++index) {
        if (scene.percepts[index].area.has_value() == scattered) add(scene.percepts[index], index + 1);
      }
      for (std::size_t index = 0; index < scene.flyers.size(); ++index) {
        if (scene.flyers[index].area.has_value() == scattered) flyers[index] = add(scene.flyers[index], index + 1);
      }
    }
    for (std::size_t index = 0; index < flyers.size(); ++index) follow(scene.flyers[index], flyers[index]);
    prepare(scene.recording);
    return std::move(flight_);
  }

 private:
  [[nodiscard]] bool flat() const { return host_.flat != nullptr; }
  [[nodiscard]] Steering& steering() const { return host_.flyers().steering(); }

  void frame(DVec3 centre, DVec3 reach) {
    for (unsigned bits = 0; bits < 8; ++bits) {
      const glm::bvec3 side((bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0);
      flight_.framed.push_back(centre + glm::mix(-reach, reach, side));
    }
  }

  std::string name_of(const GroupEntry& entry, const Word& name, int member) {
    std::string own = member_name(entry, name.text, member);
    if (own.empty()) return own;
    if (host_.find_agent(own)) name.where.reject("an agent has this name; give each its own");
    if (entry.count) flight_.unlabelled.insert(own);
    names_.push_back(own);
    return own;
  }

  /// A named wall is a thin box, unless it has one side: only an unnamed percept can be a `Wall`.
  PerceptId add_wall(const PerceptEntry& entry, const std::string& name, Percept& percept) {
    const DVec3 from = host_.point(*entry.from);
    const DVec3 to = host_.point(*entry.to);
    if (from == to) entry.where.reject(R"("from" and "to" are the same point; move one)");
    percept.position = (from + to) / 2.0;
    percept.forward = to - from;
    percept.half_size[flat() ? 1 : 2] = glm::distance(from, to) / 2;
    if (name.empty())
      return entry.where.check(steering().add(Wall{percept.group, from, to, percept.radius, entry.one_sided}));
    if (entry.one_sided) entry.name.where.reject(R"(a "one_sided" wall can have no name; remove one)");
    return entry.where.check(host_.flyers().add(name, percept));
  }

  void add(const PerceptEntry& entry, std::size_t number) {
    check(entry);
    Percept common = entry.percept;
    common.group = !entry.group.text.empty() ? entry.group.text : entry.from ? "walls" : "obstacles";
    common.position = host_.point(common.position);
    common.half_size = entry.size.value_or(DVec3(0)) / 2.0;
    common.velocity = host_.point(common.velocity.value_or(DVec3(0)));
    if (common.forward) common.forward = host_.point(*common.forward);
    const Range radius = entry.radius.value_or(exactly(entry.size || entry.from ? 0 : info_.metre));
    const double corner = glm::length(common.half_size);
    const DVec3 reach = entry.area ? *entry.area / 2.0 : DVec3(std::numeric_limits<double>::infinity());
    Scatter starts({entry.where, common.position, entry.area, corner + radius.most}, taken_);
    if (entry.area) frame(common.position, reach + corner + radius.most);

    RandomStream random = random_of(entry, Stream::percepts, number);
    for (int member = 0; member < entry.count.value_or(1); ++member) {
      Percept own = common;
      own.radius = draw_from(radius, random);
      own.position = starts.place(corner + own.radius, random);
      if (entry.drift) {
        const double speed = draw_from(*entry.drift, random);
        *own.velocity += random_direction(flat(), random) * speed;
      }
      const std::string name = name_of(entry, entry.name, member);
      const PerceptId id = entry.from ? add_wall(entry, name, own) : entry.where.check(host_.flyers().add(name, own));
      if (*own.velocity != DVec3(0)) {
        flight_.drifters.push_back({id, *own.velocity, Box{common.position, common.position}.grown(reach)});
      }
      enter(entry, id, own);
    }
  }

  /// Notes a percept's shape and its route.
  void enter(const PerceptEntry& entry, PerceptId id, const Percept& percept) {
    const PerceptState state = *steering().state(id);
    SceneObstacle obstacle{id, percept.half_size, percept.up.value_or(DVec3(0, 1, 0))};
    if (flat()) obstacle = {id, {percept.half_size.x, 0, percept.half_size.y}, {0, 0, 1}};
    const Solid solid = Solid::of(obstacle, state);
    if (entry.solid.value_or(percept.group == "obstacles" || percept.group == "walls")) {
      info_.obstacles.push_back(obstacle);
      taken_.push_back(solid);
    }
    const DVec3 reach = solid.bounds().size() / 2.0;
    if (!entry.area) frame(solid.centre, reach);
    if (!entry.route) return;
    RouteEntry route = *entry.route;
    if (std::isinf(route.speed)) route.speed = route_speed * info_.metre;
    flight_.routed.push_back({id, Route(route, {host_.point(state.position)}), state.forward, percept.up});
    for (const Route::Moment& moment : flight_.routed.back().route.moments()) {
      frame(host_.point(moment.placement.position), reach);
    }
  }

  ProfileId profile_of(const FlyerEntry& entry) {
    const Word name = entry.profile.text.empty() ? Word{"ship", entry.where} : entry.profile;
    ProfileId& id = profiles_[name.text];
    if (!id) id = name.where.check(steering().add_profile(profile_named(name, info_.profiles)));
    return id;
  }

  [[nodiscard]] Range radius_of(const FlyerEntry& entry) const {
    return entry.radius.value_or(exactly(flyer_radius * info_.metre));
  }

  std::vector<PerceptId> add(const FlyerEntry& entry, std::size_t number) {
    check(entry);
    SteeringAgent common = entry.agent;
    common.profile = profile_of(entry);
    common.velocity = host_.point(common.velocity);
    if (common.forward) common.forward = host_.point(*common.forward);
    if (!entry.group.text.empty()) common.group = entry.group.text;
    const Word name = entry.name.text.empty() ? Word{fmt::format("flyer {}", number), entry.where} : entry.name;
    if (!entry.count) info_.singles.insert(name.text);

    const Range radius = radius_of(entry);
    const DVec3 margin(2 * radius.most);
    const bool has_point = entry.target && entry.target->name.text.empty();
    const DVec3 start = host_.point(common.position);
    const DVec3 end = has_point ? host_.point(entry.target->point) : start;
    Scatter starts({entry.where, start, entry.area, radius.most}, taken_);
    // Twice as far apart, so that those who have arrived leave a way for the rest.
    Scatter ends({{entry.where.line, entry.where.path + ".target_area"}, end, entry.target_area, 2 * radius.most}, {});
    frame(start, entry.area.value_or(DVec3(0)) / 2.0 + margin);
    frame(end, entry.target_area.value_or(DVec3(0)) / 2.0 + margin);
    std::vector<DVec3> waypoints;
    for (const DVec3 point : entry.waypoints) frame(waypoints.emplace_back(host_.point(point)), margin);
    if (waypoints.size() * static_cast<std::uint64_t>(entry.count.value_or(1)) > 10 * max_items) {
      entry.where.reject("its flyers have over 1,000,000 waypoints in all; give fewer", ErrorCode::limit_exceeded);
    }

    std::vector<PerceptId> ids;
    RandomStream random = random_of(entry, Stream::flyers, number);
    for (int member = 0; member < entry.count.value_or(1); ++member) {
      SteeringAgent own = common;
      own.radius = draw_from(radius, random);
      own.max_speed = draw_from(entry.speed.value_or(exactly(flyer_speed * info_.metre)), random);
      own.priority = draw_from(entry.priority, random);
      own.seed = static_cast<std::uint32_t>(random.next() * 0x1p32);
      own.position = starts.place(own.radius, random);
      const DVec3 target = waypoints.empty() ? ends.place(2 * own.radius, random) : waypoints.front();
      const bool is_bound = has_point || !waypoints.empty();
      if (is_bound && !own.forward && own.velocity == DVec3(0) && target != own.position) {
        own.forward = target - own.position;
      }
      const PerceptId id = ids.emplace_back(entry.where.check(host_.flyers().add(name_of(entry, name, member), own)));
      taken_.push_back({own.position, own.radius});
      if (has_point) entry.where.check(steering().set_target(id, target));
      if (waypoints.empty()) continue;
      const double near = entry.waypoint_radius.value_or(own.radius + info_.metre);
      entry.where.check(steering().follow_waypoints(id, waypoints, entry.repeat, near));
    }
    return ids;
  }

  [[noreturn]] void reject_unknown(const Word& name, std::string_view what) {
    if (flat()) {
      for (const AgentId id : host_.flat->agents()) names_.emplace_back(host_.flat->name(id));
    } else {
      for (const AgentId id : host_.solid->agents()) names_.push_back(host_.solid->agent_settings(id)->name);
    }
    reject_name(name, what, names_);
  }

  void follow(const FlyerEntry& entry, const std::vector<PerceptId>& ids) {
    if (!entry.target || entry.target->name.text.empty()) return;
    const Word& name = entry.target->name;
    PerceptId leader = host_.flyers().find(name.text);
    if (const AgentId agent = host_.find_agent(name.text)) {
      leader = name.where.check(flat() ? host_.flat->percept_of(agent) : host_.solid->percept_of(agent));
    }
    if (!leader) reject_unknown(name, "flyer, percept or agent");
    std::vector<PerceptId> followers = ids;
    if (entry.count) std::erase(followers, leader);  // A group may follow one of its own.
    if (entry.formation) {
      const double spacing = entry.spacing.value_or(formation_spacing * radius_of(entry).most);
      return entry.where.check(steering().form_up(leader, followers, *entry.formation, spacing));
    }
    for (const PerceptId id : followers) {
      name.where.check(steering().set_target(id, leader, entry.offset.value_or(DVec3(0))));
    }
  }

  void prepare(const RecordingEntry& entry) {
    for (const DVec3 point : entry.frame) flight_.framed.push_back(host_.point(point));
    flight_.trail_seconds = entry.trails;
    flight_.inspected = entry.inspect.text;
    flight_.inspect_size = entry.inspect_size;
    if (entry.inspect.text.empty()) return;
    const Flyers* flyers = host_.flyers_if_any();
    const PerceptId flyer = flyers != nullptr ? flyers->find(entry.inspect.text) : PerceptId();
    const AgentId agent = host_.find_agent(entry.inspect.text);
    if (!flyer && !agent) reject_unknown(entry.inspect, "flyer or agent");
    const bool steers =
        flyer ? steering().inspect(flyer).has_value() : !flat() && host_.solid->agent_settings(agent)->crowd;
    if (!steers) entry.inspect.where.reject("it does not steer; name a flyer, or an agent of the crowd");
  }

  Host host_;
  SceneInfo& info_;
  Flight flight_;
  std::vector<Solid> taken_;
  std::vector<std::string> names_;
  std::map<std::string, ProfileId> profiles_;
};

void drift(Flight::Drifter& drifter, Steering& steering, double seconds) {
  const std::optional<PerceptState> state = steering.state(drifter.id);
  if (!state) return;
  for (int axis = 0; axis < 3; ++axis) {
    double& speed = drifter.velocity[axis];
    if (state->position[axis] > drifter.pen.max[axis]) speed = -std::abs(speed);
    if (state->position[axis] < drifter.pen.min[axis]) speed = std::abs(speed);
  }
  // It stops at the edge of space.
  (void)steering.move(drifter.id, state->position + drifter.velocity * seconds, drifter.velocity);
}

void follow_route(const Flight::Routed& routed, const Host& host, double began, double ends) {
  const Placement from = routed.route.at(began);
  const Placement to = routed.route.at(ends);
  const auto turned = [&](DVec3 direction) {
    return host.flat != nullptr ? DVec3(to_world({{0, 0}, to.yaw}, DVec2(direction)), 0)
                                : transform_of({DVec3(0), to.yaw}).apply(direction);
  };
  // A script may have removed it.
  Steering& steering = host.flyers().steering();
  (void)steering.move(routed.id, host.point(to.position), host.point(to.position - from.position) / (ends - began));
  if (to.yaw == from.yaw) return;
  (void)steering.face(routed.id, turned(routed.forward), routed.up ? std::optional(turned(*routed.up)) : std::nullopt);
}

void extend_trails(Flight& flight, const Steering& steering) {
  std::vector<PerceptId> ids = steering.agents();
  flight.trails.resize(std::min(ids.size(), max_trails));
  for (std::size_t index = 0; index < flight.trails.size(); ++index) {
    const auto rest = flight.trails.begin() + static_cast<std::ptrdiff_t>(index);
    const auto own = std::ranges::find(rest, flight.trails.end(), ids[index], &Flight::Trail::id);
    if (own == flight.trails.end()) {
      *rest = {ids[index]};
    } else {
      std::iter_swap(rest, own);
    }
    rest->points.push_back(steering.state(rest->id)->position);
    if (static_cast<double>(rest->points.size()) > flight.trail_seconds * trail_points_a_second + 1) {
      rest->points.pop_front();
    }
  }
}

}  // namespace

Flight build_flight(const CommonEntry& scene, const Host& host, SceneInfo& info) {
  return Builder(host, info).build(scene);
}

void Flight::advance(double began, double ends) {
  if (host.flyers_if_any() == nullptr) return;
  Steering& steering = host.flyers().steering();
  const bool is_due = std::ceil(began * trail_points_a_second) < std::ceil(ends * trail_points_a_second);
  if (trail_seconds > 0 && is_due) extend_trails(*this, steering);
  for (Drifter& drifter : drifters) drift(drifter, steering, ends - began);
  for (const Routed& percept : routed) follow_route(percept, host, began, ends);
}

void Flight::draw(DebugShapes& shapes) const {
  std::erase_if(shapes.labels, [&](const DebugShapes::Label& label) { return unlabelled.contains(label.text); });
  const auto width = [&](double radius) { return inspect_size.value_or(inspected_width * radius); };
  const AgentId agent = inspected.empty() || host.solid == nullptr ? AgentId() : host.find_agent(inspected);
  if (agent) (void)host.solid->draw_insight(agent, width(host.solid->agent_settings(agent)->walker.radius), shapes);
  if (host.flyers_if_any() == nullptr) return;

  Steering& steering = host.flyers().steering();
  for (const Trail& trail : trails) {
    const std::optional<PerceptState> state = steering.state(trail.id);
    for (std::size_t index = 0; state && index < trail.points.size(); ++index) {
      const DVec3 next = index + 1 < trail.points.size() ? trail.points[index + 1] : state->position;
      shapes.lines.push_back({trail.points[index], next, trail_color, 1.5F});
    }
  }
  if (const PerceptId flyer = host.flyers().find(inspected)) {
    (void)steering.draw_insight(flyer, width(steering.state(flyer)->radius), shapes);
  }
}

}  // namespace wend::scenes
