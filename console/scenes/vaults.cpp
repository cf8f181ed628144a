#include "vaults.hpp"

#include <array>
#include <string>
#include <vector>

#include "wend/bake/bake.hpp"

namespace wend::console {
namespace {

constexpr double room = 7;  // Metres from one wall's middle to the next.
constexpr double wall_height = 6;

// A room is every other character of every other line, with its walls round it. `o` has a pillar, `d` a dais, `p` a
// platform, `g` a gallery, `w` water and `#` no way in.
constexpr std::array plan{
    "+-+-+-+-+-+-+-+",  //
    "|. p . . . . .|",  //
    "+ +-+ + +-+-+ +",  //
    "|d .|g .|. . .|",  //
    "+-+ + +-+ + + +",  //
    "|. .|. o . .|p|",  //
    "+ +-+-+ +-+-+ +",  //
    "|. . . w|#|. .|",  //
    "+ + + + +-+ +-+",  //
    "|.|.|. . . . .|",  //
    "+ +-+-+-+ +-+ +",  //
    "|. . p .|. .|.|",  //
    "+-+-+-+-+-+-+-+",
};

DVec3 middle_of(int column, int row, DVec3 offset = {}) { return DVec3(column + 0.5, 0, row + 0.5) * room + offset; }

class Builder {
 public:
  /// A box whose top slopes down by `fall` toward +X, and whose top and foot are sheared by `skew` along Z.
  void solid(DVec3 min, DVec3 max, double fall = 0, double skew = 0, Role role = Role::static_collision) {
    std::array<DVec3, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const bool east = (i & 1) != 0;
      corners[i] = {east ? max.x : min.x, (i & 2) != 0 ? max.y - (east ? fall : 0) : min.y,
                    ((i & 4) != 0 ? max.z : min.z) + (east ? skew : 0)};
    }
    LevelObject object{.role = role, .bake_marker = true};
    constexpr std::size_t faces[6][4] = {{0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1},
                                         {4, 5, 7, 6}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    for (const auto& face : faces) {
      object.triangles.push_back({{corners[face[0]], corners[face[1]], corners[face[2]]}});
      object.triangles.push_back({{corners[face[0]], corners[face[2]], corners[face[3]]}});
    }
    level.objects.push_back(std::move(object));
  }

  void marker(Role role, const std::string& name, DVec3 centre, DVec3 half) {
    level.objects.push_back({.name = name, .role = role, .box = {centre - half, centre + half}});
  }

  /// From `start` for one room along an axis, with a doorway unless it is `whole`.
  void wall(DVec3 start, DVec3 along, bool whole, double door_at) {
    const DVec3 half{0.25, 0, 0.25};
    const DVec3 top{0.25, wall_height, 0.25};
    solid(start - half, start + along * (whole ? room : door_at) + top);
    if (!whole) solid(start + along * (door_at + 2.5) - half, start + along * room + top);
  }

  void furnish(char kind, DVec3 at) {
    if (kind == 'o') solid(at + DVec3(-0.8, 0, -1.2), at + DVec3(0.8, wall_height, 0.4), 0, 0.8);
    if (kind == 'd') solid(at + DVec3(-1.5, 0, -1.5), at + DVec3(1.5, 0.33, 1.5));
    if (kind == 'p') solid(at + DVec3(-1.2, 0, -1.2), at + DVec3(1.2, 1.2, 1.2), 0, 0, Role::platform);
    if (kind == 'w') marker(Role::tag_volume, "water", at, {2, 1, 2});
    if (kind == 'g') {
      solid(at + DVec3(-3.25, 2.3, -3.25), at + DVec3(-1.5, 2.5, 1));
      solid(at + DVec3(-1.5, -0.1, -3.25), at + DVec3(2.2, 2.5, -1.75), 2.5);
      marker(Role::walk_off, "drop", at + DVec3(-1.8, 2.5, 0), {0.4, 0.5, 1.5});
    }
  }

  Level level;
};

Level build_level() {
  Builder builder;
  const int rows = static_cast<int>(plan.size()) / 2;
  const int columns = static_cast<int>(std::string_view(plan[0]).size()) / 2;
  builder.solid({0, -0.5, 0}, {columns * room, 0, rows * room});
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const auto at = [&](int right, int down) { return plan[2 * row + down][2 * column + right]; };
      const DVec3 corner = DVec3(column, 0, row) * room;
      const double door_at = 2 + (column * 3 + row) % 3 * 0.75;
      if (column < columns) builder.wall(corner, {1, 0, 0}, at(1, 0) != ' ', door_at);
      if (row < rows) builder.wall(corner, {0, 0, 1}, at(0, 1) != ' ', door_at);
      if (column < columns && row < rows) builder.furnish(at(1, 1), middle_of(column, row));
    }
  }
  builder.marker(Role::tag_volume, "door", middle_of(3, 2, {0, 0, 3.5}), {3, 1, 0.4});
  builder.marker(Role::trigger, "hall", middle_of(0, 0), {1, 2, 1});
  builder.marker(Role::spawn, "start", middle_of(0, 0), {0, 0, 0});
  return std::move(builder.level);
}

ConsoleContents furnishings() {
  ConsoleContents contents;
  contents.links = {
      {.points = {middle_of(1, 0, {-2.5, 0, 0}), middle_of(1, 0, {-0.5, 1.2, 0})}, .kind = StepKind::jump},
      {.points = {middle_of(6, 2, {0, 0, -2}), middle_of(6, 2, {0, 1.2, -0.5})}, .kind = StepKind::climb, .wait = 0.2},
      {.points = {middle_of(2, 1, {-2.2, 2.5, 0}), middle_of(2, 1, {0, 0, 0.5})},
       .kind = StepKind::fall,
       .one_way = true},
      {.points = {middle_of(2, 5, {0, 1.2, 0}), middle_of(3, 5)}, .kind = StepKind::teleport},
  };
  const auto add_box = [&](ColliderKind kind, DVec3 at, DVec3 half) {
    contents.boxes.push_back({.kind = kind, .box = {-half, half}, .transform = {.position = at + DVec3(0, half.y, 0)}});
  };
  add_box(ColliderKind::dynamic, middle_of(0, 0, {0, 0, 1}), {1.5, 0.5, 0.2});
  add_box(ColliderKind::fixed, middle_of(0, 0, {-2, 0, -2}), {0.6, 0.12, 0.6});
  add_box(ColliderKind::fixed, middle_of(0, 0, {2, 0, -2}), {0.5, 0.5, 0.5});
  add_box(ColliderKind::trigger, middle_of(0, 0, {1.5, 0, 0}), {0.01, 1, 3});
  return contents;
}

}  // namespace

Result<Vaults> make_vaults() {
  return bake(build_level()).map([](const Baked& baked) { return Vaults{baked.navmesh, furnishings()}; });
}

}  // namespace wend::console
