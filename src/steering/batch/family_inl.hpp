// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_FAMILY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_FAMILY_INL
#undef WEND_FAMILY_INL
#else
#define WEND_FAMILY_INL
#endif

#include "steering/batch/collisions_inl.hpp"
#include "wend/core/internal/trig.hpp"
#include "wend/core/random.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

/// Writes each behaviour's scores for one vector of agents.
template <bool Flight>
class Family {
 public:
  using Arrow = Arrows<Flight>;

  Family(const Work& work, const Agents<Flight>& agents, const ContextMap& map, const Nearest* nearest,
         Brakes<Flight>& brakes)
      : work_(work), agents_(agents), map_(map), nearest_(nearest), brakes_(brakes) {
    arrival_ = Arrow::nothing();
    speed_ = agents.max_speed;
    if (work.plan.arrive) plan_arrival(*work.plan.arrive);
  }

  /// An agent that avoids collisions slows down for a detour. At full speed a queue would mill about.
  HWY_INLINE Floats speed_along(const Arrow& direction) const {
    constexpr float sideways_loss = 0.3F;
    if (!work_.plan.avoids_collisions) return speed_;
    const Floats cosine = direction.dot(agents_.to_target) / hn::Max(agents_.target_distance, all(tiny));
    const Floats detour = only(hn::AndNot(agents_.has_leader, agents_.has_target), all(1.0F) - positive(cosine));
    return speed_ * (all(1.0F) - detour * all(sideways_loss));
  }

  void apply(const Rule& rule) {
    if (const auto* avoid = std::get_if<AvoidCollisions>(&rule.given)) {
      const CollisionAvoidance<Flight> avoidance{
          agents_, *avoid, work_.plan.sensor.directions, map_.row(avoid->objective), speed_, work_.seconds};
      if (nearest_[rule.sense].count > 0) avoidance.run(group(rule), nearest_[rule.sense], brakes_);
      return;
    }
    flatten_.reset();
    if (rule.flatten) flatten_ = agents_.sensor_frame.in(Arrow::of(*rule.flatten));
    for (const SensorLayout::Eye& eye : work_.plan.sensor.eyes) {
      if (const auto* custom = std::get_if<CustomBehaviour>(&rule.given)) {
        apply_custom(rule, *custom, eye);
      } else if (rule.sense >= 0) {
        apply_to_percepts(rule, eye);
      } else {
        apply_alone(rule, eye);
      }
    }
  }

 private:
  [[nodiscard]] const Group& group(const Rule& rule) const {
    return work_.state.groups[work_.plan.senses[rule.sense].group];
  }
  HWY_INLINE Arrow flattened(const Arrow& v) const { return flatten_ ? v.across(*flatten_) : v; }
  HWY_INLINE Aim<Flight> aim_along(Mask valid, const Arrow& way, Floats strength) const {
    const Arrow flat = flattened(way);
    return {hn::And(valid, flat.dot(flat) > all(tiny)), flat.unit(), strength};
  }

  /// The most from which each agent can stop at its target, given when it next decides and how hard it can brake.
  HWY_INLINE Floats stopping_speed() const {
    const Floats distance = agents_.target_distance;
    const Floats delay = hn::Max(all(work_.seconds), load(agents_.intervals.data()));
    const Controller& controller = work_.plan.given.controller;
    Floats speed = distance / delay;
    if (controller.kind == Controller::Kind::force) {
      const Floats lag = delay + all(2 * controller.response);
      const Floats braking = distance * all(2.5 / controller.max_acceleration);
      speed = (distance + distance) / (lag + hn::Sqrt(lag * lag + braking));
    }
    return pick(agents_.passes_target, all(huge), speed);
  }

  void plan_arrival(const Arrive& arrive) {
    const Floats distance = agents_.target_distance;
    const Floats eased = hn::Min(all(1.0F), distance / all(std::max<double>(arrive.slow_radius, tiny)));
    const Floats share = pick(agents_.passes_target, all(1.0F), only(distance > all(arrive.stop_radius), eased));
    arrival_ = agents_.to_target.unit() * hn::Min(agents_.max_speed * share, stopping_speed());
    if (!none(agents_.has_leader)) {
      const Arrow pace = gather(agents_.bodies, &Body::target_velocity).template xyz<Flight>();
      arrival_ = pick(agents_.has_leader, arrival_ + agents_.sensor_frame.in(pace), arrival_);
    }
    speed_ = hn::Min(agents_.max_speed, arrival_.length());
  }

  HWY_INLINE void apply_alone(const Rule& rule, const SensorLayout::Eye& eye) const {
    const SensorLayout& sensor = work_.plan.sensor;
    const bool arrives = std::holds_alternative<Arrive>(rule.given);
    const bool aims_ahead = work_.plan.given.frame == SensorFrame::target && !flatten_ && eye.offset == Float3{0} &&
                            (arrives || std::holds_alternative<Follow>(rule.given));
    if (!aims_ahead) return write_scores(map_, sensor, eye, rule, own_aim(rule, eye), Toward{});
    // Only keeping pace with a leader turns an agent off the line to its target.
    const Mask moves = (arrives ? speed_ : agents_.target_distance) > all(1e-6F);
    const Aim<Flight> straight{hn::AndNot(agents_.has_leader, moves), Arrow::ahead(), all(1.0F)};
    write_scores(map_, sensor, eye, rule, straight, Ahead{{}, sensor.degrees_off_forward.data()});
    if (none(agents_.has_leader)) return;
    Aim<Flight> led = own_aim(rule, eye);
    led.valid = hn::And(led.valid, agents_.has_leader);
    write_scores(map_, sensor, eye, rule, led, Toward{});
  }

  Aim<Flight> own_aim(const Rule& rule, const SensorLayout::Eye& eye) const {
    const Floats full = all(1.0F);
    const Arrow to_target = agents_.to_target - Arrow::of(eye.offset);
    if (std::holds_alternative<Arrive>(rule.given)) return aim_along(agents_.has_target, arrival_, full);
    if (std::holds_alternative<Align>(rule.given)) {
      const Arrow heading = gather(agents_.bodies, &Body::target_forward).template xyz<Flight>();
      return aim_along(agents_.has_leader, agents_.sensor_frame.in(heading), full);
    }
    if (const auto* orbit = std::get_if<Orbit>(&rule.given)) {
      return aim_along(agents_.has_target, orbit_way(rule, *orbit, to_target), full);
    }
    if (const auto* wander = std::get_if<Wander>(&rule.given)) {
      return aim_along(every_lane(), wander_way(rule, *wander), full);
    }
    return aim_along(agents_.has_target, to_target, full);
  }

  HWY_NOINLINE Arrow orbit_way(const Rule& rule, const Orbit& orbit, const Arrow& to_target) const {
    const Arrow axis = agents_.sensor_frame.in(Arrow::of(rule.axis));  // Nothing, in a plane.
    const Arrow level = to_target.across(axis);
    const Floats distance = level.length();
    const Arrow inward = pick(distance > all(1e-6F), level.unit(), -agents_.forward);
    const Arrow along = Flight ? inward.cross(axis) : inward.turned_left() * all(-rule.axis.z);
    const Arrow back = inward * (distance - all(orbit.radius)) + (to_target - level);
    const Arrow pull = (back * all(2 / orbit.radius)).at_most(all(1.0F));
    return pull + along * (all(1.0F) - pull.length());
  }

  /// A heading in the world that eases from one seeded direction to the next, held to the spread.
  HWY_NOINLINE Arrow wander_way(const Rule& rule, const Wander& wander) const {
    LaneVectors headings;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::uint64_t seed = std::uint64_t{work_.state.entries.at(agents_.slots[lane])->seed} << 32U;
      const double turns = work_.state.time / wander.period + RandomStream(seed).next();
      const auto heading = [&](double turn) {
        RandomStream random(seed + static_cast<std::uint64_t>(turn) + 1);
        const double height = Flight ? 2 * random.next() - 1 : 0;
        return DVec3{internal::direction_of(360 * random.next()) * std::sqrt(1 - height * height), height};
      };
      headings.set(lane, glm::mix(heading(turns), heading(turns + 1), glm::smoothstep(0.0, 1.0, glm::fract(turns))));
    }
    return turned_toward(agents_.forward, agents_.sensor_frame.in(headings.packed<Flight>()), rule.turn);
  }

  /// Sees each agent's `index`th percept, and aims at it with the strength that its distance gives.
  HWY_NOINLINE Aim<Flight> look(const Rule& rule, const SensorLayout::Eye& eye, std::size_t index,
                                Seen<Flight>& seen) const {
    see(agents_, group(rule), nearest_[rule.sense].keys[index], eye.offset, flatten_ ? &*flatten_ : nullptr, seen);
    const Reach& reach = rule.reach;
    const Floats distance = seen.distance();
    const Mask within = hn::And(distance >= all(reach.inner * (1 - 1e-6)), distance <= all(reach.outer * (1 + 1e-6)));
    const double per_unit = reach.outer > reach.inner ? 1 / std::max<double>(reach.outer - reach.inner, tiny) : 0;
    const Floats t = clamp((distance - all(reach.inner)) * all(per_unit), zero(), all(1.0F));
    return {hn::And(seen.valid, within), seen.direction, mapped(reach.mapping, t) * seen.significance};
  }

  HWY_INLINE Aim<Flight> predicted(const Aim<Flight>& aim, const Seen<Flight>& seen, double max_prediction) const {
    const Floats time = hn::Min(all(max_prediction), seen.distance() / hn::Max(agents_.max_speed, all(tiny)));
    return aim_along(aim.valid, seen.centre + seen.velocity * time, aim.strength);
  }

  HWY_NOINLINE AlongPlane plane_of(const Rule& rule, const Avoid& avoid) const {
    if (!avoid.use_velocity) return {all(90 - avoid.plane_bend), nullptr};
    Arrow heading = agents_.sensor_frame.in(agents_.body_frame().out(Arrow::of(rule.axis)));
    if (!avoid.use_orientation) {
      const Arrow velocity = flattened(agents_.velocity);
      heading = pick(velocity.dot(velocity) > all(tiny), velocity.unit(), heading);
    }
    weigh_by_heading(work_.plan.sensor, heading, 1, map_.spare(0));
    return {all(90 - avoid.plane_bend), map_.spare(0)};
  }

  HWY_NOINLINE void apply_to_percepts(const Rule& rule, const SensorLayout::Eye& eye) const {
    const std::size_t count = nearest_[rule.sense].count;
    if (count == 0) return;
    const SensorLayout& sensor = work_.plan.sensor;
    const auto* avoid = std::get_if<Avoid>(&rule.given);
    const AlongPlane plane = avoid != nullptr ? plane_of(rule, *avoid) : AlongPlane{zero(), nullptr};
    for (std::size_t index = 0; index < count; ++index) {
      Seen<Flight> seen;
      Aim<Flight> aim = look(rule, eye, index, seen);
      if (avoid != nullptr) {
        write_scores(map_, sensor, eye, rule, aim, plane);
        if (work_.insight != nullptr && &eye == sensor.eyes.data()) note_plane(rule, *avoid, seen, aim);
      } else if (std::holds_alternative<PlanarAvoid>(rule.given)) {
        const Arrow level{aim.direction.x, aim.direction.y, zero()};
        aim.direction = pick(level.dot(level) > all(1e-8F), level.unit(), Arrow::ahead());
        write_scores(map_, sensor, eye, rule, aim, EitherSide{{}, all(rule.turn.x), all(rule.turn.y)});
      } else {
        write_scores(map_, sensor, eye, rule, redirected(rule, aim, seen), Toward{});
      }
    }
  }

  HWY_INLINE Aim<Flight> redirected(const Rule& rule, Aim<Flight> aim, const Seen<Flight>& seen) const {
    if (std::holds_alternative<Adjust>(rule.given)) return aim_along(aim.valid, seen.axes.forward, aim.strength);
    if (const auto* pursue = std::get_if<Pursue>(&rule.given)) return predicted(aim, seen, pursue->max_prediction);
    const auto* evade = std::get_if<Evade>(&rule.given);
    if (evade != nullptr) aim = predicted(aim, seen, evade->max_prediction);
    if (evade != nullptr || std::holds_alternative<Flee>(rule.given)) aim.direction = -aim.direction;
    return aim;
  }

  HWY_NOINLINE void note_plane(const Rule& rule, const Avoid& avoid, const Seen<Flight>& seen,
                               const Aim<Flight>& aim) const {
    if (unpack(only(aim.valid, all(1.0F)))[0] == 0) return;
    work_.insight->planes.push_back({.percept = work_.state.entries.id_at(group(rule).slot_at(seen.places[0])),
                                     .normal = in_world(aim.direction)[0],
                                     .bend = avoid.plane_bend,
                                     .strength = unpack(aim.strength)[0]});
  }

  /// In the caller's axes.
  HWY_NOINLINE PerLane<DVec3> in_world(const Arrow& local) const {
    const LaneVectors vectors = unpack(agents_.sensor_frame.out(local));
    PerLane<DVec3> result;
    for (std::size_t lane = 0; lane < lanes; ++lane) result[lane] = work_.state.axes.out(vectors[lane]);
    return result;
  }

  /// A behaviour with no group sights the agents' targets.
  Aim<Flight> sight(const Rule& rule, const SensorLayout::Eye& eye, std::size_t index, Seen<Flight>& seen) const {
    if (rule.sense >= 0) return look(rule, eye, index, seen);
    const Arrow offset =
        pick(agents_.has_target, flattened(agents_.to_target - Arrow::of(eye.offset)), Arrow::nothing());
    const Arrow pace = gather(agents_.bodies, &Body::target_velocity).template xyz<Flight>();
    seen.velocity = pick(agents_.has_leader, agents_.sensor_frame.in(pace), Arrow::nothing());
    seen.span = offset.length();
    seen.radius = zero();
    return {every_lane(), offset.unit(), all(1.0F)};
  }

  HWY_NOINLINE void apply_custom(const Rule& rule, const CustomBehaviour& custom, const SensorLayout::Eye& eye) const {
    const std::size_t count = rule.sense >= 0 ? nearest_[rule.sense].count : 1;
    std::vector<Sighting>& sightings = work_.scratch.sightings;
    sightings.clear();
    Aim<Flight> aims[max_seen];
    for (std::size_t index = 0; index < count; ++index) {
      Seen<Flight> seen;
      aims[index] = sight(rule, eye, index, seen);
      aims[index].valid = hn::And(aims[index].valid, hn::FirstN(float_tag, agents_.count));
      add_sightings(aims[index], seen, sightings);
    }
    if (sightings.empty()) return;
    work_.scratch.wishes.assign(sightings.size(), Wish{});
    custom.wish(sightings, work_.scratch.wishes);

    const Wish* wish = work_.scratch.wishes.data();
    for (const Aim<Flight>& aim : std::span(aims, count)) {
      const PerLane<float> valid = unpack(only(aim.valid, all(1.0F)));
      LaneVectors directions;
      PerLane<float> strengths{};
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (valid[lane] == 0) continue;
        const auto direction = unit(wish->direction) ? unit(work_.state.axes.in_level(wish->direction)) : std::nullopt;
        if (direction && std::isfinite(wish->strength)) {
          directions.set(lane, *direction);
          strengths[lane] = static_cast<float>(std::clamp(wish->strength, -1e6, 1e6));
        }
        ++wish;
      }
      const Arrow way = agents_.sensor_frame.in(directions.packed<Flight>());
      write_scores(map_, work_.plan.sensor, eye, rule, aim_along(aim.valid, way, aim.strength * load(strengths.data())),
                   Toward{});
    }
  }

  void add_sightings(const Aim<Flight>& aim, const Seen<Flight>& seen, std::vector<Sighting>& sightings) const {
    const Axes& axes = work_.state.axes;
    const PerLane<float> valid = unpack(only(aim.valid, all(1.0F)));
    const PerLane<float> distances = unpack(seen.distance());
    const PerLane<float> radii = unpack(seen.radius);
    const PerLane<DVec3> directions = in_world(aim.direction);
    const PerLane<DVec3> velocities = in_world(seen.velocity);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (valid[lane] == 0) continue;
      const Body& body = *agents_.bodies[lane];
      sightings.push_back({axes.out(body.position), axes.out(body.velocity.xyz()), axes.out(body.forward.xyz()),
                           directions[lane], distances[lane], velocities[lane], radii[lane]});
    }
  }

  Arrow arrival_;  ///< The velocity that Arrive wants.
  Floats speed_;
  std::optional<Arrow> flatten_;
  const Work& work_;
  const Agents<Flight>& agents_;
  const ContextMap& map_;
  const Nearest* nearest_;
  Brakes<Flight>& brakes_;
};

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
