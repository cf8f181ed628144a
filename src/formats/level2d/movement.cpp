#include "formats/level2d/movement.hpp"

#include <algorithm>

#include "wend/core/internal/ranges.hpp"

namespace wend::level2d {
namespace {

// Defaults, in tiles.
constexpr double tiles_run = 5;
constexpr double tiles_climbed = 3;
constexpr double tiles_of_gravity = 40;
constexpr double tiles_jumped = 3.5;

constexpr double steepest_take_off = 75;

double within_range(double length) { return std::clamp(length, 0.001, 1e6); }
double height_of(const AgentBody& body, double tile) { return within_range(body.height > 0 ? body.height : tile); }

}  // namespace

MovementSettings2 overlaid(MovementSettings2 base, const MovementSettings2& changes) {
  const auto take = [&](auto field) {
    if ((changes.*field).has_value()) base.*field = changes.*field;
  };
  for (const MovementNumber& number : movement_numbers) take(number.field);
  take(&MovementSettings2::air_jumps);
  take(&MovementSettings2::drop_through);
  take(&MovementSettings2::auto_links);
  return base;
}

MovementSettings2 with_tile_defaults(const MovementSettings2& given, double tile) {
  return overlaid({.speed = within_range(tiles_run * tile),
                   .gravity = std::clamp(tiles_of_gravity * tile, 0.001, 1e9),
                   .jump_height = within_range(tiles_jumped * tile),
                   .climb_speed = within_range(tiles_climbed * tile)},
                  given);
}

Result<void> check_movement(const MovementSettings2& movement) {
  for (const auto& [name, field, min, max, help] : movement_numbers) {
    if (auto valid = internal::check_ranges({{name, (movement.*field).value_or(min), min, max}}); !valid) return valid;
  }
  return internal::check_ranges({{"air_jumps", static_cast<double>(movement.air_jumps.value_or(0)), 0, max_air_jumps}});
}

JumpSettings jump_settings_of(const AgentBody& body, const MovementSettings2& given, double tile) {
  const MovementSettings2 own = with_tile_defaults(given, tile);
  const MovementProfile usual;
  const double height = height_of(body, tile);
  // A body of no width has no base to land on, so it flies as a slim one.
  const double width = within_range(body.width > 0 ? body.width : height / 4);
  return {.movement = {.body = {height, width, std::min(body.max_slope, steepest_take_off)},
                       .speed = *own.speed,
                       .ground_acceleration = own.ground_acceleration.value_or(usual.ground_acceleration),
                       .air_acceleration = own.air_acceleration.value_or(usual.air_acceleration),
                       .gravity = *own.gravity,
                       .max_fall_speed = own.max_fall_speed.value_or(usual.max_fall_speed),
                       .jump_height = *own.jump_height,
                       .jump_cut = own.jump_cut.value_or(usual.jump_cut),
                       .air_jumps = own.air_jumps.value_or(usual.air_jumps),
                       .drops_through = own.drop_through.value_or(usual.drops_through),
                       .tick_rate = own.tick_rate.value_or(usual.tick_rate),
                       .climb_speed = own.climb_speed},
          .margin = own.jump_margin,
          .max_drop = own.max_drop};
}

PlatformAgentSettings agent_settings_of(const AgentBody& body, const MovementSettings2& given, double tile,
                                        const TagNames& tags) {
  const MovementSettings2 own = with_tile_defaults(given, tile);
  PlatformAgentSettings settings{.height = height_of(body, tile),
                                 .width = body.width,
                                 .max_slope = body.max_slope,
                                 .speed = *own.speed,
                                 .climb_speed = *own.climb_speed,
                                 .gravity = *own.gravity};
  if (const std::optional<Tag> hazard = tags.find(hazard_tag)) (void)settings.costs.set(*hazard, impassable);
  return settings;
}

}  // namespace wend::level2d
