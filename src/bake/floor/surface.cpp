#include "bake/floor/surface.hpp"

namespace wend::baking {
namespace {

// Metres. Of two triangles this close in height, the earlier one is the floor.
constexpr double coplanar = 1e-4;
// Pieces are halved past this, which leaves clipping room to add corners.
constexpr std::size_t most_corners = 16;

struct Cover {
  Index lower = 0;
  Index upper = 0;
};

class Exposer {
 public:
  Exposer(const TileInput& tile, const std::vector<bool>& is_floor) : headroom_(tile.grid.headroom) {
    const Grid& grid = tile.grid;
    const Rect border{grid.metres(grid.corner(tile.place.x, tile.place.z)),
                      grid.metres(grid.corner(tile.place.x + grid.tile, tile.place.z + grid.tile))};
    for (Index local = 0; local < tile.triangles.size(); ++local) {
      if (!is_floor[local]) continue;
      const SceneTriangle& triangle = tile.triangle(local);
      std::array corners{ground(triangle.corners[0]), ground(triangle.corners[1]), ground(triangle.corners[2])};
      if (triangle.normal.y > 0) std::swap(corners[1], corners[2]);
      ConvexPolygon polygon(corners);
      if (!polygon.clip(border.sides())) continue;
      add_piece(whole_, {triangle.plane}, polygon.points());
      append_sides(polygon.points(), sides_.items);
      sides_.close();
    }
  }

  Surface expose() && {
    const Lists<Cover> covers =
        group_by(find_covers(), count_of(whole_.pieces), [](const Cover& cover) { return cover.lower; });
    Surface exposed;
    Lists<DVec2> parts;
    for (Index index = 0; index < whole_.pieces.size(); ++index) {
      parts.clear();
      add_part(parts, whole_.polygons[index]);
      for (const Cover& cover : covers[index]) parts = uncovered(parts, cover);
      for (Index part = 0; part < parts.size(); ++part) add_piece(exposed, whole_.pieces[index], parts[part]);
    }
    return exposed;
  }

 private:
  static void add_piece(Surface& surface, const Piece& source, std::span<const DVec2> polygon) {
    surface.pieces.push_back({source.plane, Rect::around(polygon), source.layered});
    surface.polygons.add(polygon);
  }

  static void add_part(Lists<DVec2>& parts, std::span<const DVec2> polygon) {
    if (polygon.size() <= most_corners) return parts.add(polygon);
    const std::size_t middle = polygon.size() / 2;
    parts.add(polygon.first(middle + 1));
    parts.items.push_back(polygon.front());
    parts.add(polygon.subspan(middle));
  }

  /// The heights of `upper` over `lower` at which it covers.
  [[nodiscard]] std::pair<double, double> covering_gaps(const Cover& cover) const {
    return {cover.upper < cover.lower ? -coplanar : coplanar, headroom_};
  }

  // A sweep along X over the pieces' boxes.
  std::vector<Cover> find_covers() {
    std::vector<Index> order = indices_below(count_of(whole_.pieces));
    std::ranges::stable_sort(order, {}, [&](Index index) { return whole_.pieces[index].box.min.x; });
    std::vector<Cover> covers;
    for (auto first = order.begin(); first != order.end(); ++first) {
      const Rect& box = whole_.pieces[*first].box;
      for (auto second = first + 1; second != order.end() && whole_.pieces[*second].box.min.x < box.max.x; ++second) {
        if (box.overlaps(whole_.pieces[*second].box)) compare(*first, *second, covers);
      }
    }
    return covers;
  }

  void compare(Index a, Index b, std::vector<Cover>& covers) {
    const auto separates = [&](const HalfPlane& side) {
      return std::ranges::none_of(whole_.polygons[a], [&](DVec2 point) { return side.depth(point) > on_line; });
    };
    if (std::ranges::any_of(sides_[b], separates)) return;
    ConvexPolygon shared(whole_.polygons[a]);
    if (!shared.clip(sides_[b])) return;
    for (const Cover cover : {Cover{a, b}, Cover{b, a}}) {
      const HalfPlane rise = HalfPlane::above(whole_.pieces[cover.upper].plane, whole_.pieces[cover.lower].plane, 0);
      const auto [least, most] = std::ranges::minmax(shared.points(), {}, [&](DVec2 at) { return rise.depth(at); });
      const auto [low, high] = covering_gaps(cover);
      if (rise.depth(most) > low && rise.depth(least) < high) covers.push_back(cover);
      if (rise.depth(most) >= high) whole_.pieces[a].layered = whole_.pieces[b].layered = true;
    }
  }

  [[nodiscard]] Lists<DVec2> uncovered(const Lists<DVec2>& parts, const Cover& cover) const {
    const Piece& upper = whole_.pieces[cover.upper];
    const Plane& lower = whole_.pieces[cover.lower].plane;
    const auto [low, high] = covering_gaps(cover);
    std::vector<HalfPlane> shadow(sides_[cover.upper].begin(), sides_[cover.upper].end());
    shadow.push_back(HalfPlane::above(upper.plane, lower, low));
    shadow.push_back(HalfPlane::above(upper.plane, lower, high).opposite());
    Lists<DVec2> rest;
    for (Index part = 0; part < parts.size(); ++part) {
      if (!Rect::around(parts[part]).overlaps(upper.box) || !ConvexPolygon(parts[part]).clip(shadow)) {
        rest.add(parts[part]);
        continue;
      }
      ConvexPolygon(parts[part]).carve(shadow, [&](std::span<const DVec2> outside) { add_part(rest, outside); });
    }
    return rest;
  }

  double headroom_;
  Surface whole_;
  Lists<HalfPlane> sides_;
};

}  // namespace

double Surface::height_near(std::span<const Index> among, DVec2 point) const {
  double least = std::numeric_limits<double>::infinity();
  double height = least;
  for (const Index piece : among) {
    const DVec2 to_box = glm::clamp(point, pieces[piece].box.min, pieces[piece].box.max) - point;
    if (glm::dot(to_box, to_box) >= least) continue;
    const DVec2 nearest = nearest_in(polygons[piece], point);
    if (const double distance = glm::dot(nearest - point, nearest - point); distance < least) {
      least = distance;
      height = pieces[piece].plane.height(nearest);
    }
  }
  return height;
}

Surface expose_surface(const TileInput& tile, const std::vector<bool>& is_floor) {
  return Exposer(tile, is_floor).expose();
}

}  // namespace wend::baking
