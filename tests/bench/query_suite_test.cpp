#include "query_suite.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace wend::bench {
namespace {

TEST(QuerySuite, BothSidesCrossAnOpenFloorInAStraightLine) {
  const Level square{{LevelObject{
      .triangles = {Triangle{{{{0, 0, 0}, {0, 0, 4}, {4, 0, 4}}}}, Triangle{{{{0, 0, 0}, {4, 0, 4}, {4, 0, 0}}}}}}}};
  const auto rows = compare_queries("square", square, 500, 1);
  ASSERT_TRUE(rows) << rows.error().message;
  EXPECT_EQ(rows->front().case_name, "square/locate");
  EXPECT_EQ(std::ranges::count(*rows, "length", &Row::metric), 3);
  for (const Row& row : *rows) {
    if (row.metric != "length") continue;
    EXPECT_NEAR(row.wend, row.peer, 1e-4);
    EXPECT_NEAR(row.wend, 0.5214 * 3.35, 0.12);  // The mean distance within a square.
  }
}

}  // namespace
}  // namespace wend::bench
