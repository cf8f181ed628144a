#include "steering/batch/batch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

// Batches are at most 8 floats wide and are held in structs, so wider and sizeless vectors would add nothing.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "steering/batch/batch.cpp"
#include <hwy/foreach_target.h>  // Compiles this file again for each instruction set. It must precede highway.h.

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "steering/batch/control_inl.hpp"
#include "steering/batch/family_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

template <bool Flight>
HWY_NOINLINE void fill_insight(const Work& work, const Agents<Flight>& agents, const Nearest* nearest,
                               const ContextMap& map, const Choice<Flight>& choice, Floats speed) {
  Insight& insight = *work.insight;
  const Axes& axes = work.state.axes;
  const Frame frame{unpack(agents.sensor_frame.forward)[0], Flight ? unpack(agents.sensor_frame.up)[0] : own_up};
  for (Receptor receptor : work.plan.sensor.receptors) {
    receptor.direction = axes.out(frame.to_world(receptor.direction));
    receptor.offset = axes.out(frame.to_world(receptor.offset));
    insight.receptors.push_back(receptor);
  }
  insight.values.resize(map.objectives);
  for (std::size_t objective = 0; objective < map.objectives; ++objective) {
    for (std::size_t i = 0; i < map.receptors; ++i) insight.values[objective].push_back(map.row(objective)[i * lanes]);
  }
  for (std::size_t sense = 0; sense < work.plan.senses.size(); ++sense) {
    const Group& group = work.state.groups[work.plan.senses[sense].group];
    for (std::size_t i = 0; i < nearest[sense].count; ++i) {
      insight.percepts.push_back(
          work.state.entries.id_at(group.slot_at(hn::GetLane(nearest[sense].keys[i]) & place_mask)));
    }
  }
  insight.decision = {axes.out(frame.to_world(unpack(choice.direction)[0])), unpack(speed)[0],
                      static_cast<int>(unpack(choice.receptor)[0])};
}

template <bool Flight>
void run_in_space(const Work& work) {
  const Plan& plan = work.plan;
  const ContextMap map{work.scratch.rows.data(), plan.receptor_count(), plan.given.objectives.size()};
  const Motor<Flight> motor(work);
  Solver<Flight> solver(plan, map);
  Agents<Flight> agents;
  Nearest nearest[max_senses];
  Brakes<Flight> brakes;
  for (std::size_t first = 0; first < work.seats.size(); first += lanes) {
    for (std::size_t next = first + lanes; next < std::min(first + 2 * lanes, work.seats.size()); ++next) {
      const Body& soon = work.state.bodies[work.seats[next].slot];
      hwy::Prefetch(&soon.position);
      hwy::Prefetch(&soon.forward);
      if constexpr (Flight) hwy::Prefetch(&soon.up);
    }
    load_agents(work, work.seats.subspan(first, std::min(lanes, work.seats.size() - first)), agents);
    brakes.clear();
    Choice<Flight> choice{agents.last_direction, zero()};
    Floats speed = agents.last_speed;
    if (work.decide) {
      for (std::size_t i = 0; i < plan.senses.size(); ++i) {
        const Group& group = work.state.groups[plan.senses[i].group];
        if (!group.members.empty()) find_nearest(agents, group, plan.senses[i], nearest[i]);
      }
      std::fill(map.row(0), map.spare(0), 0.0F);
      Family<Flight> family(work, agents, map, nearest, brakes);
      for (const Rule& rule : plan.rules) family.apply(rule);
      process(work, agents, map);
      choice = solver.solve(agents.last_direction);
      speed = only(choice.receptor >= zero(), family.speed_along(choice.direction));
    }
    if (work.insight != nullptr) {
      fill_insight(work, agents, nearest, map, choice, speed);
    } else {
      motor.drive(agents, choice, speed, brakes);
    }
  }
}

void run_vectors(const Work& work) {
  Scratch& scratch = work.scratch;
  const std::size_t rows = work.plan.given.objectives.size() + ContextMap::spare_rows;
  scratch.rows.resize(std::max(scratch.rows.size(), rows * work.plan.receptor_count() * lanes));
  if (work.state.axes.flight()) {
    run_in_space<true>(work);
  } else {
    run_in_space<false>(work);
  }
}

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wend::steering {

HWY_EXPORT(run_vectors);

void run_batches(const Work& work) { HWY_DYNAMIC_DISPATCH(run_vectors)(work); }

}  // namespace wend::steering
#endif
