#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "console.hpp"
#include "formats/settings/apply_setting.hpp"
#include "level_2d_commands.hpp"
#include "level_2d_report.hpp"
#include "path_flags.hpp"
#include "path_report.hpp"
#include "paths.hpp"
#include "spelling.hpp"
#include "wend/platformer/platform_pathfinder.hpp"

namespace wend::cli {
namespace {

constexpr Color walk_color{255, 255, 255};
constexpr Color link_color{255, 140, 40};

/// Points are in the file's coordinates, here and in `Found`.
struct Query2 {
  DVec2 from{};
  std::vector<DVec2> goals;
  std::optional<double> snap;
  std::vector<TagCost> costs;
};

struct Found {
  Path2 path;
  std::string remedy;
  std::vector<std::string_view> kinds;  ///< Of the steps, as the level names them.
};

Result<DVec2> parse_point_2d(std::string_view flag, std::string_view text) {
  const std::vector<double> n = parse_coordinates(text);
  if (n.size() == 2 && std::abs(n[0]) <= max_coordinate && std::abs(n[1]) <= max_coordinate) return DVec2(n[0], n[1]);
  return bad_flag(flag, text, "a 2D level needs X,Y in its own coordinates, each within 1e9, such as 64,320");
}

Result<Query2> parse_query_2d(const PathCommand& command) {
  const Result<DVec2> from = parse_point_2d("--from", command.from);
  if (!from) return fail(from.error());
  Query2 query{*from, {}, {}, {}};
  for (const std::string& text : command.goals) {
    const Result<DVec2> goal = parse_point_2d("--to", text);
    if (!goal) return fail(goal.error());
    query.goals.push_back(*goal);
  }
  for (const std::string& text : command.costs) {
    const Result<TagCost> cost = parse_cost(text);
    if (!cost) return fail(cost.error());
    query.costs.push_back(*cost);
  }
  if (canonical_name(command.method.value_or("shortest")) != "shortest") {
    return bad_flag("--method", *command.method, "a 2D path is always the shortest, so leave it out");
  }
  if (command.snap) {
    query.snap = parse_number(*command.snap);
    if (query.snap.value_or(-1) < 0) return bad_flag("--snap", *command.snap, "give 0 or more, or inf");
  }
  return query;
}

Found search(const Query2& query, const BakedLevel2& level, const PlatformMap& map, const PlacedLevel2& placed,
             const CostProfile& costs) {
  const Layout2& layout = level.layout;
  std::vector<DVec2> goals = query.goals;
  for (DVec2& goal : goals) goal = layout.flipped(goal);
  const PathOptions2 options{filter_of(level.agent, &costs), query.snap};
  PlatformPathfinder pathfinder(map);
  Found found{pathfinder.find(layout.flipped(query.from), goals, options), "", {}};
  Path2& path = found.path;
  if (path.reason == PathReason::start_off_floor || path.reason == PathReason::goal_off_floor) {
    const DVec2 asked = path.reason == PathReason::start_off_floor ? layout.flipped(query.from) : goals.at(path.goal);
    if (const std::optional<Place2> place = map.nearest(asked, 4 * max_coordinate, options.filter)) {
      const DVec2 floor = *map.position(*place);
      found.remedy = fmt::format("the nearest floor is {:.2f} away, at {}: move the point, or raise --snap",
                                 glm::distance(floor, asked), point_text(layout.flipped(floor)));
    }
  } else if (path.reason == PathReason::no_link) {
    found.remedy = "jumps and falls are not generated: draw a link where the agent should take one";
  }
  path.start = layout.flipped(path.start);
  path.end = layout.flipped(path.end);
  for (DVec2& point : path.points) point = layout.flipped(point);
  for (PathStep<DVec2>& step : path.steps) {
    step.from = layout.flipped(step.from);
    step.to = layout.flipped(step.to);
    const auto link = static_cast<std::size_t>(std::ranges::find(placed.links, step.link) - placed.links.begin());
    found.kinds.push_back(link < layout.links.size() ? layout.links[link].kind_name() : step_kind_name(step.kind));
  }
  return found;
}

std::string outcome_text(const Path2& path) {
  if (path.status == PathStatus::complete) return "complete";
  return fmt::format("{}: {}", path_status_name(path.status), describe(path.reason));
}

std::string end_text(DVec2 snapped, DVec2 asked) {
  const double apart = glm::distance(snapped, asked);
  if (apart < 0.005) return point_text(snapped);
  return fmt::format("{}  ({:.2f} from {})", point_text(snapped), apart, point_text(asked));
}

std::string text_of(const Found& found, const Query2& query) {
  const Path2& path = found.path;
  std::string text;
  const auto row = [&text](std::string_view heading, const std::string& value) {
    text += fmt::format("{:<13}{}\n", heading, value);
  };
  row("Status", outcome_text(path));
  if (!found.remedy.empty()) row("Remedy", found.remedy);
  if (path.points.empty()) return text;
  row("From", end_text(path.start, query.from));
  row(path.status == PathStatus::complete ? "To" : "Closest", end_text(path.end, query.goals[path.goal]));
  if (query.goals.size() > 1) row("Goal", fmt::format("{} of {}", path.goal + 1, query.goals.size()));
  row("Length", fmt::format("{:.3f}", path.length));
  row("Cost", fmt::format("{:.3f}", path.cost));
  for (std::size_t i = 0; i < path.steps.size(); ++i) {
    const PathStep<DVec2>& step = path.steps[i];
    row(i == 0 ? "Steps" : "", fmt::format("{:<8} {:8.2f} to {}", printable(found.kinds[i]),
                                           glm::distance(step.from, step.to), point_text(step.to)));
  }
  return text;
}

void draw_route(const Found& found, const Query2& query, const Layout2& layout, const PlatformMap& map,
                DebugShapes& shapes, PictureSettings& settings) {
  const Path2& path = found.path;
  const auto at = [&layout](DVec2 point) { return DVec3(layout.flipped(point), 0); };
  Box near;
  for (const DebugShapes::Line& line : shapes.lines) near.add(line.from);
  near = near.grown(DVec3(glm::length(near.size()) / 2));
  // The path's ends take the place of the level's labels.
  shapes.labels.clear();
  std::erase_if(shapes.legend, [](const DebugShapes::LegendEntry& entry) { return entry.text == "Spawn"; });
  if (path.points.empty() && near.contains(at(query.from)))
    shapes.labels.push_back({at(query.from), "From", link_color});
  for (const DVec2 goal : query.goals) {
    if (path.status != PathStatus::complete && near.contains(at(goal)))
      shapes.labels.push_back({at(goal), "Goal", link_color});
  }
  settings.caption = fmt::format("No path: {}", describe(path.reason));
  if (path.points.empty()) return;
  settings.caption = fmt::format("{:.2f} from {} to {}, {}", path.length, point_text(path.start), point_text(path.end),
                                 outcome_text(path));
  shapes.labels.push_back({at(path.start), "From", walk_color});
  shapes.labels.push_back({at(path.end), path.status == PathStatus::complete ? "To" : "Closest", walk_color});
  shapes.legend.push_back({"Path", walk_color});
  bool has_links = false;
  for (std::size_t i = 0; i < path.steps.size(); ++i) {
    const PathStep<DVec2>& step = path.steps[i];
    std::array way{DVec2(at(step.from)), DVec2(at(step.from)), DVec2(at(step.to)), DVec2(at(step.to))};
    if (const std::optional<double> ladder = map.ladder_x(step.link)) way[1].x = way[2].x = *ladder;
    for (std::size_t leg = 1; leg < way.size(); ++leg) {
      if (way[leg - 1] == way[leg]) continue;
      settings.highlights.push_back({{way[leg - 1], 0}, {way[leg], 0}, step.link ? link_color : walk_color, 3});
    }
    if (!step.link) continue;
    shapes.labels.push_back({{(way[1] + way[2]) / 2.0, 0}, std::string(found.kinds[i]), link_color});
    has_links = true;
  }
  if (has_links) shapes.legend.push_back({"Link taken", link_color});
}

}  // namespace

Result<Answer> find_path_2d(const PathCommand& command) {
  const Result<Query2> query = parse_query_2d(command);
  if (!query) return fail(query.error());
  std::vector<std::string> inputs{command.input};
  if (command.settings.file) inputs.push_back(*command.settings.file);
  if (auto checked = check_outputs(command.previews, inputs); !checked) return fail(checked.error());
  if (auto checked = check_picture_names(command.previews); !checked) return fail(checked.error());

  const Result<BakedLevel2> level = read_level_2d(command.input, command.settings);
  if (!level) return fail(level.error());
  PlatformMap map;
  const Result<PlacedLevel2> placed = level->add_to(map);
  if (!placed) return fail_in(command.input, placed.error());
  const Result<CostProfile> costs = make_costs(query->costs, map.tags(), "--tag");
  if (!costs) return fail_in(command.input, costs.error());
  const Found found = search(*query, *level, map, *placed, *costs);

  if (!command.previews.empty()) {
    DebugShapes shapes = draw_level(*level, map, &*costs);
    PictureSettings settings{.title = title_of(command.input)};
    draw_route(found, *query, level->layout, map, shapes, settings);
    const auto pictures = pictures_2d(shapes, settings, level->layout.y_down, command.previews);
    if (!pictures) return fail(pictures.error());
    if (auto written = write_files(*pictures); !written) return fail(written.error());
    for (const std::string& preview : command.previews) print_message("wrote", preview);
  }
  return print_result(command.json ? path_json(found.path, "shortest", found.remedy, found.kinds)
                                   : text_of(found, *query))
      .map([&found] { return found.path.status == PathStatus::complete ? Answer::yes : Answer::no; });
}

}  // namespace wend::cli
