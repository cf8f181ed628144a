#include "wend/core/path.hpp"

#include <algorithm>
#include <array>

namespace wend {
namespace {

struct ReasonText {
  std::string_view name;
  std::string_view words;
};

constexpr std::array<ReasonText, 9> reason_texts{{
    {"arrived", "the goal is reached"},
    {"invalid_request", "the request has no goal, or a number in it is out of range"},
    {"start_off_floor", "the agent cannot stand within the snap distance of the start"},
    {"goal_off_floor", "the agent cannot stand within the snap distance of the goal"},
    {"no_link", "the goal is on another island, and no link leads there"},
    {"link_disabled", "every way needs a link that is switched off"},
    {"too_low", "every way is too low for the agent"},
    {"forbidden_tag", "every way crosses a tag that is impassable or blocked"},
    {"too_steep", "every way is too steep for the agent"},
}};

const ReasonText& text_of(PathReason reason) {
  return reason_texts[std::min(static_cast<std::size_t>(reason), reason_texts.size() - 1)];
}

}  // namespace

std::string_view path_status_name(PathStatus status) {
  if (status == PathStatus::complete) return "complete";
  return status == PathStatus::partial ? "partial" : "none";
}

std::string_view path_reason_name(PathReason reason) { return text_of(reason).name; }

std::string_view describe(PathReason reason) { return text_of(reason).words; }

void draw_path(const Path3& path, DebugShapes& shapes) {
  constexpr Color walk_color{255, 255, 255};
  constexpr Color link_color{255, 140, 40};
  constexpr float width = 4;
  if (path.points.empty()) return;
  bool has_links = false;
  for (const PathStep<DVec3>& step : path.steps) {
    shapes.lines.push_back({step.from, step.to, step.link ? link_color : walk_color, width});
    if (!step.link) continue;
    shapes.labels.push_back({(step.from + step.to) / 2.0, std::string(step_kind_name(step.kind)), link_color});
    has_links = true;
  }
  shapes.labels.push_back({path.start, "From", walk_color});
  shapes.labels.push_back({path.end, path.status == PathStatus::complete ? "To" : "Closest", walk_color});
  shapes.legend.push_back({"Path", walk_color});
  if (has_links) shapes.legend.push_back({"Link taken", link_color});
}

void draw_path(const Path2& path, DebugShapes& shapes) {
  Path3 flat;
  flat.status = path.status;
  flat.start = {path.start, 0};
  flat.end = {path.end, 0};
  for (const DVec2 point : path.points) flat.points.emplace_back(point, 0);
  for (const PathStep<DVec2>& step : path.steps) {
    flat.steps.push_back({step.kind, {step.from, 0}, {step.to, 0}, step.link, step.from_point, step.to_point});
  }
  draw_path(flat, shapes);
}

}  // namespace wend
