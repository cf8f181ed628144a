#include "wend/navmesh/leap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navmesh/leaps.hpp"
#include "wend/core/internal/ranges.hpp"

namespace wend {
namespace {

bool stands_on(std::span<const Region> regions, std::uint32_t index, DVec3 point) {
  if (index >= regions.size()) return false;
  const Region& region = regions[index];
  for (std::size_t corner = 0; corner < region.corners.size(); ++corner) {
    const DVec2 side = region.corners[(corner + 1) % region.corners.size()] - region.corners[corner];
    if (!(cross(side, ground(point) - region.corners[corner]) >= -leap_tolerance * glm::length(side))) return false;
  }
  return std::abs(region.plane.height(ground(point)) - point.y) <= leap_tolerance;
}

Result<void> validate_leap(std::span<const Region> regions, const Leap& leap) {
  if (!stands_on(regions, leap.from_region, leap.from) || !stands_on(regions, leap.to_region, leap.to)) {
    return fail(ErrorCode::invalid_data, "an end is not on its region");
  }
  const double peak = leap.jump_speed * leap.jump_speed / (2 * leap.gravity);
  return internal::check_ranges({{"clearance", leap.clearance, 0, 1e6},
                                 {"jump_speed", leap.jump_speed, 0, 1e6},
                                 {"gravity", leap.gravity, 0.1, 1000},
                                 {"max_fall_speed", leap.max_fall_speed, 0.1, 1000},
                                 {"the rise", leap.to.y - leap.from.y, -1e6, peak},
                                 {"lift_off", leap.lift_off, 0, 1e6},
                                 {"move_end", leap.move_end, 0, leap.seconds()},
                                 {"move_begin", leap.move_begin, 0, leap.move_end}});
}

}  // namespace

double Leap::time_down_to(double rise) const {
  const double fall = std::max(0.0, jump_speed * jump_speed / (2 * gravity) - rise);
  const double gaining = std::min(fall, max_fall_speed * max_fall_speed / (2 * gravity));
  return lift_off + jump_speed / gravity + std::sqrt(2 * gaining / gravity) + (fall - gaining) / max_fall_speed;
}

double Leap::share_at(double time) const {
  if (time >= move_end) return 1;
  return time <= move_begin ? 0 : (time - move_begin) / (move_end - move_begin);
}

DVec3 Leap::position_at(double time) const {
  const double flown = std::max(0.0, time - lift_off);
  const double gaining = std::min(flown, (jump_speed + max_fall_speed) / gravity);
  const double rise = (jump_speed - gravity * gaining / 2) * gaining - max_fall_speed * (flown - gaining);
  const DVec2 flat = ground(from) + ground(to - from) * share_at(time);
  return {flat.x, from.y + rise, flat.y};
}

Result<void> validate_leaps(std::span<const Region> regions, std::span<const Leap> leaps) {
  for (std::size_t index = 0; index < leaps.size(); ++index) {
    if (const Result<void> valid = validate_leap(regions, leaps[index]); !valid) {
      return fail(ErrorCode::invalid_data, fmt::format("leap {}: {}", index, valid.error().message));
    }
  }
  return {};
}

Link3 link_of(const Leap& leap) {
  return {.points = {leap.from, leap.to},
          .kind = leap.jump_speed > 0 ? StepKind::jump : StepKind::fall,
          .clearance = leap.clearance,
          .one_way = true};
}

std::vector<DVec3> Leap::outline() const {
  constexpr int pieces = 16;
  std::vector<double> times{0, move_begin, move_end};
  for (int piece = 0; piece <= pieces; ++piece) {
    times.push_back(lift_off + (seconds() - lift_off) * piece / pieces);
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::vector<DVec3> points(times.size());
  std::ranges::transform(times, points.begin(), [this](double time) { return position_at(time); });
  return points;
}

}  // namespace wend
