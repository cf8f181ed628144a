#include "wend/platformer/surface.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "platformer/surface/clearance.hpp"
#include "platformer/surface/surface_data.hpp"

namespace wend {
namespace {

constexpr Color outline_color{110, 116, 128};
constexpr Color ground_color{46, 170, 90};
constexpr Color steep_color{70, 120, 200};
constexpr Color one_way_color{0, 180, 200};
constexpr Color low_color{230, 70, 50, 110};

DVec3 flat(DVec2 point) { return {point, 0}; }

}  // namespace

void platformer::SurfaceData::index() {
  segment_tree = tree_of(segments);
  std::vector<Bounds> tips;
  tips.reserve(junctions.size());
  for (const SurfaceJunction& fork : junctions) tips.push_back(tip_of(fork));
  junction_tree = BoundsTree(tips);
  bounds = outline.bounds();
  bounds.add(segment_tree.bounds());
}

Result<void> SurfaceSettings::validate() const {
  struct Range {
    std::string_view name;
    double value;
    double least;
    double most = max_coordinate_2d;
  };
  for (const Range& range :
       {Range{"max_slope", max_slope, 0, 180}, Range{"cell_size", cell_size, 0.001},
        Range{"min_clearance", min_clearance, 0}, Range{"max_clearance", max_clearance, std::max(min_clearance, 0.001)},
        Range{"simplification", simplification, 0}, Range{"min_segment_length", min_segment_length, 0}}) {
    if (!(range.value >= range.least && range.value <= range.most)) {
      return fail(ErrorCode::invalid_argument,
                  fmt::format("{} is {}; it must be from {} to {}", range.name, range.value, range.least, range.most));
    }
  }
  return {};
}

const SurfaceSettings& Surface::settings() const { return data_->settings; }
std::span<const SurfaceSegment> Surface::segments() const { return data_->segments; }
std::span<const SurfaceJunction> Surface::junctions() const { return data_->junctions; }

Box Surface::bounds() const {
  return data_->bounds.empty() ? Box{} : Box{flat(data_->bounds.min), flat(data_->bounds.max)};
}

std::vector<Box> Surface::changes_since(const Surface& earlier) const {
  std::vector<Box> boxes;
  const auto add = [&](const platformer::Bounds& area) {
    if (!area.empty()) boxes.push_back({flat(area.min), flat(area.max)});
  };
  if (data_->follows(*earlier.data_)) {
    std::ranges::for_each(data_->change.areas, add);
  } else if (data_ != earlier.data_) {
    add(earlier.data_->bounds);
    add(data_->bounds);
  }
  return boxes;
}

std::span<const double> Surface::clearances(std::uint32_t segment) const {
  if (segment >= data_->segments.size()) return {};
  return std::span(data_->cells).subspan(data_->first_cells[segment], data_->cells_of(segment));
}

std::vector<Stretch> Surface::fit(std::uint32_t segment, const AgentBody& body) const {
  if (segment >= data_->segments.size() || !(body.max_slope >= 0 && body.max_slope <= 180)) return {};
  const SurfaceSegment& line = data_->segments[segment];
  if (!platformer::within_slope(line.to - line.from, body.max_slope)) return {};
  const std::array outlines{platformer::PlacedOutline{.outline = &data_->outline, .own = true}};
  platformer::ClearanceMeter meter;
  const std::span<const Stretch> stretches = meter.fit(line.from, line.to, body, outlines);
  return {stretches.begin(), stretches.end()};
}

DebugShapes Surface::draw() const {
  DebugShapes shapes;
  for (const platformer::OutlineEdge& edge : data_->outline.edges()) {
    shapes.lines.push_back({flat(edge.from), flat(edge.to), outline_color, 1});
  }
  for (const SurfaceSegment& segment : data_->segments) {
    const bool gentle = platformer::within_slope(segment.to - segment.from, AgentBody{}.max_slope);
    const Color solid_color = gentle ? ground_color : steep_color;
    shapes.lines.push_back({flat(segment.from), flat(segment.to), segment.one_way ? one_way_color : solid_color, 2});
  }
  shapes.legend = {{"ground", ground_color}, {"wall or ceiling", steep_color}, {"one-way platform", one_way_color}};
  return shapes;
}

DebugShapes Surface::draw_clearance(double height) const {
  DebugShapes shapes;
  const double limit = std::min(height, settings().max_clearance) - platformer::touch_distance;
  for (std::uint32_t index = 0; index < data_->segments.size(); ++index) {
    const SurfaceSegment& segment = data_->segments[index];
    const std::span<const double> cells = clearances(index);
    const auto border = [&](std::size_t cell) {
      const double distance = static_cast<double>(cell) * settings().cell_size;
      return cell == cells.size() ? segment.to : segment.from + segment.direction() * distance;
    };
    for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
      while (end < cells.size() && cells[end] == cells[first]) ++end;
      if (!(cells[first] < limit)) continue;
      const DVec3 a = flat(border(first));
      const DVec3 b = flat(border(end));
      const DVec3 rise = flat(segment.normal() * cells[first]);
      shapes.triangles.push_back({{a, b, b + rise}, low_color});
      shapes.triangles.push_back({{a, b + rise, a + rise}, low_color});
    }
  }
  shapes.legend = {{fmt::format("clearance under {:g}", std::min(height, settings().max_clearance)), low_color}};
  return shapes;
}

}  // namespace wend
