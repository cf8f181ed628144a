// Bakes any 2D colliders, changes a tile, and holds the surfaces to their promises.

#include "targets/checks.hpp"
#include "targets/choices.hpp"

namespace wend::fuzz {
namespace {

/// Every point lies about `origin`, and within 8 times `scale` of it.
struct ShapeMaker {
  Choices& in;
  DVec2 origin;
  double scale;

  [[nodiscard]] DVec2 point() const { return origin + DVec2{in.coordinate(), in.coordinate()} * scale; }
  [[nodiscard]] double length() const { return std::abs(in.coordinate()) * scale; }

  [[nodiscard]] std::vector<DVec2> points(int least) const {
    std::vector<DVec2> list(static_cast<std::size_t>(least + in.below(6)));
    for (DVec2& each : list) each = point();
    return list;
  }

  [[nodiscard]] ColliderShape shape() const {
    switch (in.below(9)) {
      case 0:
        return BoxCollider{point(), {length(), length()}, in.one_of({0, 0, 90, 45, 1e-4, 30, 179.99})};
      case 1:
        return CircleCollider{point(), length() / 4};
      case 2:
        return CapsuleCollider{point(), point(), length() / 4};
      case 3:
        return PolygonCollider{points(3), {}};
      case 4:
        return PolygonCollider{points(3), {points(3)}};
      case 5:
        return ChainCollider{points(2)};
      case 6:
        return BoxCollider{{in.wild_number(), 0}, {scale, scale}, in.wild_number()};
      default:
        return OneWayCollider{points(2)};
    }
  }
};

GridTile some_tile(Choices& in) {
  return {in.below(40) - 20, in.below(6) - 3, static_cast<std::uint32_t>(in.below(3))};
}

TileGrid some_grid(const ShapeMaker& maker) {
  Choices& in = maker.in;
  const DVec2 size = DVec2(in.one_of({1, 0.3, 0.5}), 1) * maker.scale;
  const ShapeMaker in_tile{in, size / 2.0, maker.scale / 8};
  TileGrid grid{maker.point(), size, {{}, {false, {in_tile.shape()}}, {false, {in_tile.shape()}}}, {}};
  for (int count = in.below(24); count > 0; --count) grid.tiles.push_back(some_tile(in));
  return grid;
}

void check_rebake(Colliders colliders, const SurfaceSettings& settings, GridTile tile) {
  Result<SurfaceBaker> baker = SurfaceBaker::create(colliders, settings);
  must_succeed(baker);
  must_succeed(baker->bake());
  if (!accepted(baker->set_tile(0, tile.x, tile.y, tile.kind))) return;
  std::vector<GridTile>& tiles = colliders.grids.front().tiles;
  std::erase_if(tiles, [tile](const GridTile& old) { return old.x == tile.x && old.y == tile.y; });
  tiles.push_back(tile);
  const Result<Surface> patched = baker->bake();
  const Result<Surface> fresh = Surface::bake(colliders, settings);
  must_succeed(patched);
  must_succeed(fresh);
  require(patched->save() == fresh->save(), "a patched surface saves as a fresh bake does");
}

}  // namespace

bool fuzz_colliders(Bytes input) {
  Choices in(input);
  const ShapeMaker maker{in, DVec2(in.one_of({0, 0, 1000, -9.9e6})), in.one_of({1, 16, 0.01, 1000})};
  const SurfaceSettings settings{.max_slope = in.one_of({180, 90, 45, 0}),
                                 .cell_size = in.one_of({1, 0.25, 7}) * maker.scale,
                                 .min_clearance = in.one_of({0, 0, 1}) * maker.scale,
                                 .max_clearance = in.one_of({2, 8}) * maker.scale,
                                 .simplification = in.one_of({0, 1.0 / 64, 0.2, 3}) * maker.scale,
                                 .min_segment_length = in.one_of({0, 0, 2}) * maker.scale};
  const GridTile changed = some_tile(in);
  Colliders colliders;
  for (int count = in.below(4) - 1; count > 0; --count) colliders.grids.push_back(some_grid(maker));
  while (colliders.shapes.size() < 12 && in.any_left()) colliders.shapes.push_back({maker.shape()});

  const Result<Surface> surface = Surface::bake(colliders, settings);
  if (!accepted(surface)) return false;
  use_surface(*surface);
  use_level({.layout = {.tile_size = maker.scale, .parts = {{"ground", {}}}},
             .surfaces = {*surface},
             .agent = {0.9 * maker.scale, 0.5 * maker.scale},
             .movement = {.auto_links = false}});
  if (!colliders.grids.empty()) check_rebake(colliders, settings, changed);
  return true;
}

}  // namespace wend::fuzz
