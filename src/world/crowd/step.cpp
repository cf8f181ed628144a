// The crowd's part of a world's step.
#include <algorithm>
#include <cmath>

#include "wend/core/internal/run_tasks.hpp"
#include "world/crowd/crowd.hpp"
#include "world/walker/motion.hpp"

namespace wend::running {
namespace {

/// Calls `visit(slot, batch)` for each member of the crowd, on the world's threads.
template <class Visit>
void for_each_member(WorldState& world, const Visit& visit) {
  const auto slots = static_cast<std::uint32_t>(world.care.size());
  const auto run_batch = [&world, &visit](std::size_t batch) {
    const auto first = static_cast<std::uint32_t>(batch * batch_size);
    const auto end = std::min(first + batch_size, static_cast<std::uint32_t>(world.care.size()));
    for (std::uint32_t slot = first; slot < end; ++slot) {
      if (world.care[slot] >= Care::stirred) visit(slot, batch);
    }
  };
  internal::run_tasks(world.settings.tasks, (slots + batch_size - 1) / batch_size, run_batch);
}

/// Stirs the members that a box may touch in this step.
void find_boxes(WorldState& world, double seconds) {
  Crowd& crowd = *world.crowd;
  const bool before = std::exchange(crowd.among_boxes, false);
  DVec3 swept{0};
  world.objects.pool.for_each([&](ObjectId /*id*/, const ObjectEntry& object) {
    crowd.among_boxes = crowd.among_boxes || (object.given.enabled && object.given.collision != Collision::none);
    if (!object.moved_from) return;
    const Box now = world.collision.bounds(object.collider);
    swept = glm::max(swept,
                     glm::max(glm::abs(now.min - object.moved_from->min), glm::abs(now.max - object.moved_from->max)));
  });
  if (!before && !crowd.among_boxes) return;

  while (crowd.overlaps.size() * batch_size < world.care.size()) crowd.overlaps.emplace_back().reserve(16);
  for_each_member(world, [&](std::uint32_t slot, std::size_t batch) {
    const Agent& agent = *world.agents.pool.at(slot);
    Member& member = crowd.members[slot];
    // It may get an order in this step, and so move faster than it does now.
    const WalkerSettings& walker = agent.walker.settings();
    const double stride = 0.05 + seconds * (member.changed ? std::max(walker.speed, walker.sprint_speed)
                                                           : std::max(walker.speed, member.speed));
    const auto floor =
        member.changed && agent.walker.place() ? world.map.position(*agent.walker.place()) : std::nullopt;
    const DVec3 ride = floor ? glm::abs(*floor - agent.walker.position()) : DVec3{0};
    world.collision.overlap(agent.walker.bounds().grown(swept + ride + stride), crowd.overlaps[batch],
                            {.mask = member.mask});
    member.near_box = !crowd.overlaps[batch].empty();
    if (member.near_box) world.care[slot] = Care::stirred;
  });
}

/// Takes the steering's move on to the floor, and aims anew. False if the member must be attended to.
bool advance(const WorldState& world, Agent& agent, Member& member, double seconds) {
  constexpr double off_course = 1e-4;  // Metres.
  constexpr double off_height = 0.02;
  if (member.mode == Member::Mode::away) return false;
  Steering& steering = world.crowd->steering;
  const DVec3 steered = steering.state(member.percept)->position;
  DVec2 move = ground(steered - member.position);
  // A navmesh can carry it to where the steering does not reach.
  if (std::abs(member.position.x) > max_steering_extent || std::abs(member.position.z) > max_steering_extent) move *= 0;
  if (member.near_box) {
    member.steered = move;
    return false;
  }

  const auto end =
      world.map.slide(*agent.walker.place(), ground(member.position) + move, {.costs = &agent.given.costs});
  if (!end) return false;
  const DVec2 moved = ground(end->position - member.position);
  member.position = end->position;
  WalkerMotion::glide(agent.walker, *end);
  WalkerMotion::set_pace(agent.walker, moved / seconds, member.speed);
  const DVec3 miss = glm::abs(end->position - steered);
  if (miss.x > off_course || miss.z > off_course) {
    (void)steering.move(member.percept, end->position, agent.walker.velocity());
  } else if (miss.y > off_height) {
    (void)steering.move(member.percept, end->position);
  }
  return guide(world, agent, member, moved, seconds);
}

/// Puts the agents that are not of the crowd where they were `ago` seconds before the step's end.
void show_outsiders(WorldState& world, double ago) {
  Crowd& crowd = *world.crowd;
  for (std::uint32_t slot = 0; slot < world.care.size(); ++slot) {
    if (world.care[slot] != Care::alone) continue;
    const Agent& agent = *world.agents.pool.at(slot);
    Member& member = crowd.members[slot];
    DVec3 velocity = agent.velocity();
    velocity.y = 0;
    member.position = agent.position() - velocity * ago;
    if (member.percept) (void)crowd.steering.move(member.percept, member.position, velocity);
  }
}

}  // namespace

void prepare_crowd(WorldState& world, double seconds) {
  mirror_scenery(world, seconds);
  find_boxes(world, seconds);
}

void move_crowd(WorldState& world, double seconds) {
  Crowd& crowd = *world.crowd;
  show_outsiders(world, seconds);
  attend(world, 0);
  const int substeps = static_cast<int>(std::ceil(seconds / longest_substep * (1 - 1e-9)));
  for (int done = 0; done < substeps; ++done) {
    const double substep = seconds / substeps;
    if (done > 0) show_outsiders(world, seconds - done * substep);
    (void)crowd.steering.step(substep);
    for_each_member(world, [&](std::uint32_t slot, std::size_t /*batch*/) {
      if (!advance(world, *world.agents.pool.at(slot), crowd.members[slot], substep)) world.care[slot] = Care::stirred;
    });
    if (world.triggers.pool.slot_count() > 0) move_bodies(world);
    attend(world, substep);
  }
}

void move_bodies(WorldState& world) {
  for (std::uint32_t slot = 0; slot < world.care.size(); ++slot) {
    const Member& member = world.crowd->members[slot];
    if (world.care[slot] == Care::calm) (void)world.collision.move_body(member.body, member.position);
  }
}

}  // namespace wend::running
