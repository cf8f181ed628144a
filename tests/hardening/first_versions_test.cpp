#include <nlohmann/json.hpp>
#include <tuple>

#include "hardening/files.hpp"
#include "wend/formats/internal/psx_files.hpp"
#include "wend/formats/internal/scene.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/formats/playstation.hpp"

namespace wend::hardening {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(FirstVersion, Of3dSettings) {
  const LevelSettings all = LevelSettings::from(read_settings_file(first_version("settings-3d.json")).value()).value();
  const BakeSettings& bake = all.bake;
  EXPECT_THAT((std::array{bake.agent_height, bake.agent_radius, bake.max_step, bake.max_slope, bake.cell_size,
                          bake.cell_height, bake.min_region_area, bake.merge_region_area}),
              ElementsAre(1.7, 0.35, 0.3, 40, 0.2, 0.04, 5, 25));
  EXPECT_THAT((std::array{bake.max_simplify_error, bake.max_edge_length, bake.detail_sample_distance,
                          bake.detail_max_error, bake.max_plane_error, bake.gte_scale, all.import.scale}),
              ElementsAre(1.5, 9, 4, 0.05, 0.2, 50, 0.5));
  EXPECT_TRUE(bake.partition == Partition::monotone && !bake.refine &&
              bake.bounds == (Box{{-1, -2, -3}, {13, 14, 15}}));
  EXPECT_TRUE(all.import.up == UpAxis::z && all.import.left_handed && all.reachable_only && all.size == "large");
  const AutoLinkSettings& links = all.auto_links;
  EXPECT_TRUE(links.enabled && links.speed == 3.5 && links.gravity == 18 && links.jump_height == 1.25 &&
              links.max_drop == 4);
  EXPECT_TRUE(all.agents == (std::vector<AgentSize>{{"small", 1, 0.2, 0.1, 30}, {"large", 1.7, 0.35, 0.3, 40}}));
  std::string rules;
  for (const RoleRule& rule : all.import.roles) rules += rule.pattern + std::to_string(int(rule.role)) + rule.tag + " ";
  EXPECT_EQ(rules, "A0 B*1 C?1 D2 E3 F4 G5 H6 I7 J8water K9 ");
}

TEST(FirstVersion, Of2dSettings) {
  const LevelSettings2 all =
      LevelSettings2::from(read_settings_file_2d(first_version("settings-2d.json")).value()).value();
  EXPECT_EQ(all.level, "Night*");
  EXPECT_THAT((std::array{*all.cell_size, all.min_clearance, *all.max_clearance, *all.simplification,
                          all.min_segment_length, *all.agent_height, *all.agent_width, *all.max_slope}),
              ElementsAre(2.5, 3, 60, 0.5, 1.5, 14, 7, 55));
  EXPECT_TRUE(all.movement == (MovementSettings2{70, 500, 60, 900, 450, 300, 0.5, 30, 40, 1, 200, 1, false, false}));
  std::string rules;
  for (const RoleRule2& rule : all.roles) rules += rule.pattern + std::to_string(int(rule.role)) + rule.tag + " ";
  EXPECT_EQ(rules, "A0 B*1 C?1 D2 E3 F4water ");
}

TEST(FirstVersion, OfA2dLevel) {
  const ImportedLevel2 level = import_level_2d(first_version("level-2d.json")).value();
  const Layout2& layout = level.layout;
  EXPECT_EQ(level.colliders.front().shapes.size(), 6);
  EXPECT_EQ(layout.ladders.size(), 2);
  EXPECT_THAT(std::vector(layout.tags.names().begin(), layout.tags.names().end()),
              testing::UnorderedElementsAre("water", "hazard", "risky", "hot", "wet"));
  const Route2& route = layout.parts.at(1).route;
  EXPECT_TRUE(route.stops == (std::vector<DVec2>{{21, 0.5}, {24, 0.5}}) && route.speed == 1.5 && route.wait == 0.25);
  const Layout2::NamedLink& rope = layout.links.at(0);
  EXPECT_TRUE(rope.name == "rope" && rope.kind_name() == "swing" && rope.on == (std::vector<std::uint32_t>{0, 1}));
  const Link2& link = rope.link;
  EXPECT_TRUE(link.one_way && !link.enabled && link.cost == 7.5 && link.wait == 0.5 && link.clearance == 2.5 &&
              link.reach == 3.5);
  EXPECT_EQ(layout.markers.back().on, 1);
  EXPECT_TRUE(layout.spawns.at(0).name == "hero" && layout.spawns[0].position == DVec2(1.5, 1));
}

RunningScene played(const std::string& name) {
  RunningScene scene = RunningScene::read(first_version(name)).value();
  const SceneInfo& info = scene.info();
  EXPECT_THAT(std::tuple(info.seconds, info.rate, info.listed, info.recording_width, info.recording_rate),
              FieldsAre(2, 20, 5, 320, 10));
  while (scene.time() < info.seconds) (void)scene.step().value();
  EXPECT_EQ(scene.flyers()->steering().agents().size(), 5);
  return scene;
}

TEST(FirstVersion, OfA3dScene) {
  RunningScene scene = played("scene-3d.json");
  const World& world = scene.world();
  EXPECT_EQ(scene.info().scripts.size(), 3);
  const AgentSettings& hero = *world.agent_settings(world.player());
  const WalkerSettings& walker = hero.walker;
  EXPECT_THAT(
      (std::array{walker.height, walker.radius, walker.speed, walker.sprint_speed, hero.climb_speed, walker.jump_height,
                  walker.gravity, walker.max_fall_speed, walker.coyote_time, walker.fall_limit, hero.stuck_time}),
      ElementsAre(1.75, 0.25, 2.5, 6.5, 1.5, 0.75, 15, 30, 0.25, 12, 3));
  EXPECT_EQ(hero.mask, 0b101);
  EXPECT_NEAR(world.agent(world.player())->position.z, 3 + 1.5 * 0.25 * 6.5, 0.1);
  EXPECT_NEAR(world.agent(world.find_agent("guard"))->position.z, 7, 0.01);
  EXPECT_EQ(world.agent_settings(world.find_agent("folk 2"))->crowd->priority, 2);
  const Object& lever = *world.object(world.find_object("lever"));
  EXPECT_TRUE(lever.layers == 0b1001 && !lever.enabled && lever.interactable->facing_angle == 45);
  EXPECT_NEAR(lever.transform.position.y, 1.5, 1e-9);  // The barge has carried it up.
  EXPECT_FALSE(world.map().locate({11, 0, 6}, 0.5, 0.5)) << "the crate is baked in where it has stopped";
  const Link3& hatch = *world.map().link(scene.info().links.at(0).id);
  EXPECT_TRUE(hatch.kind == StepKind::teleport && hatch.cost == 1.5 && hatch.tags.overlaps(world.map().blocked()));
  EXPECT_EQ(std::ranges::find(scene.info().profiles, "all", &SceneProfile::name)->profile.behaviours.size(), 13);
}

TEST(FirstVersion, OfA2dScene) {
  RunningScene scene = played("scene-2d.json");
  const PlatformWorld& world = *scene.platform_world();
  const PlatformAgent& runner = *world.agent(world.find_agent("runner"));
  const PlatformAgentSettings& own = runner.settings();
  EXPECT_THAT((std::array{own.height, own.width, own.max_slope, own.speed, own.gravity, own.climb_speed,
                          own.corner_cost, own.corner_time, own.review_time, own.max_wait, *own.snap}),
              ElementsAre(0.75, 0.4, 50, 4.5, 35, 2.5, 0.25, 0.125, 0.5, 9, 1.5));
  EXPECT_NEAR(runner.position().x, 5.5, 0.01);
  EXPECT_NEAR(world.agent(world.find_agent("hound"))->position().x, 4.5, 0.1);
  EXPECT_TRUE(world.map().blocked() == TagSet{*world.map().tags().find("shut")});
}

/// The hall's wall stands between the two points.
void expect_the_halls_floor(const std::vector<std::byte>& bytes) {
  NavMap map;
  ASSERT_TRUE(read_psx_floor(bytes).value().add_to(map));
  Pathfinder finder(map);
  const Path3& path = finder.find({2, 0, 2}, {10, 0, 2});
  EXPECT_EQ(path.status, PathStatus::complete);
  EXPECT_NEAR(path.length, 2 * std::hypot(3.2, 3.8) + 1.6, 0.3);
}

TEST(FirstVersion, OfANavBlock) {
  const std::vector<std::byte> bytes = read_file(first_version("hall.nav")).value();
  EXPECT_EQ(nlohmann::json::parse(inspect_psx_file(bytes).value().json)["kind"], "nav_block");
  expect_the_halls_floor(bytes);
}

TEST(FirstVersion, OfASplashpack) {
  const std::vector<std::byte> bytes = read_file(first_version("hall.splashpack")).value();
  const nlohmann::json pack = nlohmann::json::parse(inspect_psx_file(bytes).value().json);
  EXPECT_EQ(pack["version"], 21);
  for (const char* count : {"objects", "colliders", "triggers", "interactables", "lua_files"}) {
    EXPECT_EQ(pack[count], 1) << count;
  }
  EXPECT_NEAR(pack["player"]["speed"].get<double>(), 4.5, 0.4);  // It is stored as whole units a frame.
  expect_the_halls_floor(bytes);
}

TEST(LaterVersion, IsNamedBeforeItsNewKeys) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder.write("a.json", "{\"portals\": {},\n\"version\": 2}");
  for (const Error& error : {read_settings_file(file).error(), read_settings_file_2d(file).error(),
                             import_level_2d(file).error(), RunningScene::read(file).error()}) {
    EXPECT_THAT(error.message, HasSubstr("2: version: it is 2, and this Wend reads 1; update Wend"));
    EXPECT_EQ(error.code, ErrorCode::unsupported);
  }
  EXPECT_THAT(fault_of(read_settings_file(folder.write("b.json", R"({"version": 0})"))), HasSubstr("version is not 1"));
}

}  // namespace
}  // namespace wend::hardening
