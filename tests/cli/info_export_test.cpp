#include "cli/command_test.hpp"
#include "navmesh/meshes.hpp"
#include "wend/formats/export.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend::output_test {
namespace {

class InfoAndExport : public CommandTest {
 protected:
  void SetUp() override { save("hall.wend", meshes::furnished()); }

  void save(const std::string& name, const Navmesh& navmesh) const {
    ASSERT_TRUE(write_file(folder.path(name), navmesh.save()));
  }

  static std::string expected(ExportFormat format) {
    const std::vector<std::byte> bytes = export_navmesh(meshes::furnished(), format).value();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
};

TEST_F(InfoAndExport, InfoPrintsStatistics) {
  EXPECT_PRED2(mentions, output_of("info hall.wend"), "Regions      3\nPortals      2\nNav block    300 bytes\n");
  EXPECT_EQ(output_of("info --json hall.wend"), statistics_json(meshes::furnished()));
  EXPECT_EQ(wend("info hall.wend").err, "");
}

TEST_F(InfoAndExport, BudgetWarningsGoToStandardError) {
  save("large.wend", Navmesh::create(meshes::random_grid(1, 17)).value());
  for (const std::string arguments : {"info large.wend", "info large.wend --json", "export large.wend -o large.nav"}) {
    const Ran ran = wend(arguments);
    EXPECT_EQ(ran.status, 0);
    EXPECT_PRED2(mentions, ran.err, "wend: warning: PlayStation budget, critical: 289 regions is over 256");
  }
}

TEST_F(InfoAndExport, TheFormatComesFromTheFlagOrElseTheExtension) {
  using enum ExportFormat;
  for (const auto& [name, file, format] : {std::tuple{"json", "a.json", json},
                                           {"obj", "a.OBJ", obj},
                                           {"glb", "a.glb", glb},
                                           {"psx-nav", "a.nav", psx_nav},
                                           {"PSX_NAV", "a.bin", psx_nav}}) {
    EXPECT_EQ(output_of(std::string("export hall.wend -o ") + file), "");
    EXPECT_EQ(folder.read(file), expected(format));
    output_of(std::string("export hall.wend -o b.json --format ") + name);
    EXPECT_EQ(folder.read("b.json"), expected(format));
    EXPECT_EQ(output_of(std::string("export hall.wend -o - --format=") + name), expected(format));
  }
}

TEST_F(InfoAndExport, AFileThatIsNoExportIsNotReplaced) {
  std::string foreign_glb = expected(ExportFormat::glb);
  foreign_glb.replace(foreign_glb.find("Wend"), 4, "Maya");
  for (const auto& [file, content] :
       {std::pair<std::string, std::string>{"hall.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n"},
        {"hall.glb", foreign_glb},
        {"hall.json", R"({"preset": "terrain"})"},
        {"hall.bin", std::string(92, '\0')}}) {
    folder.write(file, content);
    expect_refused("export hall.wend -o " + file, file + ": this file is not one of Wend's exports");
    EXPECT_EQ(folder.read(file), content);
  }
}

TEST_F(InfoAndExport, AnEarlierExportOrAnEmptyFileIsReplaced) {
  using enum ExportFormat;
  std::string with_crlf;
  for (const char letter : expected(json)) with_crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
  for (const std::string& earlier :
       {expected(json), expected(obj), expected(glb), expected(psx_nav), with_crlf, std::string()}) {
    folder.write("hall.nav", earlier);
    output_of("export hall.wend -o hall.nav");
    EXPECT_EQ(folder.read("hall.nav"), expected(psx_nav));
  }
}

TEST_F(InfoAndExport, AFailureNamesTheFileAndTouchesNothing) {
  const std::string whole = folder.read("hall.wend");
  folder.write("cut.wend", whole.substr(0, 100));
  folder.write("level.obj", "v 0 0 0\n");
  folder.write("old.nav", "old");
  save("far.wend", Navmesh::create({meshes::rectangle({1e8, 0}, {1e8 + 9, 9})}).value());
  const std::set<std::string> names = folder.names();

  expect_refused("info absent.wend", "absent.wend: cannot read it");
  expect_refused("info level.obj", "level.obj: this is not a .wend file");
  expect_refused("export cut.wend -o old.nav", "cut.wend: the .wend file is damaged: it is cut short");
  expect_refused("export far.wend -o old.nav", "far.wend: region 0");
  expect_refused("export hall.wend -o old.nav --format fbx", "give json, obj, glb, psx-nav");
  expect_refused("export hall.wend -o hall.txt", "give --format");
  expect_refused("export hall.wend -o missing/hall.json", "missing/hall.json: cannot write it");
  expect_refused("export hall.wend --format json -o ./hall.wend", "would be overwritten");
  expect_refused("info hall.wend >&-", "standard output");
  EXPECT_EQ(folder.read("old.nav"), "old");
  EXPECT_EQ(folder.read("hall.wend"), whole);
  EXPECT_EQ(folder.names(), names);
}

}  // namespace
}  // namespace wend::output_test
