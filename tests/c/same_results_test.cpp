// The C API against the C++ one, with settings that differ from field to field so that a mix-up would show.

#include <array>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

#include "owned.hpp"
#include "wend/bake/bake.hpp"
#include "wend/core/random.hpp"
#include "wend/core/version.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/world/world.hpp"

namespace wend::test {
namespace {

constexpr const char* keep_file = WEND_SOURCE_DIR "/samples/keep.glb";
constexpr const char* chase_file = WEND_SOURCE_DIR "/samples/chase.tmx";

DVec2 from_c(wend_vec2 value) { return {value.x, value.y}; }
DVec3 from_c(wend_vec3 value) { return {value.x, value.y, value.z}; }

template <class Handle>
std::vector<std::byte> bytes_of(const Handle* navmesh,
                                wend_status (*save)(const Handle*, uint8_t*, uint32_t, uint32_t*)) {
  std::uint32_t count = 0;
  EXPECT_WEND(save(navmesh, nullptr, 0, &count));
  std::vector<std::byte> bytes(count);
  EXPECT_WEND(save(navmesh, reinterpret_cast<std::uint8_t*>(bytes.data()), count, &count));
  return bytes;
}

template <class Found, class Point>
void expect_same_path(const Found& found, const Path<Point>& wanted) {
  EXPECT_EQ(found.status, static_cast<wend_path_status>(wanted.status));
  EXPECT_EQ(found.cost, wanted.cost);
  EXPECT_EQ(found.length, wanted.length);
  ASSERT_EQ(found.point_count, wanted.points.size());
  for (std::size_t i = 0; i < wanted.points.size(); ++i) EXPECT_TRUE(from_c(found.points[i]) == wanted.points[i]);
  for (std::size_t i = 0; i < wanted.steps.size(); ++i) {
    EXPECT_EQ(found.steps[i].kind, static_cast<wend_step_kind>(wanted.steps[i].kind));
  }
}

TEST(SameResults, Version) {
  EXPECT_EQ(wend_version(), WEND_VERSION_MAJOR * 1'000'000U + WEND_VERSION_MINOR * 1000U + WEND_VERSION_PATCH);
}

TEST(SameResults, EachThreadHasItsOwnError) {
  EXPECT_EQ(wend_level_create(nullptr), WEND_INVALID_ARGUMENT);
  std::thread([] {
    EXPECT_STREQ(wend_last_error(), "");
    EXPECT_EQ(wend_jobs_create_pool(0, nullptr), WEND_INVALID_ARGUMENT);
  }).join();
  EXPECT_STREQ(wend_last_error(), "`level` is null");
}

TEST(SameResults, BakeOnThreadsThenPathsAndShapes) {
  LevelSettings how{.bake = BakeSettings::from_preset(Preset::terrain), .auto_links = {true, 4, 15, 1.1, 3}};
  how.bake.agent_height = 1.5;
  how.bake.max_step = 0.4;
  const Navmesh wanted = bake_each_size(import_level(keep_file)->level, how)->front().navmesh;

  wend_bake_settings settings;
  EXPECT_WEND(wend_bake_settings_preset(&settings, sizeof settings, WEND_PRESET_TERRAIN));
  settings.agent_height = 1.5;
  settings.max_step = 0.4;
  settings.generate_jumps = 1;
  settings.speed = 4;
  settings.gravity = 15;
  settings.jump_height = 1.1;
  settings.max_drop = 3;
  OwnedJobs jobs;
  OwnedLevel level;
  OwnedNavmesh navmesh;
  EXPECT_WEND(wend_jobs_create_pool(3, jobs.out()));
  EXPECT_WEND(wend_level_create(level.out()));
  EXPECT_WEND(wend_level_add_file(level, keep_file, nullptr));
  EXPECT_WEND(wend_navmesh_bake(level, &settings, jobs, navmesh.out()));
  ASSERT_TRUE(bytes_of<wend_navmesh>(navmesh, wend_navmesh_save) == wanted.save());

  NavMap map;
  ASSERT_TRUE(map.add(wanted));
  Pathfinder pathfinder(map);
  OwnedWorld world;
  OwnedPathfinder finder;
  wend_navmesh_id id = 0;
  EXPECT_WEND(wend_world_create(nullptr, nullptr, world.out()));
  EXPECT_WEND(wend_world_add_navmesh(world, navmesh, nullptr, nullptr, &id));
  EXPECT_WEND(wend_pathfinder_create(world, finder.out()));
  RandomStream random(1);
  std::array<wend_vec3, 41> points{};
  for (wend_vec3& point : points) point = {30 * random.next() - 15, 3 * random.next(), 30 * random.next() - 15};
  wend_path_settings options = defaults(wend_path_settings_defaults);
  options.method = WEND_METHOD_FAST;
  options.snap = 2.5;
  options.follow_floor = 1;
  std::array<wend_path, 40> paths{};
  EXPECT_WEND(wend_pathfinder_find(finder, points.data(), &points[1], paths.data(), 40, &options));
  for (std::size_t i = 0; i < paths.size(); ++i) {
    expect_same_path(paths[i], pathfinder.find(from_c(points[i]), from_c(points[i + 1]),
                                               {.method = PathMethod::fast, .snap = 2.5, .follow_floor = true}));
  }

  const wend_vec3 gate{-7, 0, 13};
  const wend_vec3 tower{4, 3, -8};
  wend_path sliced{.status = WEND_PATH_SEARCHING};
  int slices = 0;
  EXPECT_WEND(wend_pathfinder_start(finder, &gate, &tower, 1, nullptr));
  for (; sliced.status == WEND_PATH_SEARCHING; ++slices) ASSERT_EQ(wend_pathfinder_resume(finder, 2, &sliced), WEND_OK);
  EXPECT_GT(slices, 1);
  expect_same_path(sliced, pathfinder.find(from_c(gate), from_c(tower)));

  const DebugShapes drawn = map.draw();
  wend_shapes shapes;
  EXPECT_WEND(wend_world_draw(world, WEND_VIEW_MAP, &shapes));
  ASSERT_EQ(shapes.triangle_count, drawn.triangles.size());
  ASSERT_EQ(shapes.line_count, drawn.lines.size());
  EXPECT_EQ(shapes.label_count, drawn.labels.size());
  EXPECT_TRUE(from_c(shapes.triangles[0].c) == drawn.triangles[0].corners[2]);
  EXPECT_EQ(shapes.triangles[0].color.b, drawn.triangles[0].color.b);
  EXPECT_TRUE(from_c(shapes.lines[0].to) == drawn.lines[0].to);
}

TEST(SameResults, TiledBytesJumpsAndPaths) {
  const LevelSettings2 how{.cell_size = 3,
                           .agent_height = 13,
                           .agent_width = 7,
                           .movement = {.speed = 96, .gravity = 720, .jump_height = 56}};
  const BakedLevel2 wanted = *BakedLevel2::read(chase_file, how);
  const std::vector<std::byte> file = *read_file(chase_file);
  wend_bake_settings2 settings = defaults(wend_bake_settings2_defaults);
  settings.cell_size = 3;
  settings.agent_height = 13;
  settings.agent_width = 7;
  settings.speed = 96;
  settings.gravity = 720;
  settings.jump_height = 56;
  OwnedLevel2 level;
  OwnedNavmesh2 navmesh;
  EXPECT_WEND(wend_level2_create(1, level.out()));
  EXPECT_WEND(wend_level2_add_bytes(level, chase_file, reinterpret_cast<const std::uint8_t*>(file.data()),
                                    static_cast<std::uint32_t>(file.size()), nullptr));
  EXPECT_WEND(wend_navmesh2_bake(level, &settings, navmesh.out()));
  ASSERT_TRUE(bytes_of<wend_navmesh2>(navmesh, wend_navmesh2_save) == wanted.save());

  PlatformMap map;
  ASSERT_TRUE(wanted.add_to(map));
  PlatformPathfinder pathfinder(map);
  const PlatformAgentSettings agent = wanted.agent_settings(map);
  OwnedWorld2 world;
  OwnedPathfinder2 finder;
  std::uint64_t id = 0;
  EXPECT_WEND(wend_world2_create(nullptr, nullptr, world.out()));
  EXPECT_WEND(wend_world2_add_navmesh(world, navmesh, nullptr, &id));
  EXPECT_WEND(wend_world2_generate_jumps(world, nullptr, &id));
  EXPECT_WEND(wend_pathfinder2_create(world, finder.out()));
  const wend_vec2 start{48, -192};
  for (const wend_vec2 goal : {wend_vec2{294, -64}, {530, -112}, {200, -192}, {170, -112}}) {
    wend_path2 path;
    EXPECT_WEND(wend_pathfinder2_find(finder, &start, &goal, &path, 1, nullptr));
    expect_same_path(path, pathfinder.find(from_c(start), from_c(goal), {agent.filter()}));
  }
}

wend_behaviour_settings odd_behaviour() {
  wend_behaviour_settings odd = defaults(wend_behaviour_settings_defaults);
  odd.inner = 0.1;
  odd.outer = 7;
  odd.most = 3;
  odd.distance_mapping = WEND_MAPPING_INVERSE_ROOT;
  odd.angle_mapping = WEND_MAPPING_INVERSE_SQUARED;
  odd.combine = WEND_COMBINE_SUM;
  odd.multiplier = 0.6;
  odd.sensitivity_offset = 20;
  odd.max_prediction = 1.2;
  odd.plane_bend = 30;
  odd.use_velocity = 1;
  odd.angle = 70;
  odd.horizon = 3;
  odd.margin = 0.5;
  odd.keep_right = -0.4;
  odd.braking_time = 0.9;
  odd.stop_radius = 1.1;
  odd.slow_radius = 9;
  odd.orbit_radius = 3.5;
  odd.orbit_axis = {1, 0, 0};
  odd.spread = 33;
  odd.period = 0.7;
  odd.memory = 1.3;
  odd.amount = 0.8;
  return odd;
}

/// In the order of the C constants, with the numbers above.
SteeringProfile odd_profile() {
  const Reach reach{"agents", 0.1, 7, Mapping::inverse_root, 3};
  const Scoring scoring{0, 0.6, Mapping::inverse_squared, 20, Combine::sum};
  return {.sensor = Sensor::uv_sphere(8, 5),
          .frame = SensorFrame::world,
          .behaviours = {Seek{reach, scoring}, Flee{reach, scoring}, Pursue{reach, scoring, 1.2},
                         Evade{reach, scoring, 1.2}, Avoid{reach, scoring, 30, true}, PlanarAvoid{reach, scoring, 70},
                         Adjust{reach, scoring}, AvoidCollisions{"agents", 7, 3, 1, 0.6, 3, 0.5, -0.4, 0.9},
                         Follow{scoring}, Arrive{scoring, 1.1, 9}, Align{scoring}, Orbit{scoring, 3.5, DVec3(1, 0, 0)},
                         Wander{scoring, 33, 0.7}},
          .processors = {Retention{1, 1.3}, Stabilization{0, 0.8}, Smoothing{1, 0.8}},
          .objectives = {{.weight = 1}, {.weight = -2, .at_most = 0.7}},
          .loyalty = 0.1,
          .controller = {Controller::Kind::force, 6, 0.25, 400}};
}

TEST(SameResults, EveryBehaviourInFlight) {
  wend_profile_settings settings = defaults(wend_profile_settings_defaults);
  settings.sensor = WEND_SENSOR_UV_SPHERE;
  settings.sensor_count = 8;
  settings.sensor_rings = 5;
  settings.frame = WEND_FRAME_WORLD;
  settings.loyalty = 0.1;
  settings.controller = WEND_CONTROLLER_FORCE;
  settings.max_acceleration = 6;
  settings.response = 0.25;
  settings.max_turn_rate = 400;
  wend_objective_settings limit = defaults(wend_objective_settings_defaults);
  limit.weight = -2;
  limit.at_most = 0.7;
  const wend_behaviour_settings odd = odd_behaviour();
  OwnedProfile profile;
  OwnedSteering steering;
  wend_profile_id kind = 0;
  EXPECT_WEND(wend_profile_create(WEND_STYLE_EMPTY, &settings, profile.out()));
  EXPECT_WEND(wend_profile_set_objective(profile, 1, &limit));
  for (wend_behaviour each = 0; each <= WEND_BEHAVIOUR_SMOOTHING; ++each) {
    EXPECT_WEND(wend_profile_add_behaviour(profile, each, "agents", &odd));
  }
  EXPECT_WEND(wend_steering_create(WEND_SPACE_XYZ, nullptr, nullptr, steering.out()));
  EXPECT_WEND(wend_steering_add_profile(steering, profile, &kind));

  Steering wanted = *Steering::create();
  const ProfileId wanted_kind = *wanted.add_profile(odd_profile());
  std::array<wend_percept_id, 5> ids{};
  std::array<PerceptId, 5> wanted_ids{};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const wend_vec3 at{2.0 * i, 0.5 * i * i, -1.0 * i};
    EXPECT_WEND(wend_steering_add_agent(steering, kind, &at, nullptr, nullptr, &ids[i]));
    wanted_ids[i] = *wanted.add(SteeringAgent{.profile = wanted_kind, .position = from_c(at)});
  }
  const std::array<wend_vec3, 2> route{{{0, 0, 3}, {0, 3, 0}}};
  EXPECT_WEND(wend_steering_patrol(steering, ids[0], route.data(), 2, WEND_ROUTE_LOOP, 2));
  EXPECT_WEND(wend_steering_form_up(steering, ids[0], &ids[1], 4, WEND_FORMATION_WEDGE, 1.5));
  ASSERT_TRUE(wanted.follow_waypoints(wanted_ids[0], {{from_c(route[0]), from_c(route[1])}}, WaypointMode::loop, 2));
  ASSERT_TRUE(wanted.form_up(wanted_ids[0], std::span(wanted_ids).subspan(1), Formation::wedge, 1.5));

  std::array<wend_percept_state, 5> states{};
  EXPECT_WEND(wend_steering_step(steering, 4));
  ASSERT_TRUE(wanted.step(4));
  EXPECT_WEND(wend_steering_get_states(steering, ids.data(), states.data(), 5));
  EXPECT_GT(glm::length(from_c(states[0].position)), 0.1);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    EXPECT_TRUE(from_c(states[i].position) == wanted.state(wanted_ids[i])->position) << i;
    EXPECT_TRUE(from_c(states[i].forward) == wanted.state(wanted_ids[i])->forward) << i;
  }
}

}  // namespace
}  // namespace wend::test
