#include "scenes.hpp"

namespace wend::console {
namespace {

constexpr uint32_t door = 1 << 1;  // Water is the first tag.

/// Hashes all that a scene sees, and prints how often each thing happened.
class Trace {
 public:
  void begin(const char* format, const char* scene) {
    hash_ = 0x811C9DC5;
    print(format);
    print(scene);
  }

  void add(int32_t value) {
    hash_ = (hash_ ^ static_cast<uint32_t>(value)) * 0x01000193;
    hash_ ^= hash_ >> 15;
  }

  void add(const WendPlace& place) {
    add(place.position.x);
    add(place.position.y);
    add(place.position.z);
    add(place.region);
  }

  void add(const WendWalker& walker) {
    add(walker.place);
    add(walker.fall_speed);
    add(walker.touched_box);
    add(walker.grounded ? 1 : 0);
  }

  /// Something that the scene is there to try.
  void count(const char* what, int32_t times) {
    print(" ");
    print(what);
    print("=");
    print_number(static_cast<uint32_t>(times), 10);
    if (times == 0) passed_ = false;
  }

  void end() const {
    print(" hash=");
    print_number(hash_, 16);
    print("\n");
  }

  bool passed() const { return passed_; }

 private:
  static void print_number(uint32_t value, uint32_t base) {
    char digits[10];
    uint32_t first = sizeof digits;
    do {
      digits[--first] = "0123456789abcdef"[value % base];
      value /= base;
    } while (value != 0);
    wend_write(digits + first, sizeof digits - first);
  }

  uint32_t hash_ = 0;
  bool passed_ = true;
};

int32_t one_if(bool condition) { return condition ? 1 : 0; }

void look_around(const WendScene& scene, Trace& trace) {
  const WendLevel& level = *scene.level;
  Dice dice;
  int32_t located = 0;
  int32_t snapped = 0;
  int32_t seen = 0;
  int32_t hidden = 0;
  for (int32_t region = 0; region < level.region_count; ++region) {
    WendPlace middle;
    wend_region_middle(&level, region, &middle);
    WendVec3 point = middle.position;
    point.x += dice.within(3 * level.metre);
    point.y += dice.within(2 * level.metre);
    point.z += dice.within(3 * level.metre);
    WendPlace place;
    if (wend_locate(&level, &point, 2 * level.metre, level.metre, &place)) {
      ++located;
    } else if (wend_nearest(&level, &point, 2 * level.metre, &place)) {
      ++snapped;
    } else {
      continue;
    }
    trace.add(place);
    ++(wend_line_of_sight(&scene, &middle, &place, level.metre / 2) ? seen : hidden);
    wend_raycast(&scene, &place, 2 * middle.position.x - point.x, 2 * middle.position.z - point.z, &place);
    trace.add(place);
  }
  trace.count("located", located);
  trace.count("snapped", snapped);
  trace.count("seen", seen);
  trace.count("hidden", hidden);
}

/// From each region in turn, a walker runs and jumps at random.
void roam(const WendScene& scene, Trace& trace) {
  const WendLevel& level = *scene.level;
  Dice dice;
  int32_t blocked = 0;
  int32_t jumped = 0;
  int32_t landed = 0;
  int32_t over_gaps = 0;
  for (int32_t region = 0; region < level.region_count; ++region) {
    WendWalker walker;
    wend_region_middle(&level, region, &walker.place);
    wend_walker_init(&walker, &level, &walker.place);
    const int32_t dx = dice.within(level.metre / 4);
    const int32_t dz = dice.within(level.metre / 4);
    for (int32_t step = 0; step < 40; ++step) {
      const uint32_t events = wend_walker_step(&walker, &scene, dx, dz, dice.below(150) == 0 ? WEND_JUMP : 0);
      blocked += one_if((events & WEND_BLOCKED) != 0);
      jumped += one_if((events & WEND_JUMPED) != 0);
      landed += one_if((events & WEND_LANDED) != 0);
      over_gaps += one_if(walker.place.region == WEND_NONE);
      trace.add(walker);
    }
  }
  trace.count("blocked", blocked);
  trace.count("jumped", jumped);
  trace.count("landed", landed);
  trace.count("over_gaps", over_gaps);
}

/// Guards plan in slices and walk their paths. Every other one shuns water and finds the door closed.
void patrol(const WendScene& open, Trace& trace) {
  static Planner planner;
  static constexpr uint16_t tag_costs[WEND_LEVEL_MAX_TAGS] = {8 * 256};
  const WendLevel& level = *open.level;
  const WendScene closed{&level, nullptr, 0, 0, door};
  Dice dice;
  int32_t arrived = 0;
  int32_t partial = 0;
  int32_t on_links = 0;
  constexpr int32_t guards = 32;
  for (int32_t guard = 0; guard < guards; ++guard) {
    const bool wary = guard % 2 != 0;
    const WendScene& scene = wary ? closed : open;
    int32_t from = dice.below(level.region_count);
    if (guard < level.link_count) {
      WendLink link;
      wend_link(&level, guard, &link);
      from = link.from.region;
    }
    planner.start(scene, from, dice.below(level.region_count), wary ? tag_costs : nullptr);
    while (wend_search_run(&planner.search, 5000) == WEND_SEARCH_RUNNING) trace.add(0);
    partial += one_if(planner.search.status == WEND_SEARCH_PARTIAL);

    WendWalker walker;
    wend_walker_init(&walker, &level, &planner.search.request.from);
    WendFollower follower;
    wend_follower_start(&follower, planner.points, planner.search.point_count);
    WendFollowStatus status = WEND_FOLLOW_WALKING;
    while (status != WEND_FOLLOW_ARRIVED && status != WEND_FOLLOW_STUCK) {
      status = wend_follower_step(&follower, &walker, &scene, level.metre / 4);
      on_links += one_if(status == WEND_FOLLOW_ON_LINK);
      trace.add(walker);
    }
    arrived += one_if(status == WEND_FOLLOW_ARRIVED);
  }
  trace.count("all_arrived", one_if(arrived == guards));
  trace.count("partial", partial);
  if (level.link_count > 0) trace.count("on_links", on_links);
}

/// A walker wanders through the first room, among a turning beam, crates and triggers.
void dodge(const WendLevel& level, Trace& trace) {
  static WendBox boxes[8];
  const auto* bytes = reinterpret_cast<const volatile uint8_t*>(level.boxes);  // Or the loop becomes a call of memcpy.
  const int32_t count = level.box_count < 8 ? level.box_count : 8;
  for (uint32_t i = 0; i < count * sizeof(WendBox); ++i) reinterpret_cast<uint8_t*>(boxes)[i] = bytes[i];
  const WendScene scene{&level, boxes, count, 0, 0};
  const WendBounds& beam = boxes[0].bounds;
  const WendVec3 pivot{(beam.min.x + beam.max.x) / 2, (beam.min.y + beam.max.y) / 2, (beam.min.z + beam.max.z) / 2};

  WendWalker walker;
  wend_nearest(&level, &pivot, 2 * level.metre, &walker.place);
  wend_walker_init(&walker, &level, &walker.place);
  Dice dice;
  static int32_t rotation[9] = {4096, 0, 0, 0, 4096, 0, 0, 0, 4096};
  WendVec2 turn{4000, 0};
  WendVec2 goal{0, 0};
  uint32_t inside[WEND_TRIGGER_WORDS(8)] = {0};
  int32_t touched = 0;
  int32_t on_boxes = 0;
  int32_t triggered = 0;
  for (int32_t step = 0; step < 2000; ++step) {
    // Minsky's circle.
    turn.x -= turn.z / 32;
    turn.z += turn.x / 32;
    rotation[0] = rotation[8] = turn.x;
    rotation[2] = turn.z;
    rotation[6] = -turn.z;
    wend_box_place(&boxes[0], &pivot, rotation);

    if (step % 25 == 0) goal = {pivot.x + dice.within(3 * level.metre), pivot.z - dice.below(4 * level.metre)};
    const WendVec3 from = walker.place.position;
    wend_walker_step(&walker, &scene, (goal.x - from.x) / 8, (goal.z - from.z) / 8, step % 90 == 0 ? WEND_JUMP : 0);
    trace.add(walker);
    touched += one_if(walker.touched_box != WEND_NONE);
    on_boxes += one_if(walker.grounded && walker.place.position.y == boxes[1].bounds.min.y);

    WendTriggerEvent events[4];
    const int32_t event_count = wend_triggers(&scene, &walker, &from, inside, events, 4);
    for (int32_t i = 0; i < event_count; ++i) trace.add(2 * events[i].box + one_if(events[i].entered));
    triggered += event_count;
  }
  trace.count("touched", touched);
  trace.count("on_boxes", on_boxes);
  trace.count("triggered", triggered);
}

void run_on_floor(const char* format, const WendLevel& level, Trace& trace) {
  const WendScene scene{&level, nullptr, 0, 0, 0};
  trace.begin(format, "look");
  look_around(scene, trace);
  trace.end();
  trace.begin(format, "roam");
  roam(scene, trace);
  trace.end();
  trace.begin(format, "patrol");
  patrol(scene, trace);
  trace.end();
}

}  // namespace
}  // namespace wend::console

int wend_run_scenes() {
  using namespace wend::console;
  WendLevel level;
  WendLevel block;
  if (wend_open(&level, vaults, vaults_size) != WEND_OPENED ||
      wend_open_nav_block(&block, vaults_block, vaults_block_size) != WEND_OPENED) {
    print("the level was refused\nend\n");
    return 1;
  }
  Trace trace;
  run_on_floor("console ", level, trace);
  trace.begin("console ", "dodge");
  dodge(level, trace);
  trace.end();
  run_on_floor("block ", block, trace);
  print("end\n");
  return trace.passed() ? 0 : 1;
}
