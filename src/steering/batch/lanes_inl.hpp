// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_LANES_INL
#undef WEND_LANES_INL
#else
#define WEND_LANES_INL
#endif

#include <hwy/highway.h>
#include <array>
#include "steering/axes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane of a vector is one agent. Only exactly rounded operations are used, so every target gives the same bits.
inline constexpr std::size_t most_lanes = 8;
using FloatTag = hn::CappedTag<float, most_lanes>;
using IntTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;
inline constexpr FloatTag float_tag;
inline constexpr IntTag int_tag;
inline constexpr std::size_t lanes = hn::MaxLanes(float_tag);

template <class T>
using PerLane = std::array<T, lanes>;

inline constexpr float huge = 1e30F;
inline constexpr float tiny = 1e-12F;

HWY_INLINE Floats all(float value) { return hn::Set(float_tag, value); }
HWY_INLINE Floats all(double value) { return all(static_cast<float>(value)); }
HWY_INLINE Ints all_ints(std::uint32_t value) { return hn::Set(int_tag, value); }
HWY_INLINE Floats zero() { return hn::Zero(float_tag); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(float_tag, from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, float_tag, to); }
HWY_INLINE bool none(Mask mask) { return hn::AllFalse(float_tag, mask); }
HWY_INLINE Mask every_lane() { return hn::FirstN(float_tag, lanes); }
HWY_INLINE Floats pick(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Floats only(Mask mask, Floats yes) { return hn::IfThenElseZero(mask, yes); }
HWY_INLINE Floats positive(Floats values) { return hn::Max(values, zero()); }
HWY_INLINE Floats clamp(Floats values, Floats low, Floats high) { return hn::Min(hn::Max(values, low), high); }
HWY_INLINE Floats sign_of(Floats values) { return pick(values < zero(), all(-1.0F), all(1.0F)); }

HWY_INLINE PerLane<float> unpack(Floats values) {
  PerLane<float> result;
  store(values, result.data());
  return result;
}

/// The arc cosine in degrees, to within 0.0001: a least-squares polynomial times sqrt(1 - |x|), exact at 0 and 1.
HWY_INLINE Floats degrees_from_cosine(Floats cosine) {
  const Floats x = hn::Min(hn::Abs(cosine), all(1.0F));
  const Floats x2 = x * x;
  const Floats low = all(90.0F) + x * all(-12.293005F);
  const Floats middle = all(5.0544683F) + x * all(-2.6355597F);
  const Floats high = all(1.1834983F) + x * all(-0.28132984F);
  const Floats acute = (low + x2 * (middle + x2 * high)) * hn::Sqrt(all(1.0F) - x);
  return pick(cosine < zero(), all(180.0F) - acute, acute);
}

/// A vector in each lane. In a plane no work is spent on z, which stays 0.
template <bool Flight>
struct Arrows {
  Floats x;
  Floats y;
  Floats z;

  HWY_INLINE static Arrows of(Floats x, Floats y, Floats z) { return {x, y, Flight ? z : zero()}; }
  HWY_INLINE static Arrows of(const Float3& v) { return of(all(v.x), all(v.y), all(v.z)); }
  HWY_INLINE static Arrows of(const Quad& v) { return of(all(v.x), all(v.y), all(v.z)); }
  HWY_INLINE static Arrows nothing() { return {zero(), zero(), zero()}; }
  HWY_INLINE static Arrows ahead() { return {all(1.0F), zero(), zero()}; }

  HWY_INLINE Arrows operator+(const Arrows& b) const { return of(x + b.x, y + b.y, z + b.z); }
  HWY_INLINE Arrows operator-(const Arrows& b) const { return of(x - b.x, y - b.y, z - b.z); }
  HWY_INLINE Arrows operator-() const { return nothing() - *this; }
  HWY_INLINE Arrows operator*(Floats k) const { return of(x * k, y * k, z * k); }
  HWY_INLINE Floats dot(const Arrows& b) const { return Flight ? x * b.x + y * b.y + z * b.z : x * b.x + y * b.y; }
  HWY_INLINE Floats length() const { return hn::Sqrt(dot(*this)); }
  HWY_INLINE Arrows unit() const { return *this * (all(1.0F) / hn::Max(length(), all(tiny))); }
  /// Less its part along a unit vector.
  HWY_INLINE Arrows across(const Arrows& normal) const { return *this - normal * dot(normal); }
  HWY_INLINE Arrows at_most(Floats limit) const {
    return *this * hn::Min(all(1.0F), limit / hn::Max(length(), all(tiny)));
  }
  /// A quarter turn counter-clockwise about z.
  HWY_INLINE Arrows turned_left() const { return {zero() - y, x, zero()}; }
  HWY_INLINE Arrows cross(const Arrows& b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
};

template <bool Flight>
HWY_INLINE Arrows<Flight> pick(Mask mask, const Arrows<Flight>& yes, const Arrows<Flight>& no) {
  return Arrows<Flight>::of(pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z));
}

/// Turns a unit vector toward `wanted`, by at most the angle with this cosine and sine.
template <bool Flight>
HWY_NOINLINE Arrows<Flight> turned_toward(const Arrows<Flight>& from, const Arrows<Flight>& wanted, DVec2 most) {
  using Arrow = Arrows<Flight>;
  const Arrow way = wanted.unit();
  const Arrow side = way.across(from);
  const Arrow any_side = pick(hn::Abs(from.z) < all(0.9F), from.turned_left(), Arrow::ahead().across(from));
  const Arrow furthest = from * all(most.x) + pick(side.dot(side) > all(1e-8F), side, any_side).unit() * all(most.y);
  // The chord, unlike the cosine, keeps its precision for a small turn.
  const Mask reaches = (way - from).dot(way - from) <= all(2 - 2 * most.x);
  return pick(wanted.dot(wanted) > all(tiny), pick(reaches, way, furthest), from);
}

/// Arrows taken apart, for work on one agent.
struct LaneVectors {
  PerLane<float> x{};
  PerLane<float> y{};
  PerLane<float> z{};

  [[nodiscard]] DVec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
  [[nodiscard]] Quad quad(std::size_t lane, float w) const { return {x[lane], y[lane], z[lane], w}; }
  void set(std::size_t lane, DVec3 v) {
    x[lane] = static_cast<float>(v.x);
    y[lane] = static_cast<float>(v.y);
    z[lane] = static_cast<float>(v.z);
  }
  template <bool Flight>
  HWY_INLINE Arrows<Flight> packed() const {
    return Arrows<Flight>::of(load(x.data()), load(y.data()), load(z.data()));
  }
};

template <bool Flight>
HWY_INLINE LaneVectors unpack(const Arrows<Flight>& v) {
  return {unpack(v.x), unpack(v.y), unpack(v.z)};
}

/// A Quad in each lane.
struct Quads {
  Floats x;
  Floats y;
  Floats z;
  Floats w;

  template <bool Flight>
  HWY_INLINE Arrows<Flight> xyz() const {
    return Arrows<Flight>::of(x, y, z);
  }
};

/// Loads one member of each lane's record. Transposing whole Quads is several times as fast as gathering floats.
template <class Item, class Tag = FloatTag>
HWY_INLINE Quads gather(const PerLane<const Item*>& items, Quad Item::*member, Tag tag = {}) {
#if HWY_TARGET == HWY_SCALAR
  const Quad& quad = items[0]->*member;
  return {hn::Set(tag, quad.x), all(quad.y), all(quad.z), all(quad.w)};
#else
  hn::Vec<Tag> rows[4];
  for (std::size_t i = 0; i < 4; ++i) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
      rows[i] = hn::Load(tag, &(items[i]->*member).x);
    } else {
      const hn::Half<Tag> half;
      rows[i] = hn::Combine(tag, hn::Load(half, &(items[i + 4]->*member).x), hn::Load(half, &(items[i]->*member).x));
    }
  }
  const auto xy_even = hn::InterleaveLower(tag, rows[0], rows[2]);
  const auto xy_odd = hn::InterleaveLower(tag, rows[1], rows[3]);
  const auto zw_even = hn::InterleaveUpper(tag, rows[0], rows[2]);
  const auto zw_odd = hn::InterleaveUpper(tag, rows[1], rows[3]);
  return {hn::InterleaveLower(tag, xy_even, xy_odd), hn::InterleaveUpper(tag, xy_even, xy_odd),
          hn::InterleaveLower(tag, zw_even, zw_odd), hn::InterleaveUpper(tag, zw_even, zw_odd)};
#endif
}

/// An orientation in each lane.
template <bool Flight>
struct Frames {
  using Arrow = Arrows<Flight>;
  Arrow forward;
  Arrow left;
  Arrow up;

  HWY_INLINE static Frames of(const Arrow& forward, const Arrow& up) {
    return {forward, Flight ? up.cross(forward) : forward.turned_left(), Flight ? up : Arrow::nothing()};
  }
  HWY_INLINE Arrow in(const Arrow& v) const { return Arrow::of(v.dot(forward), v.dot(left), v.dot(up)); }
  HWY_INLINE Arrow out(const Arrow& v) const {
    return Flight ? forward * v.x + left * v.y + up * v.z : forward * v.x + left * v.y;
  }

  /// Turned the shortest way to a new forward, of length 1.
  HWY_INLINE Frames facing(const Arrow& ahead) const {
    if constexpr (!Flight) return of(ahead, up);
    const Floats agreement = all(1.0F) + forward.dot(ahead);
    const Arrow carried = up - (forward + ahead) * (up.dot(ahead) / hn::Max(agreement, all(1e-3F)));
    return of(ahead, carried.across(ahead).unit());
  }
};

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
