#include "script/journal.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace wend {

std::string ScriptMessage::describe() const {
  return line > 0 ? fmt::format("{}:{}: {}", file, line, text) : fmt::format("{}: {}", file, text);
}

namespace script {
namespace {

constexpr int max_lines_an_update = 100;
constexpr int max_errors_a_line = 3;
constexpr std::size_t max_waiting = 10'000;

/// The bytes of the character that the text begins with, or 0 if it is a control character or not valid UTF-8.
std::size_t printable_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  const std::size_t size = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
  std::uint32_t code = lead & (0x7FU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::uint32_t least[] = {0xA0, 0x800, 0x10000};
  return code >= least[size - 2] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? size : 0;
}

}  // namespace

std::string one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t size = printable_size(text);
    if (line.size() + std::max<std::size_t>(size, 1) > max_line_bytes) return line + "...";
    if (size > 0) {
      line += text.substr(0, size);
    } else {
      line += text.front() >= '\t' && text.front() <= '\r' ? ' ' : '?';
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return line;
}

bool Journal::add(ScriptMessage::Kind kind, int line, std::string text) {
  if (messages_.size() >= max_waiting) return false;
  messages_.push_back({kind, script, file_, line, std::move(text)});
  return true;
}

void Journal::log(int line, std::string_view text) {
  if (lines_logged_ > max_lines_an_update) return;
  const bool fits = ++lines_logged_ <= max_lines_an_update;
  add(ScriptMessage::Kind::log, line, fits ? one_line(text) : "(more lines in this step are left out)");
}

void Journal::error(int line, std::string_view text) {
  // A script can blame any line, so the list itself needs a limit too.
  constexpr std::size_t max_errors = 300;
  std::pair entry(line, one_line(text));
  if (reported_.size() >= max_errors || std::ranges::count(reported_, entry) > 0) return;
  if (std::ranges::count(reported_, line, &decltype(entry)::first) >= max_errors_a_line) return;
  if (add(ScriptMessage::Kind::error, line, entry.second)) reported_.push_back(std::move(entry));
}

}  // namespace script
}  // namespace wend
