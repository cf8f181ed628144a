#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "wend/core/result.hpp"
#include "wend/formats/level_settings.hpp"

// Each command holds its arguments as typed. All text is UTF-8.
namespace wend::cli {

struct BakeCommand {
  std::string level;
  std::optional<std::string> output;
  std::optional<std::string> settings_file;
  std::vector<Setting> settings;  ///< In the order given.
  std::vector<std::string> previews;
  std::optional<std::string> preview_stage;
  unsigned threads = 0;
  bool json = false;

  [[nodiscard]] Result<void> run() const;
};

struct InfoCommand {
  std::string navmesh;
  bool json = false;

  [[nodiscard]] Result<void> run() const;
};

struct ExportCommand {
  std::string navmesh;
  std::string output;
  std::optional<std::string> format;

  [[nodiscard]] Result<void> run() const;
};

/// `--help` and `--version`.
struct PrintCommand {
  std::string text;

  [[nodiscard]] Result<void> run() const;
};

using Command = std::variant<BakeCommand, InfoCommand, ExportCommand, PrintCommand>;

/// `arguments` leaves out the program's name.
[[nodiscard]] Result<Command> parse_command_line(std::vector<std::string> arguments);

}  // namespace wend::cli
