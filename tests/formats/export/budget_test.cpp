#include "wend/formats/budget.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "formats/settings/islands.hpp"
#include "wend/formats/export.hpp"

namespace wend::test {
namespace {

LevelObject marker_at(Role role, const Box& box) {
  LevelObject object;
  object.role = role;
  object.box = box;
  return object;
}

/// Level floors, each the top of a box.
Level floors(std::initializer_list<Box> boxes) {
  Level level;
  std::vector<Triangle>& triangles = level.objects.emplace_back().triangles;
  for (const auto& [low, high] : boxes) {
    triangles.push_back({{low, DVec3(low.x, high.y, high.z), high}});
    triangles.push_back({{low, high, DVec3(high.x, high.y, low.z)}});
  }
  return level;
}

/// Rolling ground round some round pillars, and apart from it, a deck.
Level meadow(bool with_spawn) {
  Level level = floors({{{30, 0, 0}, {34, 0, 4}}});
  std::vector<Triangle>& triangles = level.objects.front().triangles;
  const auto ground_at = [](int x, int z) { return DVec3(x, 0.5 * std::sin(x * 0.7) * std::cos(z * 0.6), z); };
  for (int cell = 0; cell < 144; ++cell) {
    const int x = cell % 12;
    const int z = cell / 12;
    triangles.push_back({{ground_at(x, z), ground_at(x, z + 1), ground_at(x + 1, z + 1)}});
    triangles.push_back({{ground_at(x, z), ground_at(x + 1, z + 1), ground_at(x + 1, z)}});
  }
  for (int side = 0; side < 48; ++side) {
    const DVec2 middle(side < 24 ? 3.5 : 8.5, 6);
    const auto rim = [&](int corner, double y) {
      return DVec3(middle.x + std::cos(corner * 0.2618), y, middle.y + std::sin(corner * 0.2618));
    };
    triangles.push_back({{rim(side, -1), rim(side, 3), rim(side + 1, 3)}});
    triangles.push_back({{rim(side, -1), rim(side + 1, 3), rim(side + 1, -1)}});
  }
  if (with_spawn) level.objects.push_back(marker_at(Role::spawn, {{1, 0.5, 1}, {1, 0.5, 1}}));
  return level;
}

std::size_t size_of(const Navmesh& navmesh, ExportFormat format = ExportFormat::psx_nav) {
  return export_navmesh(navmesh, format).value().size();
}

bool changes(const BudgetFit& fit, std::string_view name) {
  return std::ranges::count(fit.changes, name, &Setting::name) > 0;
}

TEST(Budget, ItGivesUpIslandsThenOutlinesThenFloorsAndItsSettingsRepeatIt) {
  const Level level = meadow(true);
  std::size_t bytes = size_of(bake(level).value().navmesh);
  EXPECT_TRUE(fit_to_budget(level, {}, {bytes}).value().changes.empty());
  std::vector<BudgetFit> fits;
  while ((fits.emplace_back(fit_to_budget(level, {}, {bytes - 1}).value())).baked) {
    const BudgetFit& fit = fits.back();
    EXPECT_LT(*fit.bytes, std::exchange(bytes, *fit.bytes));
    EXPECT_EQ(size_of(fit.baked->navmesh), bytes);
    EXPECT_EQ(fit.baked->navmesh.island_count(), 1U);
    EXPECT_LE(fit.baked->navmesh.info().max_plane_error, 0.3);
    EXPECT_TRUE(!changes(fit, "max_plane_error") || changes(fit, "max_simplify_error"));
    const LevelSettings again = LevelSettings::from(fit.changes).value();
    EXPECT_EQ(finish_navmesh(bake(level, again.bake).value().navmesh, level, again).value().save(),
              fit.baked->navmesh.save());
    if (fits.size() == 2) bytes = bytes * 3 / 4;
    if (fits.size() == 3) bytes = 2;
  }
  ASSERT_EQ(fits.size(), 4U);
  EXPECT_EQ(fits[0].changes, (std::vector<Setting>{{"reachable_only", "true"}}));
  EXPECT_TRUE(changes(fits[2], "max_plane_error"));
  EXPECT_LE(*fits[3].bytes, *fits[2].bytes);
}

TEST(Budget, WithoutASpawnNoIslandGoesAndTheCeilingHolds) {
  const Level level = meadow(false);
  const Navmesh whole = bake(level).value().navmesh;
  const std::size_t bytes = size_of(whole, ExportFormat::console) - 1;
  const BudgetFit fit = fit_to_budget(level, {}, {bytes, ByteBudget::Format::console, 0.15}).value();
  EXPECT_LE(size_of(fit.baked.value().navmesh, ExportFormat::console), bytes);
  EXPECT_EQ(fit.baked->navmesh.island_count(), whole.island_count());
  EXPECT_FALSE(changes(fit_to_budget(level, {}, {1, ByteBudget::Format::console, 0.15}).value(), "max_plane_error"));
  EXPECT_FALSE(fit_to_budget(level, {}, {.plane_error_ceiling = 0.1}));
  EXPECT_EQ(fit_to_budget(level, {}, {}, {nullptr, [](double /*done*/) { return false; }}).error().code,
            ErrorCode::cancelled);
}

TEST(Islands, OneThatALeapOrAWalkOffLeadsToIsKept) {
  Level level = floors({{{0, 2, 0}, {4, 2, 4}}, {{4, 0, 0}, {8, 0, 4}}, {{0, 0, 30}, {4, 0, 34}}});
  level.objects.push_back(marker_at(Role::spawn, {{2, 2, 2}, {2, 2, 2}}));
  const auto islands = [&level](bool links) {
    const LevelSettings settings{.auto_links = {links}, .reachable_only = true};
    return finish_navmesh(bake(level).value().navmesh, level, settings).value().island_count();
  };
  EXPECT_EQ(islands(false), 1U);
  EXPECT_EQ(islands(true), 2U);
  level.objects.push_back(marker_at(Role::walk_off, {{3, 1, 1}, {5, 3, 3}}));
  EXPECT_EQ(islands(false), 2U);
}

TEST(Islands, ACutCorridorOrALostRoomIsNoticed) {
  const Box hall{{0, 0, 0}, {4, 0, 4}};
  const Box room{{8, 0, 0}, {12, 0, 4}};
  const Navmesh joined = bake(floors({hall, room, {{4, 0, 1}, {8, 0, 3}}})).value().navmesh;
  const Navmesh parted = bake(floors({hall, room})).value().navmesh;
  EXPECT_TRUE(keeps_connections(joined, joined));
  EXPECT_TRUE(keeps_connections(parted, joined));
  EXPECT_FALSE(keeps_connections(joined, parted));
  EXPECT_FALSE(keeps_connections(parted, bake(floors({hall})).value().navmesh));
}

}  // namespace
}  // namespace wend::test
