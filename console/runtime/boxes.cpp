// Places boxes, casts segments at them, and tracks triggers.

#include "internal.hpp"

using namespace wend::console;

namespace wend::console {

[[gnu::noinline]] void grow(const WendBounds& box, int32_t radius, int32_t lift, int32_t height, WendBounds& out) {
  out.min = {box.min.x - radius, box.min.y + lift, box.min.z - radius};
  out.max = {box.max.x + radius, box.max.y + height, box.max.z + radius};
}

[[gnu::noinline]] bool is_inside(const WendBounds& box, const WendVec3& point) {
  return box.min.x < point.x && point.x < box.max.x && box.min.z < point.z && point.z < box.max.z &&
         box.min.y < point.y && point.y < box.max.y;
}

int32_t enter(const WendBounds& box, const WendVec3& from, const WendVec3& to, int& axis) {
  int32_t in = 0;
  int32_t out = one;
  axis = started_inside;
  for (int each = 0; each < 3; ++each) {
    const int32_t start = part(from, each);
    int32_t length = part(to, each) - start;
    int32_t to_near = part(box.min, each) - start;
    int32_t to_far = part(box.max, each) - start;
    if (length < 0) {
      const int32_t to_min = to_near;
      to_near = -to_far;
      to_far = -to_min;
      length = -length;
    }
    if (to_far <= 0 || to_near >= length) return missed;
    if (to_far < length) out = least(out, share_of(to_far, length));
    if (to_near < 0) continue;
    if (const int32_t share = share_of(to_near, length); share >= in) {
      in = share;
      axis = each;
    }
  }
  return in <= out ? in : missed;
}

}  // namespace wend::console

void wend_box_place(WendBox* box, const WendVec3* position, const int32_t rotation[9]) {
  for (int row = 0; row < 3; ++row) {
    int32_t low = part(*position, row);
    int32_t high = low;
    for (int column = 0; column < 3; ++column) {
      const int32_t unturned = row == column ? one : 0;
      const int32_t share = rotation != nullptr ? rotation[3 * row + column] * (one / 4096) : unturned;
      const int32_t a = scale(part(box->shape.min, column), share);
      const int32_t b = scale(part(box->shape.max, column), share);
      low += least(a, b);
      high += most(a, b);
    }
    part(box->bounds.min, row) = low;
    part(box->bounds.max, row) = high;
  }
}

int32_t wend_cast_boxes(const WendScene* scene, const WendVec3* from, const WendVec3* to) {
  int32_t first = WEND_NONE;
  int32_t earliest = missed;
  for (int32_t index = 0; index < scene->box_count; ++index) {
    const WendBox& box = scene->boxes[index];
    if (!is_solid(*scene, box)) continue;
    int axis;
    if (const int32_t share = enter(box.bounds, *from, *to, axis); share < earliest && axis != started_inside) {
      earliest = share;
      first = index;
    }
  }
  return first;
}

int32_t wend_triggers(const WendScene* scene, const WendWalker* walker, const WendVec3* from, uint32_t* inside,
                      WendTriggerEvent* events, int32_t capacity) {
  const WendVec3& feet = walker->place.position;
  int32_t count = 0;
  for (int32_t index = 0; index < scene->box_count; ++index) {
    const WendBox& box = scene->boxes[index];
    if (box.kind != WEND_BOX_TRIGGER) continue;
    uint32_t& word = inside[index >> 5];
    const uint32_t bit = 1U << (index & 31);
    const bool was_in = (word & bit) != 0;
    int32_t changes = was_in ? 1 : 0;
    if ((box.layers & ~scene->ignored_layers) != 0) {
      // One more on every side, since touching a trigger counts.
      WendBounds reach;
      grow(box.bounds, walker->settings.radius + 1, -1, walker->settings.height + 1, reach);
      int axis;
      if (is_inside(reach, feet)) {
        changes = 1 - changes;
      } else if (!was_in && enter(reach, *from, feet, axis) != missed) {
        changes = 2;
      }
    }
    for (; changes > 0 && count < capacity; --changes) {
      word ^= bit;
      events[count].box = static_cast<uint16_t>(index);
      events[count++].entered = (word & bit) != 0;
    }
  }
  return count;
}
