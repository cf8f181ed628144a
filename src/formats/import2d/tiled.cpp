#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <system_error>

#include "formats/import/text.hpp"
#include "formats/import2d/allowance.hpp"
#include "formats/import2d/readers.hpp"
#include "wend/core/internal/trig.hpp"
#include "wend/formats/files.hpp"

namespace wend::import2d {
namespace {

using importing::in_quotes;
using importing::reject;
using Path = std::filesystem::path;

constexpr std::uint32_t flipped_across = 0x80000000;
constexpr std::uint32_t flipped_down = 0x40000000;
constexpr std::uint32_t flipped_diagonally = 0x20000000;
constexpr std::uint32_t id_bits = 0x0FFFFFFF;
constexpr int ellipse_corners = 32;

struct Tileset {
  Traits traits;
  DVec2 tile_size{};
  DVec2 offset{};
  DVec2 anchor{0, 1};  ///< Where a tile object's position lies in it, in fractions of its size.
  bool fits_grid = false;
  std::map<std::uint32_t, Item> tiles;  ///< Those that the file says something of. Each shape is the tile's box.
  double count = 0;                     ///< It has no other tile from this id up.
  std::string name;
};

/// By first id.
using Tilesets = std::map<std::uint32_t, const Tileset*>;

struct Template {
  JsonDocument document;
  Tilesets tilesets;
};

DVec2 pair_of(const Field& owner, std::string_view x, std::string_view y, DVec2 fallback = DVec2(0)) {
  return {coordinate(owner[x], fallback.x), coordinate(owner[y], fallback.y)};
}

void set_property(Traits& traits, Property property, Allowance& allowance) {
  allowance.spend(property);
  const auto same = std::ranges::find(traits.properties, property.name, &Property::name);
  if (same != traits.properties.end()) {
    *same = std::move(property);
  } else {
    importing::check_limit(traits.properties.size() + 1, 1000, "properties on one thing");
    traits.properties.push_back(std::move(property));
  }
}

/// The members of a class count as the owner's own properties, and the class as one that is true.
void add_properties(const Field& list, Item& item, Allowance& allowance, std::size_t depth = 0) {
  importing::check_limit(depth, max_depth, "properties in properties");
  if (list.is_object()) {
    for (const auto& [name, value] : list.properties()) {
      const bool nests = list[name].is_object();
      set_property(item.traits, {name, nests ? "true" : value}, allowance);
      if (nests) add_properties(list[name], item, allowance, depth + 1);
    }
    return;
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Field property = list.at(i);
    const std::string type = property["type"].label();
    set_property(item.traits, {property["name"].label(), type == "class" ? "true" : property["value"].label()},
                 allowance);
    if (type == "class") {
      add_properties(property["value"].is_object() ? property["value"] : property["properties"], item, allowance,
                     depth + 1);
    } else if (type == "object") {
      item.targets.push_back(property["value"].label());
    }
  }
}

/// What is given replaces what the item has from its tile or template.
void add_traits(const Field& from, Item& item, Allowance& allowance, bool type_is_class = true) {
  if (const std::string name = from["name"].label(); !name.empty()) item.traits.name = name;
  if (const std::string type = from["type"].label(); type_is_class && !type.empty()) item.traits.type = type;
  if (const std::string type = from["class"].label(); !type.empty()) item.traits.type = type;
  std::vector<std::string> inherited = std::exchange(item.targets, {});
  add_properties(from["properties"], item, allowance);
  if (item.targets.empty()) item.targets = std::move(inherited);
}

template <class Move>
void move_points(Item& item, const Move& move) {
  for (DVec2& point : item.shape.points) point = move(point);
  for (Piece& piece : item.pieces) {
    for (DVec2& point : piece.shape.points) point = move(point);
  }
}

/// `radii` is half the size for an ellipse, and less for a capsule.
Shape rounded_box(DVec2 size, DVec2 radii) {
  Shape shape;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const DVec2 centre(quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                       quarter < 2 ? size.y - radii.y : radii.y);
    for (int step = 0; step <= ellipse_corners / 4; ++step) {
      shape.points.push_back(centre + radii * internal::direction_of(90 * quarter + 360.0 * step / ellipse_corners));
    }
  }
  return shape;
}

/// Nothing if the object leaves its shape to its template, or is a rectangle.
std::optional<Shape> shape_of(const Field& object, DVec2 size) {
  if (object["text"]) return Shape{};
  if (object["point"].is_true()) return Shape{{DVec2(0)}};
  if (object["ellipse"].is_true() && size != DVec2(0)) return rounded_box(size, size / 2.0);
  if (object["capsule"].is_true() && size != DVec2(0)) return rounded_box(size, DVec2(std::min(size.x, size.y) / 2));
  const Field points = object["polygon"] ? object["polygon"] : object["polyline"];
  if (!points) return std::nullopt;
  Shape shape{{}, static_cast<bool>(object["polygon"])};
  for (std::size_t i = 0; i < points.size(); ++i) shape.points.push_back(pair_of(points.at(i), "x", "y"));
  return shape;
}

Shape rectangle(DVec2 size) {
  if (size == DVec2(0)) return {{size}};
  return size.x == 0 || size.y == 0 ? Shape{{DVec2(0), size}, false} : Shape::box(DVec2(0), size);
}

DVec2 anchor_of(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto place = [](bool first, bool last) { return first ? 0 : last ? 1 : 0.5; };
  return {place(alignment.ends_with("left"), alignment.ends_with("right")),
          place(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// Infinite if the file does not say. A collection of images has only the tiles that it lists.
double tile_count(const Field& entry, DVec2 tile_size) {
  const Field tiles = entry["tiles"];
  if (!entry["image"] && tiles.is_list() && tiles.size() > 0 && tiles.at(0)["image"]) return 0;
  const DVec2 fitting = glm::floor(pair_of(entry, "imagewidth", "imageheight") / tile_size);
  const double count = entry["tilecount"].number_or(fitting.x * fitting.y);
  return count > 0 ? count : INFINITY;
}

/// A tile as it is drawn, flips and all, with its top left corner at zero.
struct Stamp {
  Item item;
  DVec2 size{};
  const Tileset* tileset = nullptr;
  bool missing = false;  ///< Its tileset has no such tile.
};

Stamp stamp_of(std::uint32_t gid, const Tilesets& tilesets) {
  const auto after = tilesets.upper_bound(gid & id_bits);
  if (after == tilesets.begin()) importing::reject_damaged(fmt::format("tile {} is in no tileset", gid & id_bits));
  const auto& [first, tileset] = *std::prev(after);
  const auto known = tileset->tiles.find((gid & id_bits) - first);
  Stamp stamp{{}, {}, tileset, known == tileset->tiles.end() && (gid & id_bits) - first >= tileset->count};
  stamp.item = known != tileset->tiles.end() ? known->second
                                             : Item{tileset->traits, "", Shape::box(DVec2(0), tileset->tile_size)};
  const auto turned = [gid](DVec2 point) { return (gid & flipped_diagonally) != 0 ? DVec2(point.y, point.x) : point; };
  stamp.size = turned(stamp.item.shape.bounds().max);
  move_points(stamp.item, [&](DVec2 point) {
    point = turned(point);
    return DVec2((gid & flipped_across) != 0 ? stamp.size.x - point.x : point.x,
                 (gid & flipped_down) != 0 ? stamp.size.y - point.y : point.y);
  });
  return stamp;
}

class TiledReader {
 public:
  void add_map(const Field& map, const Path& path, DVec2 origin) {
    if (const std::string kind = map["orientation"].label(); !kind.empty() && kind != "orthogonal") {
      reject(
          ErrorCode::unsupported,
          fmt::format("its orientation is {}; Wend reads only orthogonal maps, as platformers use", in_quotes(kind)));
    }
    cell_size_ = {map["tilewidth"].number(), map["tileheight"].number()};
    if (!(std::min(cell_size_.x, cell_size_.y) >= 1 && std::max(cell_size_.x, cell_size_.y) <= 1e6)) {
      importing::reject_damaged(fmt::format("its tiles are {} by {} pixels", cell_size_.x, cell_size_.y));
    }
    if (++maps_ == 1) sketch_.tile_size = cell_size_.y;
    infinite_ = map["infinite"].is_true();
    path_ = path;
    open_ = {identity(path)};
    count_cells(map["layers"]);
    tilesets_.clear();
    const Field list = map["tilesets"];
    for (std::size_t i = 0; i < list.size(); ++i) add_tileset(list.at(i), path, tilesets_);
    add_layers(map["layers"],
               {.origin = origin, .map_corner = origin + DVec2(0, coordinate(map["height"]) * cell_size_.y)});
  }

  Sketch take() { return std::move(sketch_); }

 private:
  /// Tiled keeps tiles whose tileset has shrunk, so they are no error.
  Stamp stamp_at(std::uint64_t gid, const Tilesets& tilesets) {
    Stamp stamp = stamp_of(static_cast<std::uint32_t>(gid), tilesets);
    if (stamp.missing && warned_of_.insert(stamp.tileset).second) {
      sketch_.warnings.push_back(
          fmt::format("tile {} is not in its tileset {}, so it and any like it are taken for plain tiles; check that "
                      "the tileset is the one that the map was drawn with",
                      gid & id_bits, in_quotes(stamp.tileset->name)));
    }
    return stamp;
  }

  static Path identity(const Path& path) {
    std::error_code failed;
    const Path resolved = std::filesystem::weakly_canonical(path, failed);
    return failed ? path : resolved;
  }

  /// Reads a file once, however often it is named.
  template <class T, class Read>
  const T& cached(std::map<Path, T>& cache, std::string_view kind, const Field& name, const Path& from,
                  const Read& read) {
    return *within(fmt::format("{} {}", kind, in_quotes(name.text())), [&] {
      const Path path = side_path(name.text(), from);
      const Path key = identity(path);
      if (const auto found = cache.find(key); found != cache.end()) return &found->second;
      if (std::ranges::count(open_, key) > 0 || open_.size() > max_depth) {
        reject(ErrorCode::invalid_data, "it refers to itself, directly or through other files; remove the reference");
      }
      open_.push_back(key);
      T value = read(read_side_file(path), path);
      open_.pop_back();
      return &cache.emplace(key, std::move(value)).first->second;
    });
  }

  void add_tileset(const Field& entry, const Path& file, Tilesets& tilesets) {
    tilesets[static_cast<std::uint32_t>(entry["firstgid"].whole_or(1))] = tileset_of(entry, file);
  }

  const Tileset* tileset_of(const Field& entry, const Path& file) {
    if (!entry["source"]) return embedded_.emplace_back(std::make_unique<Tileset>(read_tileset(entry, file))).get();
    return cached(external_, "tileset", entry["source"], file, [this](const JsonDocument& document, const Path& path) {
      const std::string type = document.root()["type"].label();
      if (!type.empty() && type != "tileset") reject(ErrorCode::invalid_data, "it is not a tileset; check the name");
      return tileset_of(document.root(), path);
    });
  }

  Tileset read_tileset(const Field& entry, const Path& file) {
    Item shared;
    add_properties(entry["properties"], shared, allowance_);
    Tileset tileset{shared.traits, glm::max(pair_of(entry, "tilewidth", "tileheight", cell_size_), 1.0),
                    pair_of(entry["tileoffset"], "x", "y"), anchor_of(entry["objectalignment"].label()),
                    entry["tilerendersize"].label() == "grid"};
    tileset.count = tile_count(entry, tileset.tile_size);
    tileset.name = entry["name"].label();
    const auto tile_at = [&](std::uint64_t id) -> Item& {
      const Item plain{shared.traits, "", Shape::box(DVec2(0), tileset.tile_size)};
      allowance_.spend(plain.traits);
      return tileset.tiles.try_emplace(static_cast<std::uint32_t>(id), plain).first->second;
    };
    // Before Tiled 1.2, JSON kept tiles and their properties in objects, by id.
    const auto id_of = [](const std::string& key) { return std::strtoull(key.c_str(), nullptr, 10); };
    const Field tiles = entry["tiles"];
    if (tiles.is_object()) {
      for (const auto& [key, unused] : tiles.properties()) read_tile(tiles[key], file, tile_at(id_of(key)));
    } else {
      for (std::size_t i = 0; i < tiles.size(); ++i) read_tile(tiles.at(i), file, tile_at(tiles.at(i)["id"].whole()));
    }
    for (const auto& [key, unused] : entry["tileproperties"].properties()) {
      add_properties(entry["tileproperties"][key], tile_at(id_of(key)), allowance_);
    }
    return tileset;
  }

  void read_tile(const Field& entry, const Path& file, Item& tile) {
    add_traits(entry, tile, allowance_);
    const std::string image = entry["image"].label();
    tile.image = image.substr(image.find_last_of("/\\") + 1);
    tile.image = tile.image.substr(0, tile.image.rfind('.'));
    const DVec2 whole = pair_of(entry, "imagewidth", "imageheight", tile.shape.bounds().max);
    tile.shape = Shape::box(DVec2(0), glm::max(pair_of(entry, "width", "height", whole), 1.0));
    const Field objects = entry["objectgroup"]["objects"];
    for (std::size_t i = 0; i < objects.size(); ++i) {
      Item piece = read_object(objects.at(i), file, {});
      if (piece.shape.points.size() > 1) tile.pieces.push_back({std::move(piece.traits), std::move(piece.shape)});
    }
  }

  const Template& template_of(const Field& name, const Path& file) {
    return cached(templates_, "template", name, file, [this](const JsonDocument& document, const Path& path) {
      Template result{document, {}};
      const Field object = document.root()["object"];
      if (!object) reject(ErrorCode::invalid_data, "it is not a template; check the name");
      if (object["template"]) {
        template_of(object["template"], path);
        reject(ErrorCode::unsupported, "it is made from another template; detach it from that one");
      }
      if (document.root()["tileset"]) add_tileset(document.root()["tileset"], path, result.tilesets);
      return result;
    });
  }

  Item read_object(const Field& object, const Path& file, const Tilesets& tilesets) {
    const Template* model = object["template"] ? &template_of(object["template"], file) : nullptr;
    const Field base = model != nullptr ? model->document.root()["object"] : Field(nullptr, "");
    const DVec2 size = pair_of(object, "width", "height", pair_of(base, "width", "height"));
    Item item;
    if (object["gid"] || (model != nullptr && base["gid"])) {
      Stamp stamp =
          object["gid"] ? stamp_at(object["gid"].whole(), tilesets) : stamp_at(base["gid"].whole(), model->tilesets);
      const DVec2 drawn = size.x > 0 && size.y > 0 ? size : stamp.size;
      item = std::move(stamp.item);
      move_points(item, [&](DVec2 point) {
        return (point + stamp.tileset->offset) * (drawn / stamp.size) - stamp.tileset->anchor * drawn;
      });
    } else {
      std::optional<Shape> own = shape_of(object, size);
      item.shape = own ? std::move(*own) : shape_of(base, size).value_or(rectangle(size));
    }
    add_traits(base, item, allowance_);
    add_traits(object, item, allowance_);
    if (object["id"]) item.id = fmt::to_string(object["id"].whole());
    item.origin = pair_of(object, "x", "y");
    const DVec2 turn = internal::direction_of(coordinate(object["rotation"], coordinate(base["rotation"])));
    move_points(item, [&](DVec2 point) { return item.origin + turn * point.x + DVec2(-turn.y, turn.x) * point.y; });
    allowance_.spend(item);
    return item;
  }

  /// A tile stands in its cell's lower left corner, whatever its size.
  Item tile_in_cell(std::uint32_t gid) {
    if (tilesets_.empty()) return {{}, "", Shape::box(DVec2(0), cell_size_)};
    Stamp stamp = stamp_at(gid, tilesets_);
    const DVec2 drawn = stamp.tileset->fits_grid ? cell_size_ : stamp.size;
    const DVec2 corner(0, cell_size_.y - drawn.y);
    move_points(stamp.item, [&](DVec2 point) { return corner + point * (drawn / stamp.size) + stamp.tileset->offset; });
    // A picture that only overhangs its cell collides as the cell.
    const DVec2 cells = drawn / cell_size_;
    stamp.item.shape =
        cells == glm::floor(cells) ? Shape::box(corner, corner + drawn) : Shape::box(DVec2(0), cell_size_);
    return std::move(stamp.item);
  }

  void add_cells(const Field& entry, Layer& layer) {
    std::map<std::uint32_t, std::uint32_t> kinds;
    const auto add_block = [&](const Field& block, DVec2 first) {
      const std::uint64_t width = block["width"].whole();
      const std::uint64_t size = width * block["height"].whole();
      const std::vector<std::uint32_t> gids = decode_tiles(block["data"], entry, static_cast<std::size_t>(size));
      for (std::size_t i = 0; i < gids.size(); ++i) {
        if ((gids[i] & id_bits) == 0) continue;
        const auto [kind, is_new] = kinds.try_emplace(gids[i], static_cast<std::uint32_t>(kinds.size()));
        if (is_new) allowance_.spend(layer.items.emplace_back(tile_in_cell(gids[i])));
        layer.cells.push_back({static_cast<std::int32_t>(first.x) + static_cast<std::int32_t>(i % width),
                               static_cast<std::int32_t>(first.y) + static_cast<std::int32_t>(i / width),
                               kind->second});
      }
    };
    for_each_block(entry, add_block);
  }

  template <class Visit>
  void for_each_block(const Field& layer, const Visit& visit) const {
    const Field chunks = layer["chunks"];
    for (std::size_t i = 0; i < chunks.size(); ++i) visit(chunks.at(i), pair_of(chunks.at(i), "x", "y"));
    const Field data = layer["data"];
    const bool blank = !data || (data.is_list() ? data.size() == 0 : importing::trimmed(data.text()).empty());
    if (!chunks && !(infinite_ && blank)) visit(layer, DVec2(0));
  }

  /// All the layers are counted before any is unpacked.
  void count_cells(const Field& list, std::size_t depth = 0) {
    importing::check_limit(depth, max_depth, "groups in groups");
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Field entry = list.at(i);
      const std::string type = entry["type"].label();
      if (type == "group") count_cells(entry["layers"], depth + 1);
      if (type != "tilelayer") continue;
      within("layer " + in_quotes(entry["name"].label()), [&] {
        for_each_block(entry, [this](const Field& block, DVec2 /*first*/) {
          allowance_.spend_cells(block["width"].whole() * block["height"].whole());
        });
      });
    }
  }

  void add_objects(const Field& list, Layer& layer) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      Item& item = layer.items.emplace_back(read_object(list.at(i), path_, tilesets_));
      item.origin += layer.origin;
      item.map = maps_;
      move_points(item, [&layer](DVec2 point) { return point + layer.origin; });
    }
  }

  void add_layers(const Field& list, const Layer& group) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Field entry = list.at(i);
      Item own;
      add_traits(entry, own, allowance_, /*type_is_class=*/false);
      allowance_.spend(own);
      allowance_.spend(group.lineage);
      Layer layer = group;
      layer.lineage.insert(layer.lineage.begin(), own.traits);
      layer.origin += pair_of(entry, "offsetx", "offsety");
      layer.cell_size = cell_size_;
      layer.parallax = layer.parallax || pair_of(entry, "parallaxx", "parallaxy", DVec2(1)) != DVec2(1);
      const std::string type = entry["type"].label();
      if (type == "group") add_layers(entry["layers"], layer);
      if (type != "tilelayer" && type != "objectgroup") continue;
      within("layer " + in_quotes(layer.name()),
             [&] { type == "tilelayer" ? add_cells(entry, layer) : add_objects(entry["objects"], layer); });
      importing::check_limit(sketch_.layers.size() + 1, max_layers, "layers");
      sketch_.layers.push_back(std::move(layer));
    }
  }

  Sketch sketch_;
  Path path_;
  DVec2 cell_size_{1};
  bool infinite_ = false;
  Tilesets tilesets_;
  std::vector<std::unique_ptr<Tileset>> embedded_;
  std::map<Path, const Tileset*> external_;
  std::map<Path, Template> templates_;
  std::vector<Path> open_;
  std::set<const Tileset*> warned_of_;
  std::size_t maps_ = 0;
  Allowance allowance_;
};

}  // namespace

Sketch read_tiled(const Field& map, const Path& path) {
  TiledReader reader;
  reader.add_map(map, path, DVec2(0));
  return reader.take();
}

Sketch read_tiled(const std::vector<WorldMap>& maps, const Path& world) {
  Allowance files;
  for (const WorldMap& map : maps) {
    files.spend_file(within("map " + in_quotes(map.file), [&] { return side_path(map.file, world); }));
  }
  TiledReader reader;
  for (const WorldMap& map : maps) {
    within("map " + in_quotes(map.file), [&] {
      const Path path = side_path(map.file, world);
      const JsonDocument document = read_side_file(path);
      const Field root = document.root();
      if (root["type"].label() != "map" && !root["layers"]) {
        reject(ErrorCode::invalid_data, "it is not a Tiled map; check the name");
      }
      reader.add_map(root, path, map.origin);
    });
  }
  return reader.take();
}

}  // namespace wend::import2d
