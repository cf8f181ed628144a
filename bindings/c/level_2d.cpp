#include <fmt/format.h>

#include "levels.hpp"
#include "memory.hpp"
#include "values.hpp"
#include "wend/formats/files.hpp"

using namespace wend;
using namespace wend::capi;

namespace {

/// `read` imports the file, given its path and settings.
template <class Read>
void import_into(wend_level2& into, const char* path, const char* part, Read read) {
  if (!into.empty) refuse("level", "is not empty; add its one file first, and shapes and tiles after that");
  const ImportedLevel2 imported = take(on_system_heap([&] {
    return read(path_from_utf8(text(path, "path")), LevelSettings2{into.rules, std::string(text_or(part))});
  }));
  into.level = imported;  // A copy, so that it lies in the host's memory.
  into.empty = false;
}

void check_shape(wend_shape2 shape, std::size_t count, double radius) {
  struct Needs {
    std::size_t points;
    bool or_more;
    bool radius;
  };
  const auto needs = choice<Needs>(shape, "shape",
                                   {{2, false, false},
                                    {1, false, true},
                                    {2, false, true},
                                    {3, true, false},
                                    {2, true, false},
                                    {2, true, false},
                                    {2, false, false}});
  if (count < needs.points || (count > needs.points && !needs.or_more)) {
    refuse("count",
           fmt::format("is {}, but this shape takes {}{}", count, needs.points, needs.or_more ? " or more" : ""));
  }
  if (needs.radius && !(radius > 0 && radius < infinity)) refuse("radius", "must be finite and above 0 for this shape");
  if (!needs.radius && radius != 0) refuse("radius", "must be 0 for this shape");
}

BoxCollider box_between(const std::vector<DVec2>& corners) {
  const DVec2 size = glm::abs(corners[1] - corners[0]);
  if (size.x == 0 || size.y == 0) refuse("points", "must be opposite corners of a box with some area");
  return {(corners[0] + corners[1]) / 2.0, size};
}

ColliderShape collider_of(wend_shape2 shape, const std::vector<DVec2>& points, double radius) {
  switch (shape) {
    case WEND_SHAPE2_BOX:
      return box_between(points);
    case WEND_SHAPE2_CIRCLE:
      return CircleCollider{points[0], radius};
    case WEND_SHAPE2_CAPSULE:
      return CapsuleCollider{points[0], points[1], radius};
    case WEND_SHAPE2_POLYGON:
      return PolygonCollider{points};
    case WEND_SHAPE2_CHAIN:
      return ChainCollider{points};
    default:
      return OneWayCollider{points};
  }
}

/// In the order of the constants, from `WEND_TILE_SOLID`.
std::vector<TileKind> tile_kinds(double side) {
  std::vector<TileKind> kinds(1);
  const auto add = [&kinds](wend_shape2 shape, const std::vector<DVec2>& points) {
    TileKind& kind = kinds.emplace_back();
    kind.full = false;
    kind.shapes.push_back(collider_of(shape, points, 0));
  };
  add(WEND_SHAPE2_ONE_WAY, {{0, side}, {side, side}});
  add(WEND_SHAPE2_POLYGON, {{0, 0}, {side, 0}, {side, side}});
  add(WEND_SHAPE2_POLYGON, {{0, 0}, {side, 0}, {0, side}});
  return kinds;
}

}  // namespace

wend_status wend_level2_create(double tile_size, wend_level2** level) {
  return guard([&] {
    wend_level2*& made = cleared(level, "level");
    if (!(tile_size >= 0.001 && tile_size <= 1e6)) refuse("tile_size", "is not from 0.001 to 1e6");
    // Step by step, since GCC 12 frees nested initialisers twice if one of them throws.
    auto empty = std::make_unique<wend_level2>();
    empty->level.layout.tile_size = tile_size;
    empty->level.layout.parts.emplace_back().name = "ground";
    empty->level.colliders.emplace_back();
    made = empty.release();
  });
}

void wend_level2_destroy(wend_level2* level) { delete level; }

wend_status wend_level2_add_rule(wend_level2* level, const char* pattern, wend_role2 role, const char* tag) {
  return guard([&] {
    const Role2 chosen =
        choice(role, "role", {Role2::solid, Role2::ignored, Role2::one_way, Role2::ladder, Role2::tag});
    need(level, "level").rules.push_back({std::string(text(pattern, "pattern")), chosen, std::string(text_or(tag))});
  });
}

wend_status wend_level2_add_file(wend_level2* level, const char* path, const char* part) {
  return guard([&] {
    import_into(need(level, "level"), path, part, [](const std::filesystem::path& file, const LevelSettings2& how) {
      return import_level_2d(file, how);
    });
  });
}

wend_status wend_level2_add_bytes(wend_level2* level, const char* path, const uint8_t bytes[], uint32_t count,
                                  const char* part) {
  return guard([&] {
    const auto content = std::as_bytes(array(bytes, count, "bytes"));
    import_into(need(level, "level"), path, part, [&](const std::filesystem::path& file, const LevelSettings2& how) {
      return import_level_2d(content, file, how);
    });
  });
}

wend_status wend_level2_add_shape(wend_level2* level, wend_shape2 shape, const wend_vec2 points[], uint32_t count,
                                  double radius) {
  return guard([&] {
    ImportedLevel2& into = need(level, "level").level;
    check_shape(shape, count, radius);
    std::vector<DVec2> given;
    read_points(given, points, count, "points");
    if (shape == WEND_SHAPE2_LADDER) {
      const BoxCollider box = box_between(given);
      into.layout.ladders.push_back({box.centre - DVec2(0, box.size.y / 2), box.size.y, box.size.x});
    } else {
      into.colliders.front().shapes.push_back({collider_of(shape, given, radius)});
    }
    level->empty = false;
  });
}

wend_status wend_level2_add_tiles(wend_level2* level, const uint8_t tiles[], uint32_t count, uint32_t width,
                                  const wend_vec2* origin) {
  return guard([&] {
    ImportedLevel2& into = need(level, "level").level;
    const auto given = array(tiles, count, "tiles");
    if (width == 0 || count % width != 0) refuse("count", "is not a whole number of rows of `width`");
    TileGrid grid{finite(origin, "origin"), DVec2(into.layout.tile_size), tile_kinds(into.layout.tile_size)};
    each(count, [&](std::uint32_t i) {
      if (given[i] > grid.kinds.size()) refuse_choice("tiles", given[i], grid.kinds.size() + 1);
      if (given[i] == WEND_TILE_EMPTY) return;
      grid.tiles.push_back({static_cast<std::int32_t>(i % width), static_cast<std::int32_t>(i / width), given[i] - 1U});
    });
    into.colliders.front().grids.push_back(std::move(grid));
    level->empty = false;
  });
}
