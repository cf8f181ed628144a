#include "bridge/navmesh/bakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bridge/level_shapes.hpp"
#include "cli/bake_output.hpp"
#include "cli/budget_flags.hpp"
#include "cli/level_input.hpp"
#include "cli/paths.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/statistics.hpp"

namespace wend::studio {
namespace {

constexpr Color static_color{140, 155, 188};
constexpr Color dynamic_color{225, 150, 80};
constexpr Color chosen_color{255, 255, 255, 70};
/// Indexed by `Role`: the setting that gives it.
constexpr std::array<std::string_view, 10> role_settings{
    "no_collision", "static", "dynamic", "ignore", "trigger", "room", "platform", "walk_off", "tag_volume", "spawn"};

std::string key_of(const std::string& file, const ImportSettings& settings) {
  std::string key =
      fmt::format("{}\n{} {} {}", file, static_cast<int>(settings.up), settings.scale, settings.left_handed);
  for (const RoleRule& rule : settings.roles) {
    key += fmt::format("\n{} {}={}", static_cast<int>(rule.role), rule.pattern, rule.tag);
  }
  return key;
}

Box box_round(const LevelObject& object) {
  Box box = object.box;
  for (const Triangle& triangle : object.triangles) {
    for (const DVec3& corner : triangle.corners) box.add(corner);
  }
  return box;
}

/// Each object tells where its triangles end among the still and the moving ones, so that a click can find it.
Json draw_level(Call& call, const Level& level) {
  DebugShapes still;
  DebugShapes moving;
  Json objects = Json::array();
  for (const LevelObject& object : level.objects) {
    if (object.baked()) draw_triangles(object, object.role == Role::no_collision ? level_color : static_color, still);
    if (object.role == Role::dynamic_collision) draw_triangles(object, dynamic_color, moving);
    objects.push_back({{"name", object.name},
                       {"role", role_settings[static_cast<std::size_t>(object.role)]},
                       {"tag", object.tag},
                       {"triangles", object.triangles.size()},
                       {"box", json_of(box_round(object))},
                       {"still_end", still.triangles.size()},
                       {"moving_end", moving.triangles.size()}});
  }
  return {{"objects", std::move(objects)}, {"still", call.pack(still)}, {"moving", call.pack(moving)}};
}

Json advice_json(const std::vector<Advice>& advice) {
  Json list = Json::array();
  for (const auto& [kind, message, place] : advice) {
    list.push_back({{"kind", kind}, {"message", message}, {"place", place ? json_of(*place) : Json()}});
  }
  return list;
}

}  // namespace

Result<LevelSettings> Bakes::import_for(const Call& call) {
  Result<LevelSettings> settings = LevelSettings::from(call.settings());
  if (!settings) return settings;
  std::string key = key_of(call.text("file"), settings->import);
  if (key == import_key_) return settings;

  // What is kept goes first, to leave the import its memory.
  import_key_.clear();
  imported_ = {};
  staged_.reset();
  Result<ImportedLevel> imported = import_level(path_from_utf8(call.text("file")), settings->import);
  if (!imported) return fail(imported.error());
  imported_ = std::move(*imported);
  import_key_ = std::move(key);
  return settings;
}

Result<Json> Bakes::describe_level(Call& call) {
  return import_for(call).map([&](const LevelSettings& settings) {
    return Json{{"key", import_key_},
                {"advice", advice_json(cli::early_advice(imported_, settings.bake))},
                {"content", call.text("known") == import_key_ ? Json() : draw_level(call, imported_.level)}};
  });
}

Result<Json> Bakes::draw_object(Call& call) {
  return import_for(call).map([&](const LevelSettings& /*settings*/) {
    const LevelObject& object = imported_.level.objects.at(call["index"].get<std::size_t>());
    DebugShapes shapes;
    draw_triangles(object, chosen_color, shapes);
    if (const Box box = box_round(object); !box.empty()) {
      shapes.labels.push_back({{box.centre().x, box.max.y, box.centre().z}, object.name, {255, 255, 255}});
    }
    return call.pack(shapes);
  });
}

Result<Json> Bakes::bake_level(Call& call) {
  const Result<LevelSettings> settings = import_for(call);
  if (!settings) return fail(settings.error());
  staged_.reset();
  Result<std::vector<Baked>> baked = bake_each_size(imported_.level, *settings, Call::bake_options());
  if (!baked) return cli::fail_in(call.text("file"), baked.error());
  std::vector<SizedNavmesh> sizes;
  for (Baked& one : *baked) {
    cli::advise_on_finish(one, *settings);
    sizes.push_back({settings->agents.empty() ? "" : settings->agents[sizes.size()].name, one.navmesh});
  }
  return describe_sizes(call, sizes, *baked);
}

Result<Json> Bakes::draw_stage(Call& call) {
  const Result<LevelSettings> settings = import_for(call);
  if (!settings) return fail(settings.error());
  if (!staged_ || staged_with_ != call.settings()) {
    staged_.reset();
    Result<StagedBake> started = StagedBake::start(imported_.level, settings->bake, Call::bake_options());
    if (!started) return cli::fail_in(call.text("file"), started.error());
    staged_ = std::move(*started);
    staged_with_ = call.settings();
  }
  const Result<DebugShapes> shapes = staged_->draw(static_cast<Stage>(call["stage"].get<std::size_t>() % stage_count));
  if (shapes) return call.pack(*shapes);
  staged_.reset();
  return cli::fail_in(call.text("file"), shapes.error());
}

Result<Json> Bakes::fit_budget(Call& call) {
  const Result<LevelSettings> settings = import_for(call);
  if (!settings) return fail(settings.error());
  const auto ceiling = call.has("ceiling") ? std::optional(call.text("ceiling")) : std::nullopt;
  const auto budget = cli::parse_budget({call.text("bytes"), call.text("format"), ceiling});
  if (!budget) return fail(budget.error());
  const Result<BudgetFit> fit = fit_to_budget(imported_.level, *settings, **budget, Call::bake_options());
  if (!fit) return cli::fail_in(call.text("file"), fit.error());
  if (!fit->baked) return Json{{"fits", false}, {"reason", cli::no_fit_text(**budget, *fit, imported_.level)}};
  return Json{{"fits", true},
              {"bytes", *fit->bytes},
              {"budget", (*budget)->bytes},
              {"given_up", fit->given_up},
              {"changes", json_of(fit->changes)}};
}

Result<Json> describe_sizes(Call& call, std::span<const SizedNavmesh> sizes, std::span<const Baked> baked) {
  Result<std::vector<std::byte>> bytes = save_sizes(sizes);
  if (!bytes) return fail(bytes.error());
  Json list = Json::array();
  for (const auto& [name, navmesh] : sizes) {
    const BakeReport* report = baked.empty() ? nullptr : &baked[list.size()].report;
    list.push_back({{"size", name},
                    {"statistics", Json::parse(statistics_json(navmesh, report))},
                    {"start", json_of(navmesh.regions()[navmesh.start_region()].centroid())},
                    {"shapes", call.pack(navmesh.draw())}});
  }
  return Json{{"bytes", call.attach(std::move(*bytes))}, {"sizes", std::move(list)}};
}

}  // namespace wend::studio
