#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <new>
#include <set>

#include "formats/import/pattern.hpp"
#include "formats/import/readers.hpp"
#include "formats/import/side_file.hpp"
#include "formats/import/text.hpp"
#include "formats/import2d/builders.hpp"
#include "formats/import2d/readers.hpp"
#include "wend/core/file_kind.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"

namespace wend {
namespace import2d {
namespace {

using importing::in_quotes;
using importing::reject;

std::string role_text(const Meaning& verdict) {
  constexpr std::array<std::string_view, 10> names{
      "", "", "", "solid", "one-way", "ladder", "slope", "moving platform", "link", "spawn"};
  std::string text(names.at(static_cast<std::size_t>(verdict.kind)));
  for (const std::string& tag : std::set(verdict.tags.begin(), verdict.tags.end())) {
    text += fmt::format("{}tag {}", text.empty() ? "" : ", ", tag);
  }
  return text.empty() ? "left out" : text;
}

/// Sums up what was taken for what, in the order of first mention, with what was left out last.
class Readings {
 public:
  void add(const Layer& layer, const std::vector<Meaning>& verdicts) {
    std::vector<std::uint64_t> counts(verdicts.size(), layer.cells.empty() ? 1 : 0);
    for (const Cell& cell : layer.cells) ++counts[cell.item];
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      const std::string role = role_text(verdicts[i]);
      const bool plain = role == "left out" && layer.items[i].value == 0;
      const std::string source = plain ? "layer " + in_quotes(layer.name()) : verdicts[i].source;
      const auto [place, is_new] = places_.try_emplace({source, role}, list_.size());
      if (is_new) list_.push_back({source, role, 0});
      list_[place->second].count += counts[i];
    }
  }

  std::vector<Layout2::Reading> take() {
    std::ranges::stable_partition(list_, [](const Layout2::Reading& reading) { return reading.role != "left out"; });
    return std::move(list_);
  }

 private:
  std::vector<Layout2::Reading> list_;
  std::map<std::pair<std::string, std::string>, std::size_t> places_;
};

[[noreturn]] void reject_groundless(const Sketch& sketch, const std::vector<std::string>& warnings) {
  constexpr std::size_t most_listed = 40;
  std::map<std::string, std::size_t> sizes;
  std::vector<std::string> names;
  for (const Layer& layer : sketch.layers) {
    if (!sizes.contains(layer.name())) names.push_back(layer.name());
    sizes[layer.name()] += std::max(layer.cells.size(), layer.items.size());
  }
  if (names.empty()) reject(ErrorCode::nothing_walkable, "it has no layer of tiles or objects; draw the ground in one");
  const std::string& likeliest = likeliest_ground(sketch).name();
  std::vector<std::string> listed;
  for (const std::string& name : std::span(names).first(std::min(names.size(), most_listed))) {
    listed.push_back(in_quotes(name) + (sizes[name] == 0 ? " (empty)" : ""));
  }
  if (names.size() > most_listed) listed.emplace_back("and more");
  std::string message = fmt::format(
      "nothing in it is known to be solid. Its layers are {}; {} with --solid {}", fmt::join(listed, ", "),
      sizes[likeliest] == 0 ? "draw the ground in one, and name it" : "name the ground, as", in_quotes(likeliest));
  for (const std::string& warning : warnings) message += "; " + warning;
  reject(ErrorCode::nothing_walkable, message);
}

/// Scenes and scripts find spawns and platforms by name, so `Bird` is followed by `Bird 2`.
template <class Named>
void number_repeats(std::vector<Named>& list) {
  std::set<std::string> taken;
  for (const Named& item : list) taken.insert(item.name);
  std::map<std::string, std::size_t> last_numbers;
  for (Named& item : list) {
    const auto [last, is_first] = last_numbers.try_emplace(item.name, 1);
    if (is_first || item.name.empty()) continue;
    do {
      item.name = fmt::format("{} {}", last->first, ++last->second);
    } while (!taken.insert(item.name).second);
  }
}

bool is_xml(std::string_view text) { return importing::trimmed(text).starts_with('<'); }

JsonDocument parse(std::string_view text) {
  return is_xml(text) ? tmx_as_json(text) : JsonDocument(text, "a 2D level");
}

ImportedLevel2 read_level(const std::filesystem::path& path, importing::Bytes bytes, const LevelSettings2& settings) {
  importing::reject_stand_ins(bytes);
  std::string storage;
  const std::string_view text = importing::decode_text(bytes, storage);
  const JsonDocument document = parse(text);
  const Field root = document.root();
  if (root["defs"] || root["layerInstances"] || root["__header__"]) {
    return interpret(read_ldtk(root, path, settings.level), settings.roles);
  }
  const std::string type = root["type"].label();
  if (!is_xml(text) && (type == "world" || root["maps"] || root["patterns"])) {
    return interpret(read_tiled(maps_of_world(root, path, settings.level), path), settings.roles);
  }
  if (!settings.level.empty()) {
    reject(ErrorCode::invalid_argument, "--level is only for LDtk projects and Tiled worlds; leave it out");
  }
  if (type == "tileset" || type == "template") {
    reject(ErrorCode::unsupported, fmt::format("it is a Tiled {}; give a map that uses it", type));
  }
  if (type == "map" || root["tilewidth"] || root["layers"]) return interpret(read_tiled(root, path), settings.roles);
  if (is_xml(text)) reject(ErrorCode::unsupported, "it is XML, but not a Tiled map");
  if (root["levels"] || root["agents"])
    reject(ErrorCode::unsupported, "it is a scene, not a level; `wend run` runs it");
  if (root["regions"] || root["segments"]) {
    reject(ErrorCode::unsupported, "it is an export, not a .wend file or a level; give the one that it was made from");
  }
  if (root["asset"]) reject(ErrorCode::unsupported, "it is glTF; give it a name that ends in .gltf");
  if (!settings.roles.empty()) {
    reject(ErrorCode::invalid_argument,
           "Wend's own JSON says what each thing is, so it takes no roles; leave them out");
  }
  try {
    return read_own_json(text);
  } catch (const importing::Failure& failure) {
    reject(failure.error().code, "line " + failure.error().message);
  }
}

}  // namespace

double coordinate(const Field& field, double fallback) {
  const double value = field.number_or(fallback);
  if (!(std::abs(value) <= max_coordinate_2d)) {
    reject(ErrorCode::limit_exceeded, fmt::format("{} is {}; it must be within 1e7", field.path(), value));
  }
  return value;
}

std::vector<std::string> patterns_in(std::string_view chosen) {
  std::vector<std::string> patterns;
  while (!chosen.empty()) {
    const std::string_view pattern = chosen.substr(0, chosen.find(','));
    patterns.emplace_back(importing::trimmed(pattern));
    chosen.remove_prefix(std::min(pattern.size() + 1, chosen.size()));
  }
  return patterns;
}

bool fits_any(const std::vector<std::string>& patterns, const std::string& name) {
  return patterns.empty() || std::ranges::any_of(patterns, [&name](const std::string& pattern) {
           return importing::matches(importing::fold_case(pattern), importing::fold_case(name));
         });
}

std::filesystem::path side_path(std::string_view name, const std::filesystem::path& from) {
  std::string spelled = importing::to_valid_utf8(name);
  std::ranges::replace(spelled, '\\', '/');
  // A rooted path could be a network share on Windows, and would not survive a move to another machine.
  if (spelled.empty() || spelled.starts_with('/') || spelled.find(':') < spelled.find('/') ||
      spelled.find('\0') != std::string::npos) {
    reject(ErrorCode::unsupported,
           "only files named relative to the level are read; put it near the level and name it so");
  }
  return importing::side_file(from.parent_path(), spelled);
}

JsonDocument read_side_file(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    reject(ErrorCode::io, fmt::format("there is no file {}; it must come with the level",
                                      importing::clean_name(to_utf8(path.lexically_normal()))));
  }
  const auto bytes = read_file(path);
  if (!bytes) reject(bytes.error().code, importing::clean_name(bytes.error().message));
  importing::reject_stand_ins(*bytes);
  std::string storage;
  return parse(importing::decode_text(*bytes, storage));
}

ImportedLevel2 interpret(const Sketch& sketch, const std::vector<RoleRule2>& rules, bool needs_ground) {
  ImportedLevel2 level{
      {.tile_size = sketch.tile_size, .y_down = true, .parts = {{"ground", {}}}}, {{}}, sketch.warnings};
  Verdicts verdicts = judge(sketch, rules, level.warnings);
  ObjectBuilder objects(sketch, level);
  Readings readings;
  Allowance tile_platforms;
  for (std::size_t index = 0; index < sketch.layers.size(); ++index) {
    const Layer& layer = sketch.layers[index];
    for (std::size_t i = 0; i < layer.items.size(); ++i) {
      const Item& item = layer.items[i];
      Meaning& verdict = verdicts[index][i];
      if (layer.cells.empty()) {
        within(fmt::format("layer {}: object {}", in_quotes(layer.name()), item.id),
               [&] { objects.add(item, layer, verdict); });
      } else if (verdict.kind == Kind::link || verdict.kind == Kind::spawn) {
        verdict.kind = Kind::passable;
      }
    }
    if (!layer.cells.empty()) {
      add_tiles(layer, verdicts[index], level);
      within("layer " + in_quotes(layer.name()), [&] {
        for (TilePlatform& platform : platforms_in(layer, verdicts[index], tile_platforms)) {
          objects.add(std::move(platform), layer);
        }
      });
    }
    readings.add(layer, verdicts[index]);
  }
  objects.finish();
  const Colliders& still = level.colliders.front();
  if (needs_ground && still.shapes.empty() && still.grids.empty()) reject_groundless(sketch, level.warnings);
  level.layout.readings = readings.take();
  return level;
}

}  // namespace import2d

bool is_level_2d(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 11> extensions{".tmx", ".tmj", ".world", ".json", ".ldtk", ".ldtkl",
                                                        ".xml", ".tsx", ".tsj",   ".tx",   ".tj"};
  std::error_code ignored;
  if (!is_navmesh_file(path))
    return std::ranges::count(extensions, importing::ascii_lower(to_utf8(path.extension()))) > 0;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;  // A pipe can be read only once.
  const auto bytes = read_file(path);
  if (!bytes) return false;
  const FileKind kind = file_kind(*bytes).value_or(FileKind::navmesh_3d);
  return kind == FileKind::surface_2d || kind == FileKind::level_2d;
}

Result<ImportedLevel2> import_level_2d(const std::filesystem::path& path, const LevelSettings2& settings) {
  const auto bytes = read_file(path);
  if (!bytes) return fail(bytes.error());
  return import_level_2d(*bytes, path, settings);
}

Result<ImportedLevel2> import_level_2d(std::span<const std::byte> bytes, const std::filesystem::path& path,
                                       const LevelSettings2& settings) {
  const auto about_file = [&](std::string_view message) {
    return fmt::format("{}: {}", importing::to_valid_utf8(to_utf8(path)), message);
  };
  try {
    ImportedLevel2 level = import2d::read_level(path, bytes, settings);
    import2d::number_repeats(level.layout.spawns);
    import2d::number_repeats(level.layout.parts);
    for (std::string& warning : level.warnings) warning = about_file(warning);
    return level;
  } catch (const importing::Failure& failure) {
    return fail(failure.error().code, about_file(failure.error().message));
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::out_of_memory, about_file("too large for the free memory; give a part of the level"));
  } catch (const std::exception& error) {  // From a decoding library.
    return fail(ErrorCode::invalid_data, about_file(fmt::format("it is corrupt ({}); copy or export the file again",
                                                                importing::clean_name(error.what()))));
  }
}

}  // namespace wend
