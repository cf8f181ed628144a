#include "formats/import/text.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "formats/import/failure.hpp"
#include "formats/import/limits.hpp"

namespace wend::importing {
namespace {

using namespace std::string_view_literals;

constexpr char32_t replacement = 0xFFFD;

bool is_scalar(char32_t code) { return code < 0xD800 || (code >= 0xE000 && code <= 0x10FFFF); }
bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
  std::size_t tail = 1;
  if (code >= 0x800) ++tail;
  if (code >= 0x10000) ++tail;
  text += static_cast<char>(lead[tail] | (code >> (6 * tail)));
  while (tail-- > 0) text += static_cast<char>(0x80 | ((code >> (6 * tail)) & 0x3F));
}

/// Takes a well-formed UTF-8 sequence, or nothing.
std::optional<char32_t> take_utf8(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    text.remove_prefix(1);
    return lead;
  }
  std::size_t tail = 1;
  if (lead >= 0xE0) ++tail;
  if (lead >= 0xF0) ++tail;
  if (lead < 0xC0 || lead > 0xF4 || text.size() <= tail) return std::nullopt;
  char32_t code = lead & (0x3FU >> tail);
  for (const char byte : text.substr(1, tail)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code = (code << 6) | static_cast<char32_t>(byte & 0x3F);
  }
  constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
  if (code < least[tail] || !is_scalar(code)) return std::nullopt;
  text.remove_prefix(tail + 1);
  return code;
}

struct WideEncoding {
  std::size_t unit_bytes = 2;
  bool big_endian = false;
};

std::optional<WideEncoding> wide_encoding(std::string_view text) {
  if (text.size() < 4) return std::nullopt;
  if (text.starts_with("\xFF\xFE\0\0"sv)) return WideEncoding{4, false};
  if (text.starts_with("\0\0\xFE\xFF"sv)) return WideEncoding{4, true};
  if (text.starts_with("\xFF\xFE")) return WideEncoding{2, false};
  if (text.starts_with("\xFE\xFF")) return WideEncoding{2, true};
  // Without a mark: every format here starts with ASCII, of which UTF-16 makes each other byte zero.
  if (text[0] != 0 && text[1] == 0 && text[2] != 0 && text[3] == 0) return WideEncoding{2, false};
  if (text[0] == 0 && text[1] != 0 && text[2] == 0 && text[3] != 0) return WideEncoding{2, true};
  return std::nullopt;
}

std::string narrowed(std::string_view wide, WideEncoding encoding) {
  const std::size_t step = encoding.unit_bytes;
  if (wide.size() % step != 0) reject_damaged("its text ends in the middle of a character, so it is cut or corrupt");
  const auto unit_at = [&](std::size_t offset) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < step; ++i) {
      unit = (unit << 8) | static_cast<unsigned char>(wide[offset + (encoding.big_endian ? i : step - 1 - i)]);
    }
    return unit;
  };
  std::string text;
  text.reserve(wide.size() / step);
  for (std::size_t offset = 0; offset < wide.size(); offset += step) {
    char32_t code = unit_at(offset);
    const bool high_surrogate = code >> 10 == 0xD800 >> 10;
    if (high_surrogate && offset + step < wide.size() && unit_at(offset + step) >> 10 == 0xDC00 >> 10) {
      offset += step;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(offset) & 0x3FF);
    }
    append_utf8(text, is_scalar(code) ? code : replacement);
  }
  return text;
}

/// Converts until the result would pass `most_bytes`, leaving the rest in `text`.
std::string take_printable(std::string_view& text, std::size_t most_bytes) {
  std::string result;
  while (!text.empty()) {
    std::string_view rest = text;
    const char32_t code = take_character(rest);
    const std::size_t before = result.size();
    append_utf8(result, is_control(code) ? U' ' : code);
    if (result.size() > most_bytes) return result.substr(0, before);
    text = rest;
  }
  return result;
}

}  // namespace

std::string_view decode_text(Bytes bytes, std::string& storage) {
  std::string_view text = as_text(bytes);
  if (const auto encoding = wide_encoding(text)) {
    storage = narrowed(text, *encoding);
    text = storage;
  }
  while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // The end marks of DOS and of a C string written whole.
  if (text.ends_with('\x1A') || text.ends_with('\0')) text.remove_suffix(1);
  return text;
}

char32_t take_character(std::string_view& text) {
  if (const auto code = take_utf8(text)) return *code;
  // Windows-1252 differs from Unicode only from 0x80 to 0x9F.
  constexpr std::u32string_view windows_1252 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(windows_1252.size() == 32);
  const auto byte = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  return byte < 0xA0 ? windows_1252[byte - 0x80U] : byte;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_utf8(text)) return false;
  }
  return true;
}

std::string to_valid_utf8(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) append_utf8(result, take_character(text));
  return result;
}

std::string clean_name(std::string_view text) {
  std::string name = take_printable(text, max_name_bytes);
  name.shrink_to_fit();  // Names are kept, and the limits count their length.
  return name;
}

std::string in_quotes(std::string_view text) {
  const std::string start = take_printable(text, 80);
  return '"' + start + (text.empty() ? "\"" : "...\"");
}

std::string ascii_lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  for (std::size_t i = 0; i < std::min(offset, text.size()); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) ++line;
  }
  return line;
}

}  // namespace wend::importing
