#include "formats/record/frame_painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>
#include <optional>
#include <utility>

#include "formats/picture/cutaway.hpp"
#include "formats/picture/facets.hpp"
#include "formats/picture/labels.hpp"
#include "formats/picture/layout.hpp"
#include "formats/picture/text.hpp"
#include "formats/picture/theme.hpp"

namespace wend::recording {
namespace {

using namespace picture;

constexpr int density = 2;
constexpr std::size_t log_lines = 3;
constexpr std::size_t max_labels = 48;
constexpr float ghost_opacity = 0.4F;
/// Metres. What stands on a floor's plane may lie this far under the true floor.
constexpr float sink_tolerance = 0.2F;

/// A colour multiplied by its opacity.
using Paint = glm::vec4;

void cover(Paint& paint, Color color, float opacity) {
  paint += (Paint(color.r, color.g, color.b, 1) - paint) * opacity;
}

Color color_of(Paint paint) {
  if (paint.w <= 0) return {0, 0, 0, 0};
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::min(value + 0.5F, 255.0F)); };
  return {byte(paint.x / paint.w), byte(paint.y / paint.w), byte(paint.z / paint.w), byte(255 * paint.w)};
}

/// The pixels that the facets touch, within `limit`.
Rect pixel_bounds(const Facets& facets, const Rect& limit) {
  Rect bounds{limit.max, limit.min};
  for (const std::vector<Facet>* list : {&facets.solids, &facets.tints}) {
    for (const Facet& facet : *list) {
      for (const DVec2 corner : facet.corners) bounds = {glm::min(bounds.min, corner), glm::max(bounds.max, corner)};
    }
  }
  const DVec2 low = glm::clamp(glm::floor(bounds.min), limit.min, limit.max);
  return {low, glm::clamp(glm::ceil(bounds.max), low, limit.max)};
}

/// The part of a projected line that lies on the card.
std::optional<std::array<DVec3, 2>> on_card(DVec3 from, DVec3 to, const Rect& card) {
  std::vector<DVec3> ends{from, to};
  for (int axis = 0; axis < 2; ++axis) {
    for (const double sign : {1.0, -1.0}) {
      const double edge = sign > 0 ? card.min[axis] : card.max[axis];
      const double first = sign * (ends[0][axis] - edge);
      const double second = sign * (ends[1][axis] - edge);
      if (first < 0 && second < 0) return std::nullopt;
      if (first < 0 || second < 0) ends[first < 0 ? 0 : 1] = glm::mix(ends[0], ends[1], first / (first - second));
    }
  }
  return std::array{ends[0], ends[1]};
}

Style style_of(const RecordingSettings& settings) { return {std::max(0.9, settings.width / 1000.0)}; }

Rect add_log_card(const Rect& above, double unit, Drawing& drawing) {
  const double gap = std::round(8 * unit);
  const double height = std::round((16 + 19 * static_cast<double>(log_lines)) * unit);
  const Rect card{{above.min.x, above.max.y + gap}, above.max + DVec2(0, gap + height)};
  drawing.height += static_cast<int>(gap + height);
  drawing.marks.emplace_back(Plate{card, 7 * unit, theme::card});
  return card;
}

void add_log(double seconds, std::span<const std::string> log, const Rect& card, double unit, Drawing& drawing) {
  const double clock_width = 118 * unit;
  const DVec2 clock(card.min.x + clock_width - 20 * unit, card.centre().y + 8 * unit);
  const std::string time = fmt::format("{:.{}f} s", seconds, seconds < 1000 ? 1 : 0);
  drawing.marks.emplace_back(Text{decode(time), clock, 22 * unit, theme::text, Align::right, true});

  const double size = 14 * unit;
  const std::span<const std::string> shown = log.last(std::min(log.size(), log_lines));
  DVec2 anchor = card.min + DVec2(clock_width, 22 * unit);
  for (const std::string& line : shown) {
    std::u32string text = shorten(decode(line), size, card.max.x - anchor.x - 8 * unit);
    drawing.marks.emplace_back(
        Text{std::move(text), anchor, size, &line == &shown.back() ? theme::text : theme::quiet_text});
    anchor.y += 19 * unit;
  }
}

}  // namespace

FramePainter::FramePainter(Scene scenery, const std::vector<DebugShapes::LegendEntry>& legend,
                           const RecordingSettings& settings)
    : style_(style_of(settings)) {
  Layout layout = lay_out_backdrop(scenery, legend, {.width = settings.width, .title = settings.title});
  view_ = layout.views.front();
  log_card_ = add_log_card(view_.card, style_.unit, layout.drawing);
  backdrop_ = picture::paint(layout.drawing);

  remove_roofs(scenery, FloorMap(scenery.solids, view_.box));
  const Facets facets = project_scene(scenery, view_.camera);
  window_ = {density, static_cast<int>(view_.card.max.x) * density, 0, static_cast<int>(view_.card.max.y) * density};
  moving_.clear(window_);
  moving_.draw(facets.level, window_);
  moving_.draw(facets.solids, window_);
  still_ = moving_.heights;
}

Image FramePainter::paint(double seconds, const DebugShapes& shapes, std::span<const std::string> log) {
  const Scene scene = make_scene({}, shapes);
  Drawing drawing;
  drawing.marks.emplace_back(paint_faces(scene));
  add_lines(scene.lines, drawing);
  add_labels(scene.labels, drawing);
  add_log(seconds, log, log_card_, style_.unit, drawing);
  Image image = backdrop_;
  paint_over(image, drawing);
  return image;
}

Bitmap FramePainter::paint_faces(const Scene& scene) {
  const Facets facets = project_scene(scene, view_.camera);
  moving_.clear(window_);
  moving_.draw(facets.solids, window_);

  const Rect bounds = pixel_bounds(facets, view_.card);
  const glm::ivec2 first(bounds.min * double{density});
  const glm::ivec2 size(bounds.size() * double{density});
  const Window rows{density, window_.columns, first.y, size.y};
  const std::size_t skipped = window_.index(0, first.y);
  const auto visibility = [&](std::size_t at, float height) {
    return height + sink_tolerance >= still_[skipped + at] ? 1 : ghost_opacity;
  };
  std::vector<Paint> samples(rows.size(), Paint(0));
  for (std::size_t at = 0; at < samples.size(); ++at) {
    const std::uint32_t facet = moving_.facets[skipped + at];
    if (facet != no_facet)
      cover(samples[at], facets.solids[facet].color, visibility(at, moving_.heights[skipped + at]));
  }
  for (const Facet& facet : facets.tints) {
    scan(facet, rows, [&](std::size_t at, float height) {
      if (height < moving_.heights[skipped + at]) return;
      cover(samples[at], facet.color, visibility(at, height) * static_cast<float>(facet.color.a) / 255);
    });
  }

  Bitmap bitmap{first.x / density, first.y / density, Image(size.x / density, size.y / density, {})};
  for (int y = 0; y < bitmap.image.height; ++y) {
    for (int x = 0; x < bitmap.image.width; ++x) {
      Paint sum(0);
      for (int sample = 0; sample < density * density; ++sample) {
        sum += samples[rows.index(first.x + x * density + sample % density, y * density + sample / density)];
      }
      bitmap.image.at(x, y) = color_of(sum / float{density * density});
    }
  }
  return bitmap;
}

bool FramePainter::hidden(DVec3 projected) const {
  const std::size_t at = window_.index(std::clamp(static_cast<int>(projected.x * density), 0, window_.columns - 1),
                                       std::clamp(static_cast<int>(projected.y * density), 0, window_.rows - 1));
  return projected.z + sink_tolerance < std::max(still_[at], moving_.heights[at]);
}

void FramePainter::add_lines(const std::vector<DebugShapes::Line>& lines, Drawing& drawing) const {
  // Pairs of marks, the hidden parts and the seen parts, for each run of lines that look alike.
  std::vector<Strokes> marks;
  for (const DebugShapes::Line& line : lines) {
    const auto ends = on_card(view_.camera.project(line.from), view_.camera.project(line.to), view_.card.grown(-2));
    if (!ends) continue;
    const double width = line.width * style_.unit;
    if (marks.empty() || marks.back().color != line.color || marks.back().width != width) {
      Color faint = line.color;
      faint.a = static_cast<std::uint8_t>(static_cast<float>(faint.a) * ghost_opacity);
      marks.push_back({{}, faint, width});
      marks.push_back({{}, line.color, width});
    }
    const int steps = static_cast<int>(glm::distance(DVec2((*ends)[0]), DVec2((*ends)[1]))) + 1;
    const auto at = [&](double step) { return glm::mix((*ends)[0], (*ends)[1], step / steps); };
    for (int start = 0, end = 1; start < steps; start = end++) {
      const bool is_hidden = hidden(at(start + 0.5));
      while (end < steps && hidden(at(end + 0.5)) == is_hidden) ++end;
      marks[marks.size() - (is_hidden ? 2 : 1)].segments.push_back({DVec2(at(start)), DVec2(at(end))});
    }
  }
  for (Strokes& strokes : marks) drawing.marks.emplace_back(std::move(strokes));
}

void FramePainter::add_labels(const std::vector<DebugShapes::Label>& labels, Drawing& drawing) const {
  Labeller labeller(view_.card.grown(-4), style_, drawing);
  for (const DebugShapes::Label& label : std::span(labels).first(std::min(labels.size(), max_labels))) {
    // On whole pixels, so that the letters of a moving label do not shimmer.
    const DVec2 at = glm::round(view_.camera.pixel(label.position));
    if (view_.card.grown(-4).contains({at, at})) labeller.pin(label, at);
  }
}

SidePainter::SidePainter(const DebugShapes& scenery, const Box& box, const RecordingSettings& settings, bool y_down)
    : style_(style_of(settings)) {
  Layout layout = lay_out_side(scenery, box, {.width = settings.width, .title = settings.title}, y_down, true);
  view_ = layout.side_views.front();
  log_card_ = add_log_card(view_.card, style_.unit, layout.drawing);
  backdrop_ = picture::paint(layout.drawing);
}

Image SidePainter::paint(double seconds, const DebugShapes& shapes, std::span<const std::string> log) const {
  Drawing drawing;
  draw_side(shapes, {}, view_, style_, drawing);
  add_log(seconds, log, log_card_, style_.unit, drawing);
  Image image = backdrop_;
  paint_over(image, drawing);
  return image;
}

}  // namespace wend::recording
