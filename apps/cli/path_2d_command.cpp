#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "console.hpp"
#include "flight_2d_report.hpp"
#include "formats/level2d/movement.hpp"
#include "formats/scene/document.hpp"
#include "formats/settings/apply_setting.hpp"
#include "level_2d_commands.hpp"
#include "level_2d_report.hpp"
#include "outputs.hpp"
#include "path_flags.hpp"
#include "path_report.hpp"
#include "paths.hpp"
#include "spelling.hpp"
#include "wend/platformer/platform_pathfinder.hpp"

namespace wend::cli {
namespace {

constexpr Color walk_color{255, 255, 255};
constexpr Color link_color{255, 140, 40};
constexpr Color miss_color{255, 70, 120};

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
  std::optional<Place2> start;
  std::optional<NearestMiss> miss;  ///< In the library's coordinates.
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

/// Up to three significant digits, so that it reads back as the same number.
double rounded_up(double value) {
  const auto three_digits = [](double exact) { return parse_number(fmt::format("{:.3g}", exact)).value_or(exact); };
  double above = value;
  while (three_digits(above) < value) above *= 1.0005;
  return three_digits(above);
}

/// Whether the same command with this `--jump-height` finds a complete path.
bool arrives_with(double jump_height, const Query2& query, BakedLevel2 level, std::span<const DVec2> goals) {
  level.movement.jump_height = jump_height;
  const DVec2 from = level.layout.flipped(query.from);
  const auto trial = LevelMap::of(std::move(level), query.costs);
  return trial && PlatformPathfinder((*trial)->map).find(from, goals, {(*trial)->filter(), query.snap}).status ==
                      PathStatus::complete;
}

/// The least of the goals' misses, with a height that has been tried.
std::optional<NearestMiss> proven_miss(const Query2& query, const LevelMap& mapped, DVec2 start,
                                       std::span<const DVec2> goals) {
  const double height = mapped.level.agent.height;
  const double snap = query.snap.value_or(height > 0 ? height : impassable);
  std::optional<NearestMiss> least;
  for (const DVec2 goal : goals) {
    const std::optional<Place2> ground = mapped.map.nearest(goal, snap, mapped.filter());
    if (!ground) continue;
    const auto miss = mapped.placed.jumps->nearest_miss(start, *mapped.map.position(*ground), &mapped.costs);
    if (miss && (!least || miss->jump_height < least->jump_height)) least = miss;
  }
  if (!least) return least;
  // Flights go by whole ticks, so a little more height may fail where less did not.
  for (const double spare : {1.0, 1.01, 1.03, 1.1}) {
    const double need = rounded_up(least->jump_height * spare);
    if (arrives_with(need, query, mapped.level, goals)) return NearestMiss{least->from, least->to, need};
  }
  return std::nullopt;
}

std::string need_text(const NearestMiss& miss, const LevelMap& mapped) {
  return fmt::format("needs a jump of {}, has {:.6g}", miss.jump_height, mapped.movement.jump_height);
}

/// For a path whose ends are on the ground, but that does not arrive.
std::string remedy_for(const Found& found, const Query2& query, const LevelMap& mapped, std::span<const DVec2> goals) {
  const Layout2& layout = mapped.level.layout;
  if (found.miss) {
    return fmt::format("{}, from {} to {}", need_text(*found.miss, mapped),
                       point_text(layout.flipped(found.miss->from)), point_text(layout.flipped(found.miss->to)));
  }
  const TagNames& tags = mapped.map.tags();
  const std::optional<Tag> hazard = tags.find(level2d::hazard_tag);
  const auto is_hazard = [&](const TagCost& cost) { return tags.find(cost.tag) == hazard; };
  if (found.path.reason == PathReason::forbidden_tag && hazard && std::ranges::none_of(query.costs, is_hazard)) {
    CostProfile costs = mapped.costs;
    (void)costs.set(*hazard, 1);
    PathOptions2 options{mapped.filter(), query.snap};
    options.filter.costs = &costs;
    if (PlatformPathfinder(mapped.map).find(layout.flipped(query.from), goals, options).status ==
        PathStatus::complete) {
      return "the tag hazard is impassable by default: --cost hazard=1 lets the agent cross it";
    }
  }
  if (found.path.reason != PathReason::no_link) return "";
  return mapped.placed.jumps ? "no higher jump was found that helps: change the agent's other movement, or draw a link"
                             : "jumps are not generated: give --no-auto-links=false, or draw a link";
}

Found search(const Query2& query, const LevelMap& mapped) {
  const Layout2& layout = mapped.level.layout;
  const PlatformMap& map = mapped.map;
  const PlacedLevel2& placed = mapped.placed;
  std::vector<DVec2> goals = query.goals;
  for (DVec2& goal : goals) goal = layout.flipped(goal);
  const PathOptions2 options{mapped.filter(), query.snap};
  PlatformPathfinder pathfinder(map);
  Found found{.path = pathfinder.find(layout.flipped(query.from), goals, options)};
  if (!pathfinder.places().empty()) found.start = pathfinder.places().front();
  Path2& path = found.path;
  if (path.reason == PathReason::start_off_floor || path.reason == PathReason::goal_off_floor) {
    const DVec2 asked = path.reason == PathReason::start_off_floor ? layout.flipped(query.from) : goals.at(path.goal);
    if (const std::optional<Place2> place = map.nearest(asked, 4 * max_coordinate, options.filter)) {
      const DVec2 floor = *map.position(*place);
      found.remedy = fmt::format("the nearest floor is {:.2f} away, at {}: move the point, or raise --snap",
                                 glm::distance(floor, asked), point_text(layout.flipped(floor)));
    }
  } else if (path.status != PathStatus::complete) {
    if (placed.jumps && found.start) found.miss = proven_miss(query, mapped, path.start, goals);
    found.remedy = remedy_for(found, query, mapped, goals);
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

std::string text_of(const Found& found, const Query2& query, const LevelMap& mapped) {
  const Path2& path = found.path;
  std::string text;
  const auto row = [&text](std::string_view heading, const std::string& value) {
    text += fmt::format("{:<13}{}\n", heading, value);
  };
  row("Status", outcome_text(path));
  if (!found.remedy.empty()) row(found.miss ? "Nearest miss" : "Remedy", found.remedy);
  if (path.points.empty()) return text;
  row("From", end_text(path.start, query.from));
  row(path.status == PathStatus::complete ? "To" : "Closest", end_text(path.end, query.goals[path.goal]));
  if (query.goals.size() > 1) row("Goal", fmt::format("{} of {}", path.goal + 1, query.goals.size()));
  row("Length", fmt::format("{:.3f}", path.length));
  row("Cost", fmt::format("{:.3f}", path.cost));
  for (std::size_t i = 0; i < path.steps.size(); ++i) {
    const PathStep<DVec2>& step = path.steps[i];
    const std::shared_ptr<const Flight> flight = flight_of(mapped.map, step.link);
    row(i == 0 ? "Steps" : "",
        fmt::format("{:<8} {:8.2f} to {}{}", printable(found.kinds[i]), glm::distance(step.from, step.to),
                    point_text(step.to), flight ? fmt::format("  ({})", flight_text(*flight, mapped)) : ""));
  }
  return text;
}

std::string json_of(const Found& found, const LevelMap& mapped) {
  const Layout2& layout = mapped.level.layout;
  PathExtras extras{{R"("nearest_miss": null)"}, {}};
  if (const std::optional<NearestMiss>& miss = found.miss) {
    extras.path[0] = fmt::format(R"("nearest_miss": {{"from": {}, "to": {}, "needs": {}, "has": {}}})",
                                 json_point(layout.flipped(miss->from)), json_point(layout.flipped(miss->to)),
                                 miss->jump_height, mapped.movement.jump_height);
  }
  for (std::size_t i = 0; i < found.path.steps.size(); ++i) {
    const PathStep<DVec2>& step = found.path.steps[i];
    std::vector<std::string>& members = extras.steps.emplace_back();
    if (step.kind >= StepKind::custom) members.push_back(R"("custom_kind": )" + scenes::json_quoted(found.kinds[i]));
    if (const auto flight = flight_of(mapped.map, step.link)) {
      members.push_back(R"("flight": )" + flight_json(*flight, mapped));
    }
  }
  return path_json(found.path, "shortest", found.remedy, extras);
}

/// Where the feet go, in the library's coordinates. A flight is shown where it is flown, so an end that rides a
/// platform is left out.
std::vector<DVec2> way_of(const PathStep<DVec2>& step, const LevelMap& mapped) {
  const DVec2 from = mapped.level.layout.flipped(step.from);
  const DVec2 to = mapped.level.layout.flipped(step.to);
  if (const std::shared_ptr<const Flight> flight = flight_of(mapped.map, step.link)) {
    const auto is_near = [&mapped](DVec2 a, DVec2 b) { return glm::distance(a, b) <= mapped.level.layout.tile_size; };
    std::vector<DVec2> way{is_near(from, flight->take_off) ? from : flight->take_off, flight->take_off};
    for (const Flight::Tick& tick : flight->ticks) way.push_back(tick.position);
    way.push_back(is_near(to, flight->landing()) ? to : flight->landing());
    return way;
  }
  const std::optional<double> ladder = mapped.map.ladder_x(step.link);
  return {from, {ladder.value_or(from.x), from.y}, {ladder.value_or(to.x), to.y}, to};
}

void draw_miss(const NearestMiss& miss, const LevelMap& mapped, DebugShapes& shapes, PictureSettings& settings) {
  constexpr int parts = 7;
  const auto along = [&miss](double part) { return DVec3(miss.from + (miss.to - miss.from) * (part / parts), 0); };
  for (int part = 0; part < parts; part += 2)
    settings.highlights.push_back({along(part), along(part + 1), miss_color, 3});
  shapes.labels.push_back({along(parts), need_text(miss, mapped), miss_color});
  shapes.legend.push_back({"Nearest miss", miss_color});
}

void draw_route(const Found& found, const Query2& query, const LevelMap& mapped, DebugShapes& shapes,
                PictureSettings& settings) {
  const Layout2& layout = mapped.level.layout;
  const Path2& path = found.path;
  const auto at = [&layout](DVec2 point) { return DVec3(layout.flipped(point), 0); };
  Box near;
  for (const DebugShapes::Line& line : shapes.lines) near.add(line.from);
  near = near.grown(DVec3(glm::length(near.size()) / 2));
  // The path's ends take the place of the level's labels.
  shapes.labels.clear();
  std::erase_if(shapes.legend, [](const DebugShapes::LegendEntry& entry) { return entry.text == "Spawn"; });
  if (found.miss) draw_miss(*found.miss, mapped, shapes, settings);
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
    const std::vector<DVec2> way = way_of(step, mapped);
    for (std::size_t leg = 1; leg < way.size(); ++leg) {
      if (way[leg - 1] == way[leg]) continue;
      settings.highlights.push_back({{way[leg - 1], 0}, {way[leg], 0}, step.link ? link_color : walk_color, 3});
    }
    if (!step.link) continue;
    has_links = true;
    if (flight_of(mapped.map, step.link)) continue;  // An arc speaks for itself.
    shapes.labels.push_back({{(way[1] + way[2]) / 2.0, 0}, std::string(found.kinds[i]), link_color});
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

  Result<BakedLevel2> level = read_level_2d(command.input, command.settings);
  if (!level) return fail(level.error());
  const auto made = LevelMap::of(std::move(*level), query->costs);
  if (!made) return fail_in(command.input, made.error());
  const LevelMap& mapped = **made;
  const Found found = search(*query, mapped);

  if (!command.previews.empty()) {
    DebugShapes shapes = draw_level(mapped, found.start);
    PictureSettings settings{.title = title_of(command.input)};
    draw_route(found, *query, mapped, shapes, settings);
    const auto pictures = pictures_2d(shapes, settings, mapped.level.layout.y_down, command.previews);
    if (!pictures) return fail(pictures.error());
    if (auto written = write_outputs(*pictures); !written) return fail(written.error());
    for (const std::string& preview : command.previews) print_message("wrote", preview);
  }
  return print_result(command.json ? json_of(found, mapped) : text_of(found, *query, mapped)).map([&found] {
    return found.path.status == PathStatus::complete ? Answer::yes : Answer::no;
  });
}

}  // namespace wend::cli
