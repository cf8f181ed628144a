#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "formats/import/limits.hpp"
#include "formats/import2d/builders.hpp"

namespace wend::import2d {
namespace {

using Spot = std::pair<std::int32_t, std::int32_t>;

/// The cells as rectangles: runs down each column, joined with the runs beside them that are just as high.
std::vector<Bounds> merge_cells(std::vector<Spot> spots, const Layer& layer) {
  std::ranges::sort(spots);
  spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
  std::vector<Bounds> boxes;
  std::map<Spot, std::pair<std::int32_t, std::size_t>> open;  // By first and last row: the last column, and the box.
  for (std::size_t first = 0, end = 0; first < spots.size(); first = end) {
    const auto [x, top] = spots[first];
    std::int32_t bottom = top;
    for (; end < spots.size() && spots[end] == Spot(x, bottom); ++end) ++bottom;
    const auto [run, is_new] = open.try_emplace({top, bottom}, x, boxes.size());
    if (is_new || run->second.first != x - 1) {
      run->second.second = boxes.size();
      boxes.push_back({layer.corner({x, top}), {}});
    }
    run->second.first = x;
    boxes[run->second.second].max = layer.corner({x + 1, bottom});
  }
  return boxes;
}

/// Slope tiles without a shape. Games disagree on what "left" means in their names, so the ground round them counts
/// first.
class Slopes {
 public:
  Slopes(const Layer& layer, const std::vector<Meaning>& verdicts) {
    if (std::ranges::count(verdicts, Kind::slope, &Meaning::kind) == 0) return;
    for (const Cell& cell : layer.cells) {
      const Kind kind = verdicts[cell.item].kind;
      if (kind == Kind::solid || kind == Kind::slope) filled_.emplace(cell.x, cell.y);
      if (kind == Kind::slope) sloped_.emplace(cell.x, cell.y);
    }
  }

  /// Under another slope it is the filling of a flight of stairs.
  [[nodiscard]] bool is_filling(const Cell& cell) const { return sloped_.contains({cell.x, cell.y - 1}); }

  /// The corner of the cell that is cut off, as an index into `Shape::box`.
  [[nodiscard]] std::size_t open_corner(const Cell& cell, const Item& item) const {
    const auto at = [&](int across, int down) { return filled_.contains({cell.x + across, cell.y + down}) ? 1 : 0; };
    const bool hangs = at(0, -1) > at(0, 1);
    const int away = hangs ? 1 : -1;
    int rightward = at(1, 0) - at(-1, 0);
    if (rightward == 0) rightward = at(1, away) - at(-1, away);
    if (rightward == 0) rightward = at(-1, -away) - at(1, -away);
    if (rightward == 0)
      rightward =
          has_word(item.traits.name + " " + item.traits.type + " " + item.image, {"left", "down", "l"}) ? -1 : 1;
    if (hangs) return rightward > 0 ? 3 : 2;
    return rightward > 0 ? 0 : 1;
  }

 private:
  std::set<Spot> filled_;
  std::set<Spot> sloped_;
};

/// Shapes drawn by hand miss their tile's sides by a little, which would leave cracks and steps between tiles.
void snap_to_sides(Item& item, DVec2 cell_size) {
  constexpr double slip = 1.0 / 48;
  for (Piece& piece : item.pieces) {
    for (DVec2& point : piece.shape.points) {
      const DVec2 side = glm::round(point / cell_size) * cell_size;
      for (int axis = 0; axis < 2; ++axis) {
        if (glm::abs(point[axis] - side[axis]) <= slip * cell_size[axis]) point[axis] = side[axis];
      }
    }
  }
}

TileKind kind_of(const Item& item, Kind kind, DVec2 cell_size) {
  const bool full =
      kind == Kind::solid && item.pieces.empty() && item.shape.points == Shape::box(DVec2(0), cell_size).points;
  if (full) return {};
  return {false, colliders_of(item, kind == Kind::one_way, {0, cell_size.y})};
}

TileGrid grid_of(const Layer& layer, const std::vector<Meaning>& verdicts) {
  constexpr std::size_t uncut = 4;
  TileGrid grid{upright(layer.origin), layer.cell_size, {}, {}};
  const Slopes slopes(layer, verdicts);
  std::map<std::pair<std::uint32_t, std::size_t>, std::uint32_t> kinds;
  for (const Cell& cell : layer.cells) {
    const Kind kind = verdicts[cell.item].kind;
    if (!is_ground(kind)) continue;
    const Item& item = layer.items[cell.item];
    const std::size_t cut =
        kind == Kind::slope && item.pieces.empty() && !slopes.is_filling(cell) ? slopes.open_corner(cell, item) : uncut;
    const auto [known, is_new] = kinds.try_emplace({cell.item, cut}, static_cast<std::uint32_t>(kinds.size()));
    if (is_new) {
      Item shaped = item;
      snap_to_sides(shaped, layer.cell_size);
      if (cut != uncut) shaped.shape.points.erase(shaped.shape.points.begin() + static_cast<std::ptrdiff_t>(cut));
      grid.kinds.push_back(kind_of(shaped, kind, layer.cell_size));
    }
    grid.tiles.push_back({cell.x, -cell.y - 1, known->second});
  }
  return grid;
}

/// Takes the first cell out of `left`, with all that are joined to it by their sides.
std::vector<Cell> take_cluster(std::map<Spot, std::uint32_t>& left) {
  std::vector<Cell> cells;
  const auto take = [&](Spot spot) {
    if (const auto found = left.extract(spot)) cells.push_back({spot.first, spot.second, found.mapped()});
  };
  take(left.begin()->first);
  for (std::size_t next = 0; next < cells.size();) {
    const Cell at = cells[next++];
    for (const Spot& side : {Spot(at.x - 1, at.y), {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}}) take(side);
  }
  return cells;
}

TilePlatform platform_of(std::vector<Cell> cells, const Layer& layer, const std::vector<Meaning>& verdicts,
                         Allowance& allowance) {
  TilePlatform platform;
  Layer own{.cell_size = layer.cell_size};
  std::vector<Meaning> own_verdicts;
  std::map<std::uint32_t, std::uint32_t> kinds;
  Shape corners;
  std::vector<Property>& properties = platform.outline.traits.properties;
  for (Cell& cell : cells) {
    corners.points.insert(corners.points.end(), {layer.corner(cell), layer.corner(cell) + layer.cell_size});
    const auto [kind, is_new] = kinds.try_emplace(cell.item, static_cast<std::uint32_t>(kinds.size()));
    if (is_new) {
      const Meaning& verdict = verdicts[cell.item];
      const Item& item = own.items.emplace_back(layer.items[cell.item]);
      allowance.spend(item);
      allowance.spend(verdict.tags);
      own_verdicts.push_back({verdict.one_way ? Kind::one_way : Kind::solid});
      platform.tags.insert(platform.tags.end(), verdict.tags.begin(), verdict.tags.end());
      properties.insert(properties.end(), item.traits.properties.begin(), item.traits.properties.end());
    }
    cell.item = kind->second;
  }
  allowance.spend(layer.lineage);
  for (const Traits& traits : layer.lineage) {
    properties.insert(properties.end(), traits.properties.begin(), traits.properties.end());
  }
  const Bounds box = corners.bounds();
  platform.outline.traits.name = layer.name();
  platform.outline.shape = Shape::box(box.min, box.max);
  platform.outline.origin = box.min;
  own.origin = layer.origin - box.min;
  own.cells = std::move(cells);
  platform.grid = grid_of(own, own_verdicts);
  return platform;
}

}  // namespace

std::vector<TilePlatform> platforms_in(const Layer& layer, const std::vector<Meaning>& verdicts, Allowance& allowance) {
  std::map<Spot, std::uint32_t> left;
  for (const Cell& cell : layer.cells) {
    if (verdicts[cell.item].kind == Kind::moving) left[{cell.x, cell.y}] = cell.item;
  }
  std::vector<TilePlatform> platforms;
  while (!left.empty()) {
    importing::check_limit(platforms.size() + 1, max_platforms, "moving platforms");
    platforms.push_back(platform_of(take_cluster(left), layer, verdicts, allowance));
  }
  return platforms;
}

void add_tiles(const Layer& layer, const std::vector<Meaning>& verdicts, ImportedLevel2& level) {
  TileGrid grid = grid_of(layer, verdicts);
  if (!grid.tiles.empty()) level.colliders.front().grids.push_back(std::move(grid));

  std::vector<TagSet> tags;
  tags.reserve(verdicts.size());
  for (const Meaning& verdict : verdicts) tags.push_back(tag_set(verdict.tags, level.layout.tags));
  std::vector<Spot> rungs;
  std::map<std::uint64_t, std::pair<TagSet, std::vector<Spot>>> tagged;
  for (const Cell& cell : layer.cells) {
    if (verdicts[cell.item].kind == Kind::ladder) rungs.emplace_back(cell.x, cell.y);
    if (tags[cell.item].empty() || verdicts[cell.item].kind == Kind::moving) continue;
    auto& [set, spots] = tagged[tags[cell.item].bits()];
    set = tags[cell.item];
    spots.emplace_back(cell.x, cell.y);
  }
  const auto boxes_of = [&](std::vector<Spot>& spots) {
    std::vector<Bounds> boxes = merge_cells(std::move(spots), layer);
    importing::check_limit(level.layout.ladders.size() + level.layout.markers.size() + boxes.size(),
                           importing::max_objects, "ladders and tagged areas");
    return boxes;
  };
  for (const Bounds& box : boxes_of(rungs)) level.layout.ladders.push_back(ladder_in(box));
  for (auto& [bits, area] : tagged) {
    for (const Bounds& box : boxes_of(area.second)) {
      level.layout.markers.push_back(marker_of("", Shape::box(box.min, box.max), area.first));
    }
  }
}

}  // namespace wend::import2d
