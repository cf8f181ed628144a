#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

#include "manuals.hpp"

namespace wend::cli {
namespace {

/// Text that roff shows as it is, so that a flag or an example can be copied from the page.
std::string roff(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '.' && (escaped.empty() || escaped.back() == '\n')) escaped += "\\&";
    switch (letter) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '`':
        escaped += "\\(ga";
        break;
      default:
        escaped += letter;
    }
  }
  return escaped;
}

std::string roff_usage(const OptionOutline& option) {
  std::vector<std::string> words;
  if (!option.flags.empty())
    words.push_back(fmt::format("\\fB{}\\fR", roff(fmt::to_string(fmt::join(option.flags, ", ")))));
  if (!option.value.empty()) words.push_back(fmt::format("\\fI{}\\fR", roff(option.value)));
  return fmt::to_string(fmt::join(words, " "));
}

std::string roff_entry(const OptionOutline& option) {
  return fmt::format(".TP\n{}\n{}\n", roff_usage(option), roff(option.help));
}

std::string roff_synopsis(const CommandOutline& command) {
  std::string line = fmt::format("\\fBwend {}\\fR", command.name);
  for (const OptionOutline& option : command.options) {
    if (option.required) {
      line += " " + roff_usage({.flags = {option.flags.begin(), option.flags.begin() + (option.flags.empty() ? 0 : 1)},
                                .value = option.value});
    } else if (option.flags.empty()) {
      line += fmt::format(" [{}]", roff_usage(option));
    }
  }
  return line + " [\\fIOPTION\\fR...]\n";
}

/// Examples keep their lines, and the rest is filled.
std::string roff_footer(std::string_view footer) {
  std::string text;
  while (!footer.empty()) {
    const std::string_view paragraph = footer.substr(0, footer.find("\n\n"));
    text += paragraph.starts_with("Example") ? fmt::format(".PP\n.nf\n{}\n.fi\n", roff(paragraph))
                                             : fmt::format(".PP\n{}\n", roff(paragraph));
    footer.remove_prefix(std::min(paragraph.size() + 2, footer.size()));
  }
  return text;
}

/// Options under a heading are shared by several commands, so the page lists them once.
std::string roff_settings(const ProgramOutline& program) {
  std::string text;
  std::vector<std::string> listed;
  std::string_view heading;
  for (const CommandOutline& command : program.commands) {
    for (const OptionOutline& option : command.options) {
      const std::string entry = roff_entry(option);
      if (option.group.empty() || std::ranges::count(listed, entry) > 0) continue;
      if (option.group != heading) text += fmt::format(".SS {}\n", roff(option.group));
      heading = option.group;
      text += listed.emplace_back(entry);
    }
  }
  return text;
}

}  // namespace

std::string man_page(const ProgramOutline& program) {
  std::string page = ".TH WEND 1 \"\" \"wend " WEND_VERSION
                     "\" \"User Commands\"\n.nh\n.ad l\n"
                     ".SH NAME\nwend \\- navigation toolkit for game characters\n.SH SYNOPSIS\n";
  for (const CommandOutline& command : program.commands) page += roff_synopsis(command) + ".br\n";
  page +=
      fmt::format(".SH DESCRIPTION\n{}\n{}.SH OPTIONS\n", roff(program.own.summary), roff_footer(program.own.footer));
  for (const OptionOutline& option : program.own.options) page += roff_entry(option);

  page += ".SH COMMANDS\n";
  for (const CommandOutline& command : program.commands) {
    page += fmt::format(".SS wend {}\n{}.\n", command.name, roff(command.summary));
    bool has_settings = false;
    for (const OptionOutline& option : command.options) {
      has_settings = has_settings || !option.group.empty();
      if (option.group.empty() && option.flags != program.own.options.front().flags) page += roff_entry(option);
    }
    if (has_settings) page += ".PP\nIt also takes the flags under \\fBSETTINGS\\fR.\n";
    page += roff_footer(command.footer);
  }
  return page + ".SH SETTINGS\n" + roff_settings(program) +
         ".SH FILES\nUnder the prefix that Wend is installed in:\n"
         ".TP\n.I share/doc/wend/docs\nThe manual\n"
         ".TP\n.I share/wend/samples\nLevels and scenes to try\n"
         ".TP\n.I share/wend/docs/scene.schema.json\nThe JSON Schema of scenes\n";
}

}  // namespace wend::cli
