#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/import2d/allowance.hpp"
#include "formats/import2d/verdicts.hpp"

// Turn what has been judged into a level, whose Y points up.
namespace wend::import2d {

[[nodiscard]] inline DVec2 upright(DVec2 point) { return {point.x, 0 - point.y}; }

/// What an item collides as, measured from `origin`.
[[nodiscard]] std::vector<ColliderShape> colliders_of(const Item& item, bool one_way, DVec2 origin);

[[nodiscard]] TagSet tag_set(const std::vector<std::string>& names, TagNames& tags);
[[nodiscard]] Ladder ladder_in(const Bounds& bounds);
[[nodiscard]] Layout2::Marker marker_of(std::string name, const Shape& shape, TagSet tags, DVec2 origin = DVec2(0));

/// Gives a link the kind that is named: a built-in one, or else one of the game's own. A name such as `NavLink` says
/// nothing, and leaves it as it is.
void set_kind(const std::string& name, Layout2::NamedLink& named);

/// Adds a layer's still ground, ladders and markers.
void add_tiles(const Layer& layer, const std::vector<Meaning>& verdicts, ImportedLevel2& level);

/// Moving tiles that touch.
struct TilePlatform {
  Item outline;   ///< Their box, with the properties of the tiles and their layer.
  TileGrid grid;  ///< Measured from the outline's origin.
  std::vector<std::string> tags;
};

[[nodiscard]] std::vector<TilePlatform> platforms_in(const Layer& layer, const std::vector<Meaning>& verdicts,
                                                     Allowance& allowance);

/// Adds objects, which may refer to each other across layers.
class ObjectBuilder {
 public:
  ObjectBuilder(const Sketch& sketch, ImportedLevel2& level);
  /// Changes the verdict to what the object became: a link that leads nowhere is left out, for one.
  void add(const Item& item, const Layer& layer, Meaning& verdict);
  void add(TilePlatform platform, const Layer& layer);
  /// Adds the spawns, the player's first, and says what was assumed of the platforms.
  void finish();

 private:
  [[nodiscard]] const Item* target_of(const Item& item) const;
  [[nodiscard]] std::vector<DVec2> stops_of(const Item& item) const;
  [[nodiscard]] Route2 route_of(const Item& item, const Layer& layer);
  void add_platform(const Item& item, const Layer& layer, Colliders colliders, TagSet tags);
  [[nodiscard]] bool add_link(const Item& item, const Layer& layer, TagSet tags);

  const Sketch* sketch_;
  ImportedLevel2* level_;
  std::map<std::pair<std::size_t, std::string>, const Item*> by_id_;
  std::multimap<int, Layout2::Spawn> spawns_;
  Allowance routes_;
  std::optional<double> guessed_scale_;  ///< Set once a platform's boundaries have needed it.
};

}  // namespace wend::import2d
