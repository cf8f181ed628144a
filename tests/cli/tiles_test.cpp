#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

class TilesCommandTest : public CommandTest {
 protected:
  /// Bakes each listed tile under its default name, and gives their number.
  int bake_tiles(const std::string& settings) const {
    std::istringstream listed(output_of("bake " + level + settings + " --list-tiles"));
    const std::string bake_tile = "bake " + level + settings + " --tile ";
    int count = 0;
    for (std::string tile; listed >> tile; ++count) output_of(bake_tile + tile);
    return count;
  }

  const std::string level = "'" WEND_SOURCE_DIR "/samples/storeroom.obj' ";
};

TEST_F(TilesCommandTest, AMergeGivesTheBytesOfOneRun) {
  ASSERT_EQ(bake_tiles("--preset terrain"), 4);
  output_of("bake " + level + "--preset terrain -o whole.wend");
  output_of("merge . -o folder.wend");
  EXPECT_TRUE(folder.read("folder.wend") == folder.read("whole.wend"));
  const auto merged = nlohmann::json::parse(output_of("merge *.wendtile --preset terrain --json -o files.wend"));
  EXPECT_TRUE(folder.read("files.wend") == folder.read("whole.wend"));
  EXPECT_EQ(merged["regions"], navmesh_in("whole.wend").regions().size());
  EXPECT_EQ(nlohmann::json::parse(output_of("bake " + level + "--preset terrain --list-tiles --json"))["tiles"],
            nlohmann::json::parse("[[-1, -1], [0, -1], [-1, 0], [0, 0]]"));
}

TEST_F(TilesCommandTest, TheSampleMakefileGivesTheBytesOfOneRun) {
  if (std::system("make --version >/dev/null 2>&1") != 0) GTEST_SKIP() << "there is no make";
  std::filesystem::copy(WEND_SOURCE_DIR "/samples/keep.glb", folder.path("keep.glb"));
  const std::string settings = "--cell-size 0.1 --auto-links --reachable-only";
  const std::string make = "make -s -j 2 -C '" + folder.path().string() +
                           "' -f '" WEND_SOURCE_DIR "/samples/farm/Makefile' \"WEND='" WEND_COMMAND
                           "'\" LEVEL=keep.glb SETTINGS='" +
                           settings + "' >/dev/null 2>&1";
  ASSERT_EQ(std::system(make.c_str()), 0);
  output_of("bake keep.glb -o whole.wend " + settings);
  EXPECT_FALSE(navmesh_in("whole.wend").leaps().empty());
  EXPECT_TRUE(folder.read("keep.wend") == folder.read("whole.wend"));
}

TEST_F(TilesCommandTest, AMergeOfTheWrongThingsIsRefused) {
  bake_tiles("--cell-size 0.1");
  expect_refused("merge storeroom_0_0.wendtile -o a.wend", "only 1 of the level's 4 tiles");
  expect_refused("merge . --cell-size 0.05 -o a.wend", "baked with other settings");
  expect_refused("merge . --preset terrain -o a.wend", "baked with other settings");
  expect_refused("merge . --auto-links -o a.wend", "add --source");
  expect_refused("merge . --auto-links --source " + level + "--scale 2 -o a.wend", "baked from other triangles");
  expect_refused("merge . -o storeroom_0_0.wendtile", "this is an input");
  expect_refused("merge . -o a.obj", "-o names the .wend file");
  expect_refused("merge " + level + "-o a.wend", "storeroom.obj: ");
  expect_refused("info storeroom_0_0.wendtile", "tile");
  std::filesystem::create_directory(folder.path("none"));
  expect_refused("merge none -o a.wend", "no .wendtile file");
  EXPECT_FALSE(std::filesystem::exists(folder.path("a.wend")));
}

TEST_F(TilesCommandTest, FlagsThatATileCannotHonourAreRefused) {
  const std::string bake = "bake " + level;
  for (const char* flag : {"--tile 1", "--tile 1,2,3", "--tile 0.5,1", "--tile a,b", "--tile 1e12,0"}) {
    expect_refused(bake + flag, "give two whole numbers");
  }
  expect_refused(bake + "--tile 0,0 --tile 0,1", "more than once");
  expect_refused(bake + "--tile 0,0 --budget 8KB", "cannot go with a budget");
  expect_refused(bake + "--tile 0,0 --preview a.png", "cannot go with a preview");
  expect_refused(bake + "--tile 0,0 --agent rat", "cannot go with --agent");
  expect_refused(bake + "--tile 0,0 -o a.wend", ".wendtile");
  expect_refused(bake + "--list-tiles -o a.txt", "cannot go with --output");
  expect_refused("bake '" WEND_SOURCE_DIR "/samples/cave.tmx' --list-tiles", "a 2D level");
}

}  // namespace
}  // namespace wend::output_test
