#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"
#include "formats/export/nav_block_reader.hpp"
#include "wend/bake/bake.hpp"

namespace wend::output_test {
namespace {

using Json = nlohmann::json;
using Names = std::set<std::string>;

/// OBJ text for a level rectangle that looks up.
std::string floor_object(const std::string& name, DVec2 min, DVec2 max, double y = 0) {
  return fmt::format("o {0}\nv {1} {5} {2}\nv {1} {5} {4}\nv {3} {5} {4}\nv {3} {5} {2}\nf -4 -3 -2 -1\n", name, min.x,
                     min.y, max.x, max.y, y);
}

Box extent_of(const Navmesh& navmesh) {
  Box box;
  for (const Region& region : navmesh.regions()) {
    for (const DVec2 corner : region.corners) box.add({corner.x, region.plane.height(corner), corner.y});
  }
  return box;
}

class Bake : public CommandTest {
 protected:
  void SetUp() override {
    folder.write("yard.obj", floor_object("Yard", {-4, -3}, {4, 3}) + floor_object("Roof", {6, -2}, {10, 2}, 3));
  }

  Navmesh baked(const std::string& flags) const {
    output_of("bake yard.obj -o out.wend " + flags);
    return navmesh_in("out.wend");
  }
};

TEST_F(Bake, WritesUnderTheLevelsNameInTheCurrentFolderAndSaysSo) {
  std::filesystem::create_directory(folder.path("art"));
  folder.write("art/ch\xC3\xA2teau 1.v2.OBJ", folder.read("yard.obj"));
  const Ran ran = wend("bake 'art/ch\xC3\xA2teau 1.v2.OBJ'");
  EXPECT_EQ(ran.status, 0);
  EXPECT_PRED2(mentions, ran.out, "Wrote        ch\xC3\xA2teau 1.v2.wend\n");
  EXPECT_FALSE(mentions(ran.err, "Baking"));
  EXPECT_EQ(navmesh_in("ch\xC3\xA2teau 1.v2.wend").island_count(), 2U);
}

TEST_F(Bake, JsonIsAllThatStandardOutputHoldsAndInfoAgrees) {
  Json statistics = Json::parse(output_of("bake yard.obj --json"));
  EXPECT_NEAR(statistics.at("area").get<double>(), 7.4 * 5.4 + 3.4 * 3.4, 3);
  EXPECT_EQ(statistics.at("stage_seconds").size(), stage_count);
  for (const char* key : {"seconds", "stage_seconds", "advice"}) EXPECT_EQ(statistics.erase(key), 1U);
  EXPECT_EQ(statistics, Json::parse(output_of("info yard.wend --json")));
}

TEST_F(Bake, AFlagBeatsTheFileWhichBeatsThePreset) {
  folder.write("s.json", R"({"cell-size": 0.1, "agent_radius": 0.5, "preset": "multi-level"})");
  const NavmeshInfo info = baked("--agent-radius 0.4 --settings s.json --preset terrain").info();
  EXPECT_EQ(info.agent_radius, 0.4);
  EXPECT_EQ(info.cell_size, 0.1);
  EXPECT_EQ(info.max_plane_error, 0.1);
  EXPECT_EQ(baked("--settings s.json").info().max_plane_error, 0.12);
}

TEST_F(Bake, BoundsMayStartWithAMinus) {
  for (const std::string flags :
       {"--bounds=-2,-1,2,1", "--bounds -2,-1,2,1", "--bounds -2,-9,-1,2,9,1", "--bounds '-2 -1 2 1'"}) {
    const Box box = extent_of(baked(flags));
    EXPECT_LT(glm::distance(box.min, DVec3(-2, 0, -1)), 0.6) << flags;
    EXPECT_LT(glm::distance(box.max, DVec3(2, 0, 1)), 0.6) << flags;
  }
}

TEST_F(Bake, ImportFlagsConvertTheLevel) {
  folder.write("yard.obj", "v 0 0 100\nv 400 0 100\nv 400 600 100\nv 0 600 100\nf 1 2 3 4\n");
  const Box box = extent_of(baked("--up z --scale 0.01"));
  EXPECT_LT(glm::distance(box.centre(), DVec3(2, 1, -3)), 0.1);

  folder.write("yard.obj", floor_object("Yard", {1, 1}, {5, 5}));
  folder.write("s.json", R"({"left_handed": true})");
  const DVec3 plain = extent_of(baked("--settings s.json --left-handed=false")).centre();
  const DVec3 mirrored = extent_of(baked("--left-handed --no-refine")).centre();
  EXPECT_LT(glm::distance(plain, DVec3(3, 0, 3)), 0.1);
  EXPECT_NEAR(mirrored.x * mirrored.z, -9, 0.5);
}

TEST_F(Bake, TheLastMatchingPatternWins) {
  EXPECT_NEAR(extent_of(baked("--ignore '*' --static '*' --ignore roof")).max.y, 0, 0.05);
  EXPECT_NEAR(extent_of(baked("--static '*' --dynamic '*' --no-collision roof")).min.y, 3, 0.05);
  const Navmesh tagged = baked("--spawn Roof --tag-volume 'R??f=ice'");
  ASSERT_EQ(tagged.markers().size(), 1U);
  EXPECT_EQ(tagged.markers()[0].tag, "ice");
}

TEST_F(Bake, TheNavBlockOfABakeHasTheLevelsFloors) {
  output_of("bake yard.obj --gte-scale 64");
  output_of("export yard.wend -o yard.nav");
  const NavBlock block(read_file(folder.path("yard.nav")).value());
  const auto floor_at = [&block](std::int64_t x, std::int64_t z) {
    const auto region = std::ranges::find_if(block.regions, [&](const BlockRegion& r) { return r.contains(x, z); });
    return region == block.regions.end() ? 1e9 : static_cast<double>(region->floor(x, z));
  };
  EXPECT_NEAR(floor_at(0, 0), 0, 2);
  EXPECT_NEAR(floor_at(-8 * 64, 64), -3 * 64, 2);
}

TEST_F(Bake, PreviewsAndThreadsLeaveTheNavmeshAsItIs) {
  output_of("bake yard.obj -o a.wend --threads 1 --preview a.PNG --preview a.svg");
  output_of("bake --preview b.svg yard.obj -o b.wend --threads 3 --preview-stage walkable");
  EXPECT_EQ(folder.read("a.wend"), folder.read("b.wend"));
  EXPECT_TRUE(folder.read("a.PNG").starts_with("\x89PNG"));
  EXPECT_PRED2(mentions, folder.read("a.svg"), "2 islands");
  EXPECT_PRED2(mentions, folder.read("b.svg"), "yard.obj, walkable stage");
}

TEST_F(Bake, AdviceGoesToStandardErrorAndIntoTheJson) {
  folder.write("yard.obj", floor_object("Low", {0, 0}, {4, 4}) + floor_object("High", {4, 0}, {8, 4}, 0.5));
  const Ran ran = wend("bake yard.obj --json --ignore Nothing");
  const Json advice = Json::parse(ran.out).at("advice");
  Names kinds;
  for (const Json& item : advice) {
    kinds.insert(item.at("kind").get<std::string>());
    EXPECT_PRED2(mentions, ran.err, "wend: warning: " + item.at("message").get<std::string>());
  }
  EXPECT_EQ(kinds, (Names{"import", "step_too_high"}));
}

TEST_F(Bake, NamesFromALevelCannotSteerTheTerminal) {
  folder.write("yard.obj",
               floor_object("Yard", {0, 0}, {4, 4}) + floor_object("Box\x1B[2J\xC2\x9B", {90, 0}, {91, 1}, 50));
  for (const std::string flags : {"--spawn 'Box*' --json", "--room 'Box*' --ignore Nothing"}) {
    const Ran ran = wend("bake yard.obj " + flags);
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ((ran.out + ran.err).find_first_of("\x1B\x9B"), std::string::npos);
  }
}

TEST_F(Bake, ArgumentsAreCheckedBeforeTheLevelIsRead) {
  folder.write("s.json", R"({"cel_size": 1})");
  folder.write("tall.json", R"({"max_step": 5})");
  expect_refused("bake absent.obj --cell-size -1", "--cell-size is \"-1\"");
  expect_refused("bake absent.obj --partition best", "watershed, monotone or layer");
  expect_refused("bake absent.obj --settings s.json", "s.json: line 1: \"cel_size\" is not a setting; did you mean");
  expect_refused("bake absent.obj --settings tall.json", "tall.json: --max-step 5");
  expect_refused("bake absent.obj -o missing/a.wend", "missing/a.wend: cannot write it");
  expect_refused("bake absent.obj -o ''", "name is empty");
  expect_refused("bake absent.obj -o a.json", "wend export");
  expect_refused("bake absent.obj --preview a.jpg", "a.jpg: a preview's name must end in .png, .svg or .html");
  expect_refused("bake absent.obj --preview missing/a.png", "missing/a.png: cannot write it");
  expect_refused("bake absent.obj --preview a.png --preview ./a.png", "two outputs");
  expect_refused("bake absent.obj --preview-stage walkable", "add --preview");
  expect_refused("bake absent.obj --preview a.png --preview-stage last", "voxelize, walkable");
  expect_refused("bake absent.obj", "absent.obj: ");
}

TEST_F(Bake, AFailureNamesTheLevelAndTouchesNothing) {
  const std::string level = folder.read("yard.obj");
  folder.write("empty.obj", "");
  folder.write("wall.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n");
  folder.write("old.wend", "old");
  folder.write("old.png", "old");
  folder.write("yard.blend", "old");
  std::filesystem::create_symlink("yard.obj", folder.path("link.wend"));
  const Names names = folder.names();

  expect_refused("bake empty.obj -o old.wend --preview old.png", "error: empty.obj");
  expect_refused("bake wall.obj -o old.wend --preview old.png", "error: wall.obj: ");
  expect_refused("bake yard.obj -o ./yard.obj", "would be overwritten");
  expect_refused("bake yard.obj -o link.wend", "would be overwritten");
  expect_refused("bake old.wend", "old.wend: this is a baked navmesh");
  expect_refused("bake yard.obj -o yard.nav", "wend export");
  expect_refused("bake yard.obj -o yard.blend", "would be lost");
  EXPECT_EQ(folder.read("old.wend") + folder.read("old.png"), "oldold");
  EXPECT_EQ(folder.read("yard.obj"), level);
  EXPECT_EQ(folder.names(), names);
}

TEST_F(Bake, ShowsProgressOnATerminalAndWipesIt) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "no pseudo-terminal here";
  setenv("TERM", "xterm", 1);
  output_of(std::string("bake yard.obj 2>") + ptsname(terminal));
  std::string shown;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(terminal, buffer.data(), buffer.size())) > 0;) shown.append(buffer.data(), size);
  close(terminal);
  EXPECT_PRED2(mentions, shown, "\rBaking [");
  EXPECT_PRED2(mentions, shown, "%\r" + std::string(44, ' ') + "\r");
}

}  // namespace
}  // namespace wend::output_test
