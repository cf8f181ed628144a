#include "bake/parts/live_level.hpp"

#include <algorithm>
#include <tuple>

#include "bake/scene/solids.hpp"

namespace wend::baking {
namespace {

// Metres: more than welding moves a corner.
constexpr double weld_reach = 1e-3;

bool overlap_from_above(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z;
}

bool overlap(const CellRect& a, const CellRect& b) { return a.x0 < b.x1 && b.x0 < a.x1 && a.z0 < b.z1 && b.z0 < a.z1; }

double cells_in(const CellRect& rect) { return static_cast<double>(rect.x1 - rect.x0) * (rect.z1 - rect.z0); }

}  // namespace

void LiveLevel::mark_stale(const Box& box) {
  if (box.empty()) return;
  const int margin = grid_.apron + 1;
  const auto tile_start = [&](double cell) {
    const double tile = std::floor(std::clamp(cell, -2.0 * max_cell_index, 2.0 * max_cell_index) / grid_.tile);
    return static_cast<int>(tile) * grid_.tile;
  };
  const DVec2 low = ground(box.min) / grid_.cell - static_cast<double>(margin);
  const DVec2 high = ground(box.max) / grid_.cell + static_cast<double>(margin);
  const CellRect area{tile_start(low.x), tile_start(low.y), tile_start(high.x) + grid_.tile,
                      tile_start(high.y) + grid_.tile};
  // Each area costs a pass over the level, so neighbours are joined where that adds little.
  for (CellRect& other : stale_) {
    const CellRect both{std::min(area.x0, other.x0), std::min(area.z0, other.z0), std::max(area.x1, other.x1),
                        std::max(area.z1, other.z1)};
    if (!baked_once_ || (overlap(area, other) && cells_in(both) <= cells_in(area) + cells_in(other))) {
      other = both;
      return;
    }
  }
  stale_.push_back(area);
}

bool LiveLevel::shares_a_corner(const Named& named) const {
  std::vector<WeldKey> corners;
  for (const SceneTriangle& triangle : named.triangles) {
    for (const DVec3& corner : triangle.corners) corners.push_back(weld_key(corner));
  }
  sort_unique(corners);
  const Box reach{named.box.min - weld_reach, named.box.max + weld_reach};
  for (const auto& [name, other] : named_) {
    if (&other == &named || !overlap_from_above(other.box, reach)) continue;
    for (const SceneTriangle& triangle : other.triangles) {
      if (triangle.corners[0].x > reach.max.x) break;
      const auto shared = [&](const DVec3& corner) {
        return reach.contains(corner) && std::ranges::binary_search(corners, weld_key(corner));
      };
      if (std::ranges::any_of(triangle.corners, shared)) return true;
    }
  }
  return false;
}

void LiveLevel::note_change(const Named& named) {
  mark_stale(named.box);
  for (const Marker& marker : named.markers) mark_stale(marker.box);
  shells_stale_ = shells_stale_ || shares_a_corner(named);
}

void LiveLevel::set(const std::string& name, std::span<const LevelObject> objects) {
  Named named;
  for (const LevelObject& object : objects) {
    add_triangles(object, grid_, named.triangles);
    if (std::optional<Marker> marker = marker_of(object)) named.markers.push_back(std::move(*marker));
  }
  sort_triangles(named.triangles);
  for (const SceneTriangle& triangle : named.triangles) {
    for (const DVec3& corner : triangle.corners) named.box.add(corner);
  }
  if (const auto old = named_.find(name); old != named_.end()) {
    note_change(old->second);
    named_.erase(old);
  }
  if (objects.empty()) return;
  note_change(named);
  shells_stale_ = shells_stale_ || next_shell_ > no_index / 2;
  if (!shells_stale_) next_shell_ = find_shells(named.triangles, next_shell_);
  named_.emplace(name, std::move(named));
}

void LiveLevel::find_all_shells() {
  std::vector<SceneTriangle*> homes;
  for (auto& [name, named] : named_) {
    for (SceneTriangle& triangle : named.triangles) homes.push_back(&triangle);
  }
  std::ranges::sort(homes, [](const SceneTriangle* a, const SceneTriangle* b) { return comes_before(*a, *b); });
  std::vector<SceneTriangle> triangles(homes.size());
  std::ranges::transform(homes, triangles.begin(), [](const SceneTriangle* home) { return *home; });
  next_shell_ = find_shells(triangles, 0);
  Box changed;
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if ((homes[i]->shell == no_index) == (triangles[i].shell == no_index) &&
        homes[i]->shell_volume == triangles[i].shell_volume) {
      continue;
    }
    for (const DVec3& corner : triangles[i].corners) changed.add(corner);
  }
  mark_stale(changed);
  for (std::size_t i = 0; i < homes.size(); ++i) *homes[i] = triangles[i];
  shells_stale_ = false;
}

std::vector<CellRect> LiveLevel::stale_areas() {
  if (shells_stale_) find_all_shells();
  return stale_;
}

Result<Scene> LiveLevel::scene_for(const CellRect& area) const {
  const double margin = grid_.apron + 2;
  const Box reach{DVec3(area.x0 - margin, 0, area.z0 - margin) * grid_.cell,
                  DVec3(area.x1 + margin, 0, area.z1 + margin) * grid_.cell};
  Scene scene;
  for (const auto& [name, named] : named_) {
    if (!overlap_from_above(named.box, reach)) continue;
    for (const SceneTriangle& triangle : named.triangles) {
      if (triangle.corners[0].x > reach.max.x) break;
      if (overlap_from_above(triangle.box(), reach)) scene.triangles.push_back(triangle);
    }
  }
  sort_triangles(scene.triangles);
  if (auto assigned = assign_tiles(scene, grid_, area); !assigned) return fail(assigned.error());
  return scene;
}

std::vector<Marker> LiveLevel::markers() const {
  std::vector<Marker> markers;
  for (const auto& [name, named] : named_) markers.insert(markers.end(), named.markers.begin(), named.markers.end());
  sort_markers(markers);
  return markers;
}

Scene LiveLevel::all_triangles() const {
  Scene scene;
  for (const auto& [name, named] : named_) {
    scene.triangles.insert(scene.triangles.end(), named.triangles.begin(), named.triangles.end());
  }
  return scene;
}

}  // namespace wend::baking
