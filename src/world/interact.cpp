#include <algorithm>
#include <cmath>
#include <limits>

#include "wend/core/internal/trig.hpp"
#include "world/state.hpp"

namespace wend::running {
namespace {

constexpr double eye_share = 0.9;  // Of the agent's height.

bool faces(const Agent& agent, DVec3 target, double degrees) {
  const DVec2 toward = ground(target - agent.position());
  return glm::dot(toward, agent.walker.facing()) >= internal::direction_of(degrees).x * glm::length(toward) - 1e-9;
}

bool sees(const WorldState& world, const Agent& agent, const ObjectEntry& object, const Box& box) {
  const DVec3 eye = agent.position() + DVec3{0, eye_share * agent.given.walker.height, 0};
  // The look ends just short of the box, since the object's own triangles may be among the level's.
  const DVec3 away = eye - box.centre();
  const DVec3 half = box.size() / 2.0 + 1e-3;
  const DVec3 halves = glm::abs(away) / half;
  const double outside = std::max({halves.x, halves.y, halves.z});
  return outside <= 1 ||
         world.collision.line_of_sight(eye, box.centre() + away / outside,
                                       {.mask = agent.given.mask, .ignore = object.collider}, world.level.get());
}

}  // namespace

ObjectId usable_object(const WorldState& world, const Agent& agent) {
  const DVec3 middle = agent.position() + DVec3{0, agent.given.walker.height / 2, 0};
  ObjectId best;
  double least = std::numeric_limits<double>::infinity();
  world.objects.pool.for_each([&](ObjectId id, const ObjectEntry& object) {
    const std::optional<Interactable>& use = object.given.interactable;
    if (!use || !object.given.enabled || (object.given.layers & agent.given.mask) == 0) return;
    if (world.time < object.usable_from - 1e-9) return;
    const Box box = world.collision.bounds(object.collider);
    const double distance = glm::distance(middle, box.centre());
    if (distance > use->radius || distance >= least) return;
    if (use->require_line_of_sight &&
        !(faces(agent, box.centre(), use->facing_angle) && sees(world, agent, object, box))) {
      return;
    }
    best = id;
    least = distance;
  });
  return best;
}

void interact(const Turn& turn) {
  const ObjectId id = usable_object(turn.world, turn.agent);
  ObjectEntry* object = turn.world.objects.pool.find(id);
  if (object == nullptr) return;
  const Interactable& use = *object->given.interactable;
  object->usable_from = use.repeatable ? turn.world.time + use.cooldown : std::numeric_limits<double>::infinity();
  Event& event = turn.emit(EventKind::interact);
  event.object = id;
  event.name = object->name;
}

}  // namespace wend::running
