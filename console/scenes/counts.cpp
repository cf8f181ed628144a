// Work for tools/count_instructions.py to count. Each counted stretch prints its name on a line.

#include "scenes.hpp"

extern "C" {
void count_from_here();
void count_to_here();
int wend_run_counts();
/// See stock_scan.cpp.
int32_t scan_as_stock(const uint8_t* block, int32_t x, int32_t eyes, int32_t z);
}

namespace wend::console {
namespace {

template <class Work>
void counted(const char* format, const char* name, Work work) {
  count_from_here();
  work();
  count_to_here();
  print(format);
  print(name);
  print("\n");
}

/// A walker heads straight on from every eighth region at up to a sprint, so it crosses portals and slides along walls.
void count_walks(const char* format, const WendScene& scene, bool with_peer) {
  const WendLevel& level = *scene.level;
  Dice dice;
  for (int32_t region = 0; region < level.region_count; region += 8) {
    WendWalker walker;
    wend_region_middle(&level, region, &walker.place);
    wend_walker_init(&walker, &level, &walker.place);
    const int32_t dx = dice.within(level.metre / 5);
    const int32_t dz = dice.within(level.metre / 5);
    for (int32_t step = 0; step < 24; ++step) {
      counted(format, "step", [&] { wend_walker_step(&walker, &scene, dx, dz, 0); });
    }
    const WendVec3 feet = walker.place.position;
    if (with_peer) {
      const int32_t eyes = (feet.y - walker.settings.height) / WEND_UNIT;
      counted("", "stock scan", [&] { scan_as_stock(vaults_block, feet.x / WEND_UNIT, eyes, feet.z / WEND_UNIT); });
    }
    if (scene.box_count > 0) continue;
    WendPlace place;
    counted(format, "locate", [&] { wend_locate(&level, &feet, level.metre, level.metre, &place); });
    counted(format, "step in the air", [&] { wend_walker_step(&walker, &scene, dx, dz, WEND_JUMP); });
  }
}

void count_path(const char* format, const char* name, const WendScene& scene, const int32_t (&ends)[2]) {
  static Planner planner;
  counted(format, name, [&] {
    planner.start(scene, ends[0], ends[1]);
    wend_search_run(&planner.search, INT32_MAX);
  });
}

void count_slices(const char* format, const WendScene& scene, const int32_t (&ends)[2]) {
  static Planner planner;
  static constexpr uint16_t tag_costs[WEND_LEVEL_MAX_TAGS] = {8 * 256, 128};
  planner.start(scene, ends[0], ends[1], ends[0] % 2 != 0 ? tag_costs : nullptr);
  while (planner.search.status == WEND_SEARCH_RUNNING) {
    counted(format, "slice", [&] { wend_search_run(&planner.search, 5000); });
  }
}

void count_level(const char* format, const WendLevel& level) {
  const WendScene scene{&level, nullptr, 0, 0, 0};
  count_walks(format, scene, level.header != nullptr);
  count_path(format, "longest path", scene, longest_path);
  count_path(format, "slowest path", scene, slowest_path);
  count_slices(format, scene, longest_path);
  count_slices(format, scene, slowest_path);
  Dice dice;
  for (int32_t pair = 0; pair < 12; ++pair) {
    const int32_t ends[2] = {dice.below(level.region_count), dice.below(level.region_count)};
    count_path(format, "random path", scene, ends);
    count_slices(format, scene, ends);
  }
}

}  // namespace
}  // namespace wend::console

int wend_run_counts() {
  using namespace wend::console;
  WendLevel level;
  WendError error = WEND_OPENED;
  counted("console ", "open", [&] { error = wend_open(&level, vaults, vaults_size); });
  if (error != WEND_OPENED) return 1;
  count_level("console ", level);
  if (level.box_count > 0) count_walks("boxes ", {&level, level.boxes, level.box_count, 0, 0}, false);
  counted("block ", "open", [&] { error = wend_open_nav_block(&level, vaults_block, vaults_block_size); });
  if (error != WEND_OPENED) return 1;
  count_level("block ", level);
  return 0;
}
