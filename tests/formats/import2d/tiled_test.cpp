#include <fmt/format.h>

#include "formats/import2d/level_fixture.hpp"

namespace wend::level_2d_test {
namespace {

using Tiled = Level2Test;
using Conventions = Level2Test;
using Points = std::vector<DVec2>;

/// A map of 4 by 2 tiles of 16 pixels.
std::string tmx(const std::string& body, const std::string& tiles = "") {
  return fmt::format(R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">)"
                     R"(<tileset firstgid="1" tilewidth="16" tileheight="16">{}</tileset>{}</map>)",
                     tiles, body);
}

std::string layer(const std::string& name, const std::string& data, const std::string& form = R"(encoding="csv")") {
  return fmt::format(R"(<layer name="{}" width="4" height="2"><data {}>{}</data></layer>)", name, form, data);
}

std::string objects(const std::string& name, const std::string& body) {
  return fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", name, body);
}

std::string property(const std::string& name, const std::string& value, const std::string& type = "string") {
  return fmt::format(R"(<properties><property name="{}" type="{}" value="{}"/></properties>)", name, type, value);
}

std::string packed(const std::string& compression, const std::string& data) {
  return tmx(layer("Ground", data, fmt::format(R"(encoding="base64" compression="{}")", compression)));
}

std::vector<double> floors(const Played& played) {
  return {played.floor(8, -1), played.floor(24, -1), played.floor(40, -1), played.floor(56, -1)};
}

const std::string bottom_row = "0,0,0,0,1,1,1,1";
const std::string top_left = "1,0,0,0,0,0,0,0";
const std::string wedge =
    R"(<tile id="0"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>)";

TEST_F(Tiled, EveryEncodingGivesTheSameGround) {
  const std::vector<double> expected{16, 16, 0, no_floor};
  const std::string one = R"(<tile gid="1"/>)";
  for (const std::string& text :
       {tmx(layer("Ground", "\r\n0,0,1,0,\r\n1, 1, 1, 0\r\n")),
        tmx(layer("Ground", fmt::format("<tile/><tile/>{0}<tile/>{0}{0}{0}<tile/>", one), "")),
        packed("", "AAAAAAAAAAABAAAAAAAAAAEAAAABAAAAAQAAAAAAAAA="), packed("zlib", "eJxjYIAARiSaEYkPAABcAAU="),
        packed("gzip", "H4sICAAAAAAC/2EAY2CAAEYkmhGJDwDq7UhhIAAAAA==")}) {
    EXPECT_EQ(floors(play("a.tmx", text)), expected) << text;
  }
  EXPECT_EQ(floors(play("a.tmj", R"({"tilewidth": 16, "tileheight": 16, "layers": [{"type": "tilelayer",
      "name": "ground", "width": 4, "height": 2, "data": [0, 0, 1, 0, 1, 1, 1, 0]}]})")),
            expected);
  const std::string zstd = packed("zstd", "KLUv/SAgpQAASAAAAQABAAAAAAQAIGXFAjDwALA=");
#ifdef WEND_WITH_ZSTD
  EXPECT_EQ(floors(play("a.tmx", zstd)), expected);
#else
  expect_refused("a.tmx", zstd, "zstd, which this build");
#endif
}

TEST_F(Tiled, FlipsTurnATilesShape) {
  const auto floor = [&](std::uint32_t flips, double x) {
    return play("a.tmx", tmx(layer("Ground", fmt::format("{},0,0,0,0,0,0,0", flips << 29 | 1)), wedge)).floor(x, -1);
  };
  EXPECT_EQ(floor(0, 4), 14);
  EXPECT_EQ(floor(4, 4), 10);
  EXPECT_EQ(floor(2, 4), 0);
  EXPECT_EQ(floor(1, 4), no_floor);
  EXPECT_EQ(floor(1, 12), 8);
  EXPECT_EQ(floor(5, 2), 4);  // A quarter turn clockwise.
}

TEST_F(Tiled, ChunksAndGroupOffsetsPlaceTiles) {
  const Played played =
      play("a.tmx", tmx(R"(<group name="World" offsetx="100" offsety="3"><layer name="Terrain" offsety="2">
      <data encoding="csv"><chunk x="-2" y="4" width="2" height="1">1,0</chunk></data></layer></group>)"));
  EXPECT_EQ(played.floor(70), 69);
  EXPECT_EQ(played.floor(90), no_floor);
}

TEST_F(Tiled, ObjectsOfEveryShapeCollide) {
  const Played played = play("a.tmx", tmx(objects("Collision", R"(
      <object x="100" y="10" width="40" height="10" rotation="90"/>
      <object x="200" y="10" width="40" height="20"><ellipse/></object>
      <object x="300" y="50"><polygon points="0,0 20,-20 20,0"/></object>
      <object x="400" y="50"><polyline points="0,0 20,10"/></object>
      <object gid="2147483649" x="500" y="64" width="32" height="32"/>
      <object x="600" y="10" width="40" height="20"><text>hello</text></object>)"),
                                          wedge));
  EXPECT_EQ(played.floor(95), 10);
  EXPECT_EQ(played.floor(105), no_floor);
  EXPECT_NEAR(played.floor(232), 12, 0.4);
  EXPECT_EQ(played.floor(315), 35);
  EXPECT_EQ(played.floor(410), 55);
  EXPECT_EQ(played.floor(508), 52);
  EXPECT_EQ(played.floor(610), no_floor);
}

TEST_F(Tiled, ATemplateUsesItsOwnTilesetAndYieldsToItsInstance) {
  std::filesystem::create_directory(folder.path("parts"));
  folder.write("set.tsj", R"({"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 2, "type": "Wall"}]})");
  folder.write(
      "parts/b.tx",
      R"(<template><tileset firstgid="5" source="..\set.tsj"/><object gid="7" width="20" height="10"/></template>)");
  const Played played = play("a.tmx", tmx(objects("Things", R"(<object template="parts/b.tx" x="0" y="50"/>
      <object template="parts/b.tx" x="100" y="50" height="30"/><object template="parts/b.tx" x="200" y="50" class="Coin"/>)")));
  EXPECT_EQ(played.floor(10), 40);
  EXPECT_EQ(played.floor(110), 20);
  EXPECT_EQ(played.floor(210), no_floor);
}

TEST_F(Tiled, ErrorsNameTheirCause) {
  expect_refused("a.tmx", tmx(R"(<tileset firstgid="9" source="gone.tsx"/>)"),
                 R"(tileset "gone.tsx": there is no file)");
  expect_refused("a.tmx", R"(<map orientation="isometric"/>)", "isometric");
  expect_refused("a.tmx", tmx(layer("Ground", "1,2,3")), R"(layer "Ground": it has 3 tiles where its size needs 8)");
  expect_refused("a.tmx", tmx(layer("Ground", "1,x")), R"(tile 2 is "x")");
  expect_refused("a.tmx", packed("zlib", "eJxjYIAARiSaEYkPAABcAAQ="), "zlib data is corrupt");
  expect_refused("a.tmx", packed("zlib", "eJztwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3wAnEAAB"), "not of the layer's size");
  expect_refused("a.tmx", packed("gzip", "eJxjYIAARiSaEYkPAABcAAU="), "gzip data is corrupt");
  expect_refused("a.tmx", packed("", "!!"), "base64");
  expect_refused("a.tmx", tmx(R"(<layer width="4000000000" height="4000000000"><data/></layer>)"), "past the limit");
  expect_refused("a.tmx", tmx(layer("Ground", bottom_row)).substr(0, 120), "cut short");
  expect_refused("a.tmx", tmx(layer("Stuff", bottom_row) + layer("Sky", top_left)),
                 R"("Stuff", "Sky"; name the ground, as with --solid "Stuff")");
  folder.write("loop.tsx", R"(<tileset source="./loop.tsx"/>)");
  expect_refused("a.tmx", tmx(R"(<tileset firstgid="9" source="loop.tsx"/>)"), "refers to itself");
  folder.write("loop.tx", R"(<template><object template="loop.tx"/></template>)");
  expect_refused("a.tmx", tmx(objects("Walls", R"(<object template="loop.tx"/>)")), "refers to itself");
}

TEST_F(Conventions, GroundIsFoundByItsName) {
  for (const char* name :
       {"Ground", "WALLS", "terrain", "Collision", "Physics", "gRoUnD", "Solid_Tiles", "Platforms 2",
        "ForegroundCollisions", "Level", "Rope bridge", "Sky platforms", "JumpPlatforms 2", "Start floor"}) {
    EXPECT_EQ(play("a.tmx", tmx(layer(name, bottom_row))).floor(8), 16) << name;
  }
}

TEST_F(Conventions, DecorationIsNotGround) {
  for (const char* name : {"Background", "BACKGROUND", "Foreground", "Ground Decor", "GroundDetails", "Walls_BG",
                           "Wall_shadows", "BackgroundWalls", "Wallpaper", "NoCollision", "Level", "Coins", "Sky",
                           "Sky background platforms", "Wall vines", "Jump to ledge"}) {
    EXPECT_EQ(play("a.tmx", tmx(layer(name, top_left) + layer("Ground", bottom_row))).floor(8, -1), 16) << name;
  }
  const std::string group = R"(<group name="Background">)" + layer("Walls", top_left) + "</group>";
  EXPECT_EQ(play("a.tmx", tmx(group + layer("Ground", bottom_row))).floor(8, -1), 16);
}

TEST_F(Conventions, TilesUnderACollisionLayerAreItsPicture) {
  const std::string ground = layer("Ground", bottom_row);
  EXPECT_EQ(play("a.tmx", tmx(ground + objects("Collision", R"(<object y="20" width="64" height="12"/>)"))).floor(8),
            20);
  EXPECT_EQ(play("a.tmx", tmx(ground + objects("Collision", R"(<object x="64" width="8" height="32"/>)"))).floor(8),
            16);
}

TEST_F(Conventions, MarkedTilesLeaveTheRestOfTheirLayerOut) {
  const std::string tiles =
      R"(<tile id="0">)" + property("collides", "true") + R"(</tile><tile id="2" class="OneWayPlatform"/>)";
  const Played played =
      play("a.tmx", tmx(layer("Ground", "0,0,0,0,1,2,3,1") + layer("Background", "1,0,0,3,0,0,0,0"), tiles));
  EXPECT_EQ(floors(played), (std::vector<double>{16, no_floor, 16, 0}));
  EXPECT_TRUE(played.one_way(40));
  EXPECT_FALSE(played.one_way(8));
}

TEST_F(Conventions, InACollisionLayerAWordForGroundWins) {
  for (const std::string name : {"back wall", "exit ledge", "start floor", "ItemBlock", "Fake wall", "Coin"}) {
    const std::string shapes =
        R"(<object x="32" y="16" width="32" height="16"/><object name=")" + name + R"(" y="8" width="16" height="8"/>)";
    const bool solid = name != "Fake wall" && name != "Coin";
    EXPECT_EQ(play("a.tmx", tmx(objects("Collision", shapes))).floor(8), solid ? 8 : no_floor) << name;
  }
  EXPECT_EQ(play("a.tmx", tmx(layer("Collision", bottom_row), R"(<tile id="0" class="JumpPad"/>)")).floor(8), 16);
}

TEST_F(Conventions, AnOddSolidDoesNotHideTheGround) {
  const std::string block = objects("Objects", R"(<object class="Block" x="80" width="16" height="16"/>)");
  EXPECT_EQ(play("a.tmx", tmx(layer("Level", "1,1,0,0,1,1,1,1") + block)).floor(56), 16);
  const std::string marked = R"(<tile id="1">)" + property("solid", "true") + "</tile>";
  EXPECT_EQ(play("a.tmx", tmx(layer("Ground", "2,1,0,0,1,1,1,1"), marked)).floor(56), 16);
  EXPECT_EQ(play("a.tmx", tmx(layer("Ground", bottom_row) + layer("Obstacles", "1,1,1,0,0,0,0,0"))).floor(56), 16);
}

TEST_F(Conventions, AForegroundThatCollidesIsGroundIfNothingElseIs) {
  const std::string tiles = R"(<tile id="0">)" + property("collides", "true") + "</tile>";
  EXPECT_EQ(play("a.tmx", tmx(layer("Background", top_left) + layer("Foreground", bottom_row), tiles)).floor(8, -1),
            16);
}

TEST_F(Conventions, ALaddersTopMayBeOneWayToo) {
  const std::string tiles = R"(<tile id="1" class="OneWay">)" + property("ladder", "true") + "</tile>";
  const Played played = play("a.tmx", tmx(layer("Ground", "1,2,0,0,1,1,1,1"), tiles));
  ASSERT_EQ(played.level.layout.links.size(), 1U);
  EXPECT_EQ(played.level.layout.links[0].link.kind, StepKind::climb);
}

TEST_F(Conventions, ASlopeWithoutAShapeRisesTowardTheGround) {
  const Played played = play("a.tmx", tmx(layer("Ground", "2,1,2,0,1,1,1,1"), R"(<tile id="1" type="Slope"/>)"));
  EXPECT_EQ(played.floor(4, -1), 12);
  EXPECT_EQ(played.floor(36, -1), 4);
}

TEST_F(Conventions, ShapesThatNearlyReachTheirTilesSidesLeaveNoCrack) {
  const std::string box =
      R"(<tile id="0"><objectgroup><object x="0.3" y="0.2" width="15.4" height="15.6"/></objectgroup></tile>)";
  const Played played = play("a.tmx", tmx(layer("Ground", bottom_row), box));
  EXPECT_EQ(played.level.surfaces[0].segments().size(), 4U);
  EXPECT_EQ(played.floor(16), 16);
}

TEST_F(Conventions, ALadderInPiecesIsOneLink) {
  const Played played = play(
      "a.tmx",
      tmx(objects("Walls", R"(<object y="100" width="90" height="9"/><object y="20" width="40" height="9"/>)") +
          objects("Ladders",
                  R"(<object x="40" y="20" width="16" height="40"/><object x="40" y="60" width="16" height="40"/>)")));
  ASSERT_EQ(played.level.layout.links.size(), 1U);
  EXPECT_EQ(played.flipped(played.level.layout.links[0].link.points), (Points{{48, 100}, {40, 20}}));
}

TEST_F(Conventions, RulesBeatConventions) {
  const std::string text = tmx(layer("Ground", bottom_row) + layer("Decor", "1,2,0,0,0,0,0,0"),
                               R"(<tile id="1">)" + property("sort", "plank") + "</tile>");
  EXPECT_EQ(floors(play("a.tmx", text, {{"solid", "dec*"}, {"ignore", "GROUND"}})),
            (std::vector<double>{0, 0, no_floor, no_floor}));
  const Played played =
      play("a.tmx", text, {{"one-way", "sort=plank"}, {"tag", "Ground=grass"}, {"ladder", "nothing"}});
  EXPECT_TRUE(played.one_way(24, -1));
  EXPECT_TRUE(played.tagged("grass", 56));
  ASSERT_EQ(played.level.warnings.size(), 1U);
  EXPECT_PRED2(output_test::mentions, played.level.warnings[0], R"(--ladder "nothing" matches no)");
}

TEST_F(Conventions, ObjectsBecomeLaddersLinksMarkersPlatformsAndSpawns) {
  const Played played =
      play("a.tmx", tmx(objects("Walls", R"(<object y="100" width="200" height="10"/>
      <object y="60" width="40" height="4"/><object x="56" y="20" width="40" height="4"/>)") +
                        objects("Things", R"(<object id="1" class="Climb" x="40" y="20" width="16" height="80"/>
      <object id="2" class="Fall" x="90" y="19"><polyline points="0,0 20,70"/>)" +
                                              property("cost", "7") + R"(</object>
      <object id="3" class="Marker" name="hot" x="120" y="90" width="20" height="20"/>
      <object id="4" class="Lift" x="200" y="100" width="32" height="8">)" +
                                              property("path", "5", "object") + R"(</object>
      <object id="5" x="200" y="40"><point/></object><object id="6" name="Player" x="10" y="80" width="10" height="20"/>)")));
  const Layout2& layout = played.level.layout;
  ASSERT_EQ(layout.links.size(), 4U);
  EXPECT_EQ(played.flipped(layout.links[0].link.points), (Points{{90, 20}, {110, 100}}));
  EXPECT_EQ(layout.links[0].link.kind, StepKind::fall);
  EXPECT_TRUE(layout.links[0].link.one_way);
  EXPECT_EQ(layout.links[0].link.cost, 7);
  EXPECT_EQ(layout.links[1].link.kind, StepKind::climb);
  EXPECT_EQ(played.flipped(layout.links[1].link.points), (Points{{48, 100}, {40, 60}, {56, 20}}));
  EXPECT_EQ(layout.links[1].shape.width, 16);
  EXPECT_EQ(played.flipped(layout.links[2].link.points), (Points{{48, 100}, {40, 60}}));  // Under the second ledge.
  EXPECT_EQ(played.flipped(layout.links[3].link.points), (Points{{192, 100}, {8, 0}}));
  EXPECT_EQ(layout.links[3].on, (std::vector<std::uint32_t>{0, 1}));
  EXPECT_EQ(played.flipped(layout.parts.at(1).route.stops), (Points{{200, 100}, {200, 40}}));
  EXPECT_TRUE(played.tagged("hot", 130));
  EXPECT_FALSE(played.tagged("hot", 150));
  EXPECT_EQ(layout.flipped(layout.spawns.at(0).position), DVec2(15, 100));
}

TEST_F(Conventions, ASortOfOneWayPlatformIsStillOneWay) {
  for (const char* name : {"Sky jump through platforms", "Cloud platforms"}) {
    EXPECT_TRUE(play("a.tmx", tmx(layer(name, top_left) + layer("Ground", bottom_row))).one_way(8, -1)) << name;
  }
}

TEST_F(Conventions, StairsAreOneSlopeWhetherFilledOrNot) {
  for (const char* cells : {"1,0,0,0,1,1,0,0", "1,0,0,0,0,1,0,0"}) {
    const Played played = play("a.tmx", tmx(layer("Stairs", cells)));
    for (const double x : {4, 12, 20, 28}) EXPECT_EQ(played.floor(x, -1), x) << cells;
  }
}

TEST_F(Conventions, ASpikeWithoutAShapeIsAHazardAndNoWall) {
  for (const std::string& spike :
       {std::string(R"(<tile id="1" class="Spikes"/>)"), R"(<tile id="1">)" + property("spike", "true") + "</tile>",
        std::string(R"(<tile id="1"><image source="art/spikes.png"/></tile>)")}) {
    for (const std::vector<Setting>& flags : {std::vector<Setting>{}, {{"solid", "Ground"}}}) {
      const Played played = play("a.tmx", tmx(layer("Ground", "0,2,0,0,1,1,1,1"), spike), flags);
      EXPECT_EQ(played.floor(24, -1), 16) << spike;
      EXPECT_TRUE(played.tagged("hazard", 24)) << spike;
      EXPECT_FALSE(played.tagged("hazard", 56)) << spike;
    }
  }
}

TEST_F(Conventions, TheErrorSuggestsTheLikeliestGround) {
  const std::string full = "1,1,1,1,1,1,1,1";
  for (const char* name : {"Tile Layer 2", "Foreground"}) {
    expect_refused("a.tmx", tmx(layer("Background", full) + layer("Tile Layer 1", full) + layer(name, bottom_row)),
                   fmt::format(R"(--solid "{}")", name));
  }
}

TEST_F(Conventions, MovingTilesThatTouchAreASurface) {
  const std::string ground = layer("Ground", bottom_row);
  Played played = play("a.tmx", tmx(ground + layer("Moving Platforms", "1,1,0,1,0,0,0,0")));
  ASSERT_EQ(played.level.layout.parts.size(), 3U);
  EXPECT_EQ(played.level.layout.parts[2].name, "Moving Platforms 2");
  EXPECT_PRED2(output_test::mentions, played.level.warnings.at(0), "has no route (like 1 more)");
  EXPECT_EQ(floors(played), (std::vector<double>{0, 0, 16, 0}));
  ASSERT_TRUE(played.map.move(played.placed.surfaces[2], {{100, 0}}));
  EXPECT_EQ(floors(played), (std::vector<double>{0, 0, 16, 16}));

  const std::string tile = R"(<tile id="1" class="OneWay">)" + property("dx", "32") + "</tile>";
  const Played routed = play("a.tmx", tmx(ground + layer("Moving Platforms", "0,2,0,0,0,0,0,0"), tile));
  EXPECT_EQ(routed.flipped(routed.level.layout.parts.at(1).route.stops), (Points{{16, 0}, {48, 0}}));
  EXPECT_TRUE(routed.one_way(24, -1));
}

TEST_F(Conventions, OnlyGroundMovesByItsProperty) {
  const std::string rest = R"( x="80" width="16" height="8">)" + property("moving", "true") + "</object>";
  const Played played =
      play("a.tmx", tmx(layer("Ground", bottom_row) +
                        objects("Things", R"(<object class="Block")" + rest + R"(<object class="Enemy")" + rest)));
  ASSERT_EQ(played.level.layout.parts.size(), 2U);
  EXPECT_EQ(played.level.layout.parts[1].name, "Block");
  EXPECT_EQ(played.level.layout.spawns.size(), 1U);
}

TEST_F(Conventions, BoundariesAreReadAtAScaleThatHoldsThePlatform) {
  const auto route = [&](const std::string& more) {
    const Played played = play(
        "a.tmx", tmx(layer("Ground", bottom_row) + objects("Moving Platforms", R"(
        <object x="100" width="20" height="8"><properties><property name="boundary_left" value="40"/>
        <property name="boundary_right" value="70"/><property name="change_x" value="-1"/>)" +
                                                                                   more + "</properties></object>")));
    return played.level.layout.parts.at(1).route;
  };
  EXPECT_EQ(route("").stops, (Points{{100, 0}, {80, 0}, {120, 0}}));
  EXPECT_EQ(route("").speed, 120);
  EXPECT_EQ(route(R"(<property name="boundary_scale" value="0.25"/>)").stops, (Points{{100, 0}, {160, 0}, {260, 0}}));
}

TEST_F(Conventions, ALinkMayHaveAKindOfTheGamesOwn) {
  const auto link = [&](const std::string& type, const std::string& kind) {
    const std::string line = fmt::format(R"(<object class="{}" y="16"><polyline points="8,0 56,0"/>{}</object>)", type,
                                         property("kind", kind));
    const Played played = play("a.tmx", tmx(layer("Ground", bottom_row) + objects("Links", line)));
    return BakedLevel2::load(played.level.save()).value().layout.links.at(0);
  };
  EXPECT_EQ(link("Jump", "swing").link.kind, StepKind::custom);
  EXPECT_EQ(link("Jump", "swing").custom_kind, "swing");
  EXPECT_EQ(link("Zipline", "").custom_kind, "Zipline");
  EXPECT_EQ(link("Zipline", "Drop down").kind_name(), "fall");
  EXPECT_EQ(link("NavLink", "").kind_name(), "jump");
}

TEST_F(Conventions, ThePlayersSpawnIsFirstAndRepeatsAreNumbered) {
  const Played played = play("a.tmx", tmx(layer("Ground", bottom_row) + objects("Enemies", R"(
      <object name="Bat"/><object name="Bat"/><object name="Bat 2"/>)") +
                                          objects("Player", "<object/>")));
  std::vector<std::string> names;
  names.reserve(played.level.layout.spawns.size());
  for (const Layout2::Spawn& spawn : played.level.layout.spawns) names.push_back(spawn.name);
  EXPECT_EQ(names, (std::vector<std::string>{"Player", "Bat", "Bat 3", "Bat 2"}));
}

TEST_F(Tiled, ATilePastItsTilesetGetsAWarning) {
  const auto warnings = [&](const std::string& cells) {
    return play("a.tmx", tmx(R"(<tileset firstgid="5" name="two" tilecount="2"/>)" + layer("Ground", cells)))
        .level.warnings;
  };
  EXPECT_TRUE(warnings("0,0,0,0,5,5,6,6").empty());
  EXPECT_PRED2(output_test::mentions, warnings("0,0,0,0,5,6,7,8").at(0), R"(tile 7 is not in its tileset "two")");
}

TEST_F(Tiled, AWorldPlacesItsMapsByListOrByPattern) {
  const auto lift = [](int stop) {
    return objects("Things", R"(<object id="1" class="Lift" x="30" y="-50" width="8" height="2">)" +
                                 property("to", "2", "object") +
                                 fmt::format(R"(</object><object id="2" x="30" y="{}"/>)", stop));
  };
  folder.write("m0_0.tmx", tmx(layer("Ground", bottom_row) + lift(-60)));
  folder.write("m1_-1.tmx", tmx(layer("Ground", bottom_row) + lift(-90)));
  const std::string listed = R"({"maps": [{"fileName": "m0_0.tmx"}, {"fileName": "m1_-1.tmx", "x": 64, "y": -8}]})";
  const std::string matched =
      R"({"type": "world", "patterns": [{"regexp": "m(\\d+)_(-?\\d+)\\.tmx", "multiplierX": 64, "multiplierY": 8}]})";
  for (const std::string& text : {listed, matched}) {
    const Played played = play("a.world", text);
    EXPECT_EQ(played.floor(8), 16);
    EXPECT_EQ(played.floor(72), 8);
    EXPECT_EQ(played.flipped(played.level.layout.parts.at(2).route.stops), (Points{{94, -58}, {94, -98}}));
    EXPECT_EQ(play("a.world", text, {{"level", "m1*"}}).floor(8), no_floor);
  }
  expect_refused("a.world", listed, "no map in it", {{"level", "cave"}});
  expect_refused("a.world", R"({"maps": [{"fileName": "gone.tmx"}]})", R"(map "gone.tmx": there is no file)");
  expect_refused("a.world", R"({"maps": [{"fileName": "a.world"}]})", "not a Tiled map");
  expect_refused("a.world", R"({"patterns": [{"regexp": "m("}]})", "two groups");
  expect_refused("a.world", R"({"patterns": [{"regexp": "(.*)*(x)y"}]})", "repeats a group");
}

}  // namespace
}  // namespace wend::level_2d_test
