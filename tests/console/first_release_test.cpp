// What games may use of the runtime's header. If this stops compiling, so does one of them.
#include <gtest/gtest.h>

#include <type_traits>
#include <vector>

#include "wend/wend.h"  // A tool may include both.
#include "wend_console.h"

namespace wend::first_release {
namespace {

using Level = const WendLevel*;
using Scene = const WendScene*;
using At = const WendPlace*;
using Point = const WendVec3*;
using Int = int32_t;

template <class Wanted, class Found>
constexpr bool is(Found* /*function*/) {
  return std::is_same_v<Wanted, Found>;
}

static_assert(is<void(WendBox*, Point, const Int*)>(wend_box_place));
static_assert(is<WendError(WendLevel*, const void*, uint32_t)>(wend_open));
static_assert(is<WendError(WendLevel*, const void*, uint32_t)>(wend_open_nav_block));
static_assert(is<void(Level, Int, WendRegion*)>(wend_region));
static_assert(is<void(Level, Int, Int, WendPortal*)>(wend_portal));
static_assert(is<void(Level, Int, WendLink*)>(wend_link));
static_assert(is<uint32_t(Level, Int)>(wend_tags));
static_assert(is<Int(Level, Int)>(wend_room));
static_assert(is<Int(Level, Int, Int, Int)>(wend_floor_height));
static_assert(is<void(Level, Int, WendPlace*)>(wend_region_middle));
static_assert(is<bool(Level, Point, Int, Int, WendPlace*)>(wend_locate));
static_assert(is<bool(Level, Point, Int, WendPlace*)>(wend_nearest));
static_assert(is<bool(Scene, At, Int, Int, WendPlace*)>(wend_raycast));
static_assert(is<Int(Scene, Point, Point)>(wend_cast_boxes));
static_assert(is<bool(Scene, At, At, Int)>(wend_line_of_sight));
static_assert(is<void(WendWalker*, Level, At)>(wend_walker_init));
static_assert(is<void(WendWalker*, At)>(wend_walker_teleport));
static_assert(is<uint32_t(WendWalker*, Scene, Int, Int, uint32_t)>(wend_walker_step));
static_assert(is<Int(Scene, const WendWalker*, Point, uint32_t*, WendTriggerEvent*, Int)>(wend_triggers));
static_assert(is<void(WendSearch*, Scene, void*, uint32_t)>(wend_search_start));
static_assert(is<WendSearchStatus(WendSearch*, Int)>(wend_search_run));
static_assert(is<void(WendFollower*, const WendWaypoint*, Int)>(wend_follower_start));
static_assert(is<WendFollowStatus(WendFollower*, WendWalker*, Scene, Int)>(wend_follower_step));

/// Named initialisers compile only in the fields' order, and braces refuse a narrower type.
template <Int N, uint32_t Bits>
constexpr bool has_fields = requires(WendVec2 flat, WendVec3 point, WendPlace place, WendBounds bounds, Level level,
                                     const WendBox* boxes, WendWaypoint* points, const uint16_t* costs) {
  WendVec2{.x = N, .z = N};
  WendVec3{.x = N, .y = N, .z = N};
  WendPlace{.position = point, .region = N};
  WendBounds{.min = point, .max = point};
  WendBox{.bounds = bounds, .shape = bounds, .user = 65535, .kind = 255, .layers = 255};
  WendLevel{.region_count = N,
            .portal_count = N,
            .link_count = N,
            .box_count = N,
            .start_region = N,
            .metre = N,
            .boxes = boxes};
  WendRegion{.corner_count = N, .portal_count = N, .open_edges = Bits, .corners = {flat}};
  WendPortal{.a = flat, .b = flat, .neighbor = N};
  WendLink{.from = place, .to = place, .kind = N, .wait = N, .source = N};
  WendScene{.level = level, .boxes = boxes, .box_count = N, .ignored_layers = Bits, .blocked_tags = Bits};
  WendWalkerSettings{.height = N,
                     .radius = N,
                     .max_step = N,
                     .gap = N,
                     .gravity = N,
                     .jump_speed = N,
                     .max_fall_speed = N,
                     .fall_limit = N,
                     .coyote_steps = N};
  WendWalker{.settings = WendWalkerSettings{}, .place = place, .fall_speed = N, .touched_box = N, .grounded = true};
  WendTriggerEvent{.box = 65535, .entered = true};
  WendWaypoint{.place = place, .link = N};
  WendPathRequest{.from = place, .to = place, .tag_costs = costs, .height = N, .points = points, .capacity = N};
  WendSearch{.request = WendPathRequest{}, .status = WEND_SEARCH_RUNNING, .point_count = N};
  WendFollower{.points = points, .point_count = N, .next = N};
};
static_assert(has_fields<INT32_MIN, UINT32_MAX>);

template <class... Constants>
std::vector<int> values(Constants... constants) {
  return {static_cast<int>(constants)...};
}

TEST(FirstRelease, TheRuntimesConstantsKeepTheirValues) {
  EXPECT_EQ(values(WEND_UNIT, WEND_RANGE, WEND_MAX_LENGTH, WEND_NONE), values(256, 1 << 28, 1 << 26, -1));
  EXPECT_EQ(values(WEND_MAX_REGIONS, WEND_MAX_CORNERS, WEND_LEVEL_MAX_TAGS), values(8192, 8, 32));
  EXPECT_EQ(values(WEND_BOX_STATIC, WEND_BOX_DYNAMIC, WEND_BOX_TRIGGER), values(0, 1, 2));
  EXPECT_EQ(values(WEND_OPENED, WEND_MISALIGNED, WEND_NOT_A_LEVEL, WEND_NEWER_VERSION, WEND_TRUNCATED, WEND_CORRUPT,
                   WEND_OUT_OF_RANGE),
            values(0, 1, 2, 3, 4, 5, 6));
  EXPECT_EQ(
      values(WEND_LINK_WALK, WEND_LINK_JUMP, WEND_LINK_FALL, WEND_LINK_CLIMB, WEND_LINK_ELEVATOR, WEND_LINK_TELEPORT),
      values(0, 2, 3, 4, 5, 6));
  EXPECT_EQ(values(WEND_JUMP, WEND_KEEP_TO_FLOOR), values(1, 2));
  EXPECT_EQ(values(WEND_JUMPED, WEND_LANDED, WEND_FELL_OUT, WEND_BLOCKED, WEND_OBSTRUCTED), values(1, 2, 4, 8, 16));
  EXPECT_EQ(values(WEND_SEARCH_RUNNING, WEND_SEARCH_COMPLETE, WEND_SEARCH_PARTIAL, WEND_SEARCH_TRUNCATED,
                   WEND_SEARCH_INVALID),
            values(0, 1, 2, 3, 4));
  EXPECT_EQ(values(WEND_FOLLOW_WALKING, WEND_FOLLOW_ON_LINK, WEND_FOLLOW_ARRIVED, WEND_FOLLOW_STUCK),
            values(0, 1, 2, 3));
  EXPECT_EQ(WEND_TRIGGER_WORDS(33), 2);
}

}  // namespace
}  // namespace wend::first_release
