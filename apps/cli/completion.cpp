#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "manuals.hpp"

namespace wend::cli {
namespace {

bool takes_path(const OptionOutline& option) {
  constexpr std::array<std::string_view, 6> names = {"FILE", "FOLDER", "LEVEL", "NAV", "PACK", "PICTURE"};
  return option.flags.empty() || std::ranges::count(names, option.value) > 0;
}

std::string with_replaced(std::string text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

/// An option's help on one line, without its default and what follows that.
std::string gist(const OptionOutline& option) {
  std::string line = with_replaced(option.help, "\n", " ");
  return line.substr(0, line.find(" ["));
}

/// The words that an option takes, where its help ends in a list of them: "The up axis, y or z".
std::vector<std::string> choices_of(const OptionOutline& option) {
  const std::string help = gist(option);
  if (option.value.empty() || takes_path(option) || help.find(" or ") == std::string::npos) return {};
  std::string list = "," + with_replaced(with_replaced(with_replaced(help, " or ", ","), ": ", ","), ", ", ",");
  std::vector<std::string> words;
  while (!list.empty()) {
    const std::size_t comma = list.rfind(',');
    const std::string word = list.substr(comma + 1);
    if (word.empty() || word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) break;
    words.insert(words.begin(), word);
    list.resize(comma);
  }
  if (words.size() < 2) words.clear();
  return words;
}

std::string bash_case(const std::string& pattern, const CommandOutline& command, const std::string& otherwise) {
  std::vector<std::string> flags;
  std::vector<std::string> paths;
  std::vector<std::string> free_text;
  std::string arms;
  for (const OptionOutline& option : command.options) {
    flags.insert(flags.end(), option.flags.begin(), option.flags.end());
    if (option.flags.empty() || option.value.empty()) continue;
    if (const std::vector<std::string> choices = choices_of(option); !choices.empty()) {
      arms += fmt::format("        {}) words='{}' ;;\n", fmt::join(option.flags, " | "), fmt::join(choices, " "));
    } else {
      std::vector<std::string>& kind = takes_path(option) ? paths : free_text;
      kind.insert(kind.end(), option.flags.begin(), option.flags.end());
    }
  }
  if (!paths.empty()) arms += fmt::format("        {}) ;;\n", fmt::join(paths, " | "));
  if (!free_text.empty()) arms += fmt::format("        {}) words=' ' ;;\n", fmt::join(free_text, " | "));
  return fmt::format(
      "    {})\n      case $previous in\n{}"
      "        *) if [[ $word == -* ]]; then words='{}'; else words='{}'; fi ;;\n      esac\n      ;;\n",
      pattern, arms, fmt::join(flags, " "), otherwise);
}

std::string shell_quoted(const std::string& text) { return "'" + with_replaced(text, "'", R"('\'')") + "'"; }

std::string zsh_specs(const CommandOutline& command) {
  std::string specs;
  for (const OptionOutline& option : command.options) {
    const std::vector<std::string> choices = choices_of(option);
    std::string action = takes_path(option) ? "_files" : " ";
    if (!choices.empty()) action = fmt::format("({})", fmt::join(choices, " "));
    const std::string value =
        option.value.empty() ? "" : fmt::format(":{}:{}", with_replaced(option.value, ":", "\\:"), action);
    if (option.flags.empty()) specs += " \\\n        " + shell_quoted("*" + value);
    for (const std::string& flag : option.flags) {
      const std::string_view joint = !value.empty() && flag.starts_with("--") ? "=" : "";
      const std::string help = with_replaced(gist(option), "]", "\\]");
      specs += " \\\n        " + shell_quoted(fmt::format("*{}{}[{}]{}", flag, joint, help, value));
    }
  }
  return specs;
}

std::string fish_lines(const std::string& condition, const CommandOutline& command) {
  std::string lines;
  for (const OptionOutline& option : command.options) {
    if (option.flags.empty()) continue;
    lines += "complete -c wend -n " + condition;
    for (const std::string& flag : option.flags) {
      lines += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
    }
    if (!option.value.empty()) lines += takes_path(option) ? " -r -F" : " -x";
    if (const std::vector<std::string> choices = choices_of(option); !choices.empty()) {
      lines += fmt::format(" -a '{}'", fmt::join(choices, " "));
    }
    lines += fmt::format(" -d {}\n", shell_quoted(gist(option)));
  }
  return lines;
}

}  // namespace

std::string bash_completion(const ProgramOutline& program) {
  std::string cases;
  std::vector<std::string> names;
  for (const CommandOutline& command : program.commands) {
    cases += bash_case(command.name, command, "");
    names.push_back(command.name);
  }
  return R"(# shellcheck shell=bash
_wend() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' words=''
  # Bash splits --flag=value in three.
  if [[ $word == = ]]; then word=''; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if ((COMP_CWORD > 1)); then command=${COMP_WORDS[1]}; fi
  case $command in
)" + cases +
         bash_case("*", program.own, fmt::to_string(fmt::join(names, " "))) + R"(  esac
  COMPREPLY=()
  if [[ -z $words ]]; then
    compopt -o default 2>/dev/null
  else
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$words" -- "$word")
  fi
}
complete -F _wend wend
)";
}

std::string zsh_completion(const ProgramOutline& program) {
  std::string names;
  std::string cases;
  for (const CommandOutline& command : program.commands) {
    names += fmt::format("  {}\n", shell_quoted(command.name + ":" + command.summary));
    cases += fmt::format("  {})\n    shift words\n    ((CURRENT--))\n    _arguments{}\n    ;;\n", command.name,
                         zsh_specs(command));
  }
  return fmt::format(
      "#compdef wend\n\nlocal -a wend_commands=(\n{})\ncase ${{words[CURRENT > 2 ? 2 : 1]}} in\n{}"
      "  *)\n    _arguments{} \\\n        '1: :{{_describe command wend_commands}}'\n    ;;\nesac\n",
      names, cases, zsh_specs(program.own));
}

std::string fish_completion(const ProgramOutline& program) {
  std::string lines = fish_lines("__fish_use_subcommand", program.own);
  for (const CommandOutline& command : program.commands) {
    lines += fmt::format("complete -c wend -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                         shell_quoted(command.summary));
    lines += fish_lines(shell_quoted("__fish_seen_subcommand_from " + command.name), command);
  }
  return lines;
}

}  // namespace wend::cli
