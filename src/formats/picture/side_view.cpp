#include "formats/picture/side_view.hpp"

#include "formats/picture/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/picture/labels.hpp"
#include "formats/picture/text.hpp"
#include "formats/picture/theme.hpp"

namespace wend::picture {
namespace {

constexpr double max_side_coordinate = 1e10;
constexpr std::size_t max_labels = 64;
constexpr double max_rows = 5;

bool drawable_from_side(DVec3 point) {
  return std::abs(point.x) <= max_side_coordinate && std::abs(point.y) <= max_side_coordinate;
}

std::vector<DVec2> clip_to(std::vector<DVec2> points, const Rect& area) {
  for (int axis = 0; axis < 2; ++axis) {
    points = clip(points, [&](DVec2 point) { return point[axis] - area.min[axis]; });
    points = clip(points, [&](DVec2 point) { return area.max[axis] - point[axis]; });
  }
  return points;
}

std::optional<std::array<DVec2, 2>> clip_line(const DebugShapes::Line& line, const SideView& view) {
  if (!drawable_from_side(line.from) || !drawable_from_side(line.to) || !(line.width > 0)) return std::nullopt;
  const DVec2 from = view.pixel(line.from);
  const std::vector<DVec2> kept = clip_to({from, view.pixel(line.to)}, view.area);
  if (kept.empty()) return std::nullopt;
  const auto [first, last] = std::ranges::minmax(kept, {}, [from](DVec2 point) { return glm::distance(point, from); });
  return std::array{first, last};
}

/// Triangles of one colour that follow each other make one patch, so that no seam shows between them.
void add_triangles(std::span<const DebugShapes::Triangle> triangles, const SideView& view, Drawing& drawing) {
  std::vector<Patch> patches;
  for (const auto& [corners, color] : triangles) {
    if (!std::ranges::all_of(corners, drawable_from_side)) continue;
    std::vector<DVec2> ring =
        clip_to({view.pixel(corners[0]), view.pixel(corners[1]), view.pixel(corners[2])}, view.area);
    if (signed_area(ring) == 0) continue;
    if (signed_area(ring) < 0) std::ranges::reverse(ring);
    if (patches.empty() || patches.back().color != color) patches.push_back({{}, color});
    patches.back().rings.push_back(std::move(ring));
  }
  for (Patch& patch : patches) drawing.marks.emplace_back(std::move(patch));
}

/// With `edge`, the dark border that goes under the lines.
void add_lines(std::span<const DebugShapes::Line> lines, const SideView& view, double unit, bool edge,
               Drawing& drawing) {
  std::vector<Strokes> marks;
  for (const DebugShapes::Line& line : lines) {
    const auto ends = clip_line(line, view);
    if (!ends) continue;
    const double width = (std::min(line.width, 64.0F) + (edge ? 3 : 0)) * unit;
    const Color color = edge ? theme::label_plate : line.color;
    if (marks.empty() || marks.back().color != color || marks.back().width != width)
      marks.push_back({{}, color, width});
    marks.back().segments.push_back(*ends);
  }
  for (Strokes& strokes : marks) drawing.marks.emplace_back(std::move(strokes));
}

}  // namespace

Box side_bounds(const DebugShapes& shapes, std::span<const DebugShapes::Line> more_lines,
                std::span<const DVec3> more_points) {
  Box box;
  const auto add = [&box](DVec3 point) {
    if (drawable_from_side(point)) box.add({point.x, point.y, 0});
  };
  for (const DebugShapes::Triangle& triangle : shapes.triangles) std::ranges::for_each(triangle.corners, add);
  for (const std::span<const DebugShapes::Line> lines : {std::span(shapes.lines), more_lines}) {
    for (const DebugShapes::Line& line : lines) {
      add(line.from);
      add(line.to);
    }
  }
  for (const DebugShapes::Label& label : shapes.labels) add(label.position);
  std::ranges::for_each(more_points, add);
  return box;
}

std::vector<SideView> frame_side(const Box& box, const Rect& strip, const Style& style, bool may_wrap) {
  const DVec2 before = glm::round(DVec2(58, 12) * style.unit);
  const DVec2 after = glm::round(DVec2(16, 30) * style.unit);
  const double padding = std::round(26 * style.unit);
  const double width = strip.size().x - before.x - after.x;
  const DVec2 size = glm::max(DVec2(box.size()), std::max({box.size().x, box.size().y, 1.0}) * 1e-3);
  const double rows = may_wrap ? std::clamp(std::floor(std::sqrt(size.x / size.y / 1.5)), 1.0, max_rows) : 1;
  const double scale = std::min((width - 2 * padding) * rows / size.x, (may_wrap ? 1.2 : 0.7) * width / size.y);
  const double height = std::round(size.y * scale + 2 * padding);
  std::vector<SideView> views;
  for (int row = 0; row < static_cast<int>(rows); ++row) {
    const DVec2 corner = strip.min + DVec2(0, row * (height + before.y + after.y + std::round(8 * style.unit)));
    const Rect area{corner + before, corner + before + DVec2(width, height)};
    const double middle = box.centre().x + size.x * ((row + 0.5) / rows - 0.5);
    views.push_back(
        {{corner, area.max + after}, area, {middle - width / 2 / scale, box.centre().y + height / 2 / scale}, scale});
  }
  return views;
}

void draw_side_axes(const SideView& view, const Style& style, bool y_down, Drawing& drawing) {
  const double step = round_step(80 * style.unit / view.scale);
  const double size = style.small_text();
  const DVec2 extent = view.area.size() / view.scale;
  const DVec2 low(view.top_left.x, view.top_left.y - extent.y);
  Strokes grid{{}, theme::grid, 1};
  for (int axis = 0; axis < 2; ++axis) {
    for (int count = 0; count <= extent[axis] / step; ++count) {
      const double value = (std::ceil(low[axis] / step) + count) * step;
      if (value > low[axis] + extent[axis]) break;
      const DVec2 at = view.pixel({value, value, 0});
      const std::u32string text = decode(fmt::format("{:.10g}", (axis == 1 && y_down ? -value : value) + 0.0));
      if (axis == 0) {
        grid.segments.push_back({DVec2(at.x, view.area.min.y), DVec2(at.x, view.area.max.y)});
        drawing.marks.emplace_back(
            Text{text, {at.x, view.area.max.y + 1.4 * size}, size, theme::quiet_text, Align::centre});
      } else {
        grid.segments.push_back({DVec2(view.area.min.x, at.y), DVec2(view.area.max.x, at.y)});
        drawing.marks.emplace_back(
            Text{text, {view.area.min.x - 0.5 * size, at.y + 0.36 * size}, size, theme::quiet_text, Align::right});
      }
    }
  }
  drawing.marks.emplace_back(std::move(grid));
}

void draw_side(const DebugShapes& shapes, std::span<const DebugShapes::Line> highlights, const SideView& view,
               const Style& style, Drawing& drawing) {
  add_triangles(shapes.triangles, view, drawing);
  add_lines(shapes.lines, view, style.unit, false, drawing);
  add_lines(highlights, view, style.unit, true, drawing);
  add_lines(highlights, view, style.unit, false, drawing);
  Labeller labeller(view.card.grown(-4), style, drawing);
  std::size_t shown = 0;
  for (const DebugShapes::Label& label : shapes.labels) {
    // On whole pixels, so that the letters of a moving label do not shimmer.
    const DVec2 at = glm::round(view.pixel(label.position));
    if (view.area.contains({at, at}) && shown++ < max_labels) labeller.pin(label, at);
  }
}

}  // namespace wend::picture
