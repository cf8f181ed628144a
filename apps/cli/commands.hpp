#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/formats/level_settings.hpp"

// Each command holds its arguments as typed. All text is UTF-8.
namespace wend::cli {

/// `no` ends the program with status 1.
enum class Answer : std::uint8_t { yes, no };

struct SettingArguments {
  std::optional<std::string> file;
  std::vector<Setting> flags;  ///< In the order given.
};

struct BudgetArguments {
  std::optional<std::string> bytes;
  std::optional<std::string> format;
  std::optional<std::string> ceiling;
};

struct BakeCommand {
  std::string level;
  std::optional<std::string> output;
  SettingArguments settings;
  std::vector<std::string> previews;
  std::optional<std::string> preview_stage;
  BudgetArguments budget;
  unsigned threads = 0;
  bool json = false;
  bool watch = false;
  std::optional<std::string> tile;
  bool list_tiles = false;

  [[nodiscard]] Result<Answer> run() const;
};

struct MergeCommand {
  std::vector<std::string> tiles;  ///< Files, and folders of them.
  std::string output;
  std::optional<std::string> level;
  SettingArguments settings;
  unsigned threads = 0;
  bool json = false;

  [[nodiscard]] Result<void> run() const;
};

struct InfoCommand {
  std::string navmesh;
  bool json = false;
  std::optional<std::string> gte_scale;

  [[nodiscard]] Result<void> run() const;
};

struct ExportCommand {
  std::string input;  ///< A `.wend` file, a level, a scene or a PlayStation file.
  std::string output;
  std::optional<std::string> format;
  std::optional<std::string> into;
  SettingArguments settings;
  unsigned threads = 0;

  [[nodiscard]] Result<void> run() const;
};

struct PathCommand {
  std::string input;  ///< A `.wend` file, a level or a PlayStation file.
  std::string from;
  std::vector<std::string> goals;
  std::optional<std::string> method;
  std::optional<std::string> snap;
  std::vector<std::string> costs;
  SettingArguments settings;
  std::vector<std::string> previews;
  unsigned threads = 0;
  bool json = false;

  [[nodiscard]] Result<Answer> run() const;
};

struct RunCommand {
  std::string scene;
  std::optional<std::string> seconds;
  std::optional<std::string> record;
  unsigned threads = 0;
  bool json = false;

  [[nodiscard]] Result<void> run() const;
};

struct StudioCommand {
  std::optional<std::string> file;
  std::optional<std::string> port;
  std::optional<std::string> page;
  bool open = true;

  [[nodiscard]] Result<void> run() const;
};

/// `--help`, `--version` and `--generate`.
struct PrintCommand {
  std::string text;

  [[nodiscard]] Result<void> run() const;
};

using Command = std::variant<BakeCommand, MergeCommand, InfoCommand, ExportCommand, PathCommand, RunCommand,
                             StudioCommand, PrintCommand>;

/// `arguments` leaves out the program's name.
[[nodiscard]] Result<Command> parse_command_line(std::vector<std::string> arguments);

}  // namespace wend::cli
