#include "path_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "paths.hpp"
#include "spelling.hpp"
#include "wend/formats/picture.hpp"

namespace wend::cli {
namespace {

constexpr Color asked_color{255, 140, 40};
constexpr double noticeable = 0.005;  // Metres.

std::string outcome_text(const PathReport& report) {
  const Path3& path = report.path;
  if (path.status == PathStatus::complete) return "complete";
  return fmt::format("{}: {}", path_status_name(path.status), describe(path.reason));
}

std::string end_text(DVec3 snapped, DVec3 asked) {
  const double apart = glm::distance(snapped, asked);
  if (apart < noticeable) return point_text(snapped);
  return fmt::format("{}  ({:.2f} m from {})", point_text(snapped), apart, point_text(asked));
}

/// The navmesh in subdued colours, so that the path is the brightest thing on it.
DebugShapes subdued(DebugShapes shapes) {
  const auto toward_slate = [](Color color, int percent) {
    const auto mix = [percent](int from, int to) {
      return static_cast<std::uint8_t>(from + (to - from) * percent / 100);
    };
    return Color{mix(color.r, 66), mix(color.g, 92), mix(color.b, 122), color.a};
  };
  for (DebugShapes::Triangle& triangle : shapes.triangles) triangle.color = toward_slate(triangle.color, 72);
  for (DebugShapes::Line& line : shapes.lines) line.color = toward_slate(line.color, 45);
  for (DebugShapes::Label& label : shapes.labels) label.color = toward_slate(label.color, 45);
  shapes.legend = {{"Navmesh", toward_slate(distinct_color(0), 72)}};
  return shapes;
}

/// Puts its arc in place of the straight line of each step that takes a leap.
void bend_leaps(const Navmesh& navmesh, std::vector<DebugShapes::Line>& lines) {
  std::vector<DebugShapes::Line> bent;
  for (const DebugShapes::Line& line : lines) {
    const auto leap = std::ranges::find_if(navmesh.leaps(), [&line](const Leap& one) {
      return glm::distance(one.from, line.from) + glm::distance(one.to, line.to) < noticeable;
    });
    const std::vector<DVec3> points =
        leap != navmesh.leaps().end() ? leap->outline() : std::vector<DVec3>{line.from, line.to};
    for (std::size_t i = 1; i < points.size(); ++i) bent.push_back({points[i - 1], points[i], line.color, line.width});
  }
  lines = std::move(bent);
}

/// Marks the ends that the path does not touch, unless they are so far off that the level would shrink to a speck.
void draw_asked_ends(const PathReport& report, const DebugShapes& floor, DebugShapes& shapes) {
  Box near;
  for (const DebugShapes::Triangle& triangle : floor.triangles) {
    for (const DVec3& corner : triangle.corners) near.add(corner);
  }
  near = near.grown(DVec3(glm::length(near.size()) / 2));
  const Path3& path = report.path;
  const std::size_t before = shapes.labels.size();
  if (path.points.empty() && near.contains(report.from)) shapes.labels.push_back({report.from, "From", asked_color});
  for (std::size_t goal = 0; goal < report.goals.size(); ++goal) {
    if ((path.status == PathStatus::complete && goal == path.goal) || !near.contains(report.goals[goal])) continue;
    const std::string name = report.goals.size() == 1 ? "Goal" : fmt::format("Goal {}", goal + 1);
    shapes.labels.push_back({report.goals[goal], name, asked_color});
  }
  if (shapes.labels.size() > before) shapes.legend.push_back({"Not reached", asked_color});
}

}  // namespace

std::string path_text(const PathReport& report) {
  const Path3& path = report.path;
  std::string text;
  const auto row = [&text](std::string_view heading, const std::string& value) {
    text += fmt::format("{:<13}{}\n", heading, value);
  };
  row("Status", outcome_text(report));
  if (!report.remedy.empty()) row("Remedy", report.remedy);
  if (path.points.empty()) return text;
  row("From", end_text(path.start, report.from));
  row(path.status == PathStatus::complete ? "To" : "Closest", end_text(path.end, report.goals[path.goal]));
  if (report.goals.size() > 1) row("Goal", fmt::format("{} of {}", path.goal + 1, report.goals.size()));
  row("Length", fmt::format("{:.3f} m", path.length));
  row("Cost", fmt::format("{:.3f}", path.cost));
  row("Method", std::string(report.method));
  for (const PathStep<DVec3>& step : path.steps) {
    row(&step == path.steps.data() ? "Steps" : "", fmt::format("{} {:7.2f} m to {}", step_kind_name(step.kind),
                                                               glm::distance(step.from, step.to), point_text(step.to)));
  }
  return text;
}

template <class Point>
std::string path_json(const Path<Point>& path, std::string_view method, const std::string& remedy,
                      const PathExtras& extras) {
  std::vector<std::string> points(path.points.size());
  std::ranges::transform(path.points, points.begin(), [](Point point) { return json_point(point); });
  std::vector<std::string> steps(path.steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const PathStep<Point>& step = path.steps[i];
    const bool has_more = i < extras.steps.size() && !extras.steps[i].empty();
    steps[i] =
        fmt::format(R"({{"kind": "{}", "from": {}, "to": {}{}}})", step_kind_name(step.kind), json_point(step.from),
                    json_point(step.to), has_more ? fmt::format(", {}", fmt::join(extras.steps[i], ", ")) : "");
  }
  const bool found = !path.points.empty();
  std::vector<std::string> members{
      fmt::format(R"("status": "{}")", path_status_name(path.status)),
      fmt::format(R"("reason": "{}")", path_reason_name(path.reason)),
      fmt::format(R"("message": "{}{}{}")", describe(path.reason), remedy.empty() ? "" : "; ", remedy),
      fmt::format(R"("method": "{}")", method),
      fmt::format(R"("length": {:#})", path.length),
      fmt::format(R"("cost": {:#})", path.cost),
      fmt::format(R"("goal": {})", found ? fmt::to_string(path.goal) : "null"),
      fmt::format(R"("start": {})", found ? json_point(path.start) : "null"),
      fmt::format(R"("end": {})", found ? json_point(path.end) : "null"),
      fmt::format(R"("points": {})", json_list(points)),
      fmt::format(R"("steps": {})", json_list(steps))};
  members.insert(members.end(), extras.path.begin(), extras.path.end());
  return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

template std::string path_json(const Path2&, std::string_view, const std::string&, const PathExtras&);
template std::string path_json(const Path3&, std::string_view, const std::string&, const PathExtras&);

Result<std::vector<OutputFile>> path_pictures(const PathReport& report, const Level& level, const Navmesh& navmesh,
                                              const std::string& title, std::span<const std::string> files) {
  std::vector<OutputFile> pictures;
  if (files.empty()) return pictures;
  DebugShapes shapes = subdued(navmesh.draw());
  DebugShapes route;
  draw_path(report.path, route);
  bend_leaps(navmesh, route.lines);
  draw_asked_ends(report, shapes, route);
  // Labels that come first get the room.
  shapes.labels.insert(shapes.labels.begin(), route.labels.begin(), route.labels.end());
  shapes.legend.insert(shapes.legend.end(), route.legend.begin(), route.legend.end());

  PictureSettings settings{.title = title, .highlights = std::move(route.lines)};
  settings.caption = report.path.points.empty()
                         ? fmt::format("No path: {}", describe(report.path.reason))
                         : fmt::format("{:.2f} m from {} to {}, {}", report.path.length, point_text(report.path.start),
                                       point_text(report.path.end), outcome_text(report));
  for (const std::string& file : files) {
    settings.format = picture_format_of(file);
    auto picture = draw_picture(level, shapes, settings);
    if (!picture) return fail_in(file, picture.error());
    pictures.push_back({path_from_utf8(file), std::move(*picture)});
  }
  return pictures;
}

}  // namespace wend::cli
