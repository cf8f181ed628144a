#include "formats/picture/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formats/picture/text.hpp"
#include "formats/picture/theme.hpp"

namespace wend::picture {
namespace {

constexpr std::array<Color, 3> axis_colors{theme::x_axis, theme::y_axis, theme::z_axis};
constexpr std::array<const char32_t*, 3> axis_names{U"X", U"Y", U"Z"};

std::vector<double> multiples(double step, double low, double high) {
  std::vector<double> values;
  for (auto count = static_cast<std::int64_t>(std::ceil(low / step - 1e-6));
       static_cast<double>(count) <= high / step + 1e-6; ++count) {
    values.push_back(static_cast<double>(count) * step);
  }
  return values;
}

std::u32string number(double value) { return decode(fmt::format("{:.12g}", value)); }

DVec3 with(DVec3 point, int axis, double value) {
  point[axis] = value;
  return point;
}

/// Which way an axis runs on the page.
DVec2 direction(const Camera& camera, int axis) {
  return (camera.pixel(camera.target + with({}, axis, 1)) - camera.centre) / camera.scale;
}

struct Ruler {
  int axis = 0;
  DVec3 through{};
  DVec2 outward{};  ///< The side of the page that its numbers go on.
  double step = 1;
};

void draw_ruler(const Ruler& ruler, const View& view, const Style& style, Labeller& labeller, Drawing& drawing) {
  const auto at = [&](double value) { return view.camera.pixel(with(ruler.through, ruler.axis, value)); };
  const double low = view.box.min[ruler.axis];
  const double high = view.box.max[ruler.axis];
  const DVec2 outward = glm::normalize(ruler.outward);
  Strokes strokes{{{at(low), at(high)}}, theme::rule, style.unit};
  for (const double value : multiples(ruler.step, low, high)) {
    strokes.segments.push_back({at(value), at(value) + outward * (5 * style.unit)});
    const std::u32string text = number(value);
    const DVec2 half = DVec2(text_width(text, style.small_text()), style.small_text()) / 2.0;
    labeller.write(text, at(value) + outward * (half + 9 * style.unit),
                   axis_colors[static_cast<std::size_t>(ruler.axis)]);
  }
  drawing.marks.emplace_back(std::move(strokes));
}

/// In the card's top right corner, level with a panel's heading.
void draw_scale_bar(const View& view, const Style& style, Labeller& labeller, Drawing& drawing) {
  const double unit = style.unit;
  const double metres = round_step(view.card.size().x * 0.05 / view.camera.scale);
  const DVec2 right = glm::floor(DVec2(view.card.max.x - 18 * unit, view.card.min.y + 22 * unit)) + 0.5;
  const DVec2 left = right - DVec2(metres * view.camera.scale, 0);
  const DVec2 tick(0, 4 * unit);
  drawing.marks.emplace_back(
      Strokes{{{left, right}, {left - tick, left + tick}, {right - tick, right + tick}}, theme::quiet_text, unit});
  labeller.reserve({left - tick, right + tick});
  const std::u32string text = number(metres) + U" m";
  labeller.write(text, left - DVec2(text_width(text, style.small_text()) / 2 + 7 * unit, 0), theme::quiet_text);
}

void draw_arrow(int axis, DVec2 from, DVec2 to, const Style& style, Labeller& labeller, Drawing& drawing) {
  const auto index = static_cast<std::size_t>(axis);
  const DVec2 ahead = glm::normalize(to - from) * style.unit;
  const DVec2 aside = DVec2(-ahead.y, ahead.x) * 3.0;
  const DVec2 neck = to - ahead * 6.0;
  drawing.marks.emplace_back(
      Strokes{{{from, to}, {neck + aside, to}, {neck - aside, to}}, axis_colors[index], 1.5 * style.unit});
  labeller.write(axis_names[index], to + ahead * 10.0, axis_colors[index]);
}

}  // namespace

double round_step(double least) {
  double power = 1e-6;
  while (10 * power < least) power *= 10;
  return power * (2 * power >= least ? 2 : 5 * power >= least ? 5 : 10);
}

double grid_step(const View& view, const Style& style) {
  const DVec3 furthest = glm::max(glm::abs(view.box.min), glm::abs(view.box.max));
  const double widest = text_width(number(-std::round(std::max(furthest.x, furthest.z))), style.small_text());
  return round_step(((view.storey ? 22 : 48) * style.unit + widest) / view.camera.scale);
}

void draw_ground_grid(const View& view, const Style& style, Drawing& drawing) {
  const Box& box = view.box;
  Strokes grid{{}, theme::grid, style.unit};
  for (const int axis : {0, 2}) {
    std::vector<double> values = multiples(grid_step(view, style), box.min[axis], box.max[axis]);
    values.push_back(box.min[axis]);
    values.push_back(box.max[axis]);
    for (const double value : values) {
      const DVec3 start = with(box.min, axis, value);
      grid.segments.push_back({view.camera.pixel(start), view.camera.pixel(with(start, 2 - axis, box.max[2 - axis]))});
    }
  }
  drawing.marks.emplace_back(std::move(grid));
}

void pin_coordinates(const View& view, const Style& style, const FloorMap& floors, const Occluders& occluders,
                     Labeller& labeller) {
  const Box& box = view.box;
  const double step = grid_step(view, style);
  std::vector<DVec2> pinned;
  for (const double z : multiples(step, box.min.z, box.max.z)) {
    for (const double x : multiples(step, box.min.x, box.max.x)) {
      const double y = floors.floor({x, z}, box.min.y, box.max.y + 1).value_or(box.min.y);
      const DVec3 seen = view.camera.project({x, y, z});
      const auto crowds = [&](DVec2 other) { return glm::distance(other, DVec2(seen)) < 300 * style.unit; };
      if (y - box.min.y < step / 2 || occluders.hide(seen - DVec3(view.area.min, 0)) ||
          std::any_of(pinned.begin(), pinned.end(), crowds) || !labeller.claim_dot(DVec2(seen))) {
        continue;
      }
      pinned.emplace_back(seen);
      labeller.pin({{}, fmt::format("x {:.12g}, z {:.12g}", x, z), theme::text}, pinned.back());
    }
  }
}

void draw_axes(const View& view, const Style& style, Labeller& labeller, Drawing& drawing) {
  const Camera& camera = view.camera;
  const Box& box = view.box;
  const double unit = style.unit;
  const double step = grid_step(view, style);
  const DVec3 left_corner = with(box.min, 2, box.max.z);
  draw_scale_bar(view, style, labeller, drawing);
  if (view.storey) {
    const DVec2 x_from = camera.pixel(with(box.max, 1, 0)) + DVec2(-34, 34) * unit;
    const DVec2 z_from = camera.pixel(box.max) + DVec2(12, -38) * unit;
    draw_arrow(0, x_from, x_from + DVec2(20 * unit, 0), style, labeller, drawing);
    draw_arrow(2, z_from, z_from + DVec2(0, 20 * unit), style, labeller, drawing);
    draw_ruler({0, left_corner, {0, 1}, step}, view, style, labeller, drawing);
    draw_ruler({2, left_corner, {-1, 0}, step}, view, style, labeller, drawing);
    return;
  }
  const DVec2 origin = DVec2(view.card.min.x, view.card.max.y) + DVec2(62, -52) * unit;
  for (int axis = 0; axis < 3; ++axis) {
    draw_arrow(axis, origin, origin + direction(camera, axis) * (38 * unit), style, labeller, drawing);
  }
  draw_ruler({0, left_corner, direction(camera, 2), step}, view, style, labeller, drawing);
  draw_ruler({2, with(box.min, 0, box.max.x), direction(camera, 0), step}, view, style, labeller, drawing);
  const double height_step = round_step(26 * unit / (camera.scale * camera.cos_pitch));
  if (box.size().y > height_step) draw_ruler({1, left_corner, {-1, 0}, height_step}, view, style, labeller, drawing);
}

}  // namespace wend::picture
