// What the runtime's files share. Three things would call a library on MIPS I, and are avoided throughout: dividing
// 64-bit numbers, shifting them by other than 32, and copying or clearing a struct of over 12 bytes.
#pragma once

#include "../wend_console.h"

namespace wend::console {

// ---- Arithmetic

/// Shares and directions are 16.16 numbers.
constexpr int32_t one = 1 << 16;
/// Further than any two points are apart along an axis.
constexpr int32_t far_off = 3 * WEND_RANGE;

[[gnu::always_inline]] inline int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }
[[gnu::always_inline]] inline int32_t most(int32_t a, int32_t b) { return a < b ? b : a; }
[[gnu::always_inline]] inline int32_t magnitude(int32_t a) { return a < 0 ? -a : a; }
[[gnu::always_inline]] inline int64_t product(int32_t a, int32_t b) { return int64_t{a} * b; }
[[gnu::always_inline]] inline uint32_t high_word(int64_t value) { return static_cast<uint32_t>(value >> 32); }

/// The low word of `value >> Bits`.
template <int Bits>
[[gnu::always_inline]] inline uint32_t shifted(int64_t value) {
  return static_cast<uint32_t>(value) >> Bits | high_word(value) << (32 - Bits);
}

[[gnu::always_inline]] inline WendVec2 ground(const WendVec3& point) { return {point.x, point.z}; }
[[gnu::always_inline]] inline bool same(const WendVec2& a, const WendVec2& b) { return a.x == b.x && a.z == b.z; }

/// X, Y or Z.
[[gnu::always_inline]] inline int32_t& part(WendVec3& vector, int axis) {
  return *reinterpret_cast<int32_t*>(reinterpret_cast<char*>(&vector) + axis * sizeof(int32_t));
}
[[gnu::always_inline]] inline int32_t part(const WendVec3& vector, int axis) {
  return *reinterpret_cast<const int32_t*>(reinterpret_cast<const char*>(&vector) + axis * sizeof(int32_t));
}

int32_t clamp(int32_t value, int32_t low, int32_t high);
/// `value` times a share, rounded.
int32_t scale(int32_t value, int32_t share);
/// `count / total` as a share from 0 to `one`, good to 15 bits.
int32_t share_of(int32_t count, int32_t total);
int32_t share_of(int64_t count, int64_t total);
/// Scales a vector to the length `one`, and returns the length that it had. Both are good to 13 bits.
int32_t normalize(WendVec2& vector);
/// Exact: positive when `point` is on the inner side, or left, of the line from `a` to `b`.
int64_t side(const WendVec2& a, const WendVec2& b, const WendVec2& point);
/// `out` may be `from`.
void move_toward(const WendVec2& from, const WendVec2& to, int32_t share, WendVec2& out);
/// Sets `move` to the level way between two points, cut to at most `stride`. Returns the whole way's length.
int32_t stride_toward(const WendVec3& from, const WendVec3& to, int32_t stride, WendVec2& move);
/// The sum of the parts' sizes.
int32_t extent(int32_t x, int32_t z);
void copy(const WendPlace& from, WendPlace& to);

// ---- Floors

void place_on(const WendLevel& level, int32_t region, const WendVec2& point, WendPlace& out);
/// The point of a region that is closest to `point`, seen from above. It is never outside, however little.
/// Unless it may move, a point outside gives nothing.
bool place_within(const WendLevel& level, int32_t region, const WendVec2& point, WendPlace& out, bool may_move = true);
/// Closed ground may be left, and crossed on the way out. `from` may be WEND_NONE.
bool may_enter(const WendLevel& level, uint32_t blocked_tags, int32_t from, int32_t to);

/// What ends a straight move.
struct Stop {
  int32_t share;    // Of the move.
  WendVec2 normal;  // Back toward the mover.
  int32_t region;   // Where the move ends, stopped or not.
  const WendBox* box;
  uint32_t event;  // The trace sets it to WEND_OBSTRUCTED at closed ground.
  bool open;       // An edge that may be walked off.
};

/// Follows a line from region to region with exact tests, so it cannot slip between two. Returns whether it got there.
/// It starts in `stop.region`.
bool trace(const WendScene& scene, const WendVec2& from, const WendVec2& to, Stop& stop);

// ---- Boxes

constexpr int32_t missed = one + 1;
constexpr int started_inside = -1;

[[gnu::always_inline]] inline bool is_solid(const WendScene& scene, const WendBox& box) {
  return box.kind != WEND_BOX_TRIGGER && (box.layers & ~scene.ignored_layers) != 0;
}

/// Where the feet of a body would be inside `box`, if the body reaches from `lift` to `height` above them.
void grow(const WendBounds& box, int32_t radius, int32_t lift, int32_t height, WendBounds& out);
/// Touching is not inside.
bool is_inside(const WendBounds& box, const WendVec3& point);
/// The share of a segment at which it enters a box and the axis of that face, or `missed`.
int32_t enter(const WendBounds& box, const WendVec3& from, const WendVec3& to, int& axis);

}  // namespace wend::console
