#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "wend/formats/level_2d.hpp"
#include "wend/platformer/internal/movement_ranges.hpp"

// What levels and scenes share of a 2D agent's movement.
namespace wend::level2d {

namespace allowed = internal::movement_ranges;

/// The importers give it to spikes, lava and the like.
inline constexpr std::string_view hazard_tag = "hazard";
inline constexpr int max_air_jumps = static_cast<int>(allowed::air_jumps.most);

struct MovementNumber {
  std::string_view name;  ///< As a setting, and as a key of a scene's agent.
  std::optional<double> MovementSettings2::*field;
  allowed::Allowed range;
  std::string_view help;
};

/// In the order of the `.wend` file.
inline constexpr std::array<MovementNumber, 11> movement_numbers{{
    {"speed", &MovementSettings2::speed, allowed::speed, "Units a second."},
    {"gravity", &MovementSettings2::gravity, allowed::gravity, "Units a second squared."},
    {"jump_height", &MovementSettings2::jump_height, allowed::jump_height, "At 0 it only falls and drops."},
    {"ground_acceleration", &MovementSettings2::ground_acceleration, allowed::acceleration, "Units a second squared."},
    {"air_acceleration", &MovementSettings2::air_acceleration, allowed::acceleration, "Units a second squared."},
    {"max_fall_speed", &MovementSettings2::max_fall_speed, allowed::fall_speed, "Units a second."},
    {"jump_cut", &MovementSettings2::jump_cut, allowed::jump_cut,
     "The share of its upward speed that it keeps when jump is let go."},
    {"tick_rate", &MovementSettings2::tick_rate, allowed::tick_rate,
     "The ticks a second that its flights are made for."},
    {"climb_speed", &MovementSettings2::climb_speed, allowed::speed,
     "Units a second on a ladder, and on an elevator link without a reach."},
    {"jump_margin", &MovementSettings2::jump_margin, allowed::margin, "The room that a flight leaves round the body."},
    {"max_drop", &MovementSettings2::max_drop, allowed::max_drop, "How far below its start a flight may end."},
}};

/// `base`, with each field that `changes` gives.
[[nodiscard]] MovementSettings2 overlaid(MovementSettings2 base, const MovementSettings2& changes);
/// Fills in the fields whose defaults follow the tile size.
[[nodiscard]] MovementSettings2 with_tile_defaults(const MovementSettings2& given, double tile);
/// Names the first field that is out of range.
[[nodiscard]] Result<void> check_movement(const MovementSettings2& movement);

/// With no tags and no ladders. The body is brought within a `MovementProfile`'s range.
[[nodiscard]] JumpSettings jump_settings_of(const AgentBody& body, const MovementSettings2& given, double tile);
/// It keeps off `hazard_tag`, if that is among the tags.
[[nodiscard]] PlatformAgentSettings agent_settings_of(const AgentBody& body, const MovementSettings2& given,
                                                      double tile, const TagNames& tags);

}  // namespace wend::level2d
