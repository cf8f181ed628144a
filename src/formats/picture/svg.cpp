#include <fmt/format.h>

#include <cmath>
#include <string_view>

#include "formats/picture/drawing.hpp"
#include "formats/picture/text.hpp"

namespace wend::picture {
namespace {

std::string escape(std::u32string_view characters) {
  std::string escaped;
  for (const char byte : encode(characters)) {
    switch (byte) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      default:
        escaped += byte;
    }
  }
  return escaped;
}

std::string base64(const std::vector<std::byte>& bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    std::uint32_t group = 0;
    for (std::size_t i = at; i < at + 3; ++i) {
      group = group << 8U | (i < bytes.size() ? std::to_integer<std::uint32_t>(bytes[i]) : 0);
    }
    for (std::size_t i = 0; i < 4; ++i) text += at + i <= bytes.size() ? digits[group >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

double rounded(double value) { return std::round(value * 100) / 100; }

std::string point(DVec2 at) { return fmt::format("{} {}", rounded(at.x), rounded(at.y)); }

/// `property` is `fill` or `stroke`.
std::string colored(std::string_view property, Color color) {
  std::string text = fmt::format(R"({}="#{:02x}{:02x}{:02x}")", property, color.r, color.g, color.b);
  if (color.a != 255) text += fmt::format(R"( {}-opacity="{:.3f}")", property, color.a / 255.0);
  return text;
}

std::string element(const Plate& plate) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" {}/>)", rounded(plate.rect.min.x),
                     rounded(plate.rect.min.y), rounded(plate.rect.size().x), rounded(plate.rect.size().y),
                     rounded(plate.radius), colored("fill", plate.color));
}

std::string element(const Strokes& strokes) {
  std::string path;
  for (const auto& [from, to] : strokes.segments) path += fmt::format("M{}L{}", point(from), point(to));
  return fmt::format(R"(<path fill="none" {} stroke-width="{}" d="{}"/>)", colored("stroke", strokes.color),
                     rounded(strokes.width), path);
}

std::string element(const Patch& patch) {
  std::string path;
  for (const std::vector<DVec2>& ring : patch.rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) path += (i == 0 ? 'M' : 'L') + point(ring[i]);
    path += 'Z';
  }
  return fmt::format(R"(<path {} d="{}"/>)", colored("fill", patch.color), path);
}

std::string element(const Bitmap& bitmap) {
  return fmt::format(
      R"(<image x="{}" y="{}" width="{}" height="{}" pointer-events="none" xlink:href="data:image/png;base64,{}"/>)",
      bitmap.left, bitmap.top, bitmap.image.width, bitmap.image.height, base64(encode_png(bitmap.image)));
}

std::string element(const Text& text) {
  constexpr std::array<std::string_view, 3> anchors{"start", "middle", "end"};
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}" text-anchor="{}" {}{}>{}</text>)", rounded(text.anchor.x),
                     std::round(text.anchor.y), rounded(text.size), anchors[static_cast<std::size_t>(text.align)],
                     colored("fill", text.color), text.bold ? R"( font-weight="bold")" : "", escape(text.characters));
}

}  // namespace

std::string write_svg(const Drawing& drawing) {
  std::string svg =
      fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" height="{1}"
 viewBox="0 0 {0} {1}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linecap="round">
<title>{2}</title>
<rect width="{0}" height="{1}" {3}/>
)",
                  drawing.width, drawing.height, escape(drawing.title), colored("fill", drawing.background));
  for (const auto& mark : drawing.marks) {
    svg += std::visit([](const auto& kind) { return element(kind); }, mark);
    svg += '\n';
  }
  return svg + "</svg>\n";
}

}  // namespace wend::picture
