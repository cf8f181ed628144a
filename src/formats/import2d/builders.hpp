#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/import2d/verdicts.hpp"

// Turn what has been judged into a level, whose Y points up.
namespace wend::import2d {

[[nodiscard]] inline DVec2 upright(DVec2 point) { return {point.x, 0 - point.y}; }

/// What an item collides as, measured from `origin`.
[[nodiscard]] std::vector<ColliderShape> colliders_of(const Item& item, bool one_way, DVec2 origin);

[[nodiscard]] TagSet tag_set(const std::vector<std::string>& names, TagNames& tags);
[[nodiscard]] Layout2::Ladder ladder_in(const Bounds& bounds);
[[nodiscard]] Layout2::Marker marker_of(std::string name, const Shape& shape, TagSet tags, DVec2 origin = DVec2(0));

/// Adds a layer's ground, ladders and markers.
void add_tiles(const Layer& layer, const std::vector<Meaning>& verdicts, ImportedLevel2& level);

/// Adds objects, which may refer to each other across layers.
class ObjectBuilder {
 public:
  ObjectBuilder(const Sketch& sketch, ImportedLevel2& level);
  /// Changes the verdict to what the object became: a link that leads nowhere is left out, for one.
  void add(const Item& item, const Layer& layer, Meaning& verdict);

 private:
  [[nodiscard]] const Item* target_of(const Item& item) const;
  [[nodiscard]] std::vector<DVec2> route_of(const Item& item, const std::string& name) const;
  void add_platform(const Item& item, const std::string& name, TagSet tags);
  [[nodiscard]] bool add_link(const Item& item, const Layer& layer, TagSet tags);

  const Sketch* sketch_;
  ImportedLevel2* level_;
  std::map<std::string, const Item*> by_id_;
};

}  // namespace wend::import2d
