#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "bake/scene/scene.hpp"

namespace wend::baking {

/// A level whose objects come and go, kept ready to bake. It knows which tiles are out of date.
class LiveLevel {
 public:
  explicit LiveLevel(const Grid& grid) : grid_(grid) {}

  /// Puts checked objects, or none, in place of those that have this name.
  void set(const std::string& name, std::span<const LevelObject> objects);

  /// Whole tiles, which may overlap. Call it after `set` and before `scene_for`.
  [[nodiscard]] std::vector<CellRect> stale_areas();
  void mark_fresh() {
    stale_.clear();
    baked_once_ = true;
  }

  /// What bears on the tiles of an area, and those tiles, just as the scene of the whole level would have them.
  [[nodiscard]] Result<Scene> scene_for(const CellRect& area) const;
  [[nodiscard]] std::vector<Marker> markers() const;
  /// The triangles alone, in no order.
  [[nodiscard]] Scene all_triangles() const;

 private:
  struct Named {
    std::vector<SceneTriangle> triangles;  ///< In a scene's order.
    Box box;                               ///< Of the triangles.
    std::vector<Marker> markers;
  };

  void mark_stale(const Box& box);
  void note_change(const Named& named);
  [[nodiscard]] bool shares_a_corner(const Named& named) const;
  void find_all_shells();

  Grid grid_;
  std::map<std::string, Named> named_;
  std::vector<CellRect> stale_;
  bool baked_once_ = false;
  bool shells_stale_ = true;  ///< A solid may be made of several objects, and one of them has changed.
  Index next_shell_ = 0;
};

}  // namespace wend::baking
