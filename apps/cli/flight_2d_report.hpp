#pragma once

#include <string>

#include "level_2d_map.hpp"

// How the commands spell a 2D agent's movement and flights, in the level file's own coordinates.
namespace wend::cli {

[[nodiscard]] std::string movement_text(const MovementProfile& movement);
/// An object whose keys are the settings' names.
[[nodiscard]] std::string movement_json(const LevelMap& mapped);

[[nodiscard]] std::string flight_text(const Flight& flight, const LevelMap& mapped);
/// docs/command-line.md lists the keys.
[[nodiscard]] std::string flight_json(const Flight& flight, const LevelMap& mapped);

}  // namespace wend::cli
