#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/import2d/level_fixture.hpp"
#include "formats/picture/layout.hpp"
#include "formats/record/decoded_gif.hpp"
#include "support/shared_levels.hpp"
#include "wend/core/internal/container.hpp"
#include "wend/formats/recorder.hpp"
#include "wend/platformer/platform_pathfinder.hpp"

namespace wend::level_2d_test {
namespace {

using Ldtk = Level2Test;
using OwnJson = Level2Test;

std::filesystem::path fixture(const std::string& name) {
  return std::filesystem::path(WEND_SOURCE_DIR) / "tests/formats/import2d/fixtures" / name;
}

std::string grid(const std::string& values) {
  return fmt::format(
      R"("layerInstances": [{{"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 2, {}}}])",
      values);
}

TEST_F(Ldtk, ValuesAreKnownByNameAndOverriddenByNumber) {
  const std::string text = R"({"defs": {"layers": [{"identifier": "Collisions", "intGridValues": [
      {"value": 3, "identifier": "water"}, {"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "platform"}]}]},
      "worldLayout": "Free", "levels": [{"worldX": 100, "worldY": 40, )" +
                           grid(R"("intGridCsv": [3, 0, 1, 2])") + "}]}";
  const Played played = play("a.ldtk", text);
  EXPECT_EQ(played.floor(104), 48);
  EXPECT_TRUE(played.tagged("water", 104));
  EXPECT_TRUE(played.one_way(112));
  EXPECT_EQ(play("a.ldtk", text, {{"solid", "3"}}).floor(104), 40);
  EXPECT_EQ(play("a.ldtk", text, {{"ignore", "Collisions:platform"}}).floor(112), no_floor);
}

TEST_F(Ldtk, AValueNamedForAMaterialIsSolid) {
  const Played played = play("a.ldtk", R"({"defs": {"layers": [{"identifier": "Collisions", "intGridValues": [
      {"value": 1, "identifier": "grass"}, {"value": 2, "identifier": "light_stone"}]}]}, "levels": [{)" +
                                           grid(R"("intGridCsv": [0, 0, 1, 2])") + "}]}");
  EXPECT_EQ(played.floor(4), 8);
  EXPECT_EQ(played.floor(12), 8);
}

TEST_F(Ldtk, OldProjectsListCellsWithValuesFromZero) {
  const Played played =
      play("old.json", R"({"defs": {"layers": [{"identifier": "Collisions", "intGridValues": [
      {"identifier": "walls"}, {"identifier": "oneWay"}]}]}, "levels": [{)" +
                           grid(R"("intGrid": [{"coordId": 2, "v": 0}, {"coordId": 1, "v": 1}])") + "}]}");
  EXPECT_EQ(played.floor(4), 8);
  EXPECT_TRUE(played.one_way(12, -1));
}

TEST_F(Ldtk, WorldsAreChosenAndSeparateLevelsFollowEachOther) {
  folder.write("low.ldtkl", "{" + grid(R"("intGridCsv": [0, 0, 1, 1])") + "}");
  folder.write("high.ldtkl", "{" + grid(R"("intGridCsv": [1, 1, 1, 1])") + "}");
  const std::string text = R"({"defs": {}, "levels": [], "worlds": [
      {"identifier": "Day", "worldLayout": "LinearHorizontal", "levels": [
        {"identifier": "A", "worldX": -1, "pxWid": 16, "externalRelPath": "low.ldtkl"},
        {"identifier": "B", "worldX": -1, "pxWid": 16, "externalRelPath": "high.ldtkl"}]},
      {"identifier": "Night", "levels": [{"identifier": "C", "externalRelPath": "gone.ldtkl"}]}]})";
  const Played played = play("a.ldtk", text);
  EXPECT_EQ(played.floor(4, -1), 8);
  EXPECT_EQ(played.floor(20, -1), 0);
  EXPECT_PRED2(output_test::mentions, played.level.warnings.at(0), "Night");
  EXPECT_EQ(play("a.ldtk", text, {{"level", "b"}}).floor(4, -1), no_floor);
  expect_refused("a.ldtk", text, "gone.ldtkl", {{"level", "night"}});
  expect_refused("a.ldtk", text, "Night", {{"level", "Nigt"}});
}

TEST_F(Ldtk, AWorldAndADepthAreChosenTogether) {
  const auto level = [](int x, int depth) {
    return fmt::format(R"({{"worldX": {}, "worldDepth": {}, {}}})", x, depth, grid(R"("intGridCsv": [0, 0, 1, 1])"));
  };
  const std::string text = fmt::format(
      R"({{"defs": {{}}, "worlds": [{{"identifier": "Day", "levels": [{}, {}]}}, {{"identifier": "Night", "levels": [{}, {}]}}]}})",
      level(0, 0), level(100, 1), level(200, 0), level(300, 1));
  for (const auto& [chosen, x] : {std::pair("", 0), {"depth=1", 100}, {"Night", 200}, {"Night, depth=1", 300}}) {
    EXPECT_EQ(play("a.ldtk", text, {{"level", chosen}}).level.surfaces[0].bounds().min.x, x) << chosen;
  }
  EXPECT_PRED2(output_test::mentions, play("a.ldtk", text, {{"level", "depth=1"}}).level.warnings.at(0),
               R"(only the world "Day")");
}

TEST_F(OwnJson, ALadderTakesOnlyWhatFitsItsShaft) {
  const std::string text = R"({"tiles": [
      "....#....", ".........", ".........", ".........", "####H####", "....H....", "....H....", "....H....",
      "....H....", "....H####", "....H....", "....H....", "....H....", "....H....", "#########"]})";
  const auto reaches = [&](DVec2 goal, const char* height, const char* width) {
    const Played played = play("a.json", text, {{"agent_height", height}, {"agent_width", width}});
    const PathFilter2 filter{nullptr, played.level.agent.height, played.level.agent.width, 60};
    return PlatformPathfinder(played.map).find({1, 1}, goal, {filter, 0.1}).status == PathStatus::complete;
  };
  EXPECT_TRUE(reaches({8, 11}, "3", "1"));
  EXPECT_FALSE(reaches({8, 11}, "3", "1.1"));
  EXPECT_FALSE(reaches({8, 11}, "3.1", "1"));
  EXPECT_TRUE(reaches({8, 6}, "3.5", "2"));
}

TEST_F(OwnJson, AClimbIsDrawnAlongItsLadderAndATagUnlikeTheGround) {
  const Played played = play("a.json", R"({"tiles": [".H#..", ".H...", ".H.^~", "#####"]})");
  const DebugShapes shapes = played.map.draw();
  double climbed = 0;
  for (const DebugShapes::Line& line : shapes.lines) {
    EXPECT_TRUE(line.from.x == line.to.x || line.from.y == line.to.y);
    if (line.from.x == 1.5 && line.to.x == 1.5) climbed += line.to.y - line.from.y;
  }
  EXPECT_EQ(climbed, 3);
  for (const auto& [text, color] : shapes.legend) {
    EXPECT_EQ(color.g > color.r && color.g > color.b, text == "Ground") << text;
  }
}

TEST_F(OwnJson, AHangingLadderStandsWhereItIsDrawn) {
  const Played played = play("a.json", R"({"tiles": ["..H##", "..H..", "##H.."]})");
  EXPECT_EQ(played.map.ladder_x(played.placed.links.at(0)), 2.5);
  PlatformMap map;
  const PlacedLevel2 placed = BakedLevel2::load(played.level.save()).value().add_to(map, {10, 0}).value();
  EXPECT_EQ(map.ladder_x(placed.links.at(0)), 12.5);
}

TEST_F(OwnJson, DoubtfulLinksGetWarnings) {
  const Played played = play("a.json", R"({"tiles": ["####"], "links": [
      {"name": "far", "points": [[1, 1], [50, 1]]}, {"points": [[1, 1], [6, 0]]},
      {"points": [[1, 1], [60, 1]], "on": ["ground", "ground"]}, {"points": [[1, 1], [3, 4]], "kind": "swing"},
      {"points": [[1, 1], [3, 1]], "kind": "teleprot"}]})");
  const std::vector<std::string>& warnings = played.level.warnings;
  ASSERT_EQ(warnings.size(), 4U);
  EXPECT_PRED2(output_test::mentions, warnings[0], R"("far" has no floor beside or under its end at 50,1)");
  EXPECT_PRED2(output_test::mentions, warnings[1], "at 6,0, which goes to 4,1");
  EXPECT_PRED2(output_test::mentions, warnings[2], "at 60,1");
  EXPECT_PRED2(output_test::mentions, warnings[3], R"(did you mean "teleport")");
}

TEST_F(OwnJson, ClearanceIsRecordedAsHighAsTheAgent) {
  const Played played = play("a.json", R"({"tiles": ["#"]})", {{"max_clearance", "2"}, {"agent_height", "5"}});
  EXPECT_EQ(played.level.surfaces[0].settings().max_clearance, 5);
}

TEST_F(OwnJson, YPointsUpUnlessItSaysOtherwise) {
  const Played played = play("a.json", R"({"tiles": ["#.", "##"], "solids": [{"box": [[4, 0], [6, 3]]},
      {"capsule": [[10, 0], [14, 0]], "radius": 1}, {"one_way": [[20, 5], [22, 5]]},
      {"polygon": [[30, 0], [39, 0], [39, 9], [30, 9]], "holes": [[[32, 2], [37, 2], [37, 7], [32, 7]]]}]})");
  EXPECT_EQ(played.floor(0.5, 10), 2);
  EXPECT_EQ(played.floor(1.5, 10), 1);
  EXPECT_EQ(played.floor(5, 10), 3);
  EXPECT_NEAR(played.floor(12, 10), 1, 0.02);
  EXPECT_TRUE(played.one_way(21, 10));
  EXPECT_EQ(played.floor(35, 5), 2);
}

TEST_F(OwnJson, ErrorsGiveTheLineAndTheNearestKey) {
  expect_refused("a.json", "{\n\"solds\": []}", R"(line 2: "solds" is not a key here; did you mean)");
  expect_refused("a.json", R"({"solids": [{"circle": [0, 0]}]})", "solids[0]: a circle or a capsule has a radius");
  expect_refused("a.json", R"({"tiles": ["#x"]})", R"(character 2 is "x")");
  expect_refused("a.json", "{}", "nothing in it is solid");
}

TEST(Level2, ARouteWaitsAtEachStopAndRepeats) {
  const Route2 route{{{0, 0}, {4, 0}}, 2, 1};
  for (const auto& [seconds, x] : {std::pair(0.5, 0.0), {2, 2}, {3.5, 4}, {5.5, 1}, {8, 2}}) {
    EXPECT_EQ(route.at(seconds), DVec2(x, 0)) << seconds;
    EXPECT_EQ(route.timetable().value().at(seconds), DVec2(x, 0)) << seconds;
  }
  EXPECT_FALSE(Route2().timetable());
}

TEST_F(OwnJson, TheDefaultAgentLeapsSpikesAndRidesAPlatform) {
  const BakedLevel2 level =
      BakedLevel2::read(folder.write("a.json", R"({"tiles": ["..^..................", "######............###"],
      "platforms": [{"solids": [{"box": [[0, 0], [2, 1]]}], "route": [[8, 0], [14, 0]]}]})"))
          .value();
  PlatformMap map;
  const DVec2 offset(100, 50);
  const PlacedLevel2 placed = level.add_to(map, offset).value();
  EXPECT_FALSE(placed.jumps.value().links().empty());
  PlatformPathfinder pathfinder(map);
  PlatformAgent agent =
      PlatformAgent::create(map, pathfinder, offset + DVec2(0.5, 1), level.agent_settings(map)).value();
  ASSERT_TRUE(agent.go_to(offset + DVec2(20, 1)));
  bool rode = false;
  for (int tick = 1; tick <= 1200; ++tick) {
    ASSERT_TRUE(map.set_time(tick / 60.0));
    ASSERT_TRUE(agent.step(1 / 60.0));
    ASSERT_TRUE(agent.tags().empty());
    rode = rode || agent.place().value_or(Place2()).surface == placed.surfaces[1];
  }
  EXPECT_TRUE(rode);
  EXPECT_LT(glm::distance(agent.position(), offset + DVec2(20, 1)), 1e-6);
}

void expect_tower(const Played& played) {
  EXPECT_TRUE(played.tagged("hot", 8, 90));
  EXPECT_TRUE(played.tagged("water", 140, 90));
  PlatformPathfinder pathfinder(played.map);
  const Path2& path = pathfinder.find({8, -96}, {240, -32}, {{nullptr, 14, 8, 60}});
  EXPECT_EQ(path.status, PathStatus::complete);
  EXPECT_EQ(std::ranges::count(path.steps, StepKind::climb, &PathStep<DVec2>::kind), 1);
  EXPECT_EQ(played.level.layout.links.at(0).link.cost, 50);
  EXPECT_EQ(played.level.layout.parts.at(1).route.wait, 1);
}

TEST(Level2, TheKeptFileLoadsAsItsSourceBakes) {
  const Played baked(fixture("tower.json"));
  expect_tower(baked);
  EXPECT_EQ(BakedLevel2::load(baked.level.save()).value().save(), baked.level.save());
  expect_tower(Played(fixture("tower.wend")));
  const MovementSettings2 kept = Played(fixture("tower.wend"), {{"speed", "70"}}).level.movement;
  EXPECT_EQ(kept.speed, 70);
  EXPECT_EQ(kept.jump_height, 40);
  EXPECT_EQ(kept.air_jumps, 1);
  EXPECT_EQ(kept.drop_through, false);
}

TEST(Level2, AChangedLayoutIsRefusedOrStillUsable) {
  constexpr std::array<std::string_view, 2> tags{"LAYT", "SURF"};
  const std::vector<std::byte> file = read_file(fixture("tower.wend")).value();
  const auto sections = internal::unpack_sections(file, FileKind::level_2d, tags).value();
  std::size_t refused = 0;
  for (std::size_t at = 0; at < sections[0].size(); ++at) {
    std::vector<std::byte> layout(sections[0].begin(), sections[0].end());
    layout[at] ^= std::byte{0xFF};
    const std::array<internal::Section, 2> changed{{{tags[0], layout}, {tags[1], sections[1]}}};
    const auto level = BakedLevel2::load(internal::pack_sections(FileKind::level_2d, changed));
    PlatformMap map;
    if (level) {
      EXPECT_TRUE(level->place_in(map)) << at;
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100U);
}

TEST(Level2, AnOffsetCopyHasTheMapsOwnTags) {
  Played played(fixture("tower.json"));
  played.map = PlatformMap();
  ASSERT_TRUE(played.map.tags().add("other"));
  ASSERT_TRUE(played.level.add_to(played.map, {1000, -10}));
  EXPECT_EQ(played.floor(1008, 90), 106);
  EXPECT_TRUE(played.tagged("hot", 1008, 90));
  EXPECT_FALSE(played.tagged("other", 1140, 90));
}

TEST(Picture2, SolidsAreFilledWithoutSeamsAndHolesStayEmpty) {
  const PolygonCollider ring{{{0, 0}, {9, 0}, {9, 9}, {3, 9}}, {{{4, 2}, {7, 2}, {7, 5}, {4, 5}}}};
  DebugShapes shapes;
  draw_solids(Surface::bake({{{ring}}, {}}).value(), {}, shapes);
  double area = 0;
  for (const auto& [at, color] : shapes.triangles) area += cross(DVec2(at[1] - at[0]), DVec2(at[2] - at[0])) / 2;
  EXPECT_NEAR(area, 81 - 13.5 - 9, 1e-3);

  const picture::Layout layout =
      picture::lay_out_side(shapes, picture::side_bounds(shapes), {.width = 400}, false, false);
  const picture::Image image = picture::paint(layout.drawing);
  const auto filled = [&](double x, double y) {
    const DVec2 at = layout.side_views.at(0).pixel({x, y, 0});
    return image.at(static_cast<int>(at.x), static_cast<int>(at.y)) == shapes.triangles[0].color;
  };
  for (int step = 0; step < 600; ++step) EXPECT_TRUE(filled(2.5 + step / 100.0, 6.5)) << step;
  EXPECT_FALSE(filled(5.5, 3.5));
  EXPECT_FALSE(filled(0.5, 8));
}

TEST(Picture2, ARecordingHasAFrameForEachOneAdded) {
  DebugShapes shapes;
  shapes.lines.push_back({{0, 0, 0}, {10, 4, 0}, {255, 255, 255}});
  Recorder recorder = Recorder::start_2d(shapes).value();
  ASSERT_TRUE(recorder.add(0, {}));
  shapes.lines[0].to = {1e9, -1e8, 0};
  ASSERT_TRUE(recorder.add(1, shapes));
  EXPECT_EQ(record_test::decode_gif(recorder.finish().value()).frames.size(), 2U);
  EXPECT_FALSE(Recorder::start_2d({}));
}

TEST_F(Level2Test, WhatCouldNotBeLoadedAgainIsNotBaked) {
  const ImportedLevel2 sound = import_level_2d(folder.write("a.json", R"({"tiles": ["###"],
    "platforms": [{"name": "ferry", "solids": [{"box": [[0, 0], [2, 1]]}], "route": [[5, 0], [9, 0]]}]})"))
                                   .value();
  EXPECT_TRUE(BakedLevel2::load(BakedLevel2::bake(sound).value().save()));
  ImportedLevel2 level = sound;
  level.layout.parts[1].route.stops.back().x = 2e9;
  EXPECT_EQ(BakedLevel2::bake(level).error().message,
            R"(the route of platform "ferry" has a value out of range; keep its places, sizes and times within 1e+09)");
  level = sound;
  level.layout.spawns.push_back({"", {0, -2e9}});
  EXPECT_TRUE(BakedLevel2::bake(level).error().message.starts_with("spawn 1 has a value out of range"));
}

TEST(SharedLevels2, TheGroundIsWhereEachGameHasIt) {
  WEND_SKIP_WITHOUT_SHARED();
  struct Drop {
    const char* file;
    DVec2 from;
    double floor;
  };
  for (const auto& [file, from, floor] :
       std::initializer_list<Drop>{{"tiled-sticker-knight/sandbox.tmx", {100, 900}, 991},
                                   {"melonjs/map1.tmx", {1435, 900}, 945},
                                   {"melonjs/map2.json", {260, 893}, 980},
                                   {"excalibur-jelly-jumper/level1.tmx", {300, 300}, 400},
                                   {"bevy-ecs-tiled/demo_platformer/demo.tmx", {-1200, 700}, 1024},
                                   {"phaser-blog/post-2/assets/tilemaps/platformer.tmx", {160, 192}, 224},
                                   {"arcade/tiled_maps/map_with_ladders.json", {200, 1900}, 2048},
                                   {"arcade/tiled_maps/pymunk_test_map.json", {200, 1100}, 1152},
                                   {"arcade/tiled_maps/level_1.json", {200, 2200}, 2432},
                                   {"ldtk-samples/Typical_2D_platformer_example.ldtk", {184, 200}, 208},
                                   {"ldtk-samples/WorldMap_GridVania_layout.ldtk", {296, 170}, 176}}) {
    EXPECT_EQ(Played(test::shared_path("levels2d") / file).floor(from.x, from.y), floor) << file;
  }
}

TEST(SharedLevels2, TheFormatFixturesDecode) {
  WEND_SKIP_WITHOUT_SHARED();
  const auto read = [](const std::string& file) {
    return import_level_2d(test::shared_path("levels2d") / file, {.roles = {{"*", Role2::solid, ""}}});
  };
  const std::size_t tiles = read("rs-tiled/tiled_base64_gzip.tmx").value().colliders[0].grids.at(0).tiles.size();
  EXPECT_EQ(tiles, 161U);
#ifdef WEND_WITH_ZSTD
  EXPECT_EQ(read("rs-tiled/tiled_base64_zstandard.tmx").value().colliders[0].grids.at(0).tiles.size(), tiles);
#endif
  EXPECT_EQ(read("rs-tiled/tiled_base64_zlib_infinite.tmx").value().colliders[0].grids.size(), 3U);
  EXPECT_TRUE(read("bevy-ecs-tiled/maps/orthogonal/group_layers.tmx"));
  EXPECT_TRUE(read("ldtk-tests/multiWorldsTest.ldtk"));
  EXPECT_EQ(read("ldtk-samples/SeparateLevelFiles.ldtk").value().colliders[0].grids.size(), 3U);
}

}  // namespace
}  // namespace wend::level_2d_test
