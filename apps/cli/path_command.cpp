#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "formats/settings/apply_setting.hpp"
#include "level_2d_commands.hpp"
#include "level_input.hpp"
#include "path_flags.hpp"
#include "path_report.hpp"
#include "paths.hpp"
#include "spelling.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace wend::cli {
namespace {

constexpr double max_coordinate = 1e9;

/// The command's arguments, checked as far as they can be without the level.
struct Query {
  DVec3 from{};
  std::vector<DVec3> goals;
  PathOptions options{.follow_floor = true};
  std::vector<TagCost> costs;
};

struct Ground {
  Level level;  ///< Empty for a `.wend` file.
  Navmesh navmesh;
  double agent_height = 0;
};

Result<DVec3> parse_point(std::string_view flag, std::string_view text) {
  const std::vector<double> n = parse_coordinates(text);
  if (n.size() == 2) {
    return bad_flag(flag, text,
                    fmt::format("a 3D level needs X,Y,Z, since floors may lie over one another. Y is the height of the "
                                "agent's feet, as in {}={},0,{}",
                                flag, n[0], n[1]));
  }
  if (n.size() != 3 || !std::ranges::all_of(n, [](double value) { return std::abs(value) <= max_coordinate; })) {
    return bad_flag(flag, text, "give X,Y,Z in metres, each within 1e9, with a point for decimals: 1.5,0,-2");
  }
  return DVec3(n[0], n[1], n[2]);
}

Result<Query> parse_query(const PathCommand& command) {
  Query query;
  const Result<DVec3> from = parse_point("--from", command.from);
  if (!from) return fail(from.error());
  query.from = *from;
  for (const std::string& text : command.goals) {
    const Result<DVec3> goal = parse_point("--to", text);
    if (!goal) return fail(goal.error());
    query.goals.push_back(*goal);
  }
  for (const std::string& text : command.costs) {
    Result<TagCost> cost = parse_cost(text);
    if (!cost) return fail(cost.error());
    query.costs.push_back(std::move(*cost));
  }
  const std::string method = canonical_name(command.method.value_or("shortest"));
  if (method != "shortest" && method != "fast") return bad_flag("--method", *command.method, "give shortest or fast");
  if (method == "fast") query.options.method = PathMethod::fast;
  if (command.snap) {
    query.options.snap = parse_number(*command.snap);
    if (query.options.snap.value_or(-1) < 0) return bad_flag("--snap", *command.snap, "give 0 or more metres, or inf");
  }
  return query;
}

/// A navmesh is baked already, so of all the settings only a shorter agent can still apply.
Result<Ground> load_ground(const PathCommand& command) {
  const Result<std::vector<Setting>> settings = list_settings(command.settings);
  if (!settings) return fail(settings.error());
  std::optional<double> height;
  for (const Setting& setting : *settings) {
    if (canonical_name(setting.name) != "agent_height") {
      return fail_in(command.input,
                     {ErrorCode::invalid_argument,
                      fmt::format("it is baked already, so {} can have no effect; give the level instead, "
                                  "or leave the setting out",
                                  setting.name)});
    }
    LevelSettings checked;
    if (auto applied = apply_setting(checked, setting); !applied) return fail(applied.error());
    height = checked.bake.agent_height;
  }
  Result<Navmesh> navmesh = read_navmesh(command.input);
  if (!navmesh) return fail(navmesh.error());
  const double baked_for = navmesh->info().agent_height;
  if (height > baked_for) {
    return fail_in(command.input, {ErrorCode::invalid_argument,
                                   fmt::format("it was baked for an agent {} m tall, and one of {} m may not fit; give "
                                               "the level instead",
                                               baked_for, *height)});
  }
  return Ground{{}, *navmesh, height.value_or(baked_for)};
}

Result<Ground> bake_ground(const PathCommand& command) {
  const Result<LevelSettings> settings = gather_settings(command.settings);
  if (!settings) return fail(settings.error());
  Result<ImportedLevel> imported = import_level(path_from_utf8(command.input), settings->import);
  if (!imported) return fail(imported.error());
  for (const Advice& advice : early_advice(*imported, settings->bake)) print_message("warning", advice.message);
  ThreadPool pool(command.threads);
  ProgressBar bar;
  Result<Baked> baked = bake(imported->level, settings->bake, {&pool, bar.callback()});
  if (!baked) return fail_in(command.input, baked.error());
  return Ground{std::move(imported->level), baked->navmesh, settings->bake.agent_height};
}

/// Where the floor is, for an end that missed it.
std::string remedy_for(const Path3& path, const Query& query, const NavMap& map) {
  if (path.reason != PathReason::start_off_floor && path.reason != PathReason::goal_off_floor) return "";
  const DVec3 asked = path.reason == PathReason::start_off_floor ? query.from : query.goals.at(path.goal);
  const std::optional<Place> place = map.nearest(asked, 4 * max_coordinate, query.options.filter);
  if (!place) return "";
  const DVec3 floor = *map.position(*place);
  return fmt::format("the nearest floor is {:.2f} m away, at {}: move the point, or raise --snap",
                     glm::distance(floor, asked), point_text(floor));
}

Result<PathReport> search(Query query, const Ground& ground) {
  NavMap map;
  // The table of distances would take longer to make than one search takes without it.
  if (auto added = map.add(ground.navmesh, {}, {.table_corners = 0}); !added) return fail(added.error());
  const Result<CostProfile> costs = make_costs(query.costs, map.tags(), "--tag-volume");
  if (!costs) return fail(costs.error());
  query.options.filter = {&*costs, ground.agent_height};
  query.options.snap = query.options.snap.value_or(ground.agent_height);

  TagSet tags;
  for (std::size_t tag = 0; tag < map.tags().names().size(); ++tag) tags.set(static_cast<Tag>(tag));
  const bool exact = query.options.method == PathMethod::shortest && costs->uniform(tags);
  Pathfinder pathfinder(map);
  const Path3& path = pathfinder.find(query.from, query.goals, query.options);
  return PathReport{path, query.from, query.goals, exact ? "shortest" : "fast", remedy_for(path, query, map)};
}

}  // namespace

Result<Answer> PathCommand::run() const {
  if (is_level_2d(path_from_utf8(input))) return find_path_2d(*this);
  Result<Query> query = parse_query(*this);
  if (!query) return fail(query.error());
  std::vector<std::string> inputs{input};
  if (settings.file) inputs.push_back(*settings.file);
  if (auto checked = check_outputs(previews, inputs); !checked) return fail(checked.error());
  if (auto checked = check_picture_names(previews); !checked) return fail(checked.error());

  const Result<Ground> ground = is_navmesh_file(path_from_utf8(input)) ? load_ground(*this) : bake_ground(*this);
  if (!ground) return fail(ground.error());
  const Result<PathReport> report = search(std::move(*query), *ground);
  if (!report) return fail_in(input, report.error());

  const auto pictures = path_pictures(*report, ground->level, ground->navmesh, title_of(input), previews);
  if (!pictures) return fail(pictures.error());
  if (auto written = write_files(*pictures); !written) return fail(written.error());
  for (const std::string& preview : previews) print_message("wrote", preview);
  return print_result(json ? path_json(report->path, report->method, report->remedy) : path_text(*report))
      .map([&report] { return report->path.status == PathStatus::complete ? Answer::yes : Answer::no; });
}

}  // namespace wend::cli
