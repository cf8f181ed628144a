#include "floor_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "console.hpp"
#include "formats/settings/apply_setting.hpp"
#include "level_input.hpp"
#include "paths.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/internal/psx_files.hpp"
#include "wend/formats/level_settings.hpp"

namespace wend::cli {
namespace {

constexpr std::array<std::string_view, 5> level_extensions{".obj", ".gltf", ".glb", ".fbx", ".dae"};

/// The settings that can still apply to what is baked.
struct LateSettings {
  std::optional<double> agent_height;
  double gte_scale = BakeSettings().gte_scale;
  std::string size;
};

Result<LateSettings> late_settings(const std::string& file, InputKind kind, const SettingArguments& arguments) {
  const Result<std::vector<Setting>> settings = list_settings(arguments);
  if (!settings) return fail(settings.error());
  LateSettings late;
  for (const Setting& setting : *settings) {
    const std::string name = canonical_name(setting.name);
    if (kind == InputKind::scene) {
      return fail_in(file,
                     {ErrorCode::invalid_argument,
                      fmt::format(R"(a scene has its own settings; put {} in its level's "settings")", setting.name)});
    }
    if (name != "agent_height" && name != (kind == InputKind::playstation ? "gte_scale" : "size")) {
      return fail_in(file, {ErrorCode::invalid_argument,
                            fmt::format("it is baked already, so {} can have no effect; give the level instead, "
                                        "or leave the setting out",
                                        setting.name)});
    }
    LevelSettings checked;
    if (auto applied = apply_setting(checked, setting); !applied) return fail(applied.error());
    if (name == "agent_height") late.agent_height = checked.bake.agent_height;
    if (name == "size") late.size = checked.size;
    if (name == "gte_scale") late.gte_scale = checked.bake.gte_scale;
  }
  return late;
}

Result<PsxScene> read_baked(const std::string& file, InputKind kind, const LateSettings& late, unsigned threads) {
  if (kind == InputKind::navmesh) {
    return read_navmesh(file, late.size).map([](const Navmesh& read) { return PsxScene::of(read); });
  }
  if (kind == InputKind::scene) {
    ThreadPool pool(threads);
    ProgressBar bar;
    return PsxScene::read(path_from_utf8(file), {&pool, bar.callback()});
  }
  const auto bytes = read_file(path_from_utf8(file));
  if (!bytes) return fail(bytes.error());
  Result<PsxScene> scene = read_psx_floor(*bytes, late.gte_scale);
  if (!scene) return fail_in(file, scene.error());
  return scene;
}

Result<FloorInput> bake_level(const std::string& file, const SettingArguments& arguments, unsigned threads) {
  const Result<LevelSettings> settings =
      gather_settings(arguments).and_then([](const LevelSettings& all) { return all.for_size(all.size); });
  if (!settings) return fail(settings.error());
  Result<ImportedLevel> imported = import_level(path_from_utf8(file), settings->import);
  if (!imported) return fail(imported.error());
  for (const Advice& advice : early_advice(*imported, settings->bake)) print_message("warning", advice.message);
  ThreadPool pool(threads);
  ProgressBar bar;
  const Result<Baked> baked = bake(imported->level, settings->bake, {&pool, bar.callback()});
  if (!baked) return fail_in(file, baked.error());
  const Result<Navmesh> navmesh = finish_navmesh(baked->navmesh, imported->level, *settings);
  if (!navmesh) return fail_in(file, navmesh.error());
  PsxScene scene = PsxScene::of(*navmesh, imported->level);
  return FloorInput{std::move(imported->level), std::move(scene), settings->bake.agent_height};
}

}  // namespace

InputKind kind_of(const std::string& file, InputKind fallback) {
  const std::filesystem::path path = path_from_utf8(file);
  if (is_navmesh_file(path)) return InputKind::navmesh;
  if (std::ranges::count(level_extensions, extension_of(file)) > 0) return InputKind::level;
  if (is_scene_file(path)) return InputKind::scene;
  return is_psx_file(path) ? InputKind::playstation : fallback;
}

Result<FloorInput> read_floor(const std::string& file, InputKind kind, const SettingArguments& arguments,
                              unsigned threads) {
  if (kind == InputKind::level) return bake_level(file, arguments, threads);
  const Result<LateSettings> late = late_settings(file, kind, arguments);
  if (!late) return fail(late.error());
  Result<PsxScene> scene = read_baked(file, kind, *late, threads);
  if (!scene) return fail(scene.error());
  const double baked_for = scene->navmesh.info().agent_height;
  if (kind == InputKind::navmesh && late->agent_height > baked_for) {
    return fail_in(file, {ErrorCode::invalid_argument,
                          fmt::format("it was baked for an agent {} m tall, and one of {} m may not fit; give the "
                                      "level instead",
                                      baked_for, *late->agent_height)});
  }
  for (const std::string& warning : scene->warnings) print_message("warning", warning);
  if (late->agent_height) scene->player.walker.height = *late->agent_height;
  return FloorInput{{}, std::move(*scene), late->agent_height.value_or(baked_for)};
}

Result<double> parse_gte_scale(const std::optional<std::string>& text) {
  LevelSettings settings;
  if (!text) return settings.bake.gte_scale;
  return apply_setting(settings, {"--gte-scale", *text}).map([&settings] { return settings.bake.gte_scale; });
}

}  // namespace wend::cli
