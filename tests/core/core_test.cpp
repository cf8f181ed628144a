#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <latch>
#include <thread>
#include <vector>

#include "wend/core/debug_shapes.hpp"
#include "wend/core/tasks.hpp"

namespace wend {
namespace {

TEST(ThreadPool, RunsEachIndexOnceBatchAfterBatch) {
  for (const unsigned threads : {1U, 2U, 7U}) {
    ThreadPool pool(threads);
    EXPECT_EQ(pool.thread_count(), threads);
    for (const std::size_t count : {0U, 1U, 3U, 1000U}) {
      std::vector<std::atomic<int>> calls(count);
      pool.run(count, [&](std::size_t index) { ++calls[index]; });
      EXPECT_TRUE(std::ranges::all_of(calls, [](const std::atomic<int>& made) { return made == 1; }));
    }
  }
}

TEST(ThreadPool, RunsTasksAtTheSameTime) {
  std::latch all_started(3);
  std::vector<std::thread::id> threads(3);
  ThreadPool(3).run(3, [&](std::size_t index) {
    threads[index] = std::this_thread::get_id();
    all_started.arrive_and_wait();
  });
  std::ranges::sort(threads);
  EXPECT_EQ(std::ranges::adjacent_find(threads), threads.end());
}

TEST(ThreadPool, ServesSeveralCallers) {
  ThreadPool pool(2);
  std::atomic<std::size_t> sum = 0;
  const auto add_up = [&] {
    for (int batch = 0; batch < 50; ++batch) pool.run(10, [&](std::size_t index) { sum += index; });
  };
  std::thread other(add_up);
  add_up();
  other.join();
  EXPECT_EQ(sum, 2 * 50 * 45);
}

TEST(Box, StartsEmptyAndGrowsRoundItsPoints) {
  Box box;
  EXPECT_TRUE(box.empty());
  box.add({1, 5, -2});
  box.add({3, 4, 2});
  EXPECT_EQ(box, (Box{{1, 4, -2}, {3, 5, 2}}));
  EXPECT_TRUE(box.contains({3, 4, 0}));
  EXPECT_FALSE(box.contains({3, 3.9, 0}));
}

TEST(DistinctColor, DiffersFromTheNextAndIsNeitherRedNorYellow) {
  for (std::size_t index = 0; index < 500; ++index) {
    const Color color = distinct_color(index);
    const Color next = distinct_color(index + 1);
    EXPECT_GT(std::abs(color.r - next.r) + std::abs(color.g - next.g) + std::abs(color.b - next.b), 40) << index;
    EXPECT_FALSE(color.r > 180 && color.b < 100) << index;
  }
}

}  // namespace
}  // namespace wend
