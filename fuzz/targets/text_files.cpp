// Readers that take a path. A line such as `=== tiles.tsx` in the input starts another file in the same folder.

#include <algorithm>
#include <cmath>
#include <fstream>

#include "formats/export/output_support.hpp"
#include "formats/level2d/setting_names.hpp"
#include "targets/checks.hpp"
#include "wend/formats/import.hpp"
#include "wend/formats/internal/scene.hpp"

namespace wend::fuzz {
namespace {

namespace fs = std::filesystem;

/// The input as files, for as long as this lasts.
class InputFiles {
 public:
  InputFiles(Bytes input, std::string_view first_name) : first_(folder().path(first_name)) {
    constexpr std::string_view divider = "\n=== ";
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_.";
    std::string_view rest = text_of(input);
    for (std::string_view name = first_name; !name.empty() && name.front() != '.';) {
      const std::string_view content = rest.substr(0, rest.find(divider));
      written_.push_back(folder().write(name, content));
      rest.remove_prefix(std::min(content.size() + divider.size(), rest.size()));
      name = rest.substr(0, std::min<std::size_t>(rest.find_first_not_of(letters), 32));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
  }
  InputFiles(const InputFiles&) = delete;
  InputFiles& operator=(const InputFiles&) = delete;
  ~InputFiles() {
    std::error_code ignored;
    for (const fs::path& path : written_) fs::remove(path, ignored);
  }

  [[nodiscard]] const fs::path& first() const { return first_; }

 private:
  static const output_test::ScratchFolder& folder() {
    static const output_test::ScratchFolder only;
    return only;
  }

  fs::path first_;
  std::vector<fs::path> written_;
};

/// An input that names a file outside its folder would not do the same on another machine.
bool may_leave_folder(Bytes input) {
  constexpr std::array<std::string_view, 6> ways_out{"\"../", "'../", "/../", "..\\", "\"/", "\"\\"};
  return std::ranges::any_of(ways_out, [text = text_of(input)](std::string_view way) {
    for (std::size_t at = text.find(way); at != std::string_view::npos; at = text.find(way, at + 1)) {
      if (text.substr(at, 3) != "\"/>") return true;
    }
    return false;
  });
}

/// A bake takes time by the level's extent in tiles, and is only worth its time here while that is small.
bool is_quick_to_bake(const ImportedLevel2& level) {
  const double reach = 200 * level.layout.tile_size;
  const auto near = [reach](DVec2 point) { return glm::length(point) <= reach; };
  const auto small = [&](const ColliderShape& any) {
    return std::visit(
        [&](const auto& shape) {
          if constexpr (requires { shape.points; }) return std::ranges::all_of(shape.points, near);
          if constexpr (requires { shape.outline; }) return std::ranges::all_of(shape.outline, near);
          if constexpr (requires { shape.size; }) return near(shape.size);
          if constexpr (requires { shape.to; }) return near(shape.from - shape.to) && shape.radius <= reach;
          if constexpr (std::is_same_v<decltype(shape), const CircleCollider&>) return shape.radius <= reach;
        },
        any);
  };
  const auto small_grid = [&](const TileGrid& grid) {
    return grid.tiles.size() <= 2000 && near(grid.tile_size * 20.0) &&
           std::ranges::all_of(grid.kinds,
                               [&](const TileKind& kind) { return std::ranges::all_of(kind.shapes, small); });
  };
  return std::ranges::all_of(level.colliders, [&](const Colliders& colliders) {
    return std::ranges::all_of(colliders.shapes, small, &Collider2::shape) &&
           std::ranges::all_of(colliders.grids, small_grid);
  });
}

bool import_and_bake(const fs::path& path) {
  const Result<ImportedLevel2> level = import_level_2d(path);
  if (!accepted(level)) return false;
  if (!is_quick_to_bake(*level)) return true;
  if (Result<BakedLevel2> result = BakedLevel2::bake(*level); accepted(result)) {
    result->movement.auto_links = false;  // Jumps would take most of the time from the reader.
    use_level(*result);
  }
  return true;
}

bool run_scene(const fs::path& path) {
  int reports = 0;
  const BakeOptions options{.progress = [&reports](double /*done*/) { return ++reports < 60; }};
  Result<RunningScene> scene = RunningScene::read(path, options);
  if (!accepted(scene)) return false;
  for (int step = 0; step < 8 && accepted(scene->step());) ++step;
  DebugShapes shapes;
  scene->draw(shapes);
  return true;
}

}  // namespace

bool fuzz_tiled(Bytes input) {
  return !may_leave_folder(input) && import_and_bake(InputFiles(input, "level.tmx").first());
}

bool fuzz_ldtk(Bytes input) {
  return !may_leave_folder(input) && import_and_bake(InputFiles(input, "level.ldtk").first());
}

bool fuzz_scene(Bytes input) {
  if (may_leave_folder(input)) return false;
  const InputFiles files(input, "scene.json");
  return run_scene(files.first()) || import_and_bake(files.first());
}

bool fuzz_settings(Bytes input) {
  const InputFiles files(input, "settings.json");
  const auto for_2d = read_settings_file_2d(files.first());
  if (accepted(for_2d)) accepted(LevelSettings2::from(*for_2d));
  const auto for_3d = read_settings_file(files.first());
  if (!accepted(for_3d)) return for_2d.has_value();
  const Result<LevelSettings> settings = LevelSettings::from(*for_3d);
  if (!accepted(settings)) return false;
  must_succeed(settings->bake.validate());
  for (const AgentSize& agent : settings->agents) accepted(settings->for_size(agent.name));
  return true;
}

bool fuzz_mesh(Bytes input) {
  if (may_leave_folder(input)) return false;
  const InputFiles files(input, text_of(input).starts_with('{') ? "level.gltf" : "level.obj");
  const Result<ImportedLevel> imported = import_level(files.first(), {.roles = {{"*wall?", Role::static_collision}}});
  if (!accepted(imported)) return false;
  for (const LevelObject& object : imported->level.objects) {
    for (const Triangle& triangle : object.triangles) {
      for (const DVec3 corner : triangle.corners) {
        require(std::isfinite(corner.x) && std::isfinite(corner.y) && std::isfinite(corner.z), "corners are finite");
      }
    }
  }
  (void)review_level(imported->level);
  return true;
}

}  // namespace wend::fuzz
