#include "formats/level2d/drawing.hpp"

#include <map>
#include <utility>
#include <vector>

namespace wend::level2d {
namespace {

/// Green is the ground's, red what is forbidden and light blue the links'.
constexpr std::array<Color, 6> tag_colors{
    {{240, 110, 210}, {250, 230, 80}, {80, 110, 255}, {255, 170, 110}, {165, 115, 230}, {255, 205, 220}}};
constexpr std::size_t distinct_colors = 12;

void recolor_tag(Color& color) {
  for (std::size_t tag = 0; tag < distinct_colors; ++tag) {
    if (color != distinct_color(tag)) continue;
    color = tag_colors.at(tag % tag_colors.size());
    return;
  }
}

std::vector<DVec2> exits_of(const PlatformMap& map, LinkId link) {
  std::vector<DVec2> exits;
  const Link2* given = map.link(link);
  for (std::size_t point = 0; given != nullptr && point < given->points.size(); ++point) {
    if (const std::optional<Place2> place = map.link_place(link, point)) exits.push_back(*map.position(*place));
  }
  return exits;
}

}  // namespace

std::array<DVec2, 4> climb_way(const PlatformMap& map, LinkId link, DVec2 from, DVec2 to) {
  DVec2 foot = to.y < from.y ? to : from;
  for (const DVec2 exit : exits_of(map, link)) foot = exit.y < foot.y ? exit : foot;
  return {from, DVec2(foot.x, from.y), DVec2(foot.x, to.y), to};
}

DebugShapes draw_ground(const PlatformMap& map, const PathFilter2& filter, std::span<const LinkId> links) {
  std::map<std::array<double, 4>, LinkId> climbs;  // By the ends of each leg.
  for (const LinkId link : links) {
    if (map.link(link) == nullptr || map.link(link)->kind != StepKind::climb) continue;
    const std::vector<DVec2> exits = exits_of(map, link);
    for (std::size_t i = 1; i < exits.size(); ++i) {
      climbs.try_emplace({exits[i - 1].x, exits[i - 1].y, exits[i].x, exits[i].y}, link);
    }
  }
  DebugShapes shapes = map.draw(filter);
  for (DebugShapes::LegendEntry& entry : shapes.legend) recolor_tag(entry.color);
  for (DebugShapes::Line line : std::exchange(shapes.lines, {})) {
    recolor_tag(line.color);
    const auto climb = climbs.find({line.from.x, line.from.y, line.to.x, line.to.y});
    if (climb == climbs.end()) {
      shapes.lines.push_back(line);
      continue;
    }
    const std::array<DVec2, 4> way = climb_way(map, climb->second, DVec2(line.from), DVec2(line.to));
    for (std::size_t i = 1; i < way.size(); ++i) {
      if (way[i - 1] != way[i]) shapes.lines.push_back({{way[i - 1], 0}, {way[i], 0}, line.color, line.width});
    }
  }
  return shapes;
}

}  // namespace wend::level2d
