#pragma once

// Plain values, between C and C++. Those that come in are checked.

#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "calls.hpp"
#include "wend/core/handle.hpp"
#include "wend/core/tags.hpp"
#include "wend/core/vector.hpp"

namespace wend::capi {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline wend_vec2 to_c(DVec2 value) { return {value.x, value.y}; }
inline wend_vec3 to_c(DVec3 value) { return {value.x, value.y, value.z}; }
inline wend_box to_c(const Box& box) { return {to_c(box.min), to_c(box.max)}; }

template <class Kind>
std::uint64_t to_c(Handle<Kind> id) {
  return id ? std::uint64_t{id.generation} << 32U | id.index : 0;
}

template <class Id>
Id id_of(std::uint64_t id) {
  return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32U)};
}

inline DVec2 finite(const wend_vec2& value, const char* name) {
  if (!std::isfinite(value.x) || !std::isfinite(value.y)) refuse(name, "is not finite");
  return {value.x, value.y};
}

inline DVec3 finite(const wend_vec3& value, const char* name) {
  if (!std::isfinite(value.x) || !std::isfinite(value.y) || !std::isfinite(value.z)) refuse(name, "is not finite");
  return {value.x, value.y, value.z};
}

inline Box finite(const wend_box& value, const char* name) {
  const Box box{finite(value.min, name), finite(value.max, name)};
  if (box.empty()) refuse(name, "has a `min` past its `max`");
  return box;
}

template <class Value>
auto finite(const Value* value, const char* name) {
  return finite(need(value, name), name);
}

/// Replaces `points`, so that its memory serves again.
template <class Point, class Value>
const std::vector<Point>& read_points(std::vector<Point>& points, const Value* values, std::uint32_t count,
                                      const char* name) {
  const std::span<const Value> given = array(values, count, name);
  points.clear();
  each(count, [&](std::uint32_t i) { points.push_back(finite(given[i], name)); });
  return points;
}

inline std::optional<DVec3> unless_zero(const wend_vec3& value, const char* name) {
  const DVec3 vector = finite(value, name);
  return vector == DVec3(0) ? std::nullopt : std::optional(vector);
}

/// It may be infinite.
inline double distance_of(double value, const char* name) {
  if (!(value >= 0)) refuse(name, "is not 0 or more");
  return value;
}

inline std::optional<double> distance_or_auto(double value, const char* name) {
  return unless_auto(value) ? std::optional(distance_of(value, name)) : std::nullopt;
}

inline Tag tag_of(std::uint32_t tag) {
  static_assert(WEND_MAX_TAGS == max_tags);
  if (tag >= max_tags) refuse_choice("tag", tag, max_tags);
  return static_cast<Tag>(tag);
}

inline TagSet tags_of(std::uint64_t bits) {
  TagSet tags;
  for (; bits != 0; bits &= bits - 1) tags.set(static_cast<Tag>(std::countr_zero(bits)));
  return tags;
}

inline void overrule_costs(CostProfile& profile, std::span<const double, max_tags> costs) {
  for (std::uint32_t tag = 0; tag < max_tags; ++tag) {
    if (unless_auto(costs[tag])) take(profile.set(static_cast<Tag>(tag), costs[tag]));
  }
}

template <class Settings>
Settings with_auto_costs(Settings settings) {
  for (double& cost : settings.costs) cost = WEND_AUTO;
  return settings;
}

}  // namespace wend::capi
