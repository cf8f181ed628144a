#include "bake/regions/regions.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>

#include "bake/regions/convex_cut.hpp"
#include "bake/regions/outlines.hpp"

namespace wend::baking {
namespace {

/// Tells a patch's own storey from those over and under it.
class PatchHeights {
 public:
  PatchHeights(const TileInput& tile, const FloorGraph& floors, const Patches& patches) : tile_(tile), floors_(floors) {
    std::vector<Cells> all;
    for (Index span = 0; span < floors.spans.size(); ++span) {
      for (const Stretch& stretch : patches.stretches[span]) all.push_back({span, floors.spans[span].z, stretch});
    }
    cells_ = group_by(all, patches.count, [](const Cells& cells) { return cells.stretch.patch; });
  }

  /// The floor of the patch's nearest cell.
  [[nodiscard]] double near(Index patch, DVec2 point) const {
    const DVec2 at = point / tile_.grid.cell - DVec2(tile_.place.x, tile_.place.z) - 0.5;
    const std::span<const Cells> rows = cells_[patch];
    double least = std::numeric_limits<double>::infinity();
    double height = 0;
    const auto consider = [&](const Cells& cells) {
      const DVec2 cell(std::clamp<double>(at.x, cells.stretch.x0, cells.stretch.x1 - 1), cells.z);
      if (const double distance = glm::distance(cell, at); distance < least) {
        least = distance;
        height = floors_.height(floors_.spans[cells.span], static_cast<int>(std::floor(cell.x + 0.5)));
      }
    };
    const auto start = std::ranges::partition_point(rows, [&](const Cells& cells) { return cells.z < at.y; });
    for (auto row = start; row != rows.end() && row->z - at.y < least; ++row) consider(*row);
    for (auto row = start; row != rows.begin() && at.y - (row - 1)->z < least; --row) consider(*(row - 1));
    return height;
  }

 private:
  struct Cells {
    Index span = 0;
    int z = 0;
    Stretch stretch;
  };

  const TileInput& tile_;
  const FloorGraph& floors_;
  Lists<Cells> cells_;
};

PieceList pieces_under(const Grid& grid, const Surface& surface, const Ring& ring, Index patch,
                       const PatchHeights& heights) {
  const Rect reach = Rect::around(outline_of(grid, ring)).grown(piece_margin(grid));
  std::vector<HalfPlane> surroundings;
  append_surroundings(grid, ring, surroundings);
  PieceList pieces;
  for (Index index = 0; index < surface.pieces.size(); ++index) {
    const Piece& piece = surface.pieces[index];
    if (!piece.box.overlaps(reach)) continue;
    ConvexPolygon shared(surface.polygons[index]);
    if (!shared.clip(surroundings)) continue;
    const DVec2 middle = middle_of(shared.points());
    if (!piece.layered || std::abs(piece.plane.height(middle) - heights.near(patch, middle)) < grid.same_storey()) {
      pieces.push_back(index);
    }
  }
  return pieces;
}

/// Turns the patches and `new_face`s beyond the edges into faces.
void connect_faces(Mesh& mesh, const std::vector<Index>& face_patches) {
  std::map<std::tuple<Index, Index, Point, Point>, std::pair<Index, Corner*>> unmatched;
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    Ring& ring = mesh.faces[face].ring;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (ring[i].beyond == wall || ring[i].beyond == seam) continue;
      const Index own = face_patches[face];
      const Index other = ring[i].beyond == new_face ? own : ring[i].beyond;
      const Point to = ring[after(ring, i)].at;
      if (const auto twin = unmatched.extract({other, own, to, ring[i].at})) {
        ring[i].beyond = twin.mapped().first;
        twin.mapped().second->beyond = face;
      } else {
        unmatched[{own, other, ring[i].at, to}] = {face, &ring[i]};
      }
    }
  }
  if (!unmatched.empty()) throw std::logic_error("two patches disagree on their border");
}

/// Returns each face's patch, or nothing if an outline is no polygon.
std::optional<std::vector<Index>> cut_patches(const TileInput& tile, const Outlines& outlines, Mesh& mesh) {
  mesh = {};
  std::vector<Index> face_patches;
  for (Index patch = 0; patch < outlines.patch_loops.size(); ++patch) {
    std::optional<std::vector<Ring>> rings = cut_convex(rings_of_patch(tile, outlines, patch, mesh.traces));
    if (!rings) return std::nullopt;
    for (Ring& ring : *rings) mesh.faces.push_back({std::move(ring)});
    face_patches.resize(mesh.faces.size(), patch);
  }
  return face_patches;
}

}  // namespace

Mesh build_regions(const TileInput& tile, const Walkable& walkable, const Patches& patches) {
  Mesh mesh;
  if (patches.count == 0) return mesh;
  Outlines outlines = trace_outlines(walkable.floors, patches);
  simplify_outlines(tile, outlines);
  auto face_patches = cut_patches(tile, outlines, mesh);
  // The grid's own outlines cannot cross.
  if (!face_patches) face_patches = cut_patches(tile, trace_outlines(walkable.floors, patches), mesh);
  if (!face_patches) throw std::logic_error("a patch's outline is no polygon");
  connect_faces(mesh, *face_patches);

  mesh.surface = expose_surface(tile, walkable.is_floor);
  const PatchHeights heights(tile, walkable.floors, patches);
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    mesh.faces[face].pieces =
        pieces_under(tile.grid, mesh.surface, mesh.faces[face].ring, (*face_patches)[face], heights);
  }
  return mesh;
}

}  // namespace wend::baking
