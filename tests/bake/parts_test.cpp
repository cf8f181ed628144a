// Bakes in tiles, for several sizes and of a changing level, each beside the plain bake.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "builder.hpp"
#include "oracle.hpp"
#include "support/seeds.hpp"
#include "wend/bake/agent_sizes.hpp"
#include "wend/bake/live_bake.hpp"
#include "wend/bake/tiles.hpp"
#include "wend/core/internal/container.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace wend::test {
namespace {

std::vector<TileFile> bake_tiles(const Level& level, const BakeSettings& settings = {}) {
  std::vector<TileFile> files;
  const std::vector<TileId> ids = list_tiles(level, settings).value();
  files.reserve(ids.size());
  for (const TileId id : ids) {
    files.push_back({std::to_string(id.i) + "_" + std::to_string(id.j), bake_tile(level, settings, id).value()});
  }
  return files;
}

std::string merge_error(const std::vector<TileFile>& files) {
  const Result<MergedTiles> merged = merge_tiles(files);
  return merged ? "" : merged.error().message;
}

bool mentions(const std::string& message, std::string_view words) { return message.find(words) != std::string::npos; }

class PartsOfRandomLevel : public testing::TestWithParam<int> {
 protected:
  Level level = [] {
    Level made = random_level(GetParam());
    made.objects.push_back({.name = "mud", .role = Role::tag_volume, .box = {{-2, -1, -3}, {3, 2, 1}}, .tag = "mud"});
    return made;
  }();
  BakeSettings settings = BakeSettings::from_preset(static_cast<Preset>(GetParam() % 4));
};

TEST_P(PartsOfRandomLevel, MergedTilesAreTheWholeBake) {
  std::vector<TileFile> files = bake_tiles(level, settings);
  ASSERT_GT(files.size(), 1);
  files.push_back({"far away", bake_tile(level, settings, {900, -900}).value()});
  std::ranges::reverse(files);
  ThreadPool pool(3);
  const Baked merged = merge_tiles(files, {&pool}).value().baked;
  const Baked whole = must_bake(level, settings);
  EXPECT_TRUE(merged.navmesh.save() == whole.navmesh.save());
  EXPECT_TRUE(std::ranges::equal(merged.report.advice, whole.report.advice, {}, &Advice::message, &Advice::message));
}

TEST_P(PartsOfRandomLevel, EachSizeIsItsOwnBake) {
  const std::vector<AgentSize> sizes{{"rat", 0.4, 0.1, 0.1, 70}, {"ogre", 3, 0.8, 0.6, 20}, {"guard"}};
  const std::vector<Baked> all = bake_sizes(level, settings, sizes).value();
  ASSERT_EQ(all.size(), sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    settings.agent_height = sizes[i].agent_height;
    settings.agent_radius = sizes[i].agent_radius;
    settings.max_step = sizes[i].max_step;
    settings.max_slope = sizes[i].max_slope;
    EXPECT_TRUE(all[i].navmesh.save() == must_bake(level, settings).navmesh.save()) << sizes[i].name;
  }
}

LevelObject random_prop(Random& random, std::string name) {
  const DVec2 at = random.within({-8, -8}, {8, 8});
  const DVec3 size(random.between(0.3, 3), random.between(0.1, 3), random.between(0.3, 3));
  LevelObject prop = Builder().place({at.x, -0.2, at.y}, random.between(0, 90)).box({0, 0, 0}, size).level().objects[0];
  prop.name = std::move(name);
  prop.role = std::array{Role::static_collision, Role::no_collision, Role::tag_volume, Role::walk_off}[random.below(4)];
  prop.tag = "prop";
  return prop;
}

TEST_P(PartsOfRandomLevel, ALiveBakeForgetsItsHistoryAndAgreesWithTheWholeBake) {
  Random random(GetParam());
  LiveBake live = LiveBake::start(level, settings).value();
  Result<Navmesh> navmesh = live.rebake();
  for (int change = 0; change < 8; ++change) {
    const std::string name = "prop " + std::to_string(random.below(3));
    const bool was_there = std::erase_if(level.objects, [&](const LevelObject& each) { return each.name == name; }) > 0;
    if (random.below(3) == 0) {
      ASSERT_EQ(live.remove(name).has_value(), was_there);
    } else {
      ASSERT_TRUE(live.put(level.objects.emplace_back(random_prop(random, name))));
    }
    if (change % 3 != 0) navmesh = live.rebake();
  }
  ASSERT_TRUE(navmesh) << navmesh.error().message;
  EXPECT_TRUE(navmesh->save() == LiveBake::start(level, settings).value().rebake().value().save());
  Level solid{{{}}};
  for (const LevelObject& object : level.objects) {
    std::vector<Triangle>& all = solid.objects.front().triangles;
    if (object.baked()) all.insert(all.end(), object.triangles.begin(), object.triangles.end());
  }
  EXPECT_LE(worst_floor_error(solid, *navmesh), settings.max_plane_error);

  const Navmesh whole = must_bake(level, settings).navmesh;
  EXPECT_NEAR(total_area(*navmesh), total_area(whole), 0.03 * total_area(whole));
  for (const Region& region : whole.regions()) {
    const bool near_its_edge = depth_in(region, ground(region.centroid())) < 8 * settings.cell_size;
    EXPECT_TRUE(near_its_edge || region_at(*navmesh, region.centroid()));
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, PartsOfRandomLevel, testing::Range(0, seed_count(6)));

/// Four tiles, with a ramp and a crate across their seams.
Level four_tiles() {
  return Builder()
      .floor({-3, -3}, {3, 3})
      .box({-0.5, 0, -0.5}, {0.5, 2, 0.5})
      .ramp({-2, 0, 1.2}, {2, 1, 2.8})
      .marker(Role::spawn, "start", {2, 0, -2}, {2.1, 1, -1.9})
      .level();
}

TEST(Tiles, AMergeNamesWhatIsMissingRepeatedOrForeign) {
  const std::vector<TileFile> files = bake_tiles(four_tiles());
  ASSERT_EQ(files.size(), 4);
  EXPECT_TRUE(
      mentions(merge_error({files[0], files[1], files[3]}), "only 3 of the level's 4 tiles are given, and -1,0 "));
  EXPECT_TRUE(mentions(merge_error({files[0], files[1], files[1]}), "tile 0,-1 is in 0_-1 too"));
  EXPECT_TRUE(mentions(merge_error({files[0], bake_tiles(four_tiles(), {.max_step = 0.3})[1]}), "other settings"));
  Level moved = four_tiles();
  moved.objects.front().triangles.back().corners[0].y += 0.001;
  EXPECT_TRUE(mentions(merge_error({files[0], bake_tiles(moved)[1]}), "another level"));
  EXPECT_TRUE(
      mentions(merge_error({{"whole", must_bake(four_tiles()).navmesh.save()}}), "whole: the file holds a 3D navmesh"));
  EXPECT_TRUE(mentions(merge_error({}), "no tiles"));
  EXPECT_FALSE(bake_tile(four_tiles(), {}, {1 << 30, 0}));
}

// A floor from (-2, 1) to (2, 4), a metre up, with a tag volume "mud" over its last metre of X, at a cell size of 0.1.
TEST(Tiles, VersionOneIsMergedAsEver) {
  std::vector<TileFile> files;
  for (const std::string name : {"east-1.wendtile", "west-1.wendtile"}) {
    std::ifstream stream(WEND_SOURCE_DIR "/tests/bake/data/" + name, std::ios::binary);
    const std::vector<char> text{std::istreambuf_iterator<char>(stream), {}};
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    files.push_back({name, {bytes.begin(), bytes.end()}});
  }
  const MergedTiles merged = merge_tiles(files).value();
  EXPECT_EQ(merged.settings, BakeSettings{.cell_size = 0.1});
  const Navmesh& navmesh = merged.baked.navmesh;
  EXPECT_NEAR(total_area(navmesh), 3.4 * 2.4, 0.3);
  EXPECT_TRUE(connected(navmesh, {-1.5, 1, 2}, {1.5, 1, 3}));
  EXPECT_EQ(navmesh.regions().size(), 2);
  ASSERT_EQ(navmesh.markers().size(), 1);
  EXPECT_EQ(navmesh.markers().front().tag, "mud");
  EXPECT_EQ(navmesh.regions()[region_at(navmesh, {1.5, 1, 3}).value()].tag_volumes.size(), 1);
}

TEST(Tiles, SeamsDoNotBendPaths) {
  const auto hills = [](DVec2 at) { return 0.5 * std::sin(at.x / 2) * std::cos(at.y / 3); };
  const Level level = Builder().terrain({-15, -15}, {15, 15}, 20, hills).level();
  const BakeSettings settings{.cell_size = 0.04};
  for (const Navmesh& navmesh :
       {must_bake(level, settings).navmesh, LiveBake::start(level, settings)->rebake().value()}) {
    NavMap map;
    ASSERT_TRUE(map.add(navmesh));
    Pathfinder pathfinder(map);
    Random random(1);
    for (int pair = 0; pair < 200; ++pair) {
      // The first ones run through the corners of tiles, and along their borders.
      const DVec2 from = pair < 3 ? DVec2(-14, 14 * (pair - 1)) : random.within(DVec2(-14), DVec2(14));
      const DVec2 to = pair < 3 ? -from : random.within(DVec2(-14), DVec2(14));
      const Path3& path = pathfinder.find({from.x, hills(from), from.y}, {to.x, hills(to), to.y});
      EXPECT_EQ(path.status, PathStatus::complete);
      EXPECT_EQ(path.points.size(), 2) << pair;
    }
  }
}

TEST(Tiles, ChangedBytesWithAGoodChecksumAreRefusedOrMerged) {
  constexpr std::array<std::string_view, 7> tags{"TILE", "SETS", "MARK", "WALL", "SURF", "FACE", "STEP"};
  const std::vector<TileFile> sound = bake_tiles(four_tiles());
  const auto contents = internal::unpack_sections(sound[3].bytes, FileKind::navmesh_tile, tags).value();
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 10 * seed_count(); ++round) {
    std::vector<internal::Section> sections;
    sections.reserve(tags.size());
    for (std::size_t i = 0; i < tags.size(); ++i) sections.push_back({tags[i], contents[i]});
    internal::Section& victim = sections[std::min(random.below(10), 5)];
    std::vector<std::byte> changed(victim.bytes.begin(), victim.bytes.end());
    changed[random.below(static_cast<int>(changed.size()))] ^= static_cast<std::byte>(1 << random.below(8));
    victim.bytes = changed;
    std::vector<TileFile> files = sound;
    files[3].bytes = internal::pack_sections(FileKind::navmesh_tile, sections);
    const Result<MergedTiles> merged = merge_tiles(files);
    refused += merged ? 0 : 1;
    ASSERT_TRUE(!merged || Navmesh::load(merged->baked.navmesh.save()));
  }
  EXPECT_GT(refused, seed_count());
}

TEST(Sizes, AFaultNamesItsSize) {
  const auto error_of = [](const std::vector<AgentSize>& sizes) {
    return bake_sizes(four_tiles(), {}, sizes).error().message;
  };
  EXPECT_TRUE(mentions(error_of({{"a"}, {"a"}}), "named 'a'"));
  EXPECT_TRUE(mentions(error_of({{"a"}, {"ant", 0.1}}), "for the agent 'ant', --max-step"));
  EXPECT_TRUE(mentions(error_of({{"a"}, {"whale", 2, 5}}), "for the agent 'whale', nothing is walkable"));
  EXPECT_TRUE(mentions(error_of({}), "0 agent sizes"));
}

LevelObject named(const Builder& builder, std::string name) {
  LevelObject object = builder.level().objects.front();
  object.name = std::move(name);
  return object;
}

TEST(LiveBake, ACrateShutsADoorwayAndItsRemovalOpensIt) {
  const Level rooms =
      Builder().floor({-9, -4}, {9, 4}).box({0, 0, -4}, {0.2, 3, -1}).box({0, 0, 1}, {0.2, 3, 4}).level();
  LiveBake live = LiveBake::start(rooms).value();
  const Navmesh before = live.rebake().value();
  EXPECT_TRUE(connected(before, {-8, 0, 0}, {8, 0, 0}));
  ASSERT_TRUE(live.put(named(Builder().box({-0.5, 0, -0.8}, {0.7, 1, 0.8}), "crate")));
  EXPECT_FALSE(connected(live.rebake().value(), {-8, 0, 0}, {8, 0, 0}));
  ASSERT_TRUE(live.remove("crate"));
  EXPECT_TRUE(live.rebake().value().save() == before.save());
}

TEST(LiveBake, ASolidOfTwoObjectsIsHollowWithoutOne) {
  LevelObject walls = named(Builder().box({-15, -1, -3}, {3, 4, 3}), "walls");
  const LevelObject lid{.name = "lid", .triangles = {walls.triangles.back()}};
  walls.triangles.pop_back();
  LiveBake live = LiveBake::start({{named(Builder().floor({-20, -6}, {6, 6}), "ground"), walls}}).value();
  EXPECT_TRUE(region_at(live.rebake().value(), {-9, 0, 0}));
  ASSERT_TRUE(live.put(lid));
  EXPECT_FALSE(region_at(live.rebake().value(), {-9, 0, 0}));
  ASSERT_TRUE(live.remove("lid"));
  EXPECT_TRUE(region_at(live.rebake().value(), {-9, 0, 0}));
}

TEST(LiveBake, OnlyTheTilesOfAChangeAreBakedAndACancelledOneIsTakenUp) {
  int tiles = 0;
  bool go_on = true;
  const BakeOptions counting{.progress = [&](double /*done*/) { return ++tiles > 0 && go_on; }};
  LiveBake live = LiveBake::start(Builder().floor({1, 1}, {31, 31}).level(), {}, counting).value();
  ASSERT_TRUE(live.rebake());
  EXPECT_EQ(std::exchange(tiles, 0), 25);
  ASSERT_TRUE(live.put(named(Builder().box({9, 0, 9}, {10, 1, 10}), "crate")));
  go_on = false;
  EXPECT_EQ(live.rebake().error().code, ErrorCode::cancelled);
  go_on = true;
  EXPECT_FALSE(region_at(live.rebake().value(), {9.5, 0, 9.5}));
  EXPECT_EQ(tiles, 2);
}

TEST(LiveBake, BadChangesAreRefusedAndLeaveItWhole) {
  LiveBake live = LiveBake::start(four_tiles()).value();
  const std::vector<std::byte> before = live.rebake().value().save();
  EXPECT_FALSE(live.put(named(Builder().box({0, 0, 0}, {1, 1, 1}), "")));
  EXPECT_FALSE(live.put(named(Builder().box({0, 0, 0}, {1, std::nan(""), 1}), "ghost")));
  EXPECT_FALSE(live.remove("ghost"));
  EXPECT_TRUE(live.rebake().value().save() == before);
  ASSERT_TRUE(live.remove("shapes"));
  EXPECT_EQ(live.rebake().error().code, ErrorCode::nothing_walkable);
}

TEST(LiveBake, ConcurrentChangesAreAllTakenIn) {
  Level level = four_tiles();
  ThreadPool pool(2);
  LiveBake live = LiveBake::start(level, {}, {&pool}).value();
  std::thread baker([&] {
    for (int turn = 0; turn < 4; ++turn) EXPECT_TRUE(live.rebake());
  });
  Random random(1);
  for (int prop = 0; prop < 6; ++prop) {
    EXPECT_TRUE(live.put(level.objects.emplace_back(random_prop(random, std::to_string(prop)))));
  }
  baker.join();
  EXPECT_TRUE(live.rebake().value().save() == LiveBake::start(level).value().rebake().value().save());
}

}  // namespace
}  // namespace wend::test
