#include "formats/picture/font.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace wend::picture {
namespace {

// A path is a list of points `x,y`. A `/` lifts the pen, and `(x,y` is a corner that the pen rounds off on its way to
// the next point.
// clang-format off
constexpr std::array<std::string_view, 95> ascii{
    "",                                                                                              // space
    "0,14 0,4.5 / 0,0.5 0,0",                                                                        // !
    "0,14 0,10 / 3.5,14 3.5,10",                                                                     // "
    "2,0 4,14 / 6,0 8,14 / 0.5,9.5 10,9.5 / 0,4.5 9.5,4.5",                                          // #
    "8,11 (7,13 4,13 (0.3,13 0.3,10 (0.3,8 4,7 (8,6 8,4 (8,1 4,1 (1,1 0,3 / 4,15.5 4,-1.5",          // $
    "2,0 11,14 / 2.3,14 (0,14 0,11 (0,8 2.3,8 (4.6,8 4.6,11 (4.6,14 2.3,14 / "
        "10.7,6 (8.4,6 8.4,3 (8.4,0 10.7,0 (13,0 13,3 (13,6 10.7,6",                                     // %
    "11,0 2.6,9.2 (1.6,10.3 1.6,11.4 (1.6,14 4.4,14 (7,14 7,11.5 (7,9.7 3.6,7.8 (0,6 0,3.6 "
        "(0,0 4,0 (9,0 10,6.5",                                                                          // &
    "0,14 0,10",                                                                                     // '
    "3.5,15 (0,11 0,6 (0,1 3.5,-3",                                                                  // (
    "0,15 (3.5,11 3.5,6 (3.5,1 0,-3",                                                                // )
    "3,14 3,7 / 0,12.3 6,8.7 / 6,12.3 0,8.7",                                                        // *
    "0,6 9,6 / 4.5,10.5 4.5,1.5",                                                                    // +
    "1,1 1,0 0,-2.7",                                                                                // ,
    "0,5.5 4.5,5.5",                                                                                 // -
    "0,0 0,0.7 0.6,0.7 0.6,0 0,0",                                                                   // .
    "0,-1.5 5.5,14.5",                                                                               // /
    "4,14 (0,14 0,7 (0,0 4,0 (8,0 8,7 (8,14 4,14",                                                   // 0
    "1,11 5,14 5,0",                                                                                 // 1
    "0.2,11 (0.6,14 4,14 (7.8,14 7.8,10.4 (7.8,8.4 5.4,6 0,0 8,0",                                   // 2
    "0.3,11.7 (1,14 4,14 (7.5,14 7.5,10.8 (7.5,7.5 3.2,7.5 (8,7.5 8,3.8 (8,0 4,0 (0.8,0 0,2.5",      // 3
    "6.3,0 6.3,14 0,4 8.5,4",                                                                        // 4
    "7.3,14 1.2,14 0.5,7.7 (2,9 4,9 (8,9 8,4.5 (8,0 3.8,0 (0.8,0 0,2.3",                             // 5
    "7.4,12.3 (6.5,14 4.4,14 (0,14 0,6 (0,0 4.1,0 (8,0 8,4.3 (8,8.6 4.2,8.6 (1,8.6 0,5.4",           // 6
    "0,14 8,14 2.7,0",                                                                               // 7
    "4,7.6 (0.5,7.6 0.5,10.8 (0.5,14 4,14 (7.5,14 7.5,10.8 (7.5,7.6 4,7.6 (0,7.6 0,3.8 (0,0 4,0 "
        "(8,0 8,3.8 (8,7.6 4,7.6",                                                                       // 8
    "0.6,1.7 (1.5,0 3.6,0 (8,0 8,8 (8,14 3.9,14 (0,14 0,9.7 (0,5.4 3.8,5.4 (7,5.4 8,8.6",            // 9
    "0.3,0 0.3,0.9 / 0.3,8.6 0.3,9.5",                                                               // :
    "1,1 1,0 0,-2.7 / 1,8.6 1,9.5",                                                                  // ;
    "8,10.5 0,6 8,1.5",                                                                              // <
    "0,8.5 8.5,8.5 / 0,3.5 8.5,3.5",                                                                 // =
    "0,10.5 8,6 0,1.5",                                                                              // >
    "0,11.3 (0.5,14 3.6,14 (7,14 7,11 (7,9.3 5,8 (3.4,6.8 3.4,4.5 / 3.4,0.5 3.4,0",                  // ?
    "10,6 (10,9.3 7.2,9.3 (4,9.3 4,5.6 (4,2.3 7,2.3 (10,2.3 10,6 / 10,9.3 10,4.3 (10,2.3 12,2.3 "
        "(14.3,2.3 14.3,6.5 (14.3,13.5 7.3,13.5 (0,13.5 0,5.7 (0,-2 7.3,-2 10,-1.6",                     // @
    "0,0 5.5,14 11,0 / 1.8,4.5 9.2,4.5",                                                             // A
    "0,7.5 5,7.5 (9.3,7.5 9.3,3.8 (9.3,0 5,0 0,0 0,14 4.7,14 (8.5,14 8.5,10.8 (8.5,7.5 4.7,7.5",     // B
    "11,11 (9.8,14 6,14 (0,14 0,7 (0,0 6,0 (9.8,0 11,3",                                             // C
    "0,0 0,14 4,14 (10.5,14 10.5,7 (10.5,0 4,0 0,0",                                                 // D
    "8.5,14 0,14 0,0 8.5,0 / 0,7.3 7.7,7.3",                                                         // E
    "8.3,14 0,14 0,0 / 0,7 7.3,7",                                                                   // F
    "11,11.3 (9.8,14 6,14 (0,14 0,7 (0,0 6,0 (11.3,0 11.3,5 11.3,6.5 6.5,6.5",                       // G
    "0,0 0,14 / 10,0 10,14 / 0,7.3 10,7.3",                                                          // H
    "0,0 0,14",                                                                                      // I
    "6.5,14 6.5,3.7 (6.5,0 3.2,0 (0.3,0 0,3",                                                        // J
    "0,0 0,14 / 9,14 0,5 / 3.3,8.2 9.5,0",                                                           // K
    "0,14 0,0 8,0",                                                                                  // L
    "0,0 0,14 6.3,1 12.6,14 12.6,0",                                                                 // M
    "0,0 0,14 10,0 10,14",                                                                           // N
    "6,14 (0,14 0,7 (0,0 6,0 (12,0 12,7 (12,14 6,14",                                                // O
    "0,0 0,14 4.8,14 (9,14 9,10 (9,6 4.8,6 0,6",                                                     // P
    "6,14 (0,14 0,7 (0,0 6,0 (12,0 12,7 (12,14 6,14 / 7,3.5 12,-1.5",                                // Q
    "0,0 0,14 4.8,14 (9,14 9,10.2 (9,6.4 4.8,6.4 0,6.4 / 5,6.4 9.3,0",                               // R
    "9,11.4 (8.2,14 4.7,14 (0.4,14 0.4,10.6 (0.4,8.2 4.7,7.2 (9.3,6.2 9.3,3.6 (9.3,0 4.7,0 (0.7,0 0,3",  // S
    "0,14 10,14 / 5,14 5,0",                                                                         // T
    "0,14 0,5 (0,0 5,0 (10,0 10,5 10,14",                                                            // U
    "0,14 5.3,0 10.6,14",                                                                            // V
    "0,14 3.8,0 8,13.5 12.2,0 16,14",                                                                // W
    "0,0 10,14 / 0,14 10,0",                                                                         // X
    "0,14 5,6 10,14 / 5,6 5,0",                                                                      // Y
    "0.3,14 9.5,14 0,0 9.7,0",                                                                       // Z
    "3,15 0,15 0,-3 3,-3",                                                                           // [
    "0,14.5 5.5,-1.5",                                                                               // backslash
    "0,15 3,15 3,-3 0,-3",                                                                           // ]
    "0,8.5 3.5,14 7,8.5",                                                                            // ^
    "0,-2.5 8.5,-2.5",                                                                               // _
    "0,15 2.5,12.5",                                                                                 // `
    "0.5,8.3 (1.4,10 4,10 (7.4,10 7.4,6.8 7.4,0 / 7.4,5.6 4,5.4 (0,5.2 0,2.6 (0,0 3,0 (6,0 7.4,2.6",  // a
    "0,14.5 0,0 / 0,6 (0.8,10 4.1,10 (8,10 8,5 (8,0 4.1,0 (0.8,0 0,4",                               // b
    "7.5,8 (6.6,10 4.2,10 (0,10 0,5 (0,0 4.2,0 (6.6,0 7.5,2",                                        // c
    "8,14.5 8,0 / 8,6 (7.2,10 3.9,10 (0,10 0,5 (0,0 3.9,0 (7.2,0 8,4",                               // d
    "0,5.2 8,5.2 (8,10 4.1,10 (0,10 0,5 (0,0 4.3,0 (6.5,0 7.6,1.6",                                  // e
    "5.3,14.5 4.6,14.5 (2,14.5 2,12 2,0 / 0,10 5,10",                                                // f
    "8,10 8,0 (8,-4 4,-4 (1.6,-4 0.6,-2.8 / 8,6 (7.2,10 3.9,10 (0,10 0,5.2 (0,0.4 3.9,0.4 (7.2,0.4 8,4.4",  // g
    "0,14.5 0,0 / 0,6.3 (1,10 4.2,10 (7.5,10 7.5,6.5 7.5,0",                                         // h
    "0,0 0,10 / 0,13.8 0,14.4",                                                                      // i
    "2,10 2,-1.7 (2,-4 0,-4 / 2,13.8 2,14.4",                                                        // j
    "0,14.5 0,0 / 6.7,10 0,3.7 / 2.5,6 7.2,0",                                                       // k
    "0,14.5 0,2 (0,0 1.7,0",                                                                         // l
    "0,10 0,0 / 0,6.7 (0.8,10 3.6,10 (6.4,10 6.4,7 6.4,0 / 6.4,6.7 (7.2,10 10,10 (12.8,10 12.8,7 12.8,0",  // m
    "0,10 0,0 / 0,6.3 (1,10 4.2,10 (7.5,10 7.5,6.5 7.5,0",                                           // n
    "4.2,10 (0,10 0,5 (0,0 4.2,0 (8.4,0 8.4,5 (8.4,10 4.2,10",                                       // o
    "0,10 0,-4 / 0,6 (0.8,10 4.1,10 (8,10 8,5 (8,0 4.1,0 (0.8,0 0,4",                                // p
    "8,10 8,-4 / 8,6 (7.2,10 3.9,10 (0,10 0,5 (0,0 3.9,0 (7.2,0 8,4",                                // q
    "0,10 0,0 / 0,6 (0.8,10 4.6,10",                                                                 // r
    "6.8,8.4 (6,10 3.6,10 (0.3,10 0.3,7.5 (0.3,5.8 3.6,5.1 (7,4.4 7,2.6 (7,0 3.5,0 (0.8,0 0,1.8",    // s
    "2,13 2,2.3 (2,0 4.2,0 5,0 / 0,10 5,10",                                                         // t
    "7.5,10 7.5,0 / 7.5,3.7 (6.5,0 3.3,0 (0,0 0,3.5 0,10",                                           // u
    "0,10 4,0 8,10",                                                                                 // v
    "0,10 3,0 6.3,9.7 9.6,0 12.6,10",                                                                // w
    "0,0 7.6,10 / 0,10 7.6,0",                                                                       // x
    "0,10 4.1,0 / 8,10 3.3,-2 (2.5,-4 0.6,-4",                                                       // y
    "0.2,10 7,10 0,0 7.2,0",                                                                         // z
    "4.5,15 (2.2,15 2.2,12.5 2.2,8.5 (2.2,6 0,6 (2.2,6 2.2,3.5 2.2,-0.5 (2.2,-3 4.5,-3",             // {
    "0,15 0,-3.5",                                                                                   // |
    "0,15 (2.3,15 2.3,12.5 2.3,8.5 (2.3,6 4.5,6 (2.3,6 2.3,3.5 2.3,-0.5 (2.3,-3 0,-3",               // }
    "0,5 (1,7.2 2.5,7.2 (3.5,7.2 4.5,6 (5.5,4.8 6.5,4.8 (8,4.8 9,7",                                 // ~
};
// clang-format on

// From U+00C0: each letter without its accent, and the accent. A `?` has no plain form.
constexpr std::string_view latin_letters = "AAAAAA?CEEEEIIIIDNOOOOO?OUUUUY??aaaaaa?ceeeeiiii?nooooo?ouuuuy?y";
constexpr std::string_view latin_accents = "`'^~:o ,`'^:`'^: ~`'^~: /`'^:'  `'^~:o ,`'^:`'^: ~`'^~: /`'^:' :";

/// Centred over a small letter.
std::string_view accent_path(char accent) {
  switch (accent) {
    case '`':
      return "-1.5,15 1,13";
    case '\'':
      return "1.5,15 -1,13";
    case '^':
      return "-2.3,13 0,15 2.3,13";
    case '~':
      return "-3,13.2 -1.3,14.5 1.3,13.2 3,14.5";
    case ':':
      return "-2,13.5 -2,14 / 2,13.5 2,14";
    case 'o':
      return "0,12.5 1.6,14 0,15.5 -1.6,14 0,12.5";
    case ',':
      return "0,0 1,-2.5 -1,-3.7";
    case '/':
      return "-4,-1 4,11";
    default:
      return "";
  }
}

std::string_view path_of(char32_t character) {
  if (character >= U' ' && character <= U'~') return ascii[character - U' '];
  switch (character) {
    case U'\u00a0':
      return "";
    case U'\u00b0':
      return "2.3,14 (0,14 0,11.7 (0,9.4 2.3,9.4 (4.6,9.4 4.6,11.7 (4.6,14 2.3,14";
    case U'\u00b1':
      return "0,7.5 9,7.5 / 4.5,11.5 4.5,3.5 / 0,0 9,0";
    case U'\u00b2':
      return "0,13 (0.6,14.6 2.3,14.6 (4.5,14.6 4.5,12.7 (4.5,11.6 3,10.4 0,7.6 4.8,7.6";
    case U'\u00b7':
    case U'\u2022':
      return "0,5.3 0,6 0.6,6 0.6,5.3 0,5.3";
    case U'\u00d7':
      return "0,2.5 7,9.5 / 0,9.5 7,2.5";
    case U'\u00df':
      return "0,0 0,11 (0,14.5 3.5,14.5 (7,14.5 7,11.5 (7,9 4,8 (8,7 8,3.7 (8,0 3.5,0";
    case U'\u2013':
    case U'\u2212':
      return "0,5.5 8,5.5";
    case U'\u2014':
      return "0,5.5 15,5.5";
    case U'\u2018':
    case U'\u2019':
      return ascii['\'' - ' '];
    case U'\u201c':
    case U'\u201d':
      return ascii['"' - ' '];
    case U'\u2026':
      return "0,0 0,0.6 / 5,0 5,0.6 / 10,0 10,0.6";
    default:
      return "0,0 0,13 7.5,13 7.5,0 0,0";
  }
}

/// Reads a number with at most one decimal, and the comma or space after it.
double take_number(std::string_view& path) {
  const std::string_view digits = path.substr(0, path.find_first_of(", "));
  path.remove_prefix(std::min(digits.size() + 1, path.size()));
  double value = 0;
  for (const char digit : digits) {
    if (digit >= '0') value = value * 10 + (digit - '0');
  }
  return (digits.starts_with('-') ? -value : value) / (digits.find('.') == std::string_view::npos ? 1 : 10);
}

/// A cubic curve that is a quarter of an ellipse where the corner is square.
void round_corner(std::vector<DVec2>& stroke, DVec2 corner, DVec2 to) {
  constexpr int steps = 6;
  constexpr double pull = 0.58;
  const DVec2 from = stroke.back();
  for (int step = 1; step < steps; ++step) {
    const double t = static_cast<double>(step) / steps;
    const double s = 1 - t;
    stroke.push_back(s * s * s * from + 3 * s * s * t * glm::mix(from, corner, pull) +
                     3 * s * t * t * glm::mix(to, corner, pull) + t * t * t * to);
  }
}

/// Adds a path's strokes, and returns how far right they reach.
double trace(std::string_view path, DVec2 offset, Glyph& into) {
  double right = 0;
  std::optional<DVec2> corner;
  if (!path.empty()) into.strokes.emplace_back();
  while (!path.empty()) {
    if (path.starts_with('/')) {
      into.strokes.emplace_back();
      path.remove_prefix(2);
    }
    const bool is_corner = path.starts_with('(');
    if (is_corner) path.remove_prefix(1);
    const double x = take_number(path);
    const DVec2 point = DVec2(x, take_number(path)) + offset;
    right = std::max(right, x);
    if (corner) round_corner(into.strokes.back(), *corner, point);
    corner = is_corner ? std::optional(point) : std::nullopt;
    if (!is_corner) into.strokes.back().push_back(point);
  }
  return right;
}

}  // namespace

Glyph glyph(char32_t character) {
  constexpr double bearing = 1.9;
  char accent = ' ';
  if (character >= 0xc0 && character <= 0xff && latin_letters[character - 0xc0] != '?') {
    accent = latin_accents[character - 0xc0];
    character = static_cast<unsigned char>(latin_letters[character - 0xc0]);
  }
  Glyph result;
  double width = trace(character == U'i' && accent != ' ' ? "0,0 0,10" : path_of(character), {bearing, 0}, result);
  if (result.strokes.empty()) width = 2;
  if (character >= U'0' && character <= U'9') width = 8;  // Figures line up in columns.
  const bool raised = character <= U'Z' && accent != ',' && accent != '/';
  trace(accent_path(accent), {bearing + width / 2, raised ? 3.5 : 0}, result);
  result.advance = width + 2 * bearing;
  return result;
}

}  // namespace wend::picture
