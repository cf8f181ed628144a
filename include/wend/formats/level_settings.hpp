#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/bake/agent_sizes.hpp"
#include "wend/bake/settings.hpp"
#include "wend/core/result.hpp"
#include "wend/formats/import.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {

/// One setting as a person gives it, in a flag or a file. docs/settings.md lists them.
struct Setting {
  std::string name;   ///< Such as `cell_size`, `cell-size` or `--cell-size`.
  std::string value;  ///< Such as `0.05`, `watershed`, `true` or `-10,-10,10,10`.
  bool operator==(const Setting&) const = default;
};

/// For `finish_navmesh`. What is not given is as in `WalkerSettings` and `LeapSettings`.
struct AutoLinkSettings {
  bool enabled = false;
  std::optional<double> speed;        ///< Metres a second, 0.01 to 1,000.
  std::optional<double> gravity;      ///< Metres a second squared, 0.1 to 1,000.
  std::optional<double> jump_height;  ///< Metres, 0 to 100.
  std::optional<double> max_drop;     ///< The same.
};

/// All that decides how a level file becomes a navmesh.
struct LevelSettings {
  ImportSettings import;
  BakeSettings bake;
  AutoLinkSettings auto_links;
  bool reachable_only = false;    ///< Leaves out the islands that no spawn leads to, if there is a spawn.
  std::vector<AgentSize> agents;  ///< Each gets a navmesh. With none, `bake` describes the one agent.
  std::string size;               ///< Empty, or which of `agents` is meant where only one navmesh is wanted.

  /// Starts from the last `preset` in the list, and applies the others in order: a later value beats an earlier one,
  /// and role patterns add up. The result has passed `BakeSettings::validate`.
  [[nodiscard]] static Result<LevelSettings> from(std::span<const Setting> settings);

  /// The settings for one of `agents` alone, with its numbers in `bake`. The name may be empty unless there are
  /// several.
  [[nodiscard]] Result<LevelSettings> for_size(std::string_view name) const;
};

/// Loads a `.wend` file, or else imports, bakes and finishes a level, as `BakedLevel2::read` does in 2D. Errors name
/// the file. A `.wend` file takes only `size` from the settings. For warnings and advice, call `import_level` and
/// `bake`.
[[nodiscard]] Result<Navmesh> read_navmesh(const std::filesystem::path& path, const LevelSettings& settings = {},
                                           const BakeOptions& options = {});

/// Bakes and finishes a navmesh for each of `settings.agents`, in order, or just one if there are none.
[[nodiscard]] Result<std::vector<Baked>> bake_each_size(const Level& level, const LevelSettings& settings,
                                                        const BakeOptions& options = {});

/// Does to a level's bake what the settings ask for after it: `auto_links`, for the agent that it was baked for, and
/// then `reachable_only`.
[[nodiscard]] Result<Navmesh> finish_navmesh(const Navmesh& navmesh, const Level& level, const LevelSettings& settings);

/// Reads a JSON object of settings, in the file's order, and checks each by itself. Errors name the file.
[[nodiscard]] Result<std::vector<Setting>> read_settings_file(const std::filesystem::path& path);

}  // namespace wend
