#pragma once

#include <string>
#include <vector>

// The man page and the shells' completion, written from the definitions that the parser itself uses.
namespace wend::cli {

struct OptionOutline {
  std::vector<std::string> flags;  ///< With their dashes. None for an argument that is known by its position.
  std::string value;               ///< As `FILE`. Empty for a switch.
  std::string help;
  std::string group;
  bool required = false;
};

struct CommandOutline {
  std::string name;
  std::string summary;
  std::string footer;
  std::vector<OptionOutline> options;
};

struct ProgramOutline {
  CommandOutline own;
  std::vector<CommandOutline> commands;
};

[[nodiscard]] std::string man_page(const ProgramOutline& program);
[[nodiscard]] std::string bash_completion(const ProgramOutline& program);
[[nodiscard]] std::string zsh_completion(const ProgramOutline& program);
[[nodiscard]] std::string fish_completion(const ProgramOutline& program);

}  // namespace wend::cli
