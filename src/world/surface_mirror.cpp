#include "world/surface_mirror.hpp"

#include "wend/core/internal/trig.hpp"

namespace wend::running {
namespace {

std::vector<Wall> walls_of(const Surface& surface) {
  std::vector<Wall> walls;
  for (const SurfaceSegment& segment : surface.segments()) {
    if (segment.one_way) continue;
    add_in_pieces(walls, {.from = {segment.from, 0}, .to = {segment.to, 0}, .one_sided = true},
                  surface.settings().max_clearance);
  }
  return walls;
}

}  // namespace

void SurfaceMirror::update(const PlatformMap& map, Steering& steering, double seconds) {
  for (Copy& copy : copies_) {
    const Surface* now = map.surface(copy.id);
    if (!copy.surface || (now != nullptr && now->segments().data() == copy.surface->segments().data())) continue;
    copy.walls.clear(steering);
    copy.surface.reset();
  }
  for (const SurfaceId id : map.surfaces()) {
    if (id.index >= copies_.size()) copies_.resize(id.index + 1);
    Copy& copy = copies_[id.index];
    const Placement2 now = *map.placement(id);
    const bool is_new = !copy.surface;
    if (!is_new && !copy.moving && now == copy.placement) continue;
    if (is_new) copy = {id, *map.surface(id), now, false, WallMirror(walls_of(*map.surface(id)))};

    const DVec2 axis = internal::direction_of(now.angle) * now.scale;
    const auto to_world = [&](DVec3 local) {
      return DVec3{now.position + axis * local.x + DVec2{-axis.y, axis.x} * local.y, 0};
    };
    const bool turned = is_new || now.angle != copy.placement.angle || now.scale != copy.placement.scale;
    if (turned) copy.walls.place(steering, to_world);
    const DVec2 velocity = seconds > 0 ? (now.position - copy.placement.position) / seconds : DVec2{0};
    copy.moving = velocity != DVec2{0} && glm::length(velocity) <= max_steering_extent;
    if (!turned || copy.moving) copy.walls.shift(steering, to_world, {copy.moving ? velocity : DVec2{0}, 0});
    copy.placement = now;
  }
}

}  // namespace wend::running
