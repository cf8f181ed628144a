#include "wend/bake/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

namespace wend {
namespace {

constexpr double max_radius_cells = 128;
constexpr double min_edge_cells = 4;

using S = BakeSettings;
constexpr std::array<NumericSetting, 14> numeric_table{{
    {"agent_height", &S::agent_height, "m", 0.01, 1000, "Headroom that the agent needs"},
    {"agent_radius", &S::agent_radius, "m", 0, 1000, "Distance kept from walls and ledges"},
    {"max_step", &S::max_step, "m", 0, 1000, "Highest step that the agent climbs"},
    {"max_slope", &S::max_slope, "degrees", 0, 85, "Steepest floor that the agent walks on"},
    {"cell_size", &S::cell_size, "m", 0.001, 10, "Grid resolution in X and Z"},
    {"cell_height", &S::cell_height, "m", 0.0001, 10, "Steps and headroom are judged to the nearest half of this"},
    {"min_region_area", &S::min_region_area, "cells", 0, 1e9, "Smaller islands are dropped"},
    {"merge_region_area", &S::merge_region_area, "cells", 0, 1e9, "Smaller patches join their largest neighbour"},
    {"max_simplify_error", &S::max_simplify_error, "cells", 0, 100, "How far an outline may stray from the grid's"},
    {"max_edge_length", &S::max_edge_length, "m", 0, 1e5, "Longer walls are divided; 0 for no limit"},
    {"detail_sample_distance", &S::detail_sample_distance, "cells", 0, 1000,
     "Distance between height samples; 0 for corners only"},
    {"detail_max_error", &S::detail_max_error, "m", 0, 100, "How far the detail mesh may lie from a sample"},
    {"max_plane_error", &S::max_plane_error, "m", 0.001, 100, "How far a region's plane may lie from the real floor"},
    {"gte_scale", &S::gte_scale, "m", 0.01, 1e5, "Length of 4,096 console units"},
}};

std::string flag_of(std::string_view name) {
  std::string flag = fmt::format("--{}", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

template <class... Args>
tl::unexpected<Error> out_of_range(fmt::format_string<Args...> format, Args&&... args) {
  return fail(ErrorCode::invalid_argument, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace

std::span<const NumericSetting> numeric_settings() { return numeric_table; }

BakeSettings BakeSettings::from_preset(Preset preset) {
  switch (preset) {
    case Preset::terrain:
      return {.cell_size = 0.08,
              .cell_height = 0.04,
              .partition = Partition::monotone,
              .min_region_area = 4,
              .merge_region_area = 6,
              .max_simplify_error = 0.4,
              .max_edge_length = 5,
              .detail_sample_distance = 4,
              .detail_max_error = 0.02,
              .max_plane_error = 0.1};
    case Preset::multi_level:
      return {.cell_height = 0.02,
              .partition = Partition::layer,
              .min_region_area = 6,
              .merge_region_area = 12,
              .max_simplify_error = 0.8,
              .max_edge_length = 8,
              .detail_sample_distance = 5,
              .detail_max_error = 0.02,
              .max_plane_error = 0.12};
    case Preset::compact:
      return {.max_simplify_error = 3, .max_edge_length = 0};
    case Preset::indoor:
      break;
  }
  return {};
}

Result<void> BakeSettings::validate() const {
  for (const NumericSetting& setting : numeric_table) {
    const double value = this->*setting.field;
    const bool in_range = value >= setting.min && value <= setting.max;  // False for NaN.
    if (!in_range) {
      return out_of_range("{} is {}; give a value from {} to {} {}", flag_of(setting.name), value, setting.min,
                          setting.max, setting.unit);
    }
  }
  if (partition > Partition::layer) return out_of_range("--partition must be watershed, monotone or layer");
  if (max_step + cell_height >= agent_height) {
    return out_of_range("--max-step {} and --cell-height {} together reach --agent-height {}; lower one of them",
                        max_step, cell_height, agent_height);
  }
  if (agent_radius > max_radius_cells * cell_size) {
    return out_of_range("--agent-radius {} is more than {} cells; raise --cell-size to at least {:.4g}", agent_radius,
                        max_radius_cells, agent_radius / max_radius_cells);
  }
  if (max_edge_length > 0 && max_edge_length < min_edge_cells * cell_size) {
    return out_of_range("--max-edge-length {} is under {} cells; give at least {:.4g}, or 0 for no limit",
                        max_edge_length, min_edge_cells, min_edge_cells * cell_size);
  }
  if (detail_sample_distance > 0 && detail_sample_distance < 1) {
    return out_of_range("--detail-sample-distance {} is under one cell; give at least 1, or 0 for corners only",
                        detail_sample_distance);
  }
  const bool bounds_ordered =
      !bounds || (bounds->min.x < bounds->max.x && bounds->min.y <= bounds->max.y && bounds->min.z < bounds->max.z);
  if (!bounds_ordered) return out_of_range("--bounds encloses nothing; give the lowest corner, then the highest");
  return {};
}

}  // namespace wend
