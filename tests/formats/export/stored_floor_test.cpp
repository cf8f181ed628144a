#include <gtest/gtest.h>

#include <array>

#include "formats/export/output_support.hpp"
#include "formats/export/pack_reader.hpp"
#include "navmesh/meshes.hpp"
#include "support/seeds.hpp"
#include "wend/formats/export.hpp"
#include "wend/formats/internal/psx_files.hpp"
#include "wend/formats/playstation.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace wend::output_test {
namespace {

using Spot = std::array<int, 2>;

struct Gate {
  Spot a{}, b{};
  std::size_t neighbor = 0;
};

struct Shape {
  std::vector<Spot> corners;
  std::vector<Gate> gates;
};

/// A flat nav block in the console's own coordinates, with nothing checked.
std::vector<std::byte> block_of(const std::vector<Shape>& shapes) {
  std::string bytes(8 + 84 * shapes.size(), '\0');
  std::int64_t portals = 0;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const std::size_t at = 8 + 84 * i;
    for (std::size_t n = 0; n < 2 * shapes[i].corners.size(); ++n) {
      set_at(bytes, at + n / 2 * 4 + n % 2 * 32, 4, shapes[i].corners[n / 2][n % 2]);
    }
    set_at(bytes, at + 76, 4, portals | std::ssize(shapes[i].gates) << 16 | std::ssize(shapes[i].corners) << 24);
    for (const Gate& gate : shapes[i].gates) {
      std::string record(20, '\0');
      for (std::size_t n = 0; n < 4; ++n) set_at(record, 4 * n, 4, (n < 2 ? gate.a : gate.b)[n % 2]);
      set_at(record, 16, 2, std::int64_t(gate.neighbor));
      bytes += record;
      ++portals;
    }
  }
  set_at(bytes, 0, 4, std::ssize(shapes) | portals << 16);
  return as_bytes(bytes);
}

void connect(std::vector<Shape>& shapes, std::size_t from, std::size_t to, Spot a, Spot b) {
  shapes[from].gates.push_back({a, b, to});
  shapes[to].gates.push_back({b, a, from});
}

class Floor {
 public:
  explicit Floor(const std::vector<Shape>& shapes) {
    EXPECT_EQ(fault_of(read_psx_floor(block_of(shapes)).value().add_to(map_, {.table_corners = 0})), "no fault");
  }

  /// In units, or -1 if there is no complete path.
  [[nodiscard]] double distance(Spot from, Spot to) const {
    const auto world = [](Spot spot) { return DVec3(-spot[0], 0, spot[1]) * unit; };
    Pathfinder pathfinder(map_);
    const Path3& path = pathfinder.find(world(from), world(to));
    return path.status == PathStatus::complete ? path.length / unit : -1;
  }

 private:
  NavMap map_;
};

std::string text_of(const std::vector<Shape>& shapes) { return inspect_psx_file(block_of(shapes)).value().text; }

TEST(StoredFloor, WendsOwnBlockReadsBackAsItsNavmesh) {
  const Navmesh navmesh = meshes::furnished();
  const std::vector<std::byte> block = export_navmesh(navmesh, ExportFormat::psx_nav).value();
  const PsxScene scene = read_psx_floor(block, 64).value();
  EXPECT_TRUE(scene.links.empty());
  ASSERT_EQ(scene.navmesh.regions().size(), 3U);
  for (std::size_t i = 0; i < 3; ++i) {
    const Region& original = navmesh.regions()[i];
    const Region& read = scene.navmesh.regions()[i];
    EXPECT_EQ(read.corners, original.corners);
    EXPECT_EQ(read.portals, original.portals);
    EXPECT_EQ(read.walk_off_edges, original.walk_off_edges);
    EXPECT_EQ(read.platform, original.platform);
    EXPECT_NEAR(read.centroid().y, original.centroid().y, 64.0 / 4096);
  }
  const std::string text = inspect_psx_file(block, 64).value().text;
  EXPECT_PRED2(mentions, text,
               "Regions      3\nPortals      2\nNav block    300 bytes\nIslands      2\nArea         23.00");
  EXPECT_PRED2(mentions, text, "Flaws        none");
}

TEST(StoredFloor, APathGoesRoundADent) {
  const std::vector<Shape> shapes{{{{0, 0}, {400, 0}, {400, 400}, {200, 100}, {0, 400}}}};
  EXPECT_PRED2(mentions, text_of(shapes), "Flaws        1 region dented");
  EXPECT_NEAR(Floor(shapes).distance({50, 300}, {350, 300}), 500, 1e-6);
}

TEST(StoredFloor, APathCrossesSliversWithNoArea) {
  std::vector<Shape> shapes{{{{0, 0}, {100, 0}, {100, 200}, {0, 200}}},
                            {{{100, 0}, {100, 120}, {100, 200}}},
                            {{{100, 0}, {100, 0}, {100, 120}}},
                            {{{100, 0}, {200, 0}, {200, 120}, {100, 120}}}};
  connect(shapes, 0, 1, {100, 0}, {100, 200});
  connect(shapes, 1, 2, {100, 0}, {100, 120});
  connect(shapes, 2, 3, {100, 0}, {100, 120});
  EXPECT_PRED2(mentions, text_of(shapes), "2 regions with no area");
  EXPECT_NEAR(Floor(shapes).distance({60, 20}, {140, 80}), 100, 1e-6);
}

TEST(StoredFloor, APathCrossesACrackButNoWallWithoutAPortal) {
  std::vector<Shape> shapes{{{{0, 0}, {100, 0}, {100, 100}, {0, 100}}}, {{{101, 0}, {200, 0}, {200, 100}, {100, 100}}}};
  EXPECT_EQ(Floor(shapes).distance({10, 50}, {190, 50}), -1);
  shapes[0].gates.push_back({{100, 0}, {100, 100}, 1});
  EXPECT_PRED2(mentions, text_of(shapes), "1 region with a crack at a portal");
  EXPECT_PRED2(mentions, text_of(shapes), "1 region with a one-way portal");
  EXPECT_NEAR(Floor(shapes).distance({10, 50}, {190, 50}), 180, 2);
}

// Each square's corners are moved apart from its neighbours', which dents it, and opens cracks and overlaps.
TEST(StoredFloor, DamagedSquaresAreConnectedExactlyAsTheirPortalsSay) {
  constexpr int side = 4;
  constexpr int width = 60;
  for (int seed = 1; seed <= test::seed_count(40); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto nudge = [&random] { return random() % 4 == 0 ? static_cast<int>(random() % 3) - 1 : 0; };
    std::vector<Shape> shapes(side * side);
    std::vector<std::size_t> groups(shapes.size());
    const auto open = [&](std::size_t from, std::size_t to, Spot a, Spot b) {
      if (random() % 3 == 0) return;
      connect(shapes, from, to, a, b);
      const std::size_t merged = groups[to];
      std::ranges::replace(groups, merged, std::size_t{groups[from]});
    };
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const int x = static_cast<int>(i % side) * width;
      const int z = static_cast<int>(i / side) * width;
      for (const auto& [u, v] : {Spot{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}) {
        shapes[i].corners.push_back({x + u * width / 2 + nudge(), z + v * width / 2 + nudge()});
      }
      groups[i] = i;
      if (x > 0) open(i, i - 1, {x, z + width}, {x, z});
      if (z > 0) open(i, i - side, {x, z}, {x + width, z});
    }
    const Floor floor(shapes);
    for (int i = 0; i < side * side; ++i) {
      const Spot middle{i % side * width + width / 2, i / side * width + width / 2};
      EXPECT_EQ(floor.distance({width / 2, width / 2}, middle) >= 0, groups[i] == groups[0]) << i;
    }
  }
}

TEST(StoredFloor, AnyCornersAtAllGiveAValidNavmeshOrAClearError) {
  for (int seed = 1; seed <= 10 * test::seed_count(40); ++seed) {
    std::mt19937 random(seed);
    const auto spot = [&random] { return Spot{static_cast<int>(random() % 5), static_cast<int>(random() % 5)}; };
    std::vector<Shape> shapes(6);
    for (Shape& shape : shapes) {
      shape.corners.resize(random() % 9);
      std::ranges::generate(shape.corners, spot);
      while (random() % 3 != 0) shape.gates.push_back({spot(), spot(), random() % shapes.size()});
    }
    EXPECT_TRUE(inspect_psx_file(block_of(shapes))) << seed;
    const Result<PsxScene> scene = read_psx_floor(block_of(shapes));
    if (scene) {
      EXPECT_LT(Floor(shapes).distance(spot(), spot()), 200) << seed;
    } else {
      EXPECT_PRED2(mentions, fault_of(scene), "no region has any area") << seed;
    }
  }
}

TEST(StoredFloor, EveryCountAndIndexIsChecked) {
  const std::string good =
      as_string(export_navmesh(Navmesh::create(meshes::floor_and_step()).value(), ExportFormat::psx_nav).value());
  const auto fault = [&good](std::size_t at, std::size_t size, int value) {
    std::string bytes = good;
    set_at(bytes, at, size, value);
    return fault_of(inspect_psx_file(as_bytes(bytes)));
  };
  EXPECT_PRED2(mentions, fault(0, 2, 3), "it would have 300 bytes, not 216");
  EXPECT_PRED2(mentions, fault(2, 2, 1), "it would have 196 bytes, not 216");
  EXPECT_PRED2(mentions, fault(4, 2, 2), "it starts in region 2 of 2");
  EXPECT_PRED2(mentions, fault(8 + 76, 2, 2), "region 0 has portals up to number 3, and there are 2");
  EXPECT_PRED2(mentions, fault(8 + 78, 1, 2), "its regions have more than its 2 portals");
  EXPECT_PRED2(mentions, fault(8 + 79, 1, 9), "region 0 has 9 corners");
  EXPECT_PRED2(mentions, fault(8 + 168 + 16, 2, 2), "region 0 leads to region 2, and there are 2");
  EXPECT_EQ(fault_of(inspect_psx_file(as_bytes(good + std::string(2048, '\0')))), "no fault");
}

}  // namespace
}  // namespace wend::output_test
