#include <algorithm>
#include <fstream>
#include <string>

#include "console/levels.hpp"
#include "navmesh/meshes.hpp"
#include "support/seeds.hpp"
#include "support/shared_levels.hpp"
#include "wend/bake/bake.hpp"
#include "wend/formats/import.hpp"

namespace wend::test {
namespace {

/// With `meshes::furnished()`, tests/console/data/version-1.wndc holds exactly this, so it must not change.
ConsoleContents furniture() {
  ConsoleContents contents;
  const Tag rope = contents.tags.add("rope").value();
  contents.links = {{.points = {{1, 0, 1}, {-9, 0.975, -9.5}}, .kind = StepKind::climb, .tags = {rope}, .wait = 0.5},
                    {.points = {{1, 0, 1}, {5, 0.25, 2}}, .enabled = false},
                    {.points = {{5, 0.25, 2}, {2, 0, 3}}, .kind = StepKind::teleport, .clearance = 2, .one_way = true}};
  contents.boxes = {
      {ColliderKind::dynamic, {{-1, 0, -0.5}, {1, 2, 0.5}}, {{2, 0, 2}, {0, 90, 0}, {1, 1, 1}}, 5, true, 77}};
  return contents;
}

std::vector<std::byte> fixture() {
  std::ifstream file(WEND_SOURCE_DIR "/tests/console/data/version-1.wndc", std::ios::binary);
  std::vector<std::byte> bytes;
  for (char each = 0; file.get(each);) bytes.push_back(static_cast<std::byte>(each));
  return bytes;
}

uint32_t word_at(const std::vector<std::byte>& bytes, std::size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, &bytes[offset], 4);
  return word;
}

void set_word(std::vector<std::byte>& bytes, std::size_t offset, uint32_t word) {
  std::memcpy(&bytes[offset], &word, 4);
}

void reseal(std::vector<std::byte>& bytes) {
  uint32_t sum = 0;
  for (std::size_t offset = 8; offset < bytes.size(); offset += 4) {
    sum = (sum ^ word_at(bytes, offset)) * 0x01000193;
    sum ^= sum >> 15;
  }
  set_word(bytes, 4, sum);
}

std::string refusal(const Navmesh& navmesh, const ConsoleContents& contents = {}) {
  const auto level = write_console_level(navmesh, contents);
  return level ? "accepted" : level.error().message;
}

bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

Navmesh slab(DVec2 min, DVec2 max, Plane plane = {}, NavmeshInfo info = {}) {
  return Navmesh::create({meshes::rectangle(min, max, plane)}, {}, info).value();
}

void expect_same_floor(const Navmesh& navmesh, const Opened& opened) {
  ASSERT_EQ(opened.level.region_count, std::ssize(navmesh.regions()));
  EXPECT_EQ(opened.level.start_region, static_cast<int32_t>(navmesh.start_region()));
  const auto same = [](WendVec2 point, DVec2 other) {
    return glm::distance(ground(world(WendVec3{point.x, 0, point.z})), other) < 1e-6;
  };
  for (int32_t index = 0; index < opened.level.region_count; ++index) {
    const Region& region = navmesh.regions()[static_cast<std::size_t>(index)];
    WendRegion shape;
    wend_region(&opened.level, index, &shape);
    ASSERT_EQ(shape.corner_count, std::ssize(region.corners));
    ASSERT_EQ(shape.portal_count, std::ssize(region.portals));
    for (const WendVec2 corner : std::span(shape.corners, region.corners.size())) {
      const auto own = std::ranges::find_if(region.corners, [&](DVec2 each) { return same(corner, each); });
      ASSERT_NE(own, region.corners.end());
      // Half a unit for the height, and half a 4,096th for each slope across the region.
      const double width = glm::distance(*own, region.corners[0]) + glm::distance(*own, region.corners[2]);
      ASSERT_NEAR(-metres(wend_floor_height(&opened.level, index, corner.x, corner.z)), region.plane.height(*own),
                  0.51 * unit + width / 4096);
    }
    for (const Portal& portal : region.portals) {
      bool found = false;
      for (int32_t each = 0; each < shape.portal_count; ++each) {
        WendPortal read;
        wend_portal(&opened.level, index, each, &read);
        found |=
            read.neighbor == static_cast<int32_t>(portal.neighbor) && same(read.a, portal.b) && same(read.b, portal.a);
      }
      ASSERT_TRUE(found) << "region " << index;
    }
  }
}

/// Every kind of call, for a sanitizer to watch. They must also end.
void use(const Opened& opened, Random& random) {
  const WendPlace from = opened.middle(random.below(opened.level.region_count));
  const WendPlace to = opened.middle(random.below(opened.level.region_count));
  WendPlace place;
  wend_nearest(&opened.level, &from.position, WEND_MAX_LENGTH, &place);
  wend_line_of_sight(&opened.scene, &from, &to, 100);
  EXPECT_LE(wend_room(&opened.level, from.region), 255);
  const Route route(opened.scene, {from, to});
  EXPECT_NE(route.status, WEND_SEARCH_INVALID);
  WendWalker walker = opened.walker(from);
  WendFollower follower = route.follower();
  for (int step = 0; step < 40; ++step) {
    if (step < 20) {
      wend_follower_step(&follower, &walker, &opened.scene, 20000);
    } else {
      wend_walker_step(&walker, &opened.scene, random.below(20000) - 9000, random.below(20000) - 9000, step % 9 == 0);
    }
    ASSERT_LT(walker.place.region, opened.level.region_count);
  }
}

TEST(ConsoleFormat, HoldsTheNavmeshInBothFormats) {
  for (int seed = 0; seed < seed_count(4); ++seed) {
    const Navmesh navmesh = some_level(seed);
    for (const Format format : formats) expect_same_floor(navmesh, Opened(navmesh, format));
  }
}

TEST(ConsoleFormat, WritesAndReadsVersionOne) {
  EXPECT_EQ(bytes_of(meshes::furnished(), Format::console, furniture()), fixture());
  const Opened opened(fixture(), Format::console);
  ASSERT_EQ(opened.error, WEND_OPENED);
  const WendLevel& level = opened.level;
  constexpr int32_t metre = 64 * WEND_UNIT;
  EXPECT_EQ(level.metre, metre);
  EXPECT_EQ(level.region_count, 3);
  EXPECT_EQ(level.start_region, 1);
  EXPECT_EQ(wend_floor_height(&level, 1, -5 * metre, 2 * metre), -metre / 4);
  EXPECT_EQ(wend_room(&level, 0), 1);
  EXPECT_EQ(wend_room(&level, 2), 255);
  EXPECT_EQ(wend_tags(&level, 0), 2U);  // Water comes after the rope.
  EXPECT_EQ(opened.walker(opened.middle(0)).settings.radius, metre / 4);

  ASSERT_EQ(level.link_count, 3);
  WendLink link;
  wend_link(&level, 0, &link);
  EXPECT_EQ(std::tuple(link.kind, link.wait, link.source, link.to.region), std::tuple(int{WEND_LINK_CLIMB}, 15, 0, 2));
  EXPECT_EQ(std::pair(link.to.position.x, link.to.position.z), std::pair(9 * metre, -19 * metre / 2));
  wend_link(&level, 1, &link);
  EXPECT_EQ(std::tuple(link.kind, link.source, link.from.region), std::tuple(int{WEND_LINK_TELEPORT}, 2, 1));

  ASSERT_EQ(level.box_count, 1);
  const WendBox& box = level.boxes[0];
  EXPECT_EQ(std::tuple(box.kind, box.layers, box.user), std::tuple(WEND_BOX_DYNAMIC, 5, 77));
  EXPECT_EQ(std::tuple(box.bounds.min.x, box.bounds.min.y, box.bounds.min.z),
            std::tuple(-5 * metre / 2, -2 * metre, metre));
  EXPECT_EQ(std::pair(box.shape.max.x, box.shape.max.z), std::pair(metre, metre / 2));
}

TEST(ConsoleFormat, TakesAThirdOfTheNavBlockOnTheSharedLevels) {
  WEND_SKIP_WITHOUT_SHARED();
  for (const std::string name : {"dotrecast/dungeon.obj", "dotrecast/house.obj", "three-pathfinding/level.glb"}) {
    const Navmesh navmesh = bake(import_level(shared_level(name)).value().level).value().navmesh;
    const Opened opened(navmesh);
    expect_same_floor(navmesh, opened);
    EXPECT_LE(3 * opened.bytes.size(), bytes_of(navmesh, Format::block).size()) << name;
    EXPECT_LE(opened.bytes.size(), 16384U) << name;
  }
}

TEST(ConsoleFormat, TakesAThirdOfTheNavBlockOnTheScenesLevel) {
  const Navmesh navmesh = some_level(0);
  const std::size_t size = bytes_of(navmesh, Format::console, {.marker_triggers = false}).size();
  EXPECT_LE(3 * size, bytes_of(navmesh, Format::block).size());
}

TEST(ConsoleFormat, NamesTheLimitThatALevelPasses) {
  EXPECT_PRED2(mentions, refusal(slab({0, 0}, {1700, 1})), "--gte-scale 110");
  EXPECT_EQ(refusal(slab({0, 0}, {1700, 1}, {}, {.gte_scale = 110})), "accepted");
  EXPECT_PRED2(mentions, refusal(slab({30000, 0}, {30001, 1})), "30001 m from the origin");
  EXPECT_PRED2(mentions, refusal(slab({0, 0}, {300, 1}, {6, 0, 0})), "spans 1800 m");
  EXPECT_PRED2(mentions, refusal(slab({0, 0}, {1, 1}, {9, 0, 0})), "--max-slope");
  EXPECT_PRED2(mentions, refusal(slab({0, 0}, {1, 1}, {}, {.gte_scale = 0.5})), "--gte-scale 1.9");
  EXPECT_PRED2(mentions, refusal(Navmesh::create(meshes::random_grid(1, 91)).value()), "8281 regions");

  const Navmesh floor = slab({0, 0}, {4, 4});
  const DVec3 here{1, 0, 1};
  EXPECT_PRED2(mentions, refusal(floor, {.links = {{.points = {here, {9, 0, 9}}}}}), "link 0: no floor");
  EXPECT_PRED2(mentions, refusal(floor, {.links = {{.points = {here}}}}), "link 0");
  EXPECT_PRED2(mentions, refusal(floor, {.links = {{.points = {here, here}, .cost = 1e6}}}), "cost");
  EXPECT_PRED2(mentions, refusal(floor, {.links = {{.points = {here, here}, .wait = 3000}}}), "wait");
  EXPECT_PRED2(mentions, refusal(floor, {.links = {{.points = {here, here}, .tags = {Tag{32}}}}}), "32 tags");
  EXPECT_PRED2(mentions, refusal(floor, {.links = {{.points = std::vector(65, here)}}}), "4096 ways");
  EXPECT_PRED2(mentions, refusal(floor, {.boxes = {{}, {.layers = 256}}}), "box 1: the console has 8 layers");
  EXPECT_PRED2(mentions, refusal(floor, {.boxes = {{.user = 65536}}}), "user");
  EXPECT_PRED2(mentions, refusal(floor, {.boxes = {{.box = {}}}}), "empty");
  EXPECT_PRED2(mentions, refusal(floor, {.boxes = {{.transform = {{0, 26000, 0}}}}}), "25600 m");
  EXPECT_PRED2(mentions, refusal(floor, {.boxes = {{.transform = {{0, std::nan(""), 0}}}}}), "finite");
  ConsoleContents crowded;
  for (int tag = 0; tag < 32; ++tag) ASSERT_TRUE(crowded.tags.add(std::to_string(tag)));
  EXPECT_PRED2(mentions, refusal(meshes::furnished(), crowded), "'water' is one more");
}

TEST(ConsoleValidator, RefusesCutMisplacedAndChangedBytes) {
  for (const Format format : formats) {
    const std::vector<std::byte> whole = bytes_of(meshes::furnished(), format, furniture());
    for (auto end = whole.begin(); end != whole.end(); ++end) {
      ASSERT_EQ(Opened({whole.begin(), end}, format).error, WEND_TRUNCATED);
    }
    std::vector<std::byte> longer = whole;
    longer.resize(whole.size() + 7);
    EXPECT_EQ(Opened(longer, format).error, WEND_OPENED);
  }
  const std::vector<std::byte> whole = fixture();
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::vector<std::byte> bytes = whole;
    bytes[bit / 8] ^= std::byte{1} << bit % 8;
    ASSERT_NE(Opened(bytes, Format::console).error, WEND_OPENED) << "bit " << bit;
  }
  std::vector<std::byte> newer = whole;
  newer[8] = std::byte{2};
  EXPECT_EQ(Opened(newer, Format::console).error, WEND_NEWER_VERSION);
  WendLevel level;
  EXPECT_EQ(wend_open(&level, whole.data() + 2, 100), WEND_MISALIGNED);
  EXPECT_EQ(wend_open_nav_block(&level, whole.data() + 2, 100), WEND_MISALIGNED);
  EXPECT_EQ(Opened(bytes_of(meshes::furnished(), Format::block), Format::console).error, WEND_NOT_A_LEVEL);
  EXPECT_EQ(Opened(bytes_of(slab({30000, 0}, {30001, 1}), Format::block), Format::block).error, WEND_OUT_OF_RANGE);
}

TEST(ConsoleValidator, AcceptsOnlyWhatIsSafeToUse) {
  const Navmesh ground = broken_ground(3, {}, 2, 3);
  Random random(1);
  for (const Format format : formats) {
    const std::vector<std::byte> samples[] = {bytes_of(meshes::furnished(), format, furniture()),
                                              bytes_of(ground, format)};
    int accepted = 0;
    const int rounds = 400 * seed_count();
    for (int round = 0; round < rounds; ++round) {
      std::vector<std::byte> bytes = samples[round % 2];
      for (int changes = 1 + random.below(4); changes > 0; --changes) {
        const int values[] = {0, 1, 0x7F, 0x80, 0xFF, random.below(32), random.below(256)};
        bytes[static_cast<std::size_t>(random.below(std::ssize(bytes)))] =
            static_cast<std::byte>(values[random.below(7)]);
      }
      if (format == Format::console) reseal(bytes);
      const Opened opened(bytes, format);
      if (opened.error != WEND_OPENED) continue;
      ++accepted;
      use(opened, random);
    }
    EXPECT_GT(accepted, rounds / 20);
    EXPECT_LT(accepted, rounds);
  }
}

TEST(ConsoleNavBlock, ReadsPortalsThatRunEitherWay) {
  const Navmesh navmesh = broken_ground(5);
  std::vector<std::byte> bytes = bytes_of(navmesh, Format::block);
  for (std::size_t at = 8 + 84 * navmesh.regions().size(); at < bytes.size(); at += 40) {
    std::swap_ranges(&bytes[at], &bytes[at + 8], &bytes[at + 8]);
  }
  expect_same_floor(navmesh, Opened(bytes, Format::block));
}

}  // namespace
}  // namespace wend::test
