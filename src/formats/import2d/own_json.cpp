#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/import/text.hpp"
#include "formats/import2d/builders.hpp"
#include "formats/import2d/readers.hpp"
#include "formats/scene/fields.hpp"
#include "formats/settings/nearest_name.hpp"

namespace wend::import2d {
namespace {

using namespace scenes;
using Points = std::vector<DVec2>;

constexpr std::size_t max_entries = 1'000'000;
constexpr std::size_t max_outline = 1024;
constexpr double least_size = 0.001;

struct SolidEntry {
  Where where;
  Points box;
  std::optional<DVec2> circle;
  Points capsule;
  Points polygon;
  Points chain;
  Points one_way;
  std::vector<Points> holes;
  std::optional<double> radius;
  std::optional<double> rotation;
};

struct PlatformEntry {
  Where where;
  Word name;
  std::vector<SolidEntry> solids;
  Route2 route{{}, 0, 0};
};

struct LadderEntry {
  Where where;
  Points box;
};

struct LinkEntry {
  Where where;
  Word name;
  Word kind;
  Link2 link;
  std::vector<Word> tags;
  std::vector<Word> on;
};

struct MarkerEntry {
  Where where;
  Word name;
  Points box;
  Points polygon;
  std::vector<Word> tags;
  Word on;
};

struct SpawnEntry {
  Where where;
  Word name;
  DVec2 position{};
};

struct LevelEntry2 {
  Where where;
  int version = 1;
  bool y_down = false;
  double tile_size = 1;
  std::vector<Word> tiles;
  std::vector<SolidEntry> solids;
  std::vector<PlatformEntry> platforms;
  std::vector<LadderEntry> ladders;
  std::vector<LinkEntry> links;
  std::vector<MarkerEntry> markers;
  std::vector<SpawnEntry> spawns;
};

scenes::Field xy(DVec2& target) {
  const auto read = [&target](const Node& node, const Where& where) {
    const auto fits = [](const Node& child) {
      return child.kind == Node::Kind::number && std::abs(child.number) <= max_coordinate;
    };
    if (node.kind != Node::Kind::list || node.children.size() != 2 || !std::ranges::all_of(node.children, fits)) {
      reject_value(node, where, "[x, y], each within 1e6");
    }
    target = {node.children[0].number, node.children[1].number};
  };
  return {read, {}};
}

scenes::Field points(Points& target, std::size_t min, std::size_t max = max_entries) {
  return list(target, xy, max, min);
}
scenes::Field words(std::vector<Word>& target, std::size_t max) { return list(target, word, max); }

scenes::Field solid(SolidEntry& entry) {
  return record(entry.where, {{"box", points(entry.box, 2, 2)},
                              {"circle", maybe(entry.circle, xy)},
                              {"capsule", points(entry.capsule, 2, 2)},
                              {"polygon", points(entry.polygon, 3)},
                              {"chain", points(entry.chain, 2)},
                              {"one_way", points(entry.one_way, 2)},
                              {"holes", list(
                                            entry.holes, [](Points& hole) { return points(hole, 3); }, max_entries)},
                              {"radius", number(entry.radius, least_size, max_coordinate)},
                              {"rotation", number(entry.rotation, -360, 360)}});
}

scenes::Field platform(PlatformEntry& entry) {
  return record(entry.where, {{"name", word(entry.name)},
                              {"solids", list(entry.solids, solid, max_entries, 1), "They are its shape.", true},
                              {"route", points(entry.route.stops, 1), "It lists the places of its origin.", true},
                              {"speed", number(entry.route.speed, least_size, max_coordinate)},
                              {"wait", number(entry.route.wait, 0, max_coordinate)}});
}

scenes::Field ladder(LadderEntry& entry) {
  return record(entry.where, {{"box", points(entry.box, 2, 2), "It has two opposite corners.", true}});
}

scenes::Field link(LinkEntry& entry) {
  Link2& target = entry.link;
  return record(entry.where, {{"name", word(entry.name)},
                              {"points", points(target.points, 2, max_link_points), "It joins them.", true},
                              {"kind", word(entry.kind)},
                              {"one_way", flag(target.one_way)},
                              {"enabled", flag(target.enabled)},
                              {"cost", number(target.cost, 0, 1e9)},
                              {"wait", number(target.wait, 0, max_coordinate)},
                              {"clearance", number(target.clearance, 0, max_coordinate)},
                              {"reach", number(target.reach, least_size, max_coordinate)},
                              {"tags", words(entry.tags, max_tags)},
                              {"on", words(entry.on, max_link_points)}});
}

scenes::Field marker(MarkerEntry& entry) {
  return record(entry.where, {{"name", word(entry.name)},
                              {"box", points(entry.box, 2, 2)},
                              {"polygon", points(entry.polygon, 3, max_outline)},
                              {"tags", words(entry.tags, max_tags), "The ground in it gets them.", true},
                              {"on", word(entry.on)}});
}

scenes::Field spawn(SpawnEntry& entry) {
  return record(entry.where,
                {{"name", word(entry.name)}, {"position", xy(entry.position), "Its feet are there.", true}});
}

scenes::Field whole_level(LevelEntry2& entry) {
  return record(entry.where, {{"version", whole_number(entry.version, 1, 1)},
                              {"y_down", flag(entry.y_down)},
                              {"tile_size", number(entry.tile_size, 0.01, max_coordinate)},
                              {"tiles", words(entry.tiles, max_entries)},
                              {"solids", list(entry.solids, solid, max_entries)},
                              {"platforms", list(entry.platforms, platform, max_platforms)},
                              {"ladders", list(entry.ladders, ladder, max_entries)},
                              {"links", list(entry.links, link, max_entries)},
                              {"markers", list(entry.markers, marker, max_entries)},
                              {"spawns", list(entry.spawns, spawn, max_entries)}});
}

/// The rows of characters, as a grid of named values.
Sketch sketch_of(const LevelEntry2& entry) {
  constexpr std::string_view signs = "#=H/\\~^";
  std::uint64_t cells = 0;
  for (const Word& row : entry.tiles) {
    cells += row.text.size();
    if (cells <= max_cells) continue;
    row.where.reject(fmt::format("it is past the limit of {} tiles; split the level", max_cells),
                     ErrorCode::limit_exceeded);
  }
  const DVec2 size(entry.tile_size);
  const double top = entry.y_down ? 0 : -size.y * static_cast<double>(entry.tiles.size());
  Layer layer{{{"tiles"}}, false, {0, top}, size, {}, {}};
  for (const char* name : {"solid", "one-way", "ladder", "slope", "slope", "water", "hazard"}) {
    layer.items.push_back({{"", name, {}}, "", Shape::box(DVec2(0), size)});
  }
  layer.items[signs.find('/')].pieces = {{{}, {{{size.x, 0}, size, {0, size.y}}}}};
  layer.items[signs.find('\\')].pieces = {{{}, {{DVec2(0), size, {0, size.y}}}}};
  std::vector<Item> kinds = std::exchange(layer.items, {});
  std::string seen;
  for (std::size_t y = 0; y < entry.tiles.size(); ++y) {
    const std::string& row = entry.tiles[y].text;
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (row[x] == '.' || row[x] == ' ') continue;
      if (signs.find(row[x]) == std::string_view::npos) {
        entry.tiles[y].where.reject(fmt::format("character {} is {}; give one of {}, or a dot or a space", x + 1,
                                                importing::in_quotes(row.substr(x, 1)), signs));
      }
      if (seen.find(row[x]) == std::string::npos) {
        seen += row[x];
        layer.items.push_back(kinds[signs.find(row[x])]);
      }
      layer.cells.push_back(
          {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y), static_cast<std::uint32_t>(seen.find(row[x]))});
    }
  }
  return {entry.tile_size, {std::move(layer)}, {}};
}

class OwnLevel {
 public:
  explicit OwnLevel(const LevelEntry2& entry) : level_(interpret(sketch_of(entry), {}, /*needs_ground=*/false)) {
    Layout2& layout = level_.layout;
    layout.y_down = entry.y_down;
    add_solids(entry.solids, level_.colliders.front());
    for (const PlatformEntry& item : entry.platforms) add_platform(item);
    for (const LadderEntry& item : entry.ladders) {
      const Bounds box = Shape{flipped(item.box)}.bounds();
      layout.ladders.push_back(ladder_in(Shape{{upright(box.min), upright(box.max)}}.bounds()));
    }
    for (const LinkEntry& item : entry.links) add_link(item);
    for (const MarkerEntry& item : entry.markers) add_marker(item);
    for (const SpawnEntry& item : entry.spawns)
      layout.spawns.push_back({item.name.text, layout.flipped(item.position)});
    if (entry.solids.empty() && entry.platforms.empty() && level_.colliders.front().grids.empty()) {
      entry.where.reject(R"(nothing in it is solid; give "tiles" or "solids")", ErrorCode::nothing_walkable);
    }
  }

  ImportedLevel2 take() { return std::move(level_); }

 private:
  [[nodiscard]] Points flipped(Points list) const {
    for (DVec2& at : list) at = level_.layout.flipped(at);
    return list;
  }

  [[nodiscard]] ColliderShape shape_of(const SolidEntry& entry) const {
    const bool round = entry.circle || !entry.capsule.empty();
    const auto given = std::ranges::count(std::array{entry.box.empty(), !entry.circle, entry.capsule.empty(),
                                                     entry.polygon.empty(), entry.chain.empty(), entry.one_way.empty()},
                                          false);
    if (given != 1) entry.where.reject("give just one of box, circle, capsule, polygon, chain and one_way");
    if (round != entry.radius.has_value())
      entry.where.reject("a circle or a capsule has a radius, and nothing else has");
    if (entry.rotation && entry.box.empty()) entry.where.reject("only a box has a rotation");
    if (!entry.holes.empty() && entry.polygon.empty()) entry.where.reject("only a polygon has holes");
    if (entry.circle) return CircleCollider{level_.layout.flipped(*entry.circle), *entry.radius};
    if (round) return CapsuleCollider{flipped(entry.capsule)[0], flipped(entry.capsule)[1], *entry.radius};
    if (!entry.chain.empty()) return ChainCollider{flipped(entry.chain)};
    if (!entry.one_way.empty()) return OneWayCollider{flipped(entry.one_way)};
    if (entry.box.empty()) {
      PolygonCollider polygon{flipped(entry.polygon), entry.holes};
      for (Points& hole : polygon.holes) hole = flipped(hole);
      return polygon;
    }
    const Bounds box = Shape{flipped(entry.box)}.bounds();
    if (box.min.x == box.max.x || box.min.y == box.max.y)
      entry.where.reject("the box has no area; give opposite corners");
    const double turn = entry.rotation.value_or(0);
    return BoxCollider{(box.min + box.max) / 2.0, box.max - box.min, level_.layout.y_down ? -turn : turn};
  }

  void add_solids(const std::vector<SolidEntry>& entries, Colliders& colliders) const {
    for (const SolidEntry& entry : entries) colliders.shapes.push_back({shape_of(entry)});
  }

  void add_platform(const PlatformEntry& entry) {
    add_solids(entry.solids, level_.colliders.emplace_back());
    const double speed = entry.route.speed > 0 ? entry.route.speed : 2 * level_.layout.tile_size;
    level_.layout.parts.push_back({entry.name.text, {flipped(entry.route.stops), speed, entry.route.wait}});
  }

  [[nodiscard]] std::uint32_t part_named(const Word& name) const {
    const std::vector<Layout2::Part>& parts = level_.layout.parts;
    const auto found = std::ranges::find(parts, name.text, &Layout2::Part::name);
    if (found == parts.end()) {
      std::vector<std::string> names(parts.size());
      std::ranges::transform(parts, names.begin(), &Layout2::Part::name);
      name.where.reject(
          fmt::format("{} is no platform; {}", importing::in_quotes(name.text), suggest(name.text, names)));
    }
    return static_cast<std::uint32_t>(found - parts.begin());
  }

  TagSet tags_of(const std::vector<Word>& names) {
    TagSet tags;
    for (const Word& name : names) tags.set(name.where.check(level_.layout.tags.add(name.text)));
    return tags;
  }

  void add_link(const LinkEntry& entry) {
    Layout2::NamedLink named{entry.name.text, entry.link, {}};
    set_kind(entry.kind.text, named);
    named.link.points = flipped(entry.link.points);
    named.link.tags = tags_of(entry.tags);
    if (!entry.on.empty() && entry.on.size() != entry.link.points.size()) {
      entry.where.reject(R"("on" must name a platform, or "ground", for each point)");
    }
    for (const Word& name : entry.on) named.on.push_back(part_named(name));
    level_.layout.links.push_back(std::move(named));
  }

  void add_marker(const MarkerEntry& entry) {
    if (entry.box.empty() == entry.polygon.empty()) entry.where.reject("give either a box or a polygon");
    const Points outline = entry.box.empty() ? entry.polygon : Shape::box(entry.box[0], entry.box[1]).points;
    level_.layout.markers.push_back(
        {entry.name.text, flipped(outline), tags_of(entry.tags), entry.on.text.empty() ? 0 : part_named(entry.on)});
  }

  ImportedLevel2 level_;
};

}  // namespace

ImportedLevel2 read_own_json(std::string_view text) {
  const Node root = parse_document(text, {"level", R"({"version": 1, "tiles": ["#..#", "####"]})"});
  check_version(root);
  LevelEntry2 entry;
  whole_level(entry).read(root, {root.line, ""});
  return OwnLevel(entry).take();
}

}  // namespace wend::import2d
