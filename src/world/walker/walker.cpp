#include "wend/world/walker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "world/checks.hpp"
#include "world/walker/motion.hpp"

namespace wend {

using running::check_ranges;
using running::finite;

Result<void> WalkerSettings::validate() const {
  return check_ranges({{"height", height, 0.01, 100},
                       {"radius", radius, 0, 100},
                       {"speed", speed, 0, 1000},
                       {"sprint_speed", sprint_speed, 0, 1000},
                       {"jump_height", jump_height, 0, 100},
                       {"gravity", gravity, 0.1, 1000},
                       {"max_fall_speed", max_fall_speed, 0.1, 1000},
                       {"coyote_time", coyote_time, 0, 10},
                       {"fall_limit", fall_limit, 0, 10'000}});
}

Result<Walker> Walker::create(const NavMap& map, DVec3 position, const WalkerSettings& settings) {
  if (static_cast<std::size_t>(settings.size) >= std::max<std::size_t>(map.size_names().size(), 1)) {
    return fail(ErrorCode::invalid_argument, "the map has no such size; get one from find_size");
  }
  Walker walker;
  walker.settings_.size = settings.size;
  if (auto set = walker.set_settings(settings); !set) return fail(std::move(set.error()));
  if (auto placed = walker.teleport(map, position); !placed) return fail(std::move(placed.error()));
  return walker;
}

Result<void> Walker::step(const NavMap& map, const WalkInput& input, double seconds, const Surroundings& around,
                          std::vector<WalkNote>* notes) {
  if (!finite(input.wish)) return fail(ErrorCode::invalid_argument, "the wish direction must be finite");
  if (auto valid = check_ranges({{"seconds", seconds, 0, max_step_seconds}}); !valid) return valid;
  WalkerMotion motion(*this, map, around, notes);
  motion.ride();
  motion.run(input, seconds);
  return {};
}

Result<void> Walker::push(const NavMap& map, DVec2 offset, const Surroundings& around, std::vector<WalkNote>* notes) {
  if (auto valid = check_ranges({{"the length of a push", glm::length(offset), 0, 10'000}}); !valid) return valid;
  WalkerMotion motion(*this, map, around, notes);
  motion.ride();
  motion.shove(offset);
  return {};
}

Result<void> Walker::teleport(const NavMap& map, DVec3 position) {
  if (!finite(position)) return fail(ErrorCode::invalid_argument, "the position must be finite");
  const PathFilter filter{.size = settings_.size};
  if (const auto place = map.nearest(position, settings_.height, filter)) return stand_at(map, *place);
  std::string message =
      fmt::format("no floor is within {} m of ({}, {}, {})", settings_.height, position.x, position.y, position.z);
  if (const auto place = map.nearest(position, std::numeric_limits<double>::infinity(), filter)) {
    const DVec3 point = *map.position(*place);
    message += fmt::format(": the nearest is at ({:.2f}, {:.2f}, {:.2f})", point.x, point.y, point.z);
  }
  return fail(ErrorCode::invalid_argument, std::move(message));
}

Result<void> Walker::stand_at(const NavMap& map, const Place& place) {
  if (!map.position(place)) return fail(ErrorCode::stale_handle, "the place is on no navmesh of this map");
  const Surroundings nothing;
  WalkerMotion(*this, map, nothing, nullptr).stand_on(place);
  return {};
}

Result<void> Walker::set_settings(const WalkerSettings& settings) {
  if (settings.size != settings_.size) {
    return fail(ErrorCode::invalid_argument, "a walker keeps its size; create another for the new one");
  }
  return settings.validate().map([&] { settings_ = settings; });
}

Result<void> Walker::face(DVec2 direction) {
  if (!finite(direction) || direction == DVec2{0}) {
    return fail(ErrorCode::invalid_argument, "facing must be finite and not zero");
  }
  facing_ = glm::normalize(direction / std::max(std::abs(direction.x), std::abs(direction.y)));
  return {};
}

Box Walker::bounds() const {
  const double radius = settings_.radius;
  return {position_ - DVec3{radius, 0, radius}, position_ + DVec3{radius, settings_.height, radius}};
}

}  // namespace wend
