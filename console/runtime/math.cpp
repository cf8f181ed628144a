// Fixed-point arithmetic.

#include "internal.hpp"

namespace wend::console {

namespace {

/// Drops 8 bits from a number that is not negative.
[[gnu::always_inline]] inline int64_t shrunk(int64_t value) {
  return static_cast<int64_t>(uint64_t{high_word(value) >> 8} << 32 | shifted<8>(value));
}

}  // namespace

[[gnu::noinline]] int32_t clamp(int32_t value, int32_t low, int32_t high) { return least(most(value, low), high); }

[[gnu::noinline]] int32_t scale(int32_t value, int32_t share) {
  return (static_cast<int32_t>(shifted<15>(product(value, share))) + 1) >> 1;
}

[[gnu::noinline]] int32_t share_of(int32_t count, int32_t total) {
  if (count >= total) return one;
  if (count <= 0) return 0;
  // Both drop low bits until the division fits a word.
  for (; total >> 16 != 0; total >>= 1) count >>= 1;
  return static_cast<int32_t>((static_cast<uint32_t>(count) << 16) / static_cast<uint32_t>(total));
}

int32_t share_of(int64_t count, int64_t total) {
  if (count < 0) return 0;
  if (count >= total) return one;
  while (high_word(total) != 0 || static_cast<int32_t>(total) < 0) {
    count = shrunk(count);
    total = shrunk(total);
  }
  return share_of(static_cast<int32_t>(count), static_cast<int32_t>(total));
}

int32_t normalize(WendVec2& vector) {
  const WendVec2 whole = vector;
  int32_t x = magnitude(whole.x);
  int32_t z = magnitude(whole.z);
  if ((x | z) == 0) return 0;
  for (; (x | z) >= 1 << 15; x >>= 1) z >>= 1;
  for (; (x | z) < 1 << 14; x <<= 1) z <<= 1;
  // Two rounds of Newton's method, from a guess that is at most 12% off.
  const int32_t square = x * x + z * z;
  int32_t length = most(x, z) + (least(x, z) >> 1);
  for (int round = 0; round < 2; ++round) length = (length + square / length) >> 1;
  x = x * one / length;
  z = z * one / length;
  vector = {whole.x < 0 ? -x : x, whole.z < 0 ? -z : z};
  return scale(whole.x, vector.x) + scale(whole.z, vector.z);
}

int64_t side(const WendVec2& a, const WendVec2& b, const WendVec2& point) {
  return product(b.x - a.x, point.z - a.z) - product(b.z - a.z, point.x - a.x);
}

void move_toward(const WendVec2& from, const WendVec2& to, int32_t share, WendVec2& out) {
  out.x = from.x + scale(to.x - from.x, share);
  out.z = from.z + scale(to.z - from.z, share);
}

int32_t stride_toward(const WendVec3& from, const WendVec3& to, int32_t stride, WendVec2& move) {
  move = {to.x - from.x, to.z - from.z};
  WendVec2 direction = move;
  const int32_t length = normalize(direction);
  if (length > stride) move = {scale(stride, direction.x), scale(stride, direction.z)};
  return length;
}

[[gnu::noinline]] int32_t extent(int32_t x, int32_t z) { return magnitude(x) + magnitude(z); }

void copy(const WendPlace& from, WendPlace& to) {
  to.position.x = from.position.x;
  to.position.y = from.position.y;
  to.position.z = from.position.z;
  to.region = from.region;
}

}  // namespace wend::console
