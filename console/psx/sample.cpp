// Draws the sample level's regions from above, with guards finding their way across them.
// With -DSTILL_AFTER=N it skips N steps or more, reports on the terminal and stays there, for a screenshot.

#include "bios.hpp"
#include "gpu.hpp"
#include "keep.h"
#include "patrol.hpp"

namespace {

using gpu::Color;
using gpu::Pixel;
using gpu::rgb;

constexpr int32_t metre = KEEP_LEVEL_METRE;
constexpr int32_t pixels_a_metre = 14;
constexpr int32_t storey = 2 * metre;  // Floor this much over other floor hides it.

constexpr Color background = rgb(16, 20, 28);
constexpr Color bright = rgb(232, 236, 244);
constexpr Color faint = rgb(136, 148, 168);
constexpr Color mud = rgb(104, 72, 48);
constexpr Color door = rgb(216, 152, 88);
constexpr Color trigger = rgb(232, 88, 200);
constexpr Color guard_colors[Patrol::guard_count] = {rgb(255, 88, 80),  rgb(255, 216, 64), rgb(88, 232, 255),
                                                     rgb(144, 255, 96), rgb(255, 152, 40), rgb(255, 160, 232)};

/// North is up, as in Wend's own pictures. The console's X runs the other way.
Pixel pixel_of(int32_t x, int32_t z) {
  const auto scaled = [](int32_t length) {
    return (length * pixels_a_metre + metre * 1024 + metre / 2) / metre - 1024;
  };
  return {gpu::width / 2 - scaled(x), gpu::height / 2 + scaled(z)};
}

Pixel pixel_of(const WendPlace& place) { return pixel_of(place.position.x, place.position.z); }

/// From blue on the ground, through green, to sand on the upper storey.
Color floor_color(int32_t height, int32_t shade) {
  static constexpr int32_t stops[4][3] = {{40, 64, 96}, {48, 104, 96}, {104, 128, 96}, {152, 144, 112}};
  const int32_t along = height < 0 ? 0 : (height < 3 * metre ? height * 256 / metre : 3 * 256 - 1);
  Color color = 0;
  for (int32_t channel = 0; channel < 3; ++channel) {
    const int32_t from = stops[along / 256][channel];
    color |= (from + (stops[along / 256 + 1][channel] - from) * (along % 256) / 256 + shade) << 8 * channel;
  }
  return color;
}

/// A region, ready to draw.
struct Tile {
  static constexpr int32_t max_portals = 15;

  Pixel corners[WEND_MAX_CORNERS + 1];
  Pixel portals[max_portals][2];
  int32_t corner_count, portal_count;
  Color color;
  bool upper;
};

Patrol patrol;
Tile tiles[KEEP_LEVEL_REGIONS];

void make_tile(const WendLevel& level, int32_t index, Tile& tile) {
  WendRegion region;
  wend_region(&level, index, &region);
  tile.corner_count = region.corner_count;
  tile.portal_count = region.portal_count;
  for (int32_t i = 0; i <= region.corner_count; ++i)
    tile.corners[i] = pixel_of(region.corners[i].x, region.corners[i].z);
  for (int32_t i = 0; i < region.portal_count; ++i) {
    WendPortal portal;
    wend_portal(&level, index, i, &portal);
    tile.portals[i][0] = pixel_of(portal.a.x, portal.a.z);
    tile.portals[i][1] = pixel_of(portal.b.x, portal.b.z);
  }
  WendPlace middle;
  wend_region_middle(&level, index, &middle);
  const bool muddy = (wend_tags(&level, index) >> KEEP_LEVEL_TAG_MUD & 1) != 0;
  tile.color = muddy ? mud : floor_color(-middle.position.y, index % 3 * 8);
  tile.upper = -middle.position.y > storey;
}

/// Every edge is drawn as a wall, and then the portals over them.
void draw_floor(bool upper) {
  for (const Tile& tile : tiles) {
    if (tile.upper == upper) gpu::polygon(tile.corners, tile.corner_count, tile.color);
  }
  for (const Tile& tile : tiles) {
    if (tile.upper != upper) continue;
    for (int32_t i = 0; i < tile.corner_count; ++i) gpu::line(tile.corners[i], tile.corners[i + 1], rgb(184, 196, 216));
  }
  for (const Tile& tile : tiles) {
    if (tile.upper != upper) continue;
    for (int32_t i = 0; i < tile.portal_count; ++i) {
      gpu::line(tile.portals[i][0], tile.portals[i][1], tile.color + rgb(36, 40, 44));
    }
  }
}

void draw_shadows() {
  for (const Tile& tile : tiles) {
    if (!tile.upper) continue;
    Pixel corners[WEND_MAX_CORNERS];
    for (int32_t i = 0; i < tile.corner_count; ++i) corners[i] = {tile.corners[i].x + 6, tile.corners[i].y + 6};
    gpu::polygon(corners, tile.corner_count, gpu::translucent);
  }
}

void draw_boxes() {
  const WendScene& scene = patrol.scene();
  for (int32_t index = 0; index < scene.box_count; ++index) {
    const WendBounds& bounds = scene.boxes[index].bounds;
    const Pixel from = pixel_of(bounds.max.x, bounds.min.z);
    const Pixel to = pixel_of(bounds.min.x, bounds.max.z);
    if (scene.boxes[index].kind != WEND_BOX_TRIGGER) {
      gpu::rectangle({from.x, from.y - 1}, to.x - from.x, to.y - from.y + 3, door);
      continue;
    }
    if (patrol.is_occupied(index)) gpu::rectangle(from, to.x - from.x, to.y - from.y, trigger | gpu::translucent);
    const Pixel corners[] = {from, {to.x, from.y}, to, {from.x, to.y}, from};
    for (int32_t i = 0; i < 4; ++i) gpu::line(corners[i], corners[i + 1], trigger);
  }
}

void draw_disc(Pixel centre, int32_t radius, Color color) {
  constexpr int32_t sides = 12;
  static constexpr int32_t cosines[sides] = {16, 14, 8, 0, -8, -14, -16, -14, -8, 0, 8, 14};
  Pixel rim[sides];
  for (int32_t i = 0; i < sides; ++i) {
    rim[i] = {centre.x + radius * cosines[i] / 16, centre.y + radius * cosines[(i + 9) % sides] / 16};
  }
  gpu::polygon(rim, sides, color);
}

bool is_upstairs(const WendPlace& place) { return -place.position.y > storey; }

/// Two pixels wide, since one would flicker on an interlaced screen.
void draw_stroke(Pixel from, Pixel to, Color color) {
  gpu::line(from, to, color);
  gpu::line({from.x + 1, from.y}, {to.x + 1, to.y}, color);
  gpu::line({from.x, from.y + 1}, {to.x, to.y + 1}, color);
}

/// The legs on one storey. With the upper one, those below are traced again, to show faintly through its floor.
void draw_path(const Guard& guard, bool upper, Color color) {
  const WendPlace* from = &guard.walker.place;
  for (int32_t point = guard.follower.next; point < guard.follower.point_count; ++point) {
    const WendPlace& to = guard.points[point].place;
    if ((is_upstairs(*from) || is_upstairs(to)) == upper) {
      draw_stroke(pixel_of(*from), pixel_of(to), color);
    } else if (upper) {
      gpu::line(pixel_of(*from), pixel_of(to), color | gpu::translucent);
    }
    from = &to;
  }
  const Pixel goal = pixel_of(*from);
  gpu::rectangle({goal.x - 4, goal.y - 4}, 10, 10, color);
  gpu::rectangle({goal.x - 2, goal.y - 2}, 6, 6, background);
}

void draw_paths(bool upper) {
  for (int32_t i = 0; i < Patrol::guard_count; ++i) {
    if (patrol.guard(i).has_path) draw_path(patrol.guard(i), upper, guard_colors[i]);
  }
}

void draw_guard(const Guard& guard, Color color) {
  WendVec3 overhead = guard.walker.place.position;
  overhead.y -= storey;
  WendPlace roof;
  const bool hidden = wend_locate(patrol.scene().level, &overhead, 0, 2 * storey, &roof);
  const Pixel at = pixel_of(guard.walker.place);
  draw_disc(at, 9, background);
  draw_disc(at, 7, color);
  if (hidden) draw_disc(at, 4, background);
}

void draw_captions() {
  constexpr int32_t margin = 44;
  Pixel at = gpu::text({margin, 12}, "WEND", bright);
  at = gpu::number(gpu::text(at, "   ", faint), KEEP_LEVEL_REGIONS, bright);
  at = gpu::number(gpu::text(at, " REGIONS IN ", faint), sizeof keep_level, bright);
  gpu::text(at, " BYTES", faint);

  at = {margin, gpu::height - 26};
  const auto explain = [&at](const char* name, Color color) {
    gpu::rectangle({at.x, at.y + 2}, 10, 10, color);
    at = gpu::text({at.x + 16, at.y}, name, faint);
  };
  explain("UPSTAIRS ", floor_color(3 * metre, 8));
  explain("MUD ", mud);
  explain("DOOR ", door);
  explain("TRIGGER  ", trigger);
  gpu::text(gpu::number(at, patrol.arrivals(), bright), " ARRIVED", faint);
}

void draw() {
  gpu::wait_for_field();
  gpu::rectangle({0, 0}, gpu::width, gpu::height, background);
  draw_floor(false);
  draw_shadows();
  draw_boxes();
  draw_paths(false);
  draw_floor(true);
  draw_paths(true);
  for (int32_t i = 0; i < Patrol::guard_count; ++i) draw_guard(patrol.guard(i), guard_colors[i]);
  draw_captions();
}

/// Whether most guards have corners ahead of them, and one is on the way upstairs.
[[maybe_unused]] bool is_worth_a_picture() {
  int32_t winding = 0;
  bool climbing = false;
  for (int32_t i = 0; i < Patrol::guard_count; ++i) {
    const Guard& guard = patrol.guard(i);
    if (!guard.has_path || guard.follower.next + 1 >= guard.follower.point_count) continue;
    ++winding;
    climbing = climbing || is_upstairs(guard.points[guard.follower.point_count - 1].place);
  }
  return climbing && winding >= Patrol::guard_count - 1;
}

}  // namespace

int main() {
  if (!patrol.start()) return bios_printf("the level is damaged\n");
  for (int32_t region = 0; region < KEEP_LEVEL_REGIONS; ++region)
    make_tile(*patrol.scene().level, region, tiles[region]);
  gpu::start();
#ifdef STILL_AFTER
  for (int32_t step = 0; step < 4 * STILL_AFTER && (step < STILL_AFTER || !is_worth_a_picture()); ++step) patrol.step();
  for (int32_t field = 0; field < 8; ++field) draw();
  bios_printf("guards: %d arrived, %d stuck\n", patrol.arrivals(), patrol.mishaps());
  for (;;) draw();
#else
  for (;;) {
    patrol.step();
    draw();
    draw();
  }
#endif
}
