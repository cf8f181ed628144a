#include <algorithm>
#include <cmath>

#include "world/state.hpp"

namespace wend::running {
namespace {

/// Metres by which an agent must leave a box before it can collide with it anew.
constexpr double parting_distance = 0.01;

/// The part of an agent that a box pushes, and does not lift.
Box above_step(Box body, const Turn& turn) {
  const auto& place = turn.agent.walker.place();
  const Navmesh* navmesh = place ? turn.world.map.navmesh(place->mesh) : nullptr;
  body.min.y = std::min(body.max.y, body.min.y + (navmesh != nullptr ? navmesh->info() : NavmeshInfo{}).max_step);
  return body;
}

/// How far each side of `box` reaches past the opposite side of `body`. They overlap where all six are positive.
struct Depths {
  Depths(const Box& body, const Box& box) : ahead(box.max - body.min), behind(body.max - box.min) {}

  [[nodiscard]] double operator[](int side) const { return side < 3 ? ahead[side] : behind[side - 3]; }
  /// The move, seen from above, that takes the body out through a side.
  [[nodiscard]] static DVec2 way_out(int side, double depth) {
    DVec3 way{0};
    way[side % 3] = side < 3 ? depth : -depth;
    return ground(way);
  }

  DVec3 ahead;
  DVec3 behind;
};

/// The push of a box whose sides all move evenly, so that one that turns or grows pushes too. Zero unless it strikes.
DVec2 swept_push(const Depths& before, const Depths& after) {
  double enter = -1;
  double leave = 1;
  int striking = -1;
  for (int side = 0; side < 6; ++side) {
    const double from = before[side] - 2 * contact_tolerance;
    const double to = after[side] - 2 * contact_tolerance;
    if (from <= 0 && to <= 0) return DVec2{0};
    if (from <= 0 && from / (from - to) > enter) {
      enter = from / (from - to);
      striking = side;
    }
  }
  for (int side = 0; side < 6 && striking >= 0; ++side) {
    // A box that has passed right through would have pushed the body ahead of it.
    const bool passed = side == (striking + 3) % 6;
    if (!passed && after[side] < 0 && before[side] > 0) {
      leave = std::min(leave, before[side] / (before[side] - after[side]));
    }
  }
  if (striking < 0 || enter >= leave) return DVec2{0};
  return Depths::way_out(striking, before[striking] + (after[striking] - before[striking]) * leave);
}

DVec2 shortest_way_out(const Depths& depths) {
  int best = 0;
  for (int side = 0; side < 6; ++side) {
    if (depths[side] <= 2 * contact_tolerance) return DVec2{0};
    if (side % 3 != 1 && depths[side] < depths[best]) best = side;
  }
  return Depths::way_out(best, depths[best]);
}

void push_by(const Turn& turn, ColliderId collider, DVec2 offset) {
  if (offset == DVec2{0}) return;
  turn.touch(collider);
  const DVec3 before = turn.agent.walker.position();
  // The box is already where it ends up, which must not stand in the way of its own push.
  (void)turn.world.collision.set_enabled(collider, false);
  turn.push(offset * std::min(1.0, 9999 / glm::length(offset)));
  (void)turn.world.collision.set_enabled(collider, true);
  Journey& journey = turn.agent.journey;
  if (journey.goal && glm::distance(before, turn.agent.walker.position()) > contact_tolerance) {
    journey.wants_plan = true;
  }
}

}  // namespace

void yield_to_boxes(const Turn& turn, const Box& before) {
  WorldState& world = turn.world;
  const LayerMask mask = turn.agent.given.mask;
  const Box body_before = above_step(before, turn);
  Box body = above_step(turn.agent.walker.bounds(), turn);
  for (const ObjectId id : world.moved_objects) {
    const ObjectEntry* object = world.objects.pool.find(id);
    if (object == nullptr || !object->moved_from || !object->given.enabled || (object->given.layers & mask) == 0) {
      continue;
    }
    const DVec2 push = swept_push({body_before, *object->moved_from}, {body, world.collision.bounds(object->collider)});
    if (push == DVec2{0}) continue;
    push_by(turn, object->collider, push);
    body = above_step(turn.agent.walker.bounds(), turn);
  }

  // What remains has appeared round the agent, come down on it, or pinned it against a wall.
  world.collision.overlap(body, world.overlaps, {.mask = mask});
  for (const ColliderId collider : world.overlaps) {
    const Depths depths(above_step(turn.agent.walker.bounds(), turn), world.collision.bounds(collider));
    push_by(turn, collider, shortest_way_out(depths));
  }
}

void update_contacts(const Turn& turn) {
  WorldState& world = turn.world;
  Agent& agent = turn.agent;
  const DVec3 shift = agent.position() - agent.walker.position();
  const Box body{agent.walker.bounds().min + shift, agent.walker.bounds().max + shift};
  world.collision.overlap(body.grown(DVec3{2 * contact_tolerance}), world.overlaps, {.mask = agent.given.mask});
  for (const ColliderId collider : world.overlaps) turn.touch(collider);

  std::erase_if(agent.touching, [&](ObjectId id) {
    const ObjectEntry* object = world.objects.pool.find(id);
    if (object == nullptr || !object->given.enabled) return true;
    const Depths depths(body, world.collision.bounds(object->collider));
    const DVec3 least = glm::min(depths.ahead, depths.behind);
    return std::min({least.x, least.y, least.z}) < -parting_distance;
  });
}

}  // namespace wend::running
