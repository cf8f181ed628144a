#include <string>

#include "formats/import/import_fixture.hpp"

namespace wend::test {
namespace {

using Obj = ImportTest;
using Names = std::vector<std::string>;

const std::string vertices = "v 0 0 0\nv 0 0 2\nv 1.5 0 0\n";
const std::string plain = vertices + "f 1 2 3\n";
const std::vector<Corners> obj_triangle{{{{0, 0, 0}, {0, 0, 2}, {1.5, 0, 0}}}};

std::string widened(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST_F(Obj, ReadsEverySpellingOfOneTriangle) {
  for (const std::string& text : {
           plain,
           "\xEF\xBB\xBF" + plain,
           replaced(plain, "\n", "\r\n"),
           replaced(plain, "\n", "\r"),
           replaced(plain, " ", " \t "),
           replaced(plain, "\n", " # note\n\n  "),
           replaced(plain, " ", " \\\r\n"),
           "# C:\\levels\\\nmtllib missing.mtl\nusemtl a\\\n" + plain,
           vertices + "f 1 2 3",
           plain + "\x1A",
           vertices + "f -3 -2 -1\n",
           vertices + "vt 0 0\nvn 0 1 0\ns off\nf 1/1/1 2//1 3/1\nl 1 2\np 3\n",
           "f 1 2 3\n" + vertices,
           replaced(replaced(plain, "v", "V"), "f", "F"),
           std::string("v -0 +0 0. 1\nv .0 0e5 +2E0 1 0.5 0.25\nv 15e-1 1e-999 000 255 0 0 255\nf +1 02 3\n"),
       }) {
    const ImportedLevel imported = load("level.obj", text);
    EXPECT_EQ(corners_of(imported), obj_triangle) << text;
    EXPECT_EQ(imported.warnings, Names{}) << text;
  }
}

TEST_F(Obj, ReadsUtf16) {
  const std::u16string text = u"o Höhle𝄞\r\nv 0 0 0\r\nv 0 0 2\r\nv 1.5 0 0\r\nf 1 2 3\r\n";
  for (const bool big_endian : {false, true}) {
    for (const std::u16string& marked : {text, u'\uFEFF' + text}) {
      const ImportedLevel imported = load("level.obj", widened(marked, big_endian));
      EXPECT_EQ(corners_of(imported), obj_triangle);
      EXPECT_EQ(names_of(imported), Names{"Höhle𝄞"});
    }
  }
}

TEST_F(Obj, NamesAreValidUtf8) {
  EXPECT_EQ(names_of(load("Уровень 城.OBJ", plain)), Names{"Уровень 城"});
  EXPECT_EQ(names_of(load("a.obj", "o Caf\xE9 \x80\x1B#2 # note\n" + plain)), Names{"Café € #2"});
  EXPECT_EQ(names_of(load("a.obj", "o \xED\xA0\x80\xC0\xAF\n" + plain)), Names{"í\u00A0€À¯"});
}

TEST_F(Obj, KeepsDoublePrecision) {
  EXPECT_EQ(corners_of(load("a.obj", replaced(plain, "1.5", "5000.000123456")))[0][2].x, 5000.000123456);
}

TEST_F(Obj, ReadsDecimalCommasAndSaysSo) {
  const ImportedLevel imported = load("a.obj", replaced(plain, ".", ","));
  EXPECT_EQ(corners_of(imported), obj_triangle);
  EXPECT_EQ(imported.warnings.size(), 1U);
  expect_error("a.obj", "v 1,000 0 0\n" + plain, {"line 1", "comma"});
  expect_error("a.obj", "v 1, 2, 3\n" + plain, {"line 1", "\"1,\""});
}

TEST_F(Obj, NegativeIndicesCountFromTheLatestVertex) {
  const auto corners = corners_of(load("a.obj", vertices + "f -3 -2 -1\nv 7 8 9\nf -1 -2 1\n"));
  EXPECT_EQ(corners, (std::vector<Corners>{obj_triangle[0], {{{7, 8, 9}, {1.5, 0, 0}, {0, 0, 0}}}}));
}

TEST_F(Obj, FansAWarpedQuadFromItsFirstCorner) {
  const auto corners = corners_of(load("a.obj", "v 0 0 0\nv 0 0.5 1\nv 4 0 4\nv 1 0.5 0\nf 1 2 3 4\n"));
  EXPECT_EQ(corners,
            (std::vector<Corners>{{{{0, 0, 0}, {0, 0.5, 1}, {4, 0, 4}}}, {{{0, 0, 0}, {4, 0, 4}, {1, 0.5, 0}}}}));
}

TEST_F(Obj, CutsAConcaveQuadAtItsNotch) {
  for (const Corners& corners : corners_of(load("a.obj", "v 0 0 4\nv 1 0 1\nv 4 0 0\nv 0 0 0\nf 1 2 3 4\n"))) {
    EXPECT_EQ(normal_of(corners), DVec3(0, 4, 0));
  }
}

TEST_F(Obj, KeepsDegenerateFaces) { EXPECT_EQ(corners_of(load("a.obj", plain + "f 1 1 1\nf 1 2 1 2 1\n")).size(), 5U); }

TEST_F(Obj, NamesObjectsAndGroups) {
  const std::string face = "f 1 2 3\n";
  const ImportedLevel imported =
      load("keep.obj", plain + "o Tower\ng surface0\n" + face + "o Hall\ng Floor\n" + face + "g Wall\n" + face +
                           "g Floor\n" + face + "g default\no Unused\no Tower\n" + face);
  EXPECT_EQ(names_of(imported), (Names{"keep", "Tower", "Floor", "Wall", "Tower"}));
  EXPECT_EQ(object_named(imported, "Floor").triangles.size(), 2U);
}

TEST_F(Obj, AGroupNameWithNewVerticesIsANewObject) {
  const std::string gate = "g Gate\n" + vertices + "f -3 -2 -1\n";
  EXPECT_EQ(names_of(load("a.obj", gate + gate)), (Names{"Gate", "Gate"}));
}

TEST_F(Obj, PatternsSeeObjectsAndEachGroupName) {
  const std::string text = vertices + "o Hall\ng Door props\nf 1 2 3\ng Floor\nf 1 2 3\no Lift\ng Deck\nf 1 2 3\n" +
                           "o Start\nv 4 5 6\no Nowhere\n";
  const ImportedLevel imported = load("a.obj", text,
                                      {.roles = {{"hall", Role::static_collision},
                                                 {"props", Role::ignored},
                                                 {"deck", Role::platform},
                                                 {"start", Role::spawn},
                                                 {"nowhere", Role::trigger}}});
  EXPECT_EQ(names_of(imported), (Names{"Door props", "Floor", "Lift", "Start"}));
  EXPECT_EQ(object_named(imported, "Door props").role, Role::ignored);
  EXPECT_EQ(object_named(imported, "Floor").role, Role::static_collision);
  EXPECT_EQ(object_named(imported, "Lift").role, Role::platform);
  EXPECT_EQ(object_named(imported, "Start").box, (Box{{4, 5, 6}, {4, 5, 6}}));
}

TEST_F(Obj, WarnsOfStatementsThatItSkips) {
  const ImportedLevel imported = load("a.obj", plain + "surf 0 1 0 1 1 2 3\nfrob\n");
  ASSERT_EQ(imported.warnings.size(), 1U);
  EXPECT_NE(imported.warnings[0].find("a.obj: line 5: \"surf\""), std::string::npos);
}

TEST_F(Obj, ErrorsNameTheLine) {
  for (const std::string word :
       {"nan", "NaN", "-inf", "1e999", "1.#QNAN", "-nan(ind)", "1.5x", "1..5", "0x10", "+-1"}) {
    expect_error("bad.obj", replaced(plain, "1.5", word), {"line 3"});
  }
  for (const std::string word : {"1.#INF00", "-1.#IND", "1.#J"}) {
    expect_error("bad.obj", replaced(plain, "1.5 0 0", "0 0 " + word), {"line 3", word});
  }
  for (const std::string index : {"4", "0", "-4", "4294967297", "99999999999999999999", "3.5", "x", "3/1/1/1", "/3"}) {
    expect_error("bad.obj", replaced(plain, "f 1 2 3", "f 1 2 " + index), {"line 4", index});
  }
  expect_error("bad.obj", "\r\n\r\nv 1 2\r\n" + plain, {"line 3", "three coordinates"});
  expect_error("bad.obj", vertices + "f 1 2\n", {"line 4", "three corners"});
  expect_error("bad.obj", "v 1 2 3 v 4 5 6\n" + plain, {"line 1", "\"v\""});
  expect_error("bad.obj", "v1 2 3\n" + plain, {"line 1", "\"v1\""});
  expect_error("bad.obj", "1 2 3\n" + plain, {"line 1"});
  expect_error("bad.obj", plain + std::string(100, '\0'), {"line 5", "binary"});
}

TEST_F(Obj, NoticesCuts) {
  std::string many;
  for (int i = 0; i < 20; ++i) many += vertices;
  expect_error("cut.obj", plain + "v 1 2", {"line 5", "cut short"});
  expect_error("cut.obj", plain + "v 1 2 3.1", {"line 5", "cut short"});
  expect_error("cut.obj", plain + "f 1 2", {"line 5", "cut short"});
  expect_error("cut.obj", vertices + "f 1/1/1 2/2/2 3", {"line 4", "cut short"});
  expect_error("cut.obj", many + "f 10 11 1", {"line 61", "cut short"});
  EXPECT_EQ(load("a.obj", many + "f 10 11 12\n").warnings.size(), 1U);
}

TEST_F(Obj, RejectsWhatIsNoLevel) {
  expect_error("a.obj", "", {"empty"});
  expect_error("a.obj", "\xEF\xBB\xBF \r\n", {"empty"});
  expect_error("a.obj", vertices, {"no triangles"});
  expect_error("a.obj", "Dear reader\n", {"line 1", "no faces"});
  expect_error("a.obj", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n", {"git lfs pull"});
  expect_error("a.obj", "\n<!DOCTYPE html><html>", {"web page"});
  expect_error("a.blend", "BLENDER", {".blend", ".glb"}, ErrorCode::unsupported);
  EXPECT_EQ(import_level("no such level.obj").error().code, ErrorCode::io);
}

TEST_F(Obj, LimitsTheCornersOfAFace) {
  std::string face = "f";
  for (int i = 0; i < 10'000; ++i) face += " 3";
  EXPECT_EQ(corners_of(load("a.obj", vertices + face + "\n")).size(), 9'998U);
  expect_error("a.obj", vertices + face + " 1\n", {"line 4", "10000"}, ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace wend::test
