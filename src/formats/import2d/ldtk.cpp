#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/import/text.hpp"
#include "formats/import2d/allowance.hpp"
#include "formats/import2d/readers.hpp"
#include "formats/settings/nearest_name.hpp"

namespace wend::import2d {
namespace {

using importing::in_quotes;

std::vector<Field> entries(const Field& list) {
  std::vector<Field> result;
  result.reserve(list.size());
  for (std::size_t i = 0; i < list.size(); ++i) result.push_back(list.at(i));
  return result;
}

/// The definition whose `key` is spelled as `wanted` is. It is absent if there is none.
Field definition(const Field& list, std::string_view key, const Field& wanted) {
  for (const Field& entry : entries(list)) {
    if (wanted && entry[key].label() == wanted.label()) return entry;
  }
  return {nullptr, ""};
}

DVec2 pair_of(const Field& list, DVec2 fallback = DVec2(0)) {
  return {coordinate(list.at(0), fallback.x), coordinate(list.at(1), fallback.y)};
}

struct PlacedLevel {
  Field level;
  DVec2 origin{};
  double depth = 0;
};

/// The file gives no places in a linear layout, whose levels follow each other.
std::vector<PlacedLevel> place_levels(const Field& world) {
  const std::string layout = world["worldLayout"].label();
  std::vector<PlacedLevel> placed;
  DVec2 next(0);
  for (const Field& level : entries(world["levels"])) {
    const bool linear = layout.starts_with("Linear") || !level["worldX"];
    const DVec2 origin = linear ? next : DVec2(coordinate(level["worldX"]), coordinate(level["worldY"]));
    placed.push_back({level, origin, coordinate(level["worldDepth"])});
    next += layout == "LinearVertical" ? DVec2(0, coordinate(level["pxHei"])) : DVec2(coordinate(level["pxWid"]), 0);
  }
  return placed;
}

class LdtkReader {
 public:
  LdtkReader(const Field& project, std::filesystem::path path)
      : project_(project), definitions_(project["defs"]), path_(std::move(path)) {}

  Sketch read(std::string_view chosen) {
    if (project_["layerInstances"]) {
      sketch_.warnings.emplace_back("a lone level file does not name its IntGrid values; give the .ldtk project");
      add_level(project_, DVec2(0));
    } else {
      const std::vector<PlacedLevel> levels = choose(chosen);
      for (const auto pass : {&LdtkReader::count_file, &LdtkReader::open_level}) {
        for (const PlacedLevel& placed : levels) {
          within("level " + in_quotes(placed.level["identifier"].label()), [&] { (this->*pass)(placed); });
        }
      }
    }
    const double preset = coordinate(project_["defaultGridSize"], 16);
    sketch_.tile_size = grid_size_ > 0 ? grid_size_ : std::max(preset, 1.0);
    return std::move(sketch_);
  }

 private:
  /// Worlds, and a world's depths, lie over one another, so only one is read.
  std::vector<PlacedLevel> choose(std::string_view chosen) {
    const std::vector<Field> worlds =
        project_["worlds"].size() > 0 ? entries(project_["worlds"]) : std::vector{project_};
    std::vector<std::string> by_name;
    std::vector<std::string> by_depth;
    for (const std::string& pattern : patterns_in(chosen)) {
      (importing::ascii_lower(pattern).starts_with("depth=") ? by_depth : by_name).push_back(pattern);
    }
    std::vector<std::string> names;
    std::vector<std::string> fitting_worlds;
    std::vector<PlacedLevel> levels;
    for (const Field& world : worlds) {
      const std::string world_name = world["identifier"].label();
      if (!world_name.empty()) names.push_back(world_name);
      std::vector<PlacedLevel> wanted;
      for (const PlacedLevel& placed : place_levels(world)) {
        names.push_back(placed.level["identifier"].label());
        if ((fits_any(by_name, names.back()) || fits_any(by_name, world_name)) &&
            fits_any(by_depth, fmt::format("depth={}", placed.depth))) {
          wanted.push_back(placed);
        }
      }
      if (!wanted.empty()) fitting_worlds.push_back(in_quotes(world_name));
      if (levels.empty()) levels = std::move(wanted);
    }
    if (levels.empty()) {
      if (chosen.empty()) importing::reject(ErrorCode::nothing_walkable, "it has no level; draw one");
      importing::reject(ErrorCode::invalid_argument,
                        fmt::format("--level is {}, which is no level, world or depth in it; {}", in_quotes(chosen),
                                    suggest(chosen, names)));
    }
    if (fitting_worlds.size() > 1) {
      sketch_.warnings.push_back(fmt::format("only the world {} is read; choose another with --level: {:.300}",
                                             fitting_worlds.front(),
                                             fmt::to_string(fmt::join(std::span(fitting_worlds).subspan(1), ", "))));
    }
    const double depth = std::ranges::min(levels, {}, [](const PlacedLevel& at) { return std::abs(at.depth); }).depth;
    const auto other = std::ranges::find_if(levels, [depth](const PlacedLevel& at) { return at.depth != depth; });
    if (other != levels.end()) {
      const double other_depth = other->depth;
      const std::size_t left_out = std::erase_if(levels, [depth](const PlacedLevel& at) { return at.depth != depth; });
      sketch_.warnings.push_back(
          fmt::format("only the levels at depth {} are read, which leaves out {}; --level depth={} reads that depth",
                      depth, left_out, other_depth));
    }
    return levels;
  }

  void count_file(const PlacedLevel& placed) {
    const Field file = placed.level["externalRelPath"];
    if (placed.level["layerInstances"] || !file) return;
    within("file " + in_quotes(file.text()), [&] { allowance_.spend_file(side_path(file.text(), path_)); });
  }

  void open_level(const PlacedLevel& placed) {
    const Field file = placed.level["externalRelPath"];
    if (placed.level["layerInstances"] || !file) return add_level(placed.level, placed.origin);
    within("file " + in_quotes(file.text()), [&] {
      const JsonDocument document = read_side_file(side_path(file.text(), path_));
      add_level(document.root(), placed.origin);
    });
  }

  void add_level(const Field& level, DVec2 origin) {
    if (!level["layerInstances"]) level["layerInstances"].reject("is missing");
    for (const Field& entry : entries(level["layerInstances"])) {
      Layer layer{{{entry["__identifier"].label()}}};
      within("layer " + in_quotes(layer.name()), [&] {
        layer.origin = origin + DVec2(coordinate(entry["__pxTotalOffsetX"], coordinate(entry["pxOffsetX"])),
                                      coordinate(entry["__pxTotalOffsetY"], coordinate(entry["pxOffsetY"])));
        layer.cell_size = DVec2(coordinate(entry["__gridSize"]));
        if (layer.cell_size.x < 1) entry["__gridSize"].reject("is not 1 or more");
        const Field model = definition(definitions_["layers"], "identifier", entry["__identifier"]);
        layer.parallax = coordinate(model["parallaxFactorX"]) != 0 || coordinate(model["parallaxFactorY"]) != 0;
        if (entry["__type"].label() == "IntGrid") add_values(entry, model, layer);
        if (entry["__type"].label() == "Tiles") add_tiles(entry, layer);
        if (entry["__type"].label() != "Entities") return;
        for (const Field& entity : entries(entry["entityInstances"])) add_entity(entity, layer);
      });
      importing::check_limit(sketch_.layers.size() + 1, max_layers, "layers");
      sketch_.layers.push_back(std::move(layer));
    }
  }

  static Item value_item(std::uint64_t value, const Field& model, DVec2 cell_size) {
    Item item{{}, "", Shape::box(DVec2(0), cell_size), {}, static_cast<int>(std::min<std::uint64_t>(value, 1U << 30))};
    const std::vector<Field> known = entries(model["intGridValues"]);
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (known[i]["value"].whole_or(i + 1) != value) continue;
      item.traits.name = known[i]["identifier"].label();
      item.traits.type = definition(model["intGridValuesGroups"], "uid", known[i]["groupUid"])["identifier"].label();
    }
    return item;
  }

  void add_values(const Field& entry, const Field& model, Layer& layer) {
    if (grid_size_ == 0) grid_size_ = layer.cell_size.y;
    const std::uint64_t width = entry["__cWid"].whole();
    const std::uint64_t size = width * entry["__cHei"].whole();
    allowance_.spend_cells(size);
    std::map<std::uint64_t, std::uint32_t> kinds;
    const auto add = [&](std::uint64_t place, std::uint64_t value) {
      if (value == 0) return;
      if (place >= size) importing::reject_damaged(fmt::format("cell {} lies outside it", place));
      const auto [kind, is_new] = kinds.try_emplace(value, static_cast<std::uint32_t>(kinds.size()));
      if (is_new) allowance_.spend(layer.items.emplace_back(value_item(value, model, layer.cell_size)));
      layer.cells.push_back(
          {static_cast<std::int32_t>(place % width), static_cast<std::int32_t>(place / width), kind->second});
    };
    const Field values = entry["intGridCsv"];
    if (!values) {  // Before LDtk 0.8 only the cells in use were listed, with values from 0.
      for (const Field& cell : entries(entry["intGrid"])) add(cell["coordId"].whole(), cell["v"].whole() + 1);
      return;
    }
    if (values.size() != size) values.reject(fmt::format("has {} values where its size needs {}", values.size(), size));
    for (std::size_t i = 0; i < values.size(); ++i) add(i, values.at(i).whole());
  }

  /// A tile's enum tags become properties that are true.
  void add_tiles(const Field& entry, Layer& layer) {
    allowance_.spend_cells(entry["gridTiles"].size());
    std::map<std::uint64_t, Traits> tagged;
    const Field tileset = definition(definitions_["tilesets"], "uid", entry["__tilesetDefUid"]);
    for (const Field& tag : entries(tileset["enumTags"])) {
      for (const Field& id : entries(tag["tileIds"])) {
        tagged[id.whole()].properties.push_back({tag["enumValueId"].label(), "true"});
      }
    }
    std::map<std::uint64_t, std::uint32_t> kinds;
    for (const Field& tile : entries(entry["gridTiles"])) {
      const std::uint64_t id = tile["t"].whole_or(0);
      const auto [kind, is_new] = kinds.try_emplace(id, static_cast<std::uint32_t>(kinds.size()));
      if (is_new)
        allowance_.spend(layer.items.emplace_back(Item{tagged[id], "", Shape::box(DVec2(0), layer.cell_size)}));
      const DVec2 cell = glm::floor(pair_of(tile["px"]) / layer.cell_size);
      layer.cells.push_back({static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y), kind->second});
    }
  }

  void add_entity(const Field& entity, Layer& layer) {
    const Field model = definition(definitions_["entities"], "identifier", entity["__identifier"]);
    const DVec2 size(coordinate(entity["width"], coordinate(model["width"], layer.cell_size.x)),
                     coordinate(entity["height"], coordinate(model["height"], layer.cell_size.y)));
    const DVec2 pivot = pair_of(entity["__pivot"], {coordinate(model["pivotX"]), coordinate(model["pivotY"])});
    const DVec2 at = pair_of(entity["px"], {coordinate(entity["x"]), coordinate(entity["y"])});
    Item& item = layer.items.emplace_back();
    item.traits.type = entity["__identifier"].label();
    item.id = entity["iid"].label();
    item.origin = layer.origin + at - pivot * size;
    item.shape = Shape::box(item.origin, item.origin + size);
    for (const Field& tag : entries(entity["__tags"] ? entity["__tags"] : model["tags"])) {
      item.traits.properties.push_back({tag.label(), "true"});
    }
    const DVec2 cell = pair_of(entity["__grid"], glm::floor(at / layer.cell_size));
    for (const Field& field : entries(entity["fieldInstances"])) {
      const Field value = field["__value"];
      if (value && !value.is_list() && !value.is_object()) {
        item.traits.properties.push_back({field["__identifier"].label(), value.label()});
      }
      for (const Field& one : value.is_list() ? entries(value) : std::vector{value}) {
        if (one.find("entityIid")) item.targets.push_back(one["entityIid"].label());
        if (!one.find("cx")) continue;
        item.path.push_back((DVec2(coordinate(one["cx"]), coordinate(one["cy"])) - cell) * layer.cell_size);
      }
    }
    allowance_.spend(item);
  }

  Field project_;
  Field definitions_;
  std::filesystem::path path_;
  Sketch sketch_;
  double grid_size_ = 0;
  Allowance allowance_;
};

}  // namespace

Sketch read_ldtk(const Field& project, const std::filesystem::path& path, std::string_view chosen) {
  return LdtkReader(project, path).read(chosen);
}

}  // namespace wend::import2d
