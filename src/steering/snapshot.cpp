#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>

#include "steering/state.hpp"
#include "wend/core/internal/run_tasks.hpp"

namespace wend::steering {
namespace {

constexpr std::size_t chunk = 1024;
constexpr std::size_t look_ahead = 12;
/// An agent that is not going anywhere gives way as if it had this share of its priority.
constexpr float idle_priority = 0.2F;
constexpr float idle_pace = 0.65F;  ///< Of its top speed: it is only edging back to its place.

bool is_due(const Body& body, std::uint32_t slot, double time, double seconds) {
  if (body.interval == 0 || body.undecided) return true;
  const double phase = slot * 0.6180339887498949;  // Spreads the turns evenly over the steps.
  return std::floor((time + seconds) / body.interval + phase) != std::floor(time / body.interval + phase);
}

void collect_balls(const State& state, Group& group, std::size_t part, double seconds) {
  Extent extent;
  const std::size_t end = std::min(group.members.size(), (part + 1) * chunk);
  for (std::size_t member = part * chunk; member < end; ++member) {
    const std::uint32_t slot = group.members[member];
    const Body& body = state.bodies[slot];
    const double corner = group.boxes > 0 ? glm::length(state.entries.at(slot)->half_size) : 0;
    const Quad ball = Quad::of(body.position, std::max(body.radius, 0.0F) + corner);
    group.balls[member] = ball;
    extent.add(ball, body.height);
    group.queues[member] =
        body.profile == no_profile ? no_profile : 2 * body.profile + (is_due(body, slot, state.time, seconds) ? 0 : 1);
  }
  group.extents[part] = extent;
}

/// Others may count on an agent to do its part only if it avoids its own group.
bool gives_way(const State& state, const Body& body) {
  if (body.profile == no_profile || body.velocity.w == 0) return false;
  return std::ranges::any_of(state.plans[body.profile].senses,
                             [&](const Sense& sense) { return sense.avoided && sense.group == body.group; });
}

Record record_of(const State& state, const Body& body) {
  const Quad place = Quad::of(body.position, body.radius);
  const Quad& decided = body.decided;
  const float pace = decided.w / std::max(body.velocity.w, 1e-12F);
  const float priority = gives_way(state, body) ? body.priority * (pace < idle_pace ? idle_priority : pace) : 0;
  return {place,
          Quad::of(body.position - place.xyz(), place.z + body.height),
          {body.velocity.x, body.velocity.y, body.velocity.z, body.significance},
          {decided.x * decided.w, decided.y * decided.w, decided.z * decided.w, priority}};
}

BoxRecord box_record_of(const Body& body, const Entry& entry) {
  const Frame frame = body.frame();
  const DVec3 half = entry.half_size;
  const DVec3 bounds = glm::abs(frame.forward) * half.x + glm::abs(frame.left()) * half.y + glm::abs(frame.up) * half.z;
  return {Quad::of(frame.forward, half.x), Quad::of(frame.left(), half.y), Quad::of(frame.up, half.z),
          Quad::of(bounds + std::max<double>(body.radius, 0), entry.one_sided ? 1 : 0)};
}

void fill_records(const State& state, Group& group, std::size_t part) {
  const auto end = static_cast<std::uint32_t>(std::min(group.members.size(), (part + 1) * chunk));
  for (auto place = static_cast<std::uint32_t>(part * chunk); place < end; ++place) {
    if (place + look_ahead < end) {
      const Body& soon = state.bodies[group.slot_at(place + look_ahead)];
      hwy::Prefetch(&soon.position);
      hwy::Prefetch(&soon.forward);
    }
    const std::uint32_t slot = group.slot_at(place);
    group.records[place] = record_of(state, state.bodies[slot]);
    if (group.needs_box_records())
      group.box_records[place] = box_record_of(state.bodies[slot], *state.entries.at(slot));
  }
}

}  // namespace

void take_snapshot(State& state, double seconds) {
  for (Group& group : state.groups) {
    if (!group.changed.exchange(false) && group.agents == 0) continue;
    const std::size_t count = group.members.size();
    const std::size_t parts = (count + chunk - 1) / chunk;
    group.balls.resize(count);
    group.queues.resize(count);
    group.extents.resize(parts);
    group.records.resize(count);
    group.box_records.resize(group.needs_box_records() ? count : 0);

    internal::run_tasks(state.settings.tasks, parts,
                        [&](std::size_t part) { collect_balls(state, group, part, seconds); });
    group.extent = {};
    for (const Extent& part : group.extents) group.extent.add(part);
    group.grid.build(group.balls, group.extent, group.range, state.axes.flight());
    internal::run_tasks(state.settings.tasks, parts, [&](std::size_t part) { fill_records(state, group, part); });
  }
}

}  // namespace wend::steering
