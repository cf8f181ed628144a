#include "navmesh_crowd.hpp"

#include <gtest/gtest.h>

namespace wend::bench {
namespace {

TEST(NavmeshCrowd, BothSidesAreUnderWay) {
  const auto rows = compare_navmesh_crowds(1, 2);
  ASSERT_TRUE(rows) << rows.error().message;
  ASSERT_EQ(rows->at(1).metric, "seconds a metre gained");
  for (const double pace : {rows->at(1).wend, rows->at(1).peer}) {
    EXPECT_GE(pace, 1 / 1.5);  // Their top speed.
    EXPECT_LE(pace, 2);
  }
}

}  // namespace
}  // namespace wend::bench
