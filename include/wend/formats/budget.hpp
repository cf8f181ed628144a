#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wend/bake/bake.hpp"
#include "wend/formats/level_settings.hpp"

namespace wend {

struct ByteBudget {
  enum class Format : std::uint8_t { nav_block, console };

  std::size_t bytes = 16384;          ///< 1 or more.
  Format format = Format::nav_block;  ///< Of the navmesh alone, without a scene's things.
  /// Metres, from `max_plane_error` to 100: the most that it may be raised to. Default: twice its value.
  std::optional<double> plane_error_ceiling;
};

struct BudgetFit {
  std::optional<Baked> baked;  ///< Nothing if no bake fits.
  /// Of the bake that fits, or else of the smallest that was found. Nothing if all were past the format's limits.
  std::optional<std::size_t> bytes;
  std::vector<std::string> given_up;  ///< For people: what that bake lacks.
  std::vector<Setting> changes;       ///< After the level's own settings, these make that bake without a search.
};

/// The most faithful navmesh that fits. It gives up islands that no spawn can reach, then outline detail, and then
/// floor accuracy, and passes over any bake that cuts a connection. It takes up to 14 bakes, and has been through
/// `finish_navmesh`.
[[nodiscard]] Result<BudgetFit> fit_to_budget(const Level& level, const LevelSettings& settings,
                                              const ByteBudget& budget, const BakeOptions& options = {});

}  // namespace wend
