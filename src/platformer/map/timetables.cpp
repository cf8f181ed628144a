// Surfaces that move by the map's clock.

#include <fmt/core.h>

#include "platformer/map/map_state.hpp"
#include "wend/core/internal/ranges.hpp"
#include "wend/core/internal/stale.hpp"

namespace wend {

Result<void> Timetable::validate() const {
  constexpr std::size_t max_keys = 65536;
  const auto refuse = [](std::string message) { return fail(ErrorCode::invalid_argument, std::move(message)); };
  if (keys.size() < 2 || keys.size() > max_keys) {
    return refuse(fmt::format("a timetable has {} keys; give 2 to {}", keys.size(), max_keys));
  }
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const auto [time, position] = keys[index];
    if (!(index == 0 ? time == 0 : time > keys[index - 1].time && time <= 1e6)) {
      return refuse(
          fmt::format("a timetable's key {} has the time {}; start at 0 and rise to at most 1e6", index, time));
    }
    if (!(std::abs(position.x) <= 1e9 && std::abs(position.y) <= 1e9)) {
      return refuse(
          fmt::format("a timetable's key {} is at ({}, {}); give -1e9 to 1e9", index, position.x, position.y));
    }
  }
  if (keys.back().position != keys.front().position) return refuse("a timetable must end where it starts; add a key");
  return {};
}

DVec2 Timetable::at(double seconds) const {
  const double time = seconds - std::floor(seconds / period()) * period();
  const auto next = std::ranges::upper_bound(keys.begin() + 1, keys.end() - 1, time, {}, &Key::time);
  const Key& last = *(next - 1);
  return last.position +
         (next->position - last.position) * std::clamp((time - last.time) / (next->time - last.time), 0.0, 1.0);
}

Result<void> PlatformMap::set_timetable(SurfaceId surface, const Timetable& timetable) {
  platforms::Instance* instance = state_->surfaces.find(surface);
  if (instance == nullptr) return internal::stale("surface");
  const bool ends = timetable.keys.empty();
  if (auto valid = ends ? Result<void>() : timetable.validate(); !valid) return valid;
  instance->timetable = timetable;
  std::erase(state_->timetabled, surface);
  if (ends) return {};
  state_->timetabled.push_back(surface);
  return move(surface, {timetable.at(state_->time), instance->placement.angle, instance->placement.scale});
}

Result<void> PlatformMap::set_time(double seconds) {
  if (auto valid = internal::check_ranges({{"the map's time", seconds, -1e9, 1e9}}); !valid) return valid;
  state_->time = seconds;
  for (const SurfaceId surface : state_->timetabled) {
    const platforms::Instance& instance = state_->instance(surface.index);
    const Placement2 next{instance.timetable.at(seconds), instance.placement.angle, instance.placement.scale};
    if (auto moved = move(surface, next); !moved) return moved;
  }
  return {};
}

double PlatformMap::time() const { return state_->time; }

}  // namespace wend
