// Fixed-point arithmetic.

#include "wend_internal.hpp"

namespace wend::console {

[[gnu::noinline]] int32_t clamp(int32_t value, int32_t low, int32_t high) { return least(most(value, low), high); }

[[gnu::noinline]] int32_t scale(int32_t value, int32_t share) {
  return (static_cast<int32_t>(shifted<15>(product(value, share))) + 1) >> 1;
}

int32_t share_of(int64_t count, int64_t total) {
  if (count >= total) return one;
  if (count <= 0) return 0;
  // Both drop low bits until the division fits a word.
  auto top = static_cast<uint32_t>(count);
  auto bottom = static_cast<uint32_t>(total);
  for (uint32_t top_high = high_word(count), bottom_high = high_word(total); bottom_high != 0;) {
    top = top >> 8 | top_high << 24;
    bottom = bottom >> 8 | bottom_high << 24;
    top_high >>= 8;
    bottom_high >>= 8;
  }
  for (; bottom >> 20 != 0; bottom >>= 4) top >>= 4;
  for (; bottom >> 16 != 0; bottom >>= 1) top >>= 1;
  return static_cast<int32_t>((top << 16) / bottom);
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
  length = (length + square / length) >> 1;
  length = (length + square / length) >> 1;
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

void copy(const WendPlace& from, WendPlace& to) {
  to.position.x = from.position.x;
  to.position.y = from.position.y;
  to.position.z = from.position.z;
  to.region = from.region;
}

}  // namespace wend::console
