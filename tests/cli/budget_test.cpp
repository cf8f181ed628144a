#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

class BakeLoopTest : public CommandTest {
 protected:
  const std::string keep = "bake '" WEND_SOURCE_DIR "/samples/keep.glb' ";
};

TEST_F(BakeLoopTest, ABudgetIsMetAndItsFlagsGiveTheSameFile) {
  const std::string text = output_of(keep + "--budget 9.5KB -o a.wend");
  EXPECT_PRED2(mentions, text, "within 9728");
  EXPECT_LE(output_of("export a.wend --format psx-nav -o -").size(), 9728U);
  const std::size_t flags = text.find("Same as") + 13;
  output_of(keep + "-o b.wend " + text.substr(flags, text.find('\n', flags) - flags));
  EXPECT_EQ(folder.read("a.wend"), folder.read("b.wend"));

  const auto fit = nlohmann::json::parse(output_of(keep + "--budget 9728 --json -o a.wend"))["fit"];
  folder.write("s.json", fit["settings"].dump());
  output_of(keep + "-o c.wend --settings s.json");
  EXPECT_EQ(folder.read("a.wend"), folder.read("c.wend"));
}

TEST_F(BakeLoopTest, AMissedBudgetGivesTheSmallestSizeAndWritesNothing) {
  const Ran ran =
      wend(keep + "--budget '100 b' --budget-format console --plane-error-ceiling 0.15 --json --preview a.png");
  EXPECT_EQ(ran.status, 1);
  const auto fit = nlohmann::json::parse(ran.out)["fit"];
  EXPECT_EQ(fit["fits"], false);
  EXPECT_PRED2(mentions, ran.err, "the smallest found has " + fit["bytes"].dump());
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

/// A level sheet, from (x0, z0) to (x1, z1).
std::string sheet(const std::string& name, double x0, double z0, double x1, double z1, double y) {
  return fmt::format("o {0}\nv {1} {5} {2}\nv {1} {5} {4}\nv {3} {5} {4}\nv {3} {5} {2}\nf -4 -3 -2 -1\n", name, x0, z0,
                     x1, z1, y);
}

TEST_F(BakeLoopTest, FloorThatASpawnMayReachIsNeverLeftOut) {
  const auto islands = [this](const std::string& level, const std::string& flags) {
    folder.write("a.obj", level);
    output_of("bake a.obj --cell-size 0.1 --reachable-only --spawn Start " + flags);
    return navmesh_in("a.wend").island_count();
  };
  const std::string far_off = sheet("Far", 60, 0, 70, 10, 0);
  const std::string top =
      sheet("Top", 0, 0, 10, 10, 4) + sheet("Plat", 0, 0, 10, 10, 4) + sheet("Start", 5, 5, 5.1, 5.1, 4);
  // A steep bank, and a wide agent's radius, each put the ground farther from the edge.
  EXPECT_EQ(islands(top + sheet("Ground", 13, 0, 30, 10, 0) + far_off, "--platform Plat"), 2U);
  EXPECT_EQ(islands(top + sheet("Ground", 10, 0, 30, 10, 3) + far_off, "--platform Plat --agent-radius 1.6"), 2U);
  // The crate's top is the nearest floor, but the agent would fall past it.
  const std::string yard = sheet("Ground", 0, 0, 20, 20, 0) + sheet("Crate", 5, 5, 6.5, 6.5, 0.5) + far_off;
  EXPECT_EQ(islands(yard + sheet("Start", 6.5, 5.5, 6.7, 5.7, 0.9), ""), 2U);
  // Nothing is known of where a spawn out of the bounds leads.
  EXPECT_EQ(islands(yard + sheet("Start", 1, 1, 1.1, 1.1, 0), "--bounds 10,0,80,20"), 2U);
  EXPECT_PRED2(mentions, wend("bake a.obj --cell-size 0.1 --reachable-only").err, "it needs a spawn");
}

TEST_F(BakeLoopTest, BadBudgetsAreRefused) {
  for (const char* bytes : {"0", "-5", "8GB", "8,192", "16.384", "KB", "1e9", "inf"}) {
    expect_refused(keep + "--budget=" + bytes, "as 8192 or 8KB");
  }
  expect_refused(keep + "--budget-format console", "add --budget");
  expect_refused(keep + "--budget 8k --budget-format json", "psx-nav or console");
  expect_refused(keep + "--budget 8k --plane-error-ceiling 0.1", "from 0.15 to 100");
  expect_refused("bake '" WEND_SOURCE_DIR "/samples/chase.tmx' --budget 8k", "only for 3D");
}

TEST_F(BakeLoopTest, AWatchOutlastsABadSaveAndBakesTheNext) {
  folder.write("a.obj", "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n");
  folder.write("long.obj", "v 0 0 0\nv 0 0 4\nv 9 0 4\nv 9 0 0\nf 1 2 3 4\n");
  folder.write("watch.sh", R"sh(
    await() { for try in $(seq 600); do [ "$(grep -c watching log)" -ge "$1" ] && return; sleep 0.1; done; }
    touch log
    "$1" bake a.obj --watch >log 2>&1 &
    await 1; cp a.wend first.wend
    echo 'f 1 2 3' >a.obj; await 2; cp a.wend second.wend
    rm a.obj; cp long.obj a.obj; await 3
    kill $!)sh");
  ASSERT_EQ(std::system(("cd '" + folder.path().string() + "' && sh watch.sh '" WEND_COMMAND "'").c_str()), 0);
  EXPECT_PRED2(mentions, folder.read("log"), "wend: error: a.obj");
  EXPECT_EQ(folder.read("first.wend"), folder.read("second.wend"));
  output_of("bake long.obj");
  EXPECT_EQ(folder.read("a.wend"), folder.read("long.wend"));
  expect_refused("bake missing.obj --watch", "missing.obj");
  expect_refused("bake a.obj --watch --cell-size 0", "cell-size");
}

}  // namespace
}  // namespace wend::output_test
