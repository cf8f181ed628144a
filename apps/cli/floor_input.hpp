#pragma once

#include <cstdint>
#include <string>

#include "commands.hpp"
#include "wend/formats/playstation.hpp"

// The 3D inputs that `export` and `path` take alike.
namespace wend::cli {

enum class InputKind : std::uint8_t { navmesh, level, scene, playstation };

/// What is none of the others is a `fallback`.
[[nodiscard]] InputKind kind_of(const std::string& file, InputKind fallback);

struct FloorInput {
  Level level;  ///< Empty unless the file is a level.
  PsxScene scene;
  double agent_height = 0;
};

/// Reads the file, bakes it if it is a level or a scene, and prints its warnings. Of the settings, a file that is
/// baked already takes only an agent's height and, if it does not state one, its GTE scale.
[[nodiscard]] Result<FloorInput> read_floor(const std::string& file, InputKind kind, const SettingArguments& arguments,
                                            unsigned threads);

/// The value of `--gte-scale`, or the default.
[[nodiscard]] Result<double> parse_gte_scale(const std::optional<std::string>& text);

}  // namespace wend::cli
