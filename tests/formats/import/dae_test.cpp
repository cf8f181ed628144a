#include <string>

#include "formats/import/import_fixture.hpp"

namespace wend::test {
namespace {

const std::string plain_dae = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset/>
<library_geometries><geometry id="shape"><mesh>
<source id="points"><float_array id="numbers" count="9">0 0 0 0 0 2 1 0 0</float_array><technique_common>
<accessor source="#numbers" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">
<node id="floor" name="Floor"><instance_geometry url="#shape"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>
)";

const std::vector<Corners> dae_triangle{{{{0, 0, 0}, {0, 0, 2}, {1, 0, 0}}}};

std::string with_indices(const std::string& indices) { return replaced(plain_dae, "0 1 2<", indices + "<"); }
std::string with_polylist(const std::string& sizes) {
  return replaced(replaced(plain_dae, "triangles", "polylist"), "<p>", sizes + "<p>");
}
std::string with_normals(const std::string& indices) {
  return replaced(with_indices(indices), "<p>", R"(<input semantic="NORMAL" source="#points" offset="1"/><p>)");
}
std::string with_library(const std::string& nodes) {
  return replaced(replaced(plain_dae, R"(<instance_geometry url="#shape"/>)", R"(<instance_node url="#n0"/>)"),
                  "<library_visual_scenes>", "<library_nodes>" + nodes + "</library_nodes><library_visual_scenes>");
}

class Dae : public ImportTest {
#ifndef WEND_WITH_ASSIMP
  void SetUp() override { GTEST_SKIP() << "this build leaves Assimp out"; }
#endif
};

TEST_F(Dae, ReadsEverySpellingOfOneTriangle) {
  for (const std::string& text : {
           plain_dae,
           "\xEF\xBB\xBF" + replaced(plain_dae, "\n", "\r\n"),
           replaced(plain_dae, "\"", "'"),
           replaced(plain_dae, "Floor", "a > b"),
           replaced(plain_dae, "<p>", "<!-- <p>x --><p >"),
           replaced(plain_dae, R"(count="3")", R"(count = "9")"),
           with_indices("\n 0&#13;\n\t1 2 "),
           with_indices("<![CDATA[0 1 2]]>"),
           with_polylist("<vcount>3</vcount>"),
           with_normals("0 -1 1 -1 2 0"),
           with_library(R"(<node id="n0"><instance_geometry url="#shape"/></node>)"),
       }) {
    EXPECT_EQ(corners_of(load("level.DAE", text)), dae_triangle) << text;
  }
}

TEST_F(Dae, ReadsUtf16) {
  std::string wide = "\xFF\xFE";
  for (const char letter : replaced(plain_dae, "?>", R"( encoding="UTF-16"?>)")) wide += {letter, '\0'};
  EXPECT_EQ(corners_of(load("level.dae", wide)), dae_triangle);
}

TEST_F(Dae, AppliesTheFilesUnit) {
  const ImportedLevel imported =
      load("a.dae", replaced(plain_dae, "<asset/>", R"(<asset><unit meter="0.5"/></asset>)"));
  EXPECT_TRUE(is_near(corners_of(imported).at(0)[1], {0, 0, 1}));
}

TEST_F(Dae, IndicesMustBeWholeNumbersInRange) {
  for (const std::string word : {"x", "2.0", "2,", "4294967298", "3", "-1"}) {
    expect_error("bad.dae", with_indices("0 1 " + word), {"line 9", word});
  }
  expect_error("bad.dae", with_normals("0 0 1 7 2 0"), {"line 9", "index 7"});
  expect_error("bad.dae", with_polylist(""), {"line 9", "<vcount>"});
  expect_error("bad.dae", with_polylist("<vcount>-3</vcount>"), {"line 9", "<vcount>"});
}

TEST_F(Dae, ItemsMustLieWithinTheirArray) {
  expect_error("bad.dae", replaced(plain_dae, R"(count="9")", R"(count="8")"), {"index 2", "#points"});
  expect_error("bad.dae", replaced(plain_dae, R"(stride="3")", R"(stride="3000000")"), {"index 2"});
  expect_error("bad.dae", replaced(plain_dae, R"(stride="3")", R"(stride="3" offset="1")"), {"index 2"});
  expect_error("bad.dae", replaced(plain_dae, R"(stride="3")", R"(stride="-3")"), {"line 5", "stride"});
}

TEST_F(Dae, InstancesMustExistAndFormATree) {
  expect_error("bad.dae", replaced(plain_dae, "#shape", "#gone"), {"line 12", "#gone"});
  expect_error("bad.dae", with_library(""), {"line 12", "#n0"});
  expect_error("bad.dae", with_library(R"(<node id="n0"><instance_node url="#floor"/></node>)"), {"holds itself"});
}

TEST_F(Dae, CountsInstancesBeforeMakingThem) {
  std::string nodes = R"(<node id="n30"/>)";
  for (int i = 0; i < 30; ++i) {
    const std::string next = R"(<instance_node url="#n)" + std::to_string(i + 1) + R"("/>)";
    nodes.append(R"(<node id="n)" + std::to_string(i) + R"(">)").append(next).append(next).append("</node>");
  }
  expect_error("many.dae", with_library(nodes), {"objects"}, ErrorCode::limit_exceeded);
}

TEST_F(Dae, BrokenXmlIsNamedByItsLine) {
  expect_error("cut.dae", plain_dae.substr(0, plain_dae.find("1 2</p>")), {"line 9", "cut short"});
  expect_error("bad.dae", replaced(plain_dae, "</mesh>", "</mash>"), {"line 10", "mash"});
}

}  // namespace
}  // namespace wend::test
