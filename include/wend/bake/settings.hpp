#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "wend/core/result.hpp"
#include "wend/core/vector.hpp"

namespace wend {

/// How walkable floor is divided into patches before they are cut into convex regions.
enum class Partition : std::uint8_t {
  watershed,  ///< Floods outward from the most open places, so patches meet at doorways.
  monotone,   ///< Sweeps row by row, and starts a patch wherever the floor forks or joins.
  layer,      ///< Makes each patch as large as it can be without lying over itself.
};

enum class Preset : std::uint8_t { indoor, terrain, multi_level, compact };

/// The defaults are the indoor preset.
struct BakeSettings {
  double agent_height = 1.8;  ///< Metres of headroom, 0.01 to 1,000.
  double agent_radius = 0.3;  ///< Metres kept from walls and ledges, 0 to 128 cells. At least one cell is kept.
  double max_step = 0.35;     ///< Metres, from 0 to under the agent's height.
  double max_slope = 46;      ///< Degrees, 0 to 85.

  double cell_size = 0.05;     ///< Metres, 0.001 to 10: the grid's resolution in X and Z.
  double cell_height = 0.025;  ///< Metres, 0.0001 to 10: steps and headroom are judged to the nearest half of this.

  Partition partition = Partition::watershed;
  double min_region_area = 8;       ///< Cells, 0 to 1e9: smaller islands are dropped.
  double merge_region_area = 20;    ///< Cells, 0 to 1e9: smaller patches join their largest neighbour.
  double max_simplify_error = 1.3;  ///< Cells, 0 to 100: how far an outline may stray from the grid's.
  double max_edge_length = 12;      ///< Metres, 0 (no limit) or 4 cells to 100,000: longer walls are divided.

  double detail_sample_distance = 6;  ///< Cells between height samples, 0 (corners only) or 1 to 1,000.
  double detail_max_error = 0.025;    ///< Metres, 0 to 100: how far the detail mesh may lie from a sample.

  double max_plane_error = 0.15;  ///< Metres, 0.001 to 100: how far a region's plane may lie from the level's floor.
  bool refine = true;             ///< Off: regions over `max_plane_error` are flagged but not split.
  double gte_scale = 100;         ///< Metres in 4,096 console units, 0.01 to 100,000. The bake allows for the rounding.

  /// Only floor inside this box is baked. Its sides may be infinite.
  std::optional<Box> bounds;

  [[nodiscard]] static BakeSettings from_preset(Preset preset);
  /// Names the first setting that is out of range, and its range.
  [[nodiscard]] Result<void> validate() const;
  bool operator==(const BakeSettings&) const = default;
};

/// Describes a numeric setting, for command lines, settings files and inspectors.
struct NumericSetting {
  std::string_view name;  ///< The field's name, such as `cell_size`.
  double BakeSettings::*field = nullptr;
  std::string_view unit;
  double min = 0;
  double max = 0;
  std::string_view help;
};

[[nodiscard]] std::span<const NumericSetting> numeric_settings();

}  // namespace wend
