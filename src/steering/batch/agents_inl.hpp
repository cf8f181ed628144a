// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_AGENTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_AGENTS_INL
#undef WEND_AGENTS_INL
#else
#define WEND_AGENTS_INL
#endif

#include "steering/batch/batch.hpp"
#include "steering/batch/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

/// A vector's worth of agents, as a structure of arrays. Spare lanes repeat the last agent.
template <bool Flight>
struct Agents {
  using Arrow = Arrows<Flight>;

  std::size_t count = 0;
  PerLane<const Body*> bodies;
  PerLane<std::uint32_t> slots;
  PerLane<std::uint32_t> places;  ///< In their own groups.
  PerLane<std::uint32_t> groups;
  PerLane<float> intervals;

  // In the world.
  Quads place;  ///< As in a Record.
  Quads fine;
  Floats priority;
  Floats max_speed;
  Arrow body_forward;
  Arrow body_up;
  Frames<Flight> sensor_frame;

  // In the sensor's frame.
  Arrow velocity;
  Arrow forward;
  Arrow last_direction;
  Floats last_speed;
  Mask has_target;
  Mask passes_target;  ///< It is a waypoint.
  Mask has_leader;
  Arrow to_target;
  Floats target_distance;

  HWY_INLINE Frames<Flight> body_frame() const { return Frames<Flight>::of(body_forward, body_up); }
};

template <bool Flight>
HWY_INLINE Frames<Flight> sensor_frame_of(SensorFrame kind, const Agents<Flight>& agents) {
  using Arrow = Arrows<Flight>;
  if (kind == SensorFrame::world) return Frames<Flight>::of(Arrow::ahead(), Arrow::of(Float3{own_up}));
  if (kind == SensorFrame::agent) return agents.body_frame();
  const Arrow way = agents.to_target * (all(1.0F) / hn::Max(agents.target_distance, all(tiny)));
  return agents.body_frame().facing(pick(agents.target_distance > all(1e-6F), way, agents.body_forward));
}

template <bool Flight>
HWY_INLINE void load_targets(Agents<Flight>& agents) {
  LaneVectors offsets;
  PerLane<float> kinds;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const Body& body = *agents.bodies[lane];
    offsets.set(lane, body.target - body.position);
    kinds[lane] = static_cast<float>(body.target_kind);
  }
  const Floats kind = load(kinds.data());
  agents.has_target = kind > zero();
  agents.passes_target = kind == all(static_cast<float>(TargetKind::waypoint));
  agents.has_leader = kind == all(static_cast<float>(TargetKind::leader));
  agents.to_target = pick(agents.has_target, offsets.packed<Flight>(), Arrows<Flight>::nothing());
  agents.target_distance = agents.to_target.length();
}

template <bool Flight>
HWY_INLINE void load_agents(const Work& work, std::span<const Seat> seats, Agents<Flight>& agents) {
  using Arrow = Arrows<Flight>;
  agents.count = seats.size();
  PerLane<const Record*> records;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const Seat& seat = seats[std::min(lane, seats.size() - 1)];
    const Body& body = work.state.bodies[seat.slot];
    agents.bodies[lane] = &body;
    agents.slots[lane] = seat.slot;
    agents.places[lane] = seat.place;
    agents.groups[lane] = body.group;
    agents.intervals[lane] = body.interval;
    records[lane] = &work.state.groups[body.group].records[seat.place];
  }
  load_targets(agents);
  agents.place = gather(records, &Record::place);
  agents.fine = gather(records, &Record::fine);
  agents.priority = gather(records, &Record::intent).w;
  const Quads velocity = gather(agents.bodies, &Body::velocity);
  const Quads decided = gather(agents.bodies, &Body::decided);
  const Arrow forward = gather(agents.bodies, &Body::forward).template xyz<Flight>();
  const Arrow up = Flight ? gather(agents.bodies, &Body::up).template xyz<Flight>() : Arrow::nothing();
  agents.body_forward = forward;
  agents.body_up = up;

  const Frames<Flight> frame = sensor_frame_of(work.plan.given.frame, agents);
  agents.sensor_frame = frame;
  agents.max_speed = velocity.w;
  agents.velocity = frame.in(velocity.xyz<Flight>());
  agents.forward = frame.in(forward);
  agents.last_direction = frame.in(decided.xyz<Flight>());
  agents.last_speed = decided.w;
  agents.to_target = frame.in(agents.to_target);
}

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
