#include "formats/picture/text.hpp"

#include <gtest/gtest.h>

#include <set>

#include "formats/picture/drawing.hpp"
#include "formats/picture/font.hpp"

namespace wend::picture {
namespace {

TEST(PictureText, Utf8SurvivesTheRoundTrip) {
  const std::string text = "a\xc3\xa9\xe6\x97\xa5\xf0\x9f\x8f\xb0";
  EXPECT_TRUE(decode(text) == U"a\u00e9\u65e5\U0001f3f0");
  EXPECT_EQ(encode(decode(text)), text);
}

TEST(PictureText, WhatXmlForbidsIsReplaced) {
  // Stray, cut short, overlong, a surrogate, U+FFFF, and past the last code point twice.
  for (const std::string bad :
       {"\x80", "\xe6\x97", "\xc0\xbc", "\xed\xa0\x80", "\xef\xbf\xbf", "\xf4\x90\x80\x80", "\xff\xbf\xbf\xbf"}) {
    EXPECT_TRUE(decode(bad + "z") == U"\ufffdz");
  }
  EXPECT_TRUE(decode(std::string("a\0\n\x1b", 4)) == U"a   ");
}

TEST(PictureText, LongTextIsWrappedAndThenCutShort) {
  const std::vector<std::u32string> lines = wrap(U"one two three four five six seven eight nine ten", 16, 100, 2);
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(lines[0].starts_with(U"one two"));
  EXPECT_TRUE(lines[1].ends_with(U'\u2026'));
  for (const std::u32string& line : lines) EXPECT_LE(text_width(line, 16), 100);
}

TEST(PictureText, EveryAsciiCharacterHasALookOfItsOwn) {
  std::set<std::vector<int>> looks;
  for (char32_t character = U' '; character <= 0x7f; ++character) {
    Drawing drawing{24, 24, {}};
    drawing.marks.emplace_back(Text{{character}, {4, 16}, 13, {255, 255, 255}});
    std::vector<int> look;
    for (const Color& pixel : paint(drawing).pixels) look.push_back(pixel.r / 128);
    EXPECT_TRUE(looks.insert(look).second) << static_cast<char>(character);
  }
}

TEST(PictureText, GlyphsStayInTheirCells) {
  for (char32_t character = U' '; character < 0x2100; character += character == 0xff ? 0x1f00 : 1) {
    const Glyph shape = glyph(character);
    for (const std::vector<DVec2>& stroke : shape.strokes) {
      ASSERT_GE(stroke.size(), 2U);
      for (const DVec2& point : stroke) {
        ASSERT_TRUE(point.x > -1.5 && point.x < shape.advance + 1.5 && point.y >= -4 && point.y <= 19) << +character;
      }
    }
  }
}

}  // namespace
}  // namespace wend::picture
