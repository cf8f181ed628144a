#include "steering/plain/plain_steering.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

namespace wend::steering::plain {
namespace {

constexpr double degree = std::numbers::pi / 180;

double degrees_between(DVec3 a, DVec3 b) { return std::acos(std::clamp(glm::dot(a, b), -1.0, 1.0)) / degree; }

/// Zero stays zero.
DVec3 unit(DVec3 v) {
  const double length = glm::length(v);
  return length > 1e-12 ? v / length : DVec3{0};
}

DVec3 flattened(DVec3 v, DVec3 normal) { return v - normal * glm::dot(v, normal); }

double mapped(Mapping mapping, double t) {
  switch (mapping) {
    case Mapping::constant:
      return 1;
    case Mapping::linear:
      return t;
    case Mapping::inverse_linear:
      return 1 - t;
    case Mapping::squared:
      return t * t;
    case Mapping::inverse_squared:
      return 1 - t * t;
    case Mapping::root:
      return std::sqrt(t);
    case Mapping::inverse_root:
      return 1 - std::sqrt(t);
  }
  return 0;
}

double combined(Combine combine, double value, double score) {
  switch (combine) {
    case Combine::maximum:
      return std::max(value, score);
    case Combine::minimum:
      return std::min(value, score);
    case Combine::sum:
      return value + score;
    case Combine::difference:
      return value - score;
    case Combine::product:
      return std::clamp(value * score, -1e18, 1e18);
    case Combine::quotient:
      return score == 0 ? value : std::clamp(value / score, -1e18, 1e18);
  }
  return value;
}

Pose own_pose(Space space) {
  return space == Space::xy ? Pose{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}} : Pose{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
}

/// In a plane, without its height.
DVec3 level(Space space, DVec3 v) { return space == Space::xyz ? v : flattened(v, own_pose(space).up); }

Pose pose_of(Space space, const std::optional<DVec3>& forward, const std::optional<DVec3>& up) {
  const Pose own = own_pose(space);
  if (!forward && !up) return own;
  const DVec3 ahead = unit(level(space, forward.value_or(own.forward)));
  DVec3 above = unit(flattened(space == Space::xyz ? up.value_or(own.up) : own.up, ahead));
  if (above == DVec3{0}) above = own.forward;
  return {ahead, glm::cross(above, ahead), above};
}

DVec3 along(const Pose& pose, DVec3 v) {
  return {glm::dot(v, pose.forward), glm::dot(v, pose.left), glm::dot(v, pose.up)};
}

DVec3 in_world(const Pose& pose, DVec3 v) { return pose.forward * v.x + pose.left * v.y + pose.up * v.z; }

Body body_of(Space space, const Percept& percept) {
  return {.centre = level(space, percept.position),
          .pose = pose_of(space, percept.forward, percept.up),
          .half_size = glm::abs(along(own_pose(space), level(space, percept.half_size))),
          .radius = percept.radius,
          .velocity = level(space, percept.velocity.value_or(DVec3{0})),
          .significance = percept.significance};
}

Body body_of(Space space, const Wall& wall) {
  const DVec3 span = level(space, wall.to - wall.from);
  return {.centre = level(space, (wall.from + wall.to) / 2.0),
          .pose = pose_of(space, span, {}),
          .half_size = {glm::length(span) / 2, 0, 0},
          .radius = wall.radius,
          .one_sided = wall.one_sided && space != Space::xyz};
}

/// A point in the body's own axes. One behind a one-sided wall counts as on it.
DVec3 relative_to(const Body& body, DVec3 point) {
  const DVec3 local = along(body.pose, point - body.centre);
  return body.one_sided ? DVec3{local.x, std::max(local.y, 0.0), local.z} : local;
}

/// From `eye` to the nearest point of the body's box, before its edges are rounded.
DVec3 offset_to(const Body& body, DVec3 eye) {
  if (body.half_size == DVec3{0}) return body.centre - eye;
  const DVec3 local = relative_to(body, eye);
  return in_world(body.pose, glm::clamp(local, -body.half_size, body.half_size) - local);
}

/// From inside a box: inward from the nearest face.
DVec3 inward(Space space, const Body& body, DVec3 eye) {
  const DVec3 local = relative_to(body, eye);
  const DVec3 depth = body.half_size - glm::abs(local);
  int axis = depth.x < depth.y ? 0 : 1;
  if (space == Space::xyz && depth.z < depth[axis]) axis = 2;
  DVec3 normal{0};
  normal[axis] = local[axis] < 0 ? 1 : -1;
  return in_world(body.pose, normal);
}

/// Turned the shortest way to face along a unit vector.
Pose swung(const Pose& pose, DVec3 ahead) {
  const DVec3 axis = unit(glm::cross(pose.forward, ahead));
  const double angle = degrees_between(pose.forward, ahead) * degree;
  const DVec3 swinging = axis == DVec3{0} ? axis : flattened(pose.up, axis);
  const DVec3 up = pose.up - swinging + swinging * std::cos(angle) + glm::cross(axis, swinging) * std::sin(angle);
  return {ahead, glm::cross(up, ahead), up};
}

/// A body as one receptor sees it.
struct Sight {
  DVec3 direction{};
  DVec3 to_centre{};
  DVec3 velocity{};
  double distance = 0;
};

}  // namespace

/// Writes each kind of behaviour to the context map.
struct Solver::Writer {
  Solver& solver;
  const Agent& agent;
  Pose pose;

  /// A vector as the behaviour takes it.
  [[nodiscard]] DVec3 taken(const Scoring& scoring, DVec3 v) const {
    if (solver.space_ != Space::xyz) return level(solver.space_, v);
    return scoring.flatten ? flattened(v, unit(*scoring.flatten)) : v;
  }

  void score(const Scoring& scoring, std::size_t index, double error, double strength) const {
    const Receptor& receptor = solver.turned_[index];
    const double window = receptor.sensitivity + scoring.sensitivity_offset;
    const double fit = window > 0 && error <= window ? mapped(scoring.mapping, error / window) : 0;
    double& value = solver.values_[scoring.objective][index];
    value = combined(scoring.combine, value, strength * fit * scoring.multiplier * receptor.magnitude);
  }

  void score_toward(const Scoring& scoring, std::size_t index, DVec3 direction, double strength) const {
    if (direction == DVec3{0}) return;
    score(scoring, index, degrees_between(solver.turned_[index].direction, direction), strength);
  }

  [[nodiscard]] Sight sight_of(const Body& body, const Scoring& scoring, DVec3 receptor_offset) const {
    const DVec3 eye = level(solver.space_, agent.position) + receptor_offset;
    const DVec3 offset = taken(scoring, offset_to(body, eye));
    const DVec3 to_centre = taken(scoring, body.centre - eye);
    const double length = glm::length(offset);
    return {.direction = length > 1e-12 ? offset / length : inward(solver.space_, body, eye),
            .to_centre = to_centre,
            .velocity = taken(scoring, body.velocity),
            .distance = std::max(length - body.radius, 0.0)};
  }

  /// For each percept in reach, `aim(body, sight)` gives a function that scores a receptor at a strength.
  template <class Aim>
  void each_percept(const Reach& reach, const Scoring& scoring, Aim aim) const {
    const std::vector<Receptor>& receptors = solver.turned_;
    for (const Body& body : std::ranges::find(solver.groups_, reach.group, &Group::name)->nearest) {
      for (std::size_t first = 0, end = 0; first < receptors.size(); first = end) {
        while (end < receptors.size() && receptors[end].offset == receptors[first].offset) ++end;
        const Sight sight = sight_of(body, scoring, receptors[first].offset);
        if (sight.distance < reach.inner || sight.distance > reach.outer) continue;
        const double way = reach.outer > reach.inner ? (sight.distance - reach.inner) / (reach.outer - reach.inner) : 0;
        const double strength = mapped(reach.mapping, way) * body.significance;
        const auto write = aim(body, sight);
        for (std::size_t i = first; i < end; ++i) write(i, strength);
      }
    }
  }

  /// For behaviours that want one way for each percept.
  template <class Kind, class Wanted>
  void toward_each(const Kind& kind, Wanted wanted) const {
    each_percept(kind.reach, kind.scoring, [&](const Body& body, const Sight& sight) {
      return [&, direction = unit(wanted(body, sight))](std::size_t i, double strength) {
        score_toward(kind.scoring, i, direction, strength);
      };
    });
  }

  /// For behaviours that want one way in all.
  void toward(const Scoring& scoring, DVec3 wanted) const {
    const DVec3 direction = unit(taken(scoring, wanted));
    for (std::size_t i = 0; i < solver.turned_.size(); ++i) score_toward(scoring, i, direction, 1);
  }

  /// For behaviours whose wish comes from the target's offset from each receptor.
  template <class WishFor>
  void by_target(const Scoring& scoring, WishFor wish_for) const {
    for (std::size_t i = 0; i < solver.turned_.size(); ++i) {
      const Wish wish = wish_for(agent.target ? to_target() - solver.turned_[i].offset : DVec3{0});
      score_toward(scoring, i, unit(taken(scoring, wish.direction)), wish.strength);
    }
  }

  [[nodiscard]] DVec3 predicted(const Sight& sight, double max_prediction) const {
    const bool too_far = sight.distance >= agent.max_speed * max_prediction;
    return sight.to_centre + sight.velocity * (too_far ? max_prediction : sight.distance / agent.max_speed);
  }

  [[nodiscard]] DVec3 to_target() const {
    return level(solver.space_, agent.target.value_or(agent.position) - agent.position);
  }

  void operator()(const Seek& seek) const {
    toward_each(seek, [](const Body&, const Sight& sight) { return sight.direction; });
  }
  void operator()(const Flee& flee) const {
    toward_each(flee, [](const Body&, const Sight& sight) { return -sight.direction; });
  }
  void operator()(const Pursue& pursue) const {
    toward_each(pursue, [&](const Body&, const Sight& sight) { return predicted(sight, pursue.max_prediction); });
  }
  void operator()(const Evade& evade) const {
    toward_each(evade, [&](const Body&, const Sight& sight) { return -predicted(sight, evade.max_prediction); });
  }
  void operator()(const Adjust& adjust) const {
    toward_each(adjust, [&](const Body& body, const Sight&) { return taken(adjust.scoring, body.pose.forward); });
  }

  [[nodiscard]] DVec3 heading(const Avoid& avoid) const {
    const DVec3 moving = unit(taken(avoid.scoring, agent.velocity));
    if (!avoid.use_orientation && moving != DVec3{0}) return moving;
    const Pose own = own_pose(solver.space_);
    return unit(level(solver.space_, in_world(pose, along(own, avoid.default_orientation.value_or(own.forward)))));
  }

  void operator()(const Avoid& avoid) const {
    const std::vector<Receptor>& receptors = solver.turned_;
    std::vector<double>& emphasis = solver.scratch_;
    const DVec3 ahead = heading(avoid);
    for (std::size_t i = 0; i < receptors.size(); ++i) {
      emphasis[i] = avoid.use_velocity ? 1 - degrees_between(receptors[i].direction, ahead) / 180 : 1;
    }
    each_percept(avoid.reach, avoid.scoring, [&](const Body&, const Sight& sight) {
      return [&, normal = sight.direction](std::size_t i, double strength) {
        if (normal == DVec3{0}) return;
        const double error = std::abs(degrees_between(receptors[i].direction, normal) - (90 - avoid.plane_bend));
        score(avoid.scoring, i, error, strength * emphasis[i]);
      };
    });
  }

  void operator()(const PlanarAvoid& avoid) const {
    each_percept(avoid.reach, avoid.scoring, [&](const Body&, const Sight& sight) {
      const DVec3 normal = unit(flattened(sight.direction, solver.sensor_pose_.up));
      const DVec3 ahead = normal * std::cos(avoid.angle * degree);
      const DVec3 aside = glm::cross(solver.sensor_pose_.up, normal) * std::sin(avoid.angle * degree);
      return [&, ahead, aside](std::size_t i, double strength) {
        const bool left = glm::dot(solver.turned_[i].direction, aside) > 0;
        score_toward(avoid.scoring, i, left ? ahead + aside : ahead - aside, strength);
      };
    });
  }

  void operator()(const Follow& follow) const {
    by_target(follow.scoring, [](DVec3 offset) { return Wish{offset}; });
  }
  void operator()(const Arrive& arrive) const {
    if (glm::length(to_target()) > arrive.stop_radius) toward(arrive.scoring, to_target());
  }
  void operator()(const Align& align) const { toward(align.scoring, agent.target_forward.value_or(DVec3{0})); }

  void operator()(const Orbit& orbit) const {
    if (!agent.target) return;
    const DVec3 up = own_pose(solver.space_).up;
    const DVec3 given = orbit.axis.value_or(up);
    const DVec3 axis = unit(solver.space_ == Space::xyz ? given : up * glm::dot(given, up));
    by_target(orbit.scoring, [&](DVec3 offset) {
      const DVec3 outward = unit(flattened(-offset, axis));
      const DVec3 to_circle = (offset + outward * orbit.radius) / (orbit.radius / 2);
      return Wish{to_circle + glm::cross(axis, outward) * std::max(1 - glm::length(to_circle), 0.0)};
    });
  }

  void operator()(const CustomBehaviour& custom) const {
    const auto ask = [&](DVec3 direction, double distance, DVec3 velocity, double radius) {
      const Sighting sighting{agent.position, agent.velocity, pose.forward, direction, distance, velocity, radius};
      Wish wish;
      custom.wish({&sighting, 1}, {&wish, 1});
      return wish;
    };
    if (custom.reach.group.empty()) {
      by_target(custom.scoring, [&](DVec3 offset) {
        const DVec3 flat = taken(custom.scoring, offset);
        return ask(unit(flat), glm::length(flat), DVec3{0}, 0);
      });
      return;
    }
    each_percept(custom.reach, custom.scoring, [&](const Body& body, const Sight& sight) {
      return [&, wish = ask(sight.direction, sight.distance, sight.velocity, body.radius)](std::size_t i, double m) {
        score_toward(custom.scoring, i, unit(taken(custom.scoring, wish.direction)), m * wish.strength);
      };
    });
  }

  void operator()(const AvoidCollisions& /*left_out*/) const {}
  void operator()(const Wander& /*left_out*/) const {}
};

Solver::Solver(Space space, SteeringProfile profile, std::vector<Receptor> receptors)
    : space_(space),
      profile_(std::move(profile)),
      own_(std::move(receptors)),
      turned_(own_),
      neighbours_(own_.size()),
      values_(profile_.objectives.size(), std::vector<double>(own_.size())),
      memories_(profile_.processors.size(), std::vector<double>(own_.size())),
      scratch_(own_.size()) {
  double longest_offset = 0;
  for (Receptor& receptor : own_) {
    receptor.direction = along(own_pose(space), unit(level(space, receptor.direction)));
    receptor.offset = along(own_pose(space), level(space, receptor.offset));
    longest_offset = std::max(longest_offset, glm::length(receptor.offset));
  }
  const auto add_group = [&](const auto& behaviour) {
    if constexpr (requires { behaviour.reach; }) {
      const Reach& reach = behaviour.reach;
      if (reach.group.empty()) return;
      auto group = std::ranges::find(groups_, reach.group, &Group::name);
      if (group == groups_.end()) group = groups_.insert(group, {.name = reach.group});
      group->range = std::max(group->range, reach.outer + longest_offset);
      group->most = std::max(group->most, static_cast<std::size_t>(reach.most));
    }
  };
  for (const Behaviour& behaviour : profile_.behaviours) std::visit(add_group, behaviour);
}

void Solver::set_neighbours(std::vector<std::vector<std::size_t>> neighbours) { neighbours_ = std::move(neighbours); }

int Solver::decide(const Agent& agent, std::span<const Percept> percepts, std::span<const Wall> walls, double elapsed) {
  const Pose pose = pose_of(space_, agent.forward, agent.up);
  turn_sensor(agent, pose);
  perceive(agent, percepts, walls);
  for (std::vector<double>& row : values_) std::ranges::fill(row, 0.0);
  for (const Behaviour& behaviour : profile_.behaviours) std::visit(Writer{*this, agent, pose}, behaviour);
  process(pose, elapsed);
  return choose();
}

void Solver::turn_sensor(const Agent& agent, const Pose& pose) {
  Pose& frame = sensor_pose_;
  frame = profile_.frame == SensorFrame::world ? own_pose(space_) : pose;
  if (profile_.frame == SensorFrame::target && agent.target) {
    const DVec3 to_target = unit(level(space_, *agent.target - agent.position));
    if (to_target != DVec3{0}) frame = swung(pose, to_target);
  }
  for (std::size_t i = 0; i < own_.size(); ++i) {
    turned_[i].direction = in_world(frame, own_[i].direction);
    turned_[i].offset = in_world(frame, own_[i].offset);
  }
}

void Solver::perceive(const Agent& agent, std::span<const Percept> percepts, std::span<const Wall> walls) {
  const DVec3 up = own_pose(space_).up;
  const DVec3 eye = level(space_, agent.position);
  const double own_foot = glm::dot(agent.position, up);
  const auto same_floor = [&](double foot, double top) {
    return space_ == Space::xyz || (foot < own_foot + agent.height && own_foot < top);
  };
  for (Group& group : groups_) {
    group.nearest.clear();
    const auto notice = [&](Body body, std::size_t index) {
      body.index = index;
      body.distance = glm::length(offset_to(body, eye)) - body.radius;
      if (body.distance <= group.range) group.nearest.push_back(body);
    };
    for (std::size_t i = 0; i < percepts.size(); ++i) {
      const Percept& percept = percepts[i];
      const double foot = glm::dot(percept.position, up);
      if (percept.group == group.name && same_floor(foot, foot + percept.height)) notice(body_of(space_, percept), i);
    }
    for (std::size_t i = 0; i < walls.size(); ++i) {
      const Wall& wall = walls[i];
      const auto [low, high] = std::minmax({glm::dot(wall.from, up), glm::dot(wall.to, up)});
      const bool behind = glm::dot(unit(glm::cross(up, wall.to - wall.from)), eye - wall.from) < -1e-3;
      if (wall.group != group.name || (wall.one_sided && behind && space_ != Space::xyz)) continue;
      if (same_floor(low, high + wall.height)) notice(body_of(space_, wall), percepts.size() + i);
    }
    std::ranges::sort(group.nearest, {}, [](const Body& body) { return std::tuple{body.distance, body.index}; });
    group.nearest.resize(std::min(group.nearest.size(), group.most));
  }
}

void Solver::process(const Pose& pose, double elapsed) {
  for (std::size_t index = 0; index < profile_.processors.size(); ++index) {
    const Processor& processor = profile_.processors[index];
    std::vector<double>& row = values_[std::visit([](const auto& any) { return any.objective; }, processor)];
    std::vector<double>& memory = memories_[index];
    scratch_ = row;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (const auto* retention = std::get_if<Retention>(&processor)) {
        const double faded = memory[i] / (1 + elapsed / retention->memory);
        row[i] = memory[i] = faded > 0 ? std::max(row[i], faded) : row[i];
      } else if (const auto* stable = std::get_if<Stabilization>(&processor)) {
        row[i] *= 1 - stable->strength * degrees_between(turned_[i].direction, pose.forward) / 180;
      } else if (!neighbours_[i].empty()) {
        double sum = 0;
        for (const std::size_t neighbour : neighbours_[i]) sum += scratch_[neighbour];
        row[i] += std::get<Smoothing>(processor).amount * (sum / static_cast<double>(neighbours_[i].size()) - row[i]);
      }
    }
  }
  for (std::size_t objective = 0; objective < values_.size(); ++objective) {
    if (!profile_.objectives[objective].normalise) continue;
    double greatest = 0;
    for (const double value : values_[objective]) greatest = std::max(greatest, std::abs(value));
    for (double& value : values_[objective]) value = greatest > 0 ? value / greatest : 0;
  }
}

double Solver::worth(std::size_t receptor) const {
  double sum = 0;
  for (std::size_t i = 0; i < values_.size(); ++i) sum += profile_.objectives[i].weight * values_[i][receptor];
  return sum;
}

double Solver::excess(std::size_t receptor) const {
  double sum = 0;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const Objective& objective = profile_.objectives[i];
    const double value = values_[i][receptor];
    sum += std::max({value - objective.at_most.value_or(value), objective.at_least.value_or(value) - value, 0.0});
  }
  return sum;
}

int Solver::choose() const {
  int best = -1;
  std::pair<double, double> best_rank;
  bool indifferent = true;
  for (std::size_t i = 0; i < turned_.size(); ++i) {
    const std::pair rank{-excess(i), worth(i)};
    indifferent = indifferent && rank == std::pair{0.0, 0.0};
    if (best >= 0 && rank <= best_rank) continue;
    best = static_cast<int>(i);
    best_rank = rank;
  }
  return indifferent ? -1 : best;
}

}  // namespace wend::steering::plain
