#include "console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "platform.hpp"

namespace wend::cli {
namespace {

constexpr int bar_width = 30;

/// The bytes in the character that starts `text`, or 0 if it is a control character or is not UTF-8.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
  const std::size_t length = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;

  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  const char32_t least = length == 4 ? 0x10000 : (length == 3 ? 0x800 : 0xA0);  // Controls end at 0x9F.
  const bool reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool is_character = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return code >= least && is_character && !reorders_text ? length : 0;
}

void write_to_standard_error(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::fflush(stderr);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    shown += length > 0 ? std::string(text.substr(0, length))
                        : fmt::format("\\x{:02X}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

Result<void> print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return {};
  const std::string cause = std::generic_category().message(errno);
  return fail(ErrorCode::io, fmt::format("cannot write to standard output: {}; check where it is sent", cause));
}

void print_message(std::string_view label, std::string_view message) {
  write_to_standard_error(fmt::format("wend: {}: {}\n", label, printable(message)));
}

ProgressBar::ProgressBar() : enabled_(standard_error_is_terminal()) {}

ProgressBar::~ProgressBar() {
  if (columns_ > 0) write_to_standard_error(fmt::format("\r{:{}}\r", "", columns_));
}

void ProgressBar::show(double done) {
  const int percent = static_cast<int>(100 * std::clamp(done, 0.0, 1.0));
  if (!enabled_ || percent == percent_) return;
  percent_ = percent;
  const std::string filled(static_cast<std::size_t>(percent * bar_width / 100), '#');
  const std::string line = fmt::format("Baking [{:<{}}] {:3}%", filled, bar_width, percent);
  columns_ = line.size();
  write_to_standard_error("\r" + line);
}

std::function<bool(double)> ProgressBar::callback() {
  return [this](double done) {
    show(done);
    return true;
  };
}

}  // namespace wend::cli
