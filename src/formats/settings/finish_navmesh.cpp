#include "formats/import/text.hpp"
#include "formats/settings/islands.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/world/leaps.hpp"

namespace wend {
namespace {

Result<Navmesh> apply_auto_links(const Navmesh& navmesh, const Level& level, const AutoLinkSettings& settings) {
  if (!settings.enabled) return navmesh;
  WalkerSettings walker{.height = navmesh.info().agent_height, .radius = navmesh.info().agent_radius};
  walker.speed = settings.speed.value_or(walker.speed);
  walker.gravity = settings.gravity.value_or(walker.gravity);
  walker.jump_height = settings.jump_height.value_or(walker.jump_height);
  LeapSettings limits;
  limits.max_drop = settings.max_drop.value_or(limits.max_drop);

  return TriangleTree::build(level.baked_triangles()).and_then([&](const TriangleTree& tree) {
    return generate_leaps(navmesh, tree, walker, limits);
  });
}

}  // namespace

Result<Navmesh> finish_navmesh(const Navmesh& navmesh, const Level& level, const LevelSettings& settings) {
  const Result<Navmesh> linked = apply_auto_links(navmesh, level, settings.auto_links);
  return settings.reachable_only ? linked.and_then(reachable_part) : linked;
}

Result<Navmesh> read_navmesh(const std::filesystem::path& path, const LevelSettings& settings,
                             const BakeOptions& options) {
  const auto in_file = [&path](Error error) {
    error.message = importing::to_valid_utf8(to_utf8(path)) + ": " + error.message;
    return error;
  };
  if (is_navmesh_file(path)) {
    return read_file(path).and_then(
        [&](const std::vector<std::byte>& bytes) { return load_size(bytes, settings.size).map_error(in_file); });
  }
  const Result<LevelSettings> own = settings.for_size(settings.size);
  if (!own) return fail(in_file(own.error()));
  const Result<ImportedLevel> imported = import_level(path, own->import);
  if (!imported) return fail(imported.error());
  return bake(imported->level, own->bake, options)
      .and_then([&](const Baked& baked) { return finish_navmesh(baked.navmesh, imported->level, *own); })
      .map_error(in_file);
}

}  // namespace wend
