#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "floor_input.hpp"
#include "formats/settings/apply_setting.hpp"
#include "level_2d_commands.hpp"
#include "outputs.hpp"
#include "path_flags.hpp"
#include "path_report.hpp"
#include "paths.hpp"
#include "spelling.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/navmesh/pathfinder.hpp"

namespace wend::cli {
namespace {

/// The command's arguments, checked as far as they can be without the level.
struct Query {
  DVec3 from{};
  std::vector<DVec3> goals;
  PathOptions options{.follow_floor = true};
  std::vector<TagCost> costs;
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

Result<PathReport> search(Query query, const FloorInput& ground) {
  NavMap map;
  // The table of distances would take longer to make than one search takes without it.
  if (auto added = ground.scene.add_to(map, {.table_corners = 0}); !added) return fail(added.error());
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
  if (is_scene_file(path_from_utf8(input))) {
    return fail(ErrorCode::unsupported, input + ": it is a scene; give one of its levels, or run it with `wend run`");
  }
  if (is_level_2d(path_from_utf8(input))) return find_path_2d(*this);
  Result<Query> query = parse_query(*this);
  if (!query) return fail(query.error());
  std::vector<std::string> inputs{input};
  if (settings.file) inputs.push_back(*settings.file);
  if (auto checked = check_outputs(previews, inputs); !checked) return fail(checked.error());
  if (auto checked = check_picture_names(previews); !checked) return fail(checked.error());

  const Result<FloorInput> ground = read_floor(input, kind_of(input, InputKind::level), settings, threads);
  if (!ground) return fail(ground.error());
  const Result<PathReport> report = search(std::move(*query), *ground);
  if (!report) return fail_in(input, report.error());

  const auto pictures = path_pictures(*report, ground->level, ground->scene.navmesh, title_of(input), previews);
  if (!pictures) return fail(pictures.error());
  if (auto written = write_outputs(*pictures); !written) return fail(written.error());
  for (const std::string& preview : previews) print_message("wrote", preview);
  return print_result(json ? path_json(report->path, report->method, report->remedy) : path_text(*report))
      .map([&report] { return report->path.status == PathStatus::complete ? Answer::yes : Answer::no; });
}

}  // namespace wend::cli
