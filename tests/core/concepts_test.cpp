#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "wend/core/internal/graph_search.hpp"
#include "wend/core/internal/pool.hpp"
#include "wend/core/internal/trig.hpp"
#include "wend/core/link.hpp"
#include "wend/core/random.hpp"

namespace wend {
namespace {

TEST(Trig, AgreesWithTheStandardLibraryAndIsExactAtRightAngles) {
  for (int tenths = -7200; tenths <= 7200; tenths += 7) {
    const double radians = tenths * std::numbers::pi / 1800;
    const DVec2 direction = internal::direction_of(tenths / 10.0);
    ASSERT_LT(glm::distance(direction, {std::cos(radians), std::sin(radians)}), 1e-14);
    ASSERT_NEAR(internal::degrees_of(direction), std::atan2(direction.y, direction.x) * 180 / std::numbers::pi, 1e-12);
  }
  EXPECT_EQ(internal::direction_of(-270), DVec2(0, 1));
  EXPECT_EQ(internal::degrees_of({-2, 0}), 180);
}

TEST(Pool, AStaleHandleFindsNothingInItsOldSlot) {
  internal::Pool<int, Handle<int>> pool;
  const Handle<int> first = pool.add(1);
  EXPECT_TRUE(pool.remove(first));
  const Handle<int> second = pool.add(2);
  EXPECT_EQ(second.index, first.index);
  EXPECT_EQ(*pool.find(second), 2);
  EXPECT_EQ(pool.find(first), nullptr);
  EXPECT_EQ(pool.find({}), nullptr);
  EXPECT_FALSE(pool.remove(first));
}

TEST(OpenList, PopsInOrder) {
  RandomStream random(1);
  internal::OpenList open;
  std::vector<double> expected;
  for (std::uint32_t step = 0; step < 3000; ++step) {
    if (expected.empty() || random.next() < 0.55) {
      open.push(expected.emplace_back(std::floor(random.next() * 200)), step);
      continue;
    }
    const auto least = std::ranges::min_element(expected);
    ASSERT_EQ(open.pop().estimate, *least);
    expected.erase(least);
  }
}

TEST(RandomStream, IsSplitMix64) {
  EXPECT_EQ(RandomStream(0).next(), static_cast<double>(0xE220A8397B1DCDAFU >> 11) * 0x1p-53);
}

TEST(Tags, NamesIgnoreCaseAndRunOut) {
  TagNames names;
  EXPECT_EQ(names.add("Water").value(), Tag{0});
  EXPECT_EQ(names.find("wATER"), Tag{0});
  EXPECT_FALSE(names.add(""));
  for (std::size_t i = 1; i < max_tags; ++i) ASSERT_TRUE(names.add(std::to_string(i)));
  EXPECT_EQ(names.add("one more").error().code, ErrorCode::limit_exceeded);
}

TEST(Tags, CostsMultiply) {
  const Tag road{0};
  const Tag mud{1};
  const Tag lava{63};
  CostProfile costs;
  ASSERT_TRUE(costs.set(road, 0.5) && costs.set(mud, 6) && costs.set(lava, impassable));
  EXPECT_EQ(costs.multiplier({road, mud, Tag{2}}), 3);
  EXPECT_EQ(costs.least_multiplier({road, mud, lava}), 0.5);
  EXPECT_EQ(costs.forbidden(), TagSet{lava});
  EXPECT_TRUE(costs.uniform({lava, Tag{2}}));
  EXPECT_FALSE(costs.uniform({mud}));
  for (const double bad : {0.0, -1.0, 1e9, std::nan("")}) EXPECT_FALSE(costs.set(mud, bad));
}

TEST(Links, EachFieldIsChecked) {
  const std::vector<DVec2> points{{0, 0}, {1, 0}};
  EXPECT_TRUE((Link2{.points = points, .kind = StepKind::custom}.validate()));
  for (const Link2& bad : {Link2{}, Link2{{{0, 0}, {std::nan(""), 0}}}, Link2{.points = points, .kind = StepKind{20}},
                           Link2{.points = points, .clearance = -1}, Link2{.points = points, .cost = -1},
                           Link2{.points = points, .wait = -1}, Link2{.points = points, .reach = 0}}) {
    EXPECT_FALSE(bad.validate());
  }
}

}  // namespace
}  // namespace wend
