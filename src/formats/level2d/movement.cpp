#include "formats/level2d/movement.hpp"

#include "wend/core/internal/ranges.hpp"

namespace wend::level2d {
namespace {

// Defaults, in tiles.
constexpr double tiles_run = 5;
constexpr double tiles_climbed = 3;
constexpr double tiles_of_gravity = 40;
constexpr double tiles_jumped = 3.5;

double height_of(const AgentBody& body, double tile) {
  return allowed::body_size.clamp(body.height > 0 ? body.height : tile);
}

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
  return overlaid({.speed = allowed::speed.clamp(tiles_run * tile),
                   .gravity = allowed::gravity.clamp(tiles_of_gravity * tile),
                   .jump_height = allowed::jump_height.clamp(tiles_jumped * tile),
                   .climb_speed = allowed::speed.clamp(tiles_climbed * tile)},
                  given);
}

Result<void> check_movement(const MovementSettings2& movement) {
  for (const auto& [name, field, range, help] : movement_numbers) {
    if (auto valid = internal::check_ranges({range.of(name, (movement.*field).value_or(range.least))}); !valid)
      return valid;
  }
  return internal::check_ranges({allowed::air_jumps.of("air_jumps", movement.air_jumps.value_or(0))});
}

JumpSettings jump_settings_of(const AgentBody& body, const MovementSettings2& given, double tile) {
  const MovementSettings2 own = with_tile_defaults(given, tile);
  const MovementProfile usual;
  const double height = height_of(body, tile);
  // A body of no width has no base to land on, so it flies as a slim one.
  const double width = allowed::body_size.clamp(body.width > 0 ? body.width : height / 4);
  return {.movement = {.body = {height, width, allowed::take_off_slope.clamp(body.max_slope)},
                       .speed = *own.speed,
                       .ground_acceleration = own.ground_acceleration.value_or(usual.ground_acceleration),
                       .air_acceleration = own.air_acceleration.value_or(usual.air_acceleration),
                       .gravity = *own.gravity,
                       .max_fall_speed = own.max_fall_speed.value_or(usual.max_fall_speed),
                       .jump_height = *own.jump_height,
                       .jump_cut = own.jump_cut.value_or(usual.jump_cut),
                       .air_jumps = own.air_jumps.value_or(usual.air_jumps),
                       .drop_through = own.drop_through.value_or(usual.drop_through),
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
