#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "formats/export/output_support.hpp"
#include "formats/export/pack_reader.hpp"
#include "navmesh/meshes.hpp"
#include "support/seeds.hpp"
#include "wend/formats/export.hpp"
#include "wend/formats/internal/psx_files.hpp"
#include "wend/formats/playstation.hpp"

namespace wend::output_test {
namespace {

using Numbers = std::vector<std::int64_t>;

Navmesh grid(std::uint32_t side) { return Navmesh::create(meshes::random_grid(side, side, {}, 128 * unit)).value(); }
std::string block_of(const Navmesh& navmesh) {
  return as_string(export_navmesh(navmesh, ExportFormat::psx_nav).value());
}

Numbers numbers_at(const std::string& bytes, std::size_t at, std::size_t size, std::size_t count) {
  Numbers numbers(count);
  for (std::size_t i = 0; i < count; ++i) numbers[i] = signed_at(bytes, at + i * size, size);
  return numbers;
}

std::string joined(const std::vector<std::string>& lines) {
  return std::accumulate(lines.begin(), lines.end(), std::string());
}

PsxScene hall() { return PsxScene::of(Navmesh::create({meshes::rectangle({-25, -25}, {25, 25}, {0, 0, 1})}).value()); }

PsxObject crate(const std::string& name, Collision collision) { return {{.name = name, .collision = collision}}; }

// The expected numbers are worked out by hand: a metre is 40.96 units, and x and y change their signs.
TEST(Splashpack, HoldsThePlayer) {
  PsxScene scene = hall();
  scene.player.position = {10, 1.4, -20};
  scene.player.facing = {1, 0};
  const PsxExport written = export_splashpack(scene).value();
  EXPECT_EQ(joined(written.warnings), "");
  const WalkedPack pack(as_string(written.bytes));
  EXPECT_EQ(pack.count(2), 21U);
  EXPECT_EQ(numbers_at(pack.header, 16, 2, 8), (Numbers{-410, -115, -819, 0, -2048, 0, 74, -1}));
  EXPECT_EQ(numbers_at(pack.header, 44, 2, 7), (Numbers{1, 0, 4, 11, 366, 819, 12}));
  EXPECT_EQ(pack.nav_block, block_of(scene.navmesh));
  EXPECT_EQ(pack.counted_end, written.bytes.size());
}

TEST(Splashpack, HoldsObjectsCollidersTriggersInteractablesAndScripts) {
  const std::string bytecode("\x1BLua\0\xFF\r\n\x1A", 9);
  const PsxScript use{"use.luac", as_bytes(bytecode)};
  PsxScene scene = hall();
  scene.objects = {crate("Wall", Collision::fixed), crate("Door", Collision::dynamic), crate("Lever", Collision::none)};
  scene.objects[0].baked = true;
  scene.objects[1].object.transform = {{10, 2, 5}, {0, 90, 0}, {4, 2, 1}};
  scene.objects[1].script = use;
  scene.objects[2].object.enabled = false;
  scene.objects[2].object.interactable = {.radius = 5, .cooldown = 2, .require_line_of_sight = true};
  scene.objects[2].script = use;
  scene.triggers = {{{.name = "Off", .enabled = false}},
                    {{.box = {{1, 0, 2}, {3, 5, 4}}}, PsxScript{"trap.lua", as_bytes("x = 1")}},
                    {}};
  scene.scripts = {{"scene.lua", as_bytes("y = 22")}};

  const PsxExport written = export_splashpack(scene).value();
  EXPECT_PRED2(mentions, joined(written.warnings), R"(the trigger "Off" is left out)");
  WalkedPack pack(as_string(written.bytes));
  EXPECT_EQ(pack.sections["names"], (WalkedPack::Records{"Wall", "Door", "Lever"}));
  EXPECT_EQ(pack.sections["scripts"], (WalkedPack::Records{bytecode, "y = 22", "x = 1"}));
  EXPECT_EQ(pack.count(30), 1U);
  EXPECT_TRUE(pack.sections["meshes"].empty());

  const std::string door = pack.sections["objects"].at(1);
  const Numbers door_box{-430, -123, 123, -389, -41, 287};
  EXPECT_EQ(numbers_at(door, 4, 4, 3), (Numbers{-410, -82, 205}));
  EXPECT_EQ(numbers_at(door, 16, 4, 9), (Numbers{0, 0, -4096, 0, 4096, 0, 4096, 0, 0}));
  EXPECT_EQ(numbers_at(door, 52, 2, 8), (Numbers{0, 0, 1, 0, -1, 0, 0, 0}));
  EXPECT_EQ(numbers_at(door, 68, 4, 6), door_box);
  EXPECT_EQ(numbers_at(pack.sections["objects"].at(0), 52, 2, 5), (Numbers{0, -1, 1, 0, -1}));
  EXPECT_EQ(numbers_at(pack.sections["objects"].at(2), 52, 2, 5), (Numbers{0, 0, 0, 0, 0}));

  ASSERT_EQ(pack.sections["colliders"].size(), 1U);
  EXPECT_EQ(numbers_at(pack.sections["colliders"][0], 0, 4, 6), door_box);
  EXPECT_EQ(numbers_at(pack.sections["colliders"][0], 24, 1, 8), (Numbers{1, -1, 1, 0, 0, 0, 0, 0}));
  ASSERT_EQ(pack.sections["triggers"].size(), 2U);
  EXPECT_EQ(numbers_at(pack.sections["triggers"][0], 0, 4, 8), (Numbers{-123, -205, 82, -41, 0, 164, 2, 0}));
  EXPECT_EQ(signed_at(pack.sections["triggers"][1], 24, 2), -1);
  ASSERT_EQ(pack.sections["interactables"].size(), 1U);
  EXPECT_EQ(numbers_at(pack.sections["interactables"][0], 0, 1, 13),
            (Numbers{10, 0, 0, 0, 14, 5, 60, 0, 0, 0, 2, 0, 0}));
  EXPECT_EQ(joined(inspect_psx_file(written.bytes).value().warnings), "");
}

TEST(Splashpack, TheEnginesLimitsAreChecked) {
  const auto fault = [](const auto& change) {
    PsxScene scene = hall();
    change(scene);
    return fault_of(export_splashpack(scene));
  };
  EXPECT_EQ(fault([](PsxScene& s) { s.objects.assign(64, crate("", Collision::dynamic)); }), "no fault");
  EXPECT_PRED2(mentions, fault([](PsxScene& s) { s.objects.assign(65, crate("", Collision::dynamic)); }),
               "there are 65 colliders, and psxsplash holds 64");
  EXPECT_EQ(fault([](PsxScene& s) { s.triggers.resize(32); }), "no fault");
  EXPECT_PRED2(mentions, fault([](PsxScene& s) { s.triggers.resize(33); }), "33 triggers, and psxsplash holds 32");
  EXPECT_PRED2(mentions, fault([](PsxScene& s) { s.scripts.resize(2); }), "2 scripts for the whole scene");
  EXPECT_PRED2(mentions, fault([](PsxScene& s) { s.objects = {crate(std::string(256, 'a'), Collision::none)}; }),
               "256 bytes in the name");
  EXPECT_PRED2(mentions, fault([](PsxScene& s) {
                 s.navmesh = Navmesh::create({meshes::rectangle({1600, 0}, {1625, 25})}).value();
                 s.player.position = {1610, 0, 1};
               }),
               "starting place does not fit the console's numbers at --gte-scale 100; rebake with --gte-scale 202");
  EXPECT_PRED2(mentions, fault([](PsxScene& s) { s.objects = {{{.interactable = Interactable{.cooldown = 2185}}}}; }),
               "over the 2184 s");
}

TEST(Splashpack, WarnsOfWhatWillNotWorkInTheEngine) {
  const auto warnings = [](const auto& change) {
    PsxScene scene = hall();
    change(scene);
    return joined(export_splashpack(scene).value().warnings);
  };
  const auto script = [&](const std::string& text) {
    return warnings([&text](PsxScene& s) { s.scripts = {{"a.lua", as_bytes(text)}}; });
  };
  EXPECT_PRED2(mentions, script("\xEF\xBB\xBFx = 1"), "a.lua: psxsplash's Lua cannot read");
  EXPECT_PRED2(mentions, script("-- A door.\nwend.player()"), "a.lua uses the table `wend`");
  EXPECT_EQ(script("x = 1 -- Made with wend.\n"), "");
  EXPECT_PRED2(mentions, warnings([](PsxScene& s) { s.player.walker.speed = 0.3; }), "0.3 m/s is stored as 0 m/s");
  EXPECT_PRED2(mentions, warnings([](PsxScene& s) { s.player.position.x = 26; }), "starts at (0.00, 1.00, 0.00)");
  EXPECT_PRED2(mentions, warnings([](PsxScene& s) { s.links.resize(1); }), "no links");
}

/// Replaces the block, and checks with the independent reader that nothing else has changed.
MadePack expect_replaced(const MadePack& made, const Navmesh& navmesh) {
  const Result<PsxExport> written = replace_nav_block(as_bytes(made.bytes), navmesh);
  EXPECT_EQ(fault_of(written), "no fault");
  if (!written) return made;
  const std::string bytes = as_string(written->bytes);
  WalkedPack before(made.bytes);
  const WalkedPack after(bytes);
  EXPECT_TRUE(after.sections == before.sections);
  if (made.tables_at == std::string::npos) before.header.replace(60, 4, after.header.substr(60, 4));
  EXPECT_EQ(after.header, before.header.replace(44, 4, block_of(navmesh).substr(0, 4)));
  if (made.tables_at < made.bytes.size() && unsigned_at(bytes, 60, 4) != 0) {
    const std::size_t tables_end = unsigned_at(bytes, 88, 4) + 50;
    EXPECT_EQ(bytes.substr(0, tables_end).substr(made.tables_at),
              made.bytes.substr(0, tables_end).substr(made.tables_at));
  }
  std::string block = block_of(navmesh);  // But for its rooms and its start.
  block.replace(4, 2, after.nav_block.substr(4, 2));
  for (std::size_t i = 0; i < navmesh.regions().size(); ++i)
    block[8 + 84 * i + 81] = after.nav_block.at(8 + 84 * i + 81);
  EXPECT_EQ(after.nav_block, block);
  return {bytes, made.tables_at};
}

TEST(Into, EveryVersionKeepsAllElseWithLongerAndShorterBlocks) {
  for (const auto& [version, header_size] : header_sizes) {
    for (const bool with_rooms : {false, true}) {
      for (const std::string& old_block : {block_of(grid(3)), std::string()}) {
        PackRecipe recipe{.version = version, .nav_block = old_block};
        if (with_rooms) recipe.rooms = {{-99, -99, 0, 0, 99, 99}};
        for (const std::uint32_t side : {1, 2, 3, 4, 5}) {
          SCOPED_TRACE(testing::Message() << "version " << version << ", side " << side);
          expect_replaced(make_pack(recipe), grid(side));
        }
      }
    }
  }
}

TEST(Into, RandomPacksSurviveOneReplacementAfterAnother) {
  for (int seed = 1; seed <= test::seed_count(60); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    PackRecipe recipe{.version = std::next(header_sizes.begin(), seed % 10)->first,
                      .nav_block = block_of(grid(1 + random() % 4)),
                      .tables = random() % 3 != 0,
                      .seed = static_cast<std::uint32_t>(seed)};
    recipe.lua_sizes.resize(random() % 6);
    for (std::size_t& size : recipe.lua_sizes) size = random() % 3 == 0 ? 0 : random() % 500;
    recipe.triangles.resize(recipe.tables ? 12 : random() % 3);
    for (int& count : recipe.triangles) count = static_cast<int>(random() % 12) - 1;
    if (recipe.tables) recipe.triangles.push_back(70);
    MadePack made = make_pack(recipe);
    for (int round = 0; round < 5; ++round) made = expect_replaced(made, grid(1 + random() % 5));
  }
}

TEST(Into, TheSpaceThatAShorterBlockLeavesIsUsedAgain) {
  const MadePack made = make_pack({.nav_block = block_of(grid(4)), .lua_sizes = {}, .triangles = {-1}});
  const MadePack again = expect_replaced(expect_replaced(made, grid(1)), grid(4));
  EXPECT_EQ(again.bytes.size(), made.bytes.size());
}

TEST(Into, WendsOwnPackAlwaysHasRoom) {
  PsxScene scene = hall();
  scene.objects = {crate("Door", Collision::dynamic)};
  scene.scripts = {{"a.lua", as_bytes("x = 1")}};
  MadePack made{as_string(export_splashpack(scene).value().bytes), std::string::npos};
  for (const std::uint32_t side : {5, 2, 6}) made = expect_replaced(made, grid(side));
}

TEST(Into, RoomsAndTheStartComeFromThePack) {
  // Squares of 3.125 m in a row along x, whose middles are at -64, -192, -320 and -448 units.
  std::vector<Region> row(4);
  for (int i = 0; i < 4; ++i) row[i] = meshes::rectangle({128 * i * unit, 0}, {128 * (i + 1) * unit, 128 * unit});
  row[3].room = 0;
  const Navmesh navmesh = Navmesh::create(row, {{MarkerKind::room, "Own", "", {{0, 0, 0}, {99, 9, 9}}}}).value();
  PackRecipe recipe{.eyes = {-330, -74, 60}};
  const auto floor = [&] { return WalkedPack(expect_replaced(make_pack(recipe), navmesh).bytes).floor(); };
  const auto rooms = [&] {
    Numbers numbers;
    for (const BlockRegion& region : floor().regions) numbers.push_back(region.room);
    return numbers;
  };
  EXPECT_EQ(rooms(), (Numbers{0, 1, 2, 3}));  // Without rooms, the islands.
  EXPECT_EQ(floor().start, 2);
  // The first reaches the third square only by its margin of 20.48 units. The last is a storey too high.
  recipe.rooms = {{-300, -100, 0, 0, 0, 128}, {-200, -100, 0, -150, 0, 128}, {-500, -200, 0, -400, -21, 128}};
  EXPECT_EQ(rooms(), (Numbers{0, 1, 0, 255}));
}

TEST(Into, WarnsWhenThePackIsOfAnotherScaleOrLevel) {
  const auto warnings = [](const std::vector<int>& eyes, double scale) {
    const Navmesh navmesh = Navmesh::create({meshes::rectangle({0, 0}, {25, 25})}, {}, {.gte_scale = scale}).value();
    return joined(replace_nav_block(as_bytes(make_pack({.eyes = eyes}).bytes), navmesh).value().warnings);
  };
  EXPECT_EQ(warnings({-99, -74, 99}, 100), "");
  EXPECT_PRED2(mentions, warnings({-99, -74, 99}, 50), "the pack's player is 0.90 m tall");
  EXPECT_PRED2(mentions, warnings({99, -74, 99}, 100), "over no floor");
}

TEST(Into, APackWithNoRoomIsRefused) {
  // 20 triangles are 1,040 bytes: room for 12 regions, and not for 13.
  MadePack made = make_pack({.lua_sizes = {}, .triangles = {20}});
  const auto squares = [](int count) {
    std::vector<Region> regions(count);
    for (int i = 0; i < count; ++i) regions[i] = meshes::rectangle({i * 25, 0}, {i * 25 + 25, 25});
    return Navmesh::create(regions).value();
  };
  expect_replaced(made, squares(12));
  const std::string cause = "no room for a nav block of 1100 bytes: its name table at byte " +
                            std::to_string(made.tables_at) + " cannot be moved, which leaves room for 1040";
  EXPECT_PRED2(mentions, fault_of(replace_nav_block(as_bytes(made.bytes), squares(13))), cause);
  set_at(made.bytes, 60, 4, 0);  // Bytes that nothing known leads to stay too.
  EXPECT_PRED2(mentions, fault_of(replace_nav_block(as_bytes(made.bytes), squares(13))), "its data at byte");
}

TEST(Into, AnUnknownVersionIsRefused) {
  std::string bytes = make_pack({}).bytes;
  for (const int version : {0, 19, 29, 30, 32, 0xFFFF}) {
    set_at(bytes, 2, 2, version);
    const std::string cause = "version " + std::to_string(version) + ", whose layout is unknown";
    EXPECT_PRED2(mentions, fault_of(replace_nav_block(as_bytes(bytes), grid(1))), cause);
    EXPECT_PRED2(mentions, fault_of(inspect_psx_file(as_bytes(bytes))), cause);
  }
}

TEST(Into, EveryCutIsRefusedAndNoDamageIsFollowed) {
  const MadePack made = make_pack(
      {.version = 31, .nav_block = block_of(grid(2)), .triangles = {2, 9}, .rooms = {{-99, -99, 0, 0, 99, 99}}});
  const Navmesh longer = grid(3);
  for (std::size_t size = 0; size < made.tables_at + 14; size += size < 200 ? 1 : 5) {
    const std::vector<std::byte> cut = as_bytes(made.bytes.substr(0, size));
    EXPECT_FALSE(replace_nav_block(cut, longer)) << size;
    EXPECT_FALSE(inspect_psx_file(cut)) << size;
  }
  std::mt19937 random(1);
  for (int round = 0; round < 20 * test::seed_count(60); ++round) {
    std::string bytes = made.bytes;
    bytes[random() % (round % 2 == 0 ? 400 : 1500)] = static_cast<char>(random() >> (round % 3 * 14));
    const Result<PsxExport> written = replace_nav_block(as_bytes(bytes), longer);
    if (written) {
      EXPECT_EQ(fault_of(inspect_psx_file(written->bytes)), "no fault") << round;
    }
    if (const Result<PsxScene> floor = read_psx_floor(as_bytes(bytes)); floor) {
      EXPECT_TRUE(inspect_psx_file(as_bytes(bytes))) << round;
    }
  }
}

}  // namespace
}  // namespace wend::output_test
