#include "formats/picture/text.hpp"

#include <array>

#include "formats/picture/font.hpp"

namespace wend::picture {
namespace {

constexpr std::size_t max_characters = 1000;
constexpr char32_t replacement = 0xfffd;
/// By the number of bytes that follow the first.
constexpr std::array<char32_t, 4> least_code{0, 0x80, 0x800, 0x10000};
constexpr std::array<char32_t, 4> lead_bits{0, 0xc0, 0xe0, 0xf0};

std::size_t last_not_above(const std::array<char32_t, 4>& table, char32_t value) {
  std::size_t index = table.size() - 1;
  while (table[index] > value) --index;
  return index;
}

char32_t take_character(std::string_view& utf8) {
  const char32_t lead = static_cast<unsigned char>(utf8.front());
  utf8.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t following = last_not_above(lead_bits, lead);
  if (following == 0) return replacement;
  char32_t code = lead - lead_bits[following];
  for (std::size_t i = 0; i < following; ++i) {
    if (utf8.empty() || (static_cast<unsigned char>(utf8.front()) & 0xc0U) != 0x80) return replacement;
    code = code << 6U | (static_cast<unsigned char>(utf8.front()) & 0x3fU);
    utf8.remove_prefix(1);
  }
  const bool forbidden = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
  return forbidden || code < least_code[following] ? replacement : code;
}

/// How many characters fit in a width.
std::size_t fitting(std::u32string_view characters, double size, double width) {
  for (std::size_t count = 0; count < characters.size(); ++count) {
    width -= text_width(characters.substr(count, 1), size);
    if (width < 0) return count;
  }
  return characters.size();
}

}  // namespace

std::u32string decode(std::string_view utf8) {
  std::u32string characters;
  while (!utf8.empty() && characters.size() < max_characters) {
    const char32_t code = take_character(utf8);
    characters += code < U' ' || (code >= 0x7f && code < 0xa0) ? U' ' : code;
  }
  return characters;
}

std::string encode(std::u32string_view characters) {
  std::string utf8;
  for (const char32_t code : characters) {
    const std::size_t following = last_not_above(least_code, code);
    utf8 += static_cast<char>(lead_bits[following] | code >> (6 * following));
    for (std::size_t i = following; i > 0; --i) utf8 += static_cast<char>(0x80U | (code >> (6 * (i - 1)) & 0x3fU));
  }
  return utf8;
}

double text_width(std::u32string_view characters, double size) {
  // From here on are the scripts that a viewer of the SVG sets a full em wide.
  constexpr char32_t first_wide = 0x2e80;
  double units = 0;
  for (const char32_t character : characters) units += character >= first_wide ? units_an_em : glyph(character).advance;
  return units * size / units_an_em;
}

std::u32string shorten(std::u32string_view characters, double size, double width) {
  if (fitting(characters, size, width) == characters.size()) return std::u32string(characters);
  constexpr std::u32string_view ellipsis = U"\u2026";
  const std::size_t kept = fitting(characters, size, width - text_width(ellipsis, size));
  return std::u32string(characters.substr(0, kept)).append(ellipsis);
}

std::vector<std::u32string> wrap(std::u32string_view characters, double size, double width, std::size_t max_lines) {
  std::vector<std::u32string> lines;
  while (lines.size() + 1 < max_lines) {
    const std::size_t count = fitting(characters, size, width);
    const std::size_t space = characters.rfind(U' ', count);
    if (count == characters.size() || space == std::u32string_view::npos) break;
    lines.emplace_back(characters.substr(0, space));
    characters.remove_prefix(space + 1);
  }
  if (!characters.empty()) lines.push_back(shorten(characters, size, width));
  return lines;
}

}  // namespace wend::picture
