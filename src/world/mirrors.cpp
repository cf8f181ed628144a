#include "world/mirrors.hpp"

#include <algorithm>

#include "world/state.hpp"

namespace wend::running {
namespace {

Percept percept_of(const Box& box, Space space, double step) {
  constexpr double least_height = 0.01;
  Percept percept{.position = box.centre(), .half_size = box.size() / 2.0};
  if (space == Space::xyz) return percept;
  percept.height = std::max(box.size().y - step, least_height);
  percept.position.y = box.max.y - step - percept.height;
  return percept;
}

}  // namespace

void BoxMirror::update(const WorldState& world, Steering& steering, double seconds, double step) {
  copies_.resize(world.objects.pool.slot_count());
  for (std::uint32_t slot = 0; slot < copies_.size(); ++slot) {
    const ObjectEntry* object = world.objects.pool.at(slot);
    const bool seen = object != nullptr && object->given.enabled && object->given.collision != Collision::none &&
                      (object->given.layers & mask_) != 0;
    const Box bounds = seen ? world.collision.bounds(object->collider) : Box{};
    Copy& copy = copies_[slot];
    if (bounds == copy.bounds && !copy.moving) continue;

    const bool same_size = seen && copy.percept && glm::distance(bounds.size(), copy.bounds.size()) < 1e-6;
    if (copy.percept && !same_size) (void)steering.remove(std::exchange(copy.percept, {}));
    copy.bounds = bounds;
    copy.moving = seen && object->moved_from && seconds > 0;
    if (!seen) continue;
    Percept percept = percept_of(bounds, steering.space(), step);
    const DVec3 velocity = copy.moving ? (bounds.centre() - object->moved_from->centre()) / seconds : DVec3{0};
    percept.velocity = glm::length(velocity) <= max_steering_extent ? velocity : DVec3{0};
    if (same_size) {
      (void)steering.move(copy.percept, percept.position, percept.velocity);
    } else {
      percept.group = group_;
      copy.percept = steering.add(percept).value_or(PerceptId{});
    }
  }
}

void add_in_pieces(std::vector<Wall>& walls, Wall wall, double longest) {
  constexpr double most_cuts = 255;
  const DVec3 start = wall.from;
  const DVec3 end = wall.to;
  const int pieces = 1 + static_cast<int>(std::min(most_cuts, glm::distance(start, end) / longest));
  for (int piece = 1; piece <= pieces; ++piece) {
    wall.to = glm::mix(start, end, static_cast<double>(piece) / pieces);
    walls.push_back(wall);
    wall.from = wall.to;
  }
}

void WallMirror::clear(Steering& steering) {
  for (PerceptId& percept : percepts_) {
    if (percept) (void)steering.remove(std::exchange(percept, {}));
  }
}

}  // namespace wend::running
