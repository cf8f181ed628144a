// The files that a scene names: its levels and its scripts.

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "formats/import/limits.hpp"
#include "formats/import/side_file.hpp"
#include "formats/scene/cast.hpp"
#include "formats/settings/nearest_name.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/formats/level_settings.hpp"

namespace wend::scenes {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_script_mebibytes = 1;
constexpr std::size_t max_all_scripts_mebibytes = 64;

/// A level's entry, checked as far as it can be without reading the level.
struct Source {
  fs::path path;
  std::vector<Setting> settings;
  bool operator==(const Source&) const = default;
};

Source source_of(const LevelEntry& entry, const SceneFolder& folder) {
  Source source{folder.find(entry.file), entry.settings};
  if (is_level_2d(source.path)) entry.file.where.reject("the first level is 3D, so all must be; give a 3D level");
  if (!entry.settings_file.text.empty()) {
    source.settings = entry.settings_file.where.check(read_settings_file(folder.find(entry.settings_file)));
  }
  if (!source.settings.empty() && is_navmesh_file(source.path)) {
    entry.where.reject(
        "a .wend file is baked already, so settings can have no effect; give the level, or leave them out");
  }
  entry.where.check(LevelSettings::from(source.settings));
  return source;
}

auto in_file(const Source& source) {
  return [&source](const Error& error) {
    return Error{error.code, fmt::format("{}: {}", to_utf8(source.path), error.message)};
  };
}

/// With only the size that they pick, if they pick one.
LevelSettings settings_of(const Source& source, const Where& where) {
  LevelSettings settings = where.check(LevelSettings::from(source.settings));
  std::erase_if(settings.agents,
                [&](const AgentSize& agent) { return !settings.size.empty() && agent.name != settings.size; });
  return settings;
}

std::vector<std::string> size_names_of(const LevelSettings& settings) {
  std::vector<std::string> names(std::max<std::size_t>(settings.agents.size(), 1));
  std::ranges::transform(settings.agents, names.begin(), &AgentSize::name);
  return names;
}

Level import_source(const Source& source, const Where& where, std::vector<std::string>& warnings) {
  const LevelSettings settings = settings_of(source, where);
  ImportedLevel imported = where.check(import_level(source.path, settings.import));
  warnings.insert(warnings.end(), imported.warnings.begin(), imported.warnings.end());
  for (const Advice& advice : review_level(imported.level, settings.bake)) {
    warnings.push_back(fmt::format("{}: {}", to_utf8(source.path), advice.message));
  }
  return std::move(imported.level);
}

LevelContent load(const Source& source, const Where& where, const BakeOptions& options,
                  std::vector<std::string>& warnings) {
  if (is_navmesh_file(source.path)) {
    return {{}, where.check(load_sizes(where.check(read_file(source.path))).map_error(in_file(source)))};
  }
  LevelContent content{import_source(source, where, warnings)};
  const LevelSettings settings = settings_of(source, where);
  const std::vector<std::string> names = size_names_of(settings);
  for (const Baked& baked : where.check(bake_each_size(content.level, settings, options).map_error(in_file(source)))) {
    content.sizes.push_back({names[content.sizes.size()], baked.navmesh});
  }
  return content;
}

void add_mesh(PlacedLevel& placed, MeshId mesh) {
  (placed.mesh ? placed.other_sizes.emplace_back() : placed.mesh) = mesh;
}

/// A level that objects are baked into shares nothing with another.
void add_rebaked(const Source& source, const Where& where, Cast& cast, PlacedLevel& placed) {
  LevelContent content{import_source(source, where, cast.info.warnings)};
  const LevelSettings settings = settings_of(source, where);
  if (settings.reachable_only) {
    where.reject("with reachable_only, a baked object in a door would take away the floor behind it; leave it out");
  }
  NavMap& map = cast.world.map();
  for (const std::string& size : size_names_of(settings)) {
    const LevelSettings own = where.check(settings.for_size(size));
    const MeshId mesh = where.check(
        cast.rebakes->add_level(map, content.level, own, size, placed.placement).map_error(in_file(source)));
    add_mesh(placed, mesh);
    content.sizes.push_back({size, *map.navmesh(mesh)});
  }
  placed.content = std::make_shared<const LevelContent>(std::move(content));
}

/// Each use of a level brings its own copy of the objects and triangles, so together they have one level's limits.
class LevelTotals {
 public:
  void add(const Level& level, const Where& where) {
    objects_ += level.objects.size();
    for (const LevelObject& object : level.objects) triangles_ += object.triangles.size();
    if (objects_ <= importing::max_objects && triangles_ <= importing::max_triangles) return;
    where.reject(
        fmt::format(
            "it takes the levels past the limit of {} triangles or {} objects; give fewer, or their .wend files",
            importing::max_triangles, importing::max_objects),
        ErrorCode::limit_exceeded);
  }

 private:
  std::uint64_t objects_ = 0;
  std::uint64_t triangles_ = 0;
};

/// The triangles of the levels that stay still. They hide things, and stop agents in the air.
void add_triangles(const SceneEntry& scene, Cast& cast) {
  std::vector<TriangleTree::Triangle> triangles;
  for (const PlacedLevel& placed : cast.levels) {
    if (placed.route) continue;
    const Transform transform = transform_of(placed.placement);
    for (const auto& [a, b, c] : placed.content->level.baked_triangles()) {
      triangles.push_back({transform.apply(a), transform.apply(b), transform.apply(c)});
    }
  }
  if (triangles.empty()) return;
  cast.world.set_level(
      std::make_shared<const TriangleTree>(scene.levels.front().where.check(TriangleTree::build(triangles))));
}

}  // namespace

fs::path SceneFolder::path_of(std::string file) const { return importing::side_file(folder_, std::move(file)); }

fs::path SceneFolder::find(const Word& file) const {
  if (std::ranges::any_of(file.text, [](char letter) { return letter >= 0 && letter < ' '; })) {
    file.where.reject(R"(it has a control character, as a single backslash makes; write / or \\ between folders)");
  }
  fs::path path = path_of(file.text);
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored)) return path;

  constexpr std::size_t most_compared = 10'000;
  std::vector<std::string> names;
  for (fs::directory_iterator other(path.has_parent_path() ? path.parent_path() : ".", ignored);
       other != fs::directory_iterator() && names.size() < most_compared; other.increment(ignored)) {
    if (other->is_regular_file(ignored)) names.push_back(to_utf8(other->path().filename()));
  }
  std::ranges::sort(names);
  std::string remedy = suggest(to_utf8(path.filename()), names);
  if (!remedy.ends_with('?')) remedy = "give its path from the scene's folder";
  file.where.reject(fmt::format("there is no file {}; {}", to_utf8(path), remedy), ErrorCode::io);
}

SceneScript read_script(const Word& file, const SceneFolder& folder) {
  const fs::path path = folder.find(file);
  // Not the whole path: the name seeds the script's random numbers, which must not depend on the current folder.
  return {file.text, file.where.check(read_text(path, "a script", max_script_mebibytes))};
}

void check_script_bytes(const SceneEntry& scene, const SceneFolder& folder) {
  std::uintmax_t total = 0;
  const auto count = [&](const Word& file) {
    std::error_code missing;  // Such a file is named when it is read.
    const std::uintmax_t size = file.text.empty() ? 0 : fs::file_size(folder.path_of(file.text), missing);
    if (missing || size > max_script_mebibytes << 20) return;
    total += size;
    if (total <= max_all_scripts_mebibytes << 20) return;
    file.where.reject(fmt::format("it takes the scripts past the limit of {} MiB, with each use counted; let one "
                                  "script of the scene serve many objects",
                                  max_all_scripts_mebibytes),
                      ErrorCode::limit_exceeded);
  };
  for (const BoxEntry& entry : scene.objects) count(entry.script);
  for (const BoxEntry& entry : scene.triggers) count(entry.script);
}

void add_levels(const SceneEntry& scene, const SceneFolder& folder, const BakeOptions& options, Cast& cast) {
  std::vector<Source> sources;
  for (const LevelEntry& entry : scene.levels) {
    sources.push_back(source_of(entry, folder));
    if (!entry.name.text.empty() && std::ranges::count(cast.levels, entry.name.text, &PlacedLevel::name) > 0) {
      entry.name.where.reject("another level has this name; give each its own");
    }
    PlacedLevel& placed = cast.levels.emplace_back();
    placed.name = entry.name.text.empty() ? to_utf8(sources.back().path.stem()) : entry.name.text;
    placed.placement = entry.placement;
    if (entry.route) placed.route.emplace(*entry.route, entry.placement);
  }
  if (std::ranges::any_of(scene.objects, &BoxEntry::baked)) cast.rebakes = std::make_unique<Rebakes>();
  LevelTotals totals;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const Where& where = scene.levels[index].file.where;
    PlacedLevel& placed = cast.levels[index];
    placed.rebaked = cast.rebakes && !placed.route && !is_navmesh_file(sources[index].path);
    if (placed.rebaked) {
      add_rebaked(sources[index], where, cast, placed);
    } else {
      std::size_t first = 0;
      while (sources[first] != sources[index] || cast.levels[first].rebaked) ++first;
      placed.content =
          first < index
              ? cast.levels[first].content
              : std::make_shared<const LevelContent>(load(sources[index], where, options, cast.info.warnings));
      for (const SizedNavmesh& sized : placed.content->sizes) {
        add_mesh(placed, where.check(cast.world.map().add(sized, placed.placement)));
      }
    }
    totals.add(placed.content->level, where);
    cast.info.levels.push_back({placed.name, placed.mesh});
  }
  add_triangles(scene, cast);
}

}  // namespace wend::scenes
