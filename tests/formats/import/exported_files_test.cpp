#include <algorithm>
#include <random>
#include <string>

#include "formats/import/import_fixture.hpp"
#include "formats/import/text.hpp"
#include "support/shared_levels.hpp"

// Files that other tools wrote.
namespace wend::test {
namespace {

bool is_built_in([[maybe_unused]] std::string_view file) {
#ifndef WEND_WITH_DRACO
  if (file == "yard-draco.glb") return false;
#endif
#ifndef WEND_WITH_ASSIMP
  if (file.ends_with(".fbx") || file.ends_with(".dae")) return false;
#endif
  return true;
}

bool same_triangle(Corners a, const Corners& b) {
  for (int turn = 0; turn < 3; ++turn) {
    if (is_near(a[0], b[0], 2e-3) && is_near(a[1], b[1], 2e-3) && is_near(a[2], b[2], 2e-3)) return true;
    std::rotate(a.begin(), a.begin() + 1, a.end());
  }
  return false;
}

class Yard : public ImportTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    if (is_built_in(GetParam())) return;
    expect_error(GetParam(), fixture(GetParam()), {"WEND_WITH_"}, ErrorCode::unsupported);
    GTEST_SKIP() << "this build leaves the format out";
  }

  void expect_yard(const ImportedLevel& imported) const {
    for (const LevelObject& expected : load("source.obj", fixture("yard.obj")).level.objects) {
      const auto& triangles = object_named(imported, expected.name).triangles;
      EXPECT_EQ(triangles.size(), expected.triangles.size());
      for (const Triangle& wanted : expected.triangles) {
        const auto is_wanted = [&](const Triangle& found) { return same_triangle(found.corners, wanted.corners); };
        EXPECT_TRUE(std::any_of(triangles.begin(), triangles.end(), is_wanted)) << expected.name;
      }
    }
  }
};

TEST_P(Yard, HasTheSourcesTriangles) {
  const ImportedLevel imported = load(GetParam(), fixture(GetParam()));
  expect_yard(imported);
  EXPECT_TRUE(imported.warnings.empty());
  // Saying what the file already says must not turn it twice.
  if (GetParam() == "yard.dae" || GetParam() == "yard-z-up.fbx") {
    expect_yard(load(GetParam(), fixture(GetParam()), {.up = UpAxis::z}));
  }
}

TEST_P(Yard, HasItsMarkers) {
  if (GetParam() == "yard.obj") GTEST_SKIP() << "OBJ has no empties";
  ImportSettings settings;
  if (GetParam() == "yard.dae" || GetParam() == "yard-draco.glb") {  // Their writers drop custom properties.
    settings.roles = {
        {"ramp", Role::platform}, {"ramp", Role::static_collision}, {"start", Role::spawn}, {"gate", Role::trigger}};
  }
  const ImportedLevel imported = load(GetParam(), fixture(GetParam()), settings);
  EXPECT_EQ(imported.level.objects.size(), 5U);
  EXPECT_EQ(object_named(imported, "Ramp").role, Role::platform);
  EXPECT_TRUE(object_named(imported, "Ramp").baked());
  EXPECT_TRUE(is_near(object_named(imported, "Start").box.min, {1, 0.25, 2}, 1e-5));
  EXPECT_TRUE(is_near(object_named(imported, "Gate").box.min, {3.5, 0, -0.5}, 1e-5));
  EXPECT_TRUE(is_near(object_named(imported, "Gate").box.max, {4.5, 2, 2.5}, 1e-5));
}

TEST_P(Yard, IsRefusedWhenCut) {
  const std::string whole = fixture(GetParam());
  // An OBJ file has no end mark, and an FBX file ends in a footer that holds nothing.
  if (GetParam() == "yard.obj") GTEST_SKIP() << "some cuts leave a valid file";
  for (std::size_t size = 0; size + 200 < whole.size(); size += whole.size() / 97) {
    EXPECT_FALSE(attempt(GetParam(), whole.substr(0, size))) << size;
  }
}

TEST_P(Yard, GivesAnErrorOrFiniteTrianglesWhenCorrupt) {
  const std::string whole = fixture(GetParam());
  std::mt19937 random(7);
  for (int round = 0; round < 300; ++round) {
    std::string bytes = whole;
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
      char& byte = bytes[random() % bytes.size()];
      byte = static_cast<char>(byte >= '0' && byte <= '9' ? '0' + random() % 10 : random());
    }
    const auto imported = attempt(GetParam(), bytes);
    if (!imported) {
      EXPECT_NE(imported.error().message.find(GetParam()), std::string::npos);
      EXPECT_TRUE(importing::is_utf8(imported.error().message));
      continue;
    }
    for (const Corners& corners : corners_of(*imported)) {
      for (const DVec3& corner : corners) ASSERT_EQ(corner * 0.0, DVec3(0));
    }
    for (const std::string& name : names_of(*imported)) EXPECT_TRUE(importing::is_utf8(name));
  }
}

INSTANTIATE_TEST_SUITE_P(Import, Yard,
                         testing::Values("yard.obj", "yard.glb", "yard-quantised.glb", "yard-meshopt.glb",
                                         "yard-draco.glb", "yard.fbx", "yard-z-up.fbx", "yard.dae"));

TEST(SharedLevels, HaveTheirPublishedCountsAndBounds) {
  WEND_SKIP_WITHOUT_SHARED();
  struct Case {
    std::string_view file;
    std::size_t triangles;
    Box bounds;
  };
  for (const Case& level : std::initializer_list<Case>{
           {"dotrecast/dungeon.obj", 10133, {{-25.0, 0, -90.0}, {49.3, 40.2, 8.9}}},
           {"dotrecast/nav_test.obj", 1612, {{-28.9, -4.9, -46.3}, {62.5, 17.0, 31.1}}},
           {"dotrecast/house.obj", 4494, {{-11.0, 0, -8.9}, {8.8, 13.8, 8.6}}},
           {"dotrecast/bridge.obj", 54, {{-2.7, -0.8, -20.8}, {2.2, 4.4, 20.2}}},
           {"recastnavigation/undulating.obj", 5202, {{4999.1, -4.1, 4999.6}, {5098.0, 6.8, 5098.8}}},
           {"three-pathfinding/level.glb", 1612, {{-5.8, -0.2, -9.3}, {12.5, 4.1, 6.2}}},
           {"three-pathfinding/tower-middle.glb", 5214, {{-2, 0, -2}, {2, 9.4, 2}}},
           {"godot-demos/navigation/models/level_mesh/level_mesh.obj", 138, {{-3.4, 0, -2.7}, {6.4, 4.0, 5.7}}},
           {"godot-demos/truck_town/town/model/town_model.gltf", 30477, {{-1024, -4.6, -1024}, {1024, 17.8, 1024}}},
       }) {
    SCOPED_TRACE(level.file);
    const auto imported = import_level(shared_level(level.file));
    ASSERT_TRUE(imported) << imported.error().message;
    EXPECT_TRUE(imported->warnings.empty());
    const std::vector<Corners> triangles = corners_of(*imported);
    EXPECT_EQ(triangles.size(), level.triangles);
    Box bounds;
    for (const Corners& corners : triangles) {
      for (const DVec3& corner : corners) bounds.add(corner);
    }
    EXPECT_TRUE(is_near(bounds.min, level.bounds.min, 0.09));
    EXPECT_TRUE(is_near(bounds.max, level.bounds.max, 0.09));
  }
}

}  // namespace
}  // namespace wend::test
