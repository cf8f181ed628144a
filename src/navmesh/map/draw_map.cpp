#include <algorithm>

#include "navmesh/map/map_state.hpp"

namespace wend {

using namespace navigation;

namespace {

constexpr Color blocked_color{20, 20, 24, 220};
constexpr Color link_color{190, 130, 255};
constexpr Color idle_link_color{130, 130, 140};
// Metres, so that blocked ground shows over its region.
constexpr double blocked_lift = 0.02;

void add_legend(DebugShapes& shapes, const DebugShapes::LegendEntry& entry) {
  if (std::ranges::find(shapes.legend, entry.text, &DebugShapes::LegendEntry::text) == shapes.legend.end())
    shapes.legend.push_back(entry);
}

void draw_instance(const Instance& instance, TagSet blocked, DebugShapes& shapes) {
  DebugShapes own = instance.index->navmesh.draw();
  for (Index region = 0; region < instance.floors().size(); ++region) {
    if (!instance.region_tags(region).overlaps(blocked)) continue;
    const auto lifted = [&](DVec2 at) { return instance.floors().lift(region, at) + DVec3(0, blocked_lift, 0); };
    for (const Border& border : instance.floors().borders(region)) {
      own.triangles.push_back(
          {{lifted(border.to), lifted(border.from), lifted(instance.floors()[region].centre)}, blocked_color});
    }
    add_legend(own, {"Blocked", blocked_color});
  }
  const Frame& frame = instance.frame;
  for (DebugShapes::Triangle& triangle : own.triangles) {
    for (DVec3& corner : triangle.corners) corner = frame.to_world(corner);
    shapes.triangles.push_back(triangle);
  }
  for (const auto& line : own.lines)
    shapes.lines.push_back({frame.to_world(line.from), frame.to_world(line.to), line.color, line.width});
  for (const auto& label : own.labels)
    shapes.labels.push_back({frame.to_world(label.position), label.text, label.color});
  for (const auto& entry : own.legend) add_legend(shapes, entry);
}

/// As the first size that it serves finds it.
void draw_link(const MapState& map, const LinkState& state, DebugShapes& shapes) {
  const std::size_t points = state.link.points.size();
  const auto end_at = [&](std::size_t end) -> const std::optional<Terminal>& {
    return map.ends.find(state.ends[end])->at;
  };
  for (std::size_t point = 1; point < points; ++point) {
    std::size_t end = point;
    while (!(end_at(end - 1) && end_at(end)) && end + points < state.ends.size()) end += points;
    const std::optional<Terminal>& from = end_at(end - 1);
    const std::optional<Terminal>& to = end_at(end);
    const bool usable = from && to && state.link.enabled && !state.link.tags.overlaps(map.blocked);
    if (usable && state.leap != nullptr) continue;  // Its navmesh has drawn the arc.
    const Color color = usable ? link_color : idle_link_color;
    shapes.lines.push_back({from ? map.position(from->place) : state.link.points[point - 1],
                            to ? map.position(to->place) : state.link.points[point], color, 2});
    add_legend(shapes, {usable ? "Link" : "Link, off", color});
  }
}

}  // namespace

DebugShapes NavMap::draw() const {
  const MapState& map = *state_;
  DebugShapes shapes;
  map.instances.for_each([&](MeshId, const Instance& instance) { draw_instance(instance, map.blocked, shapes); });
  map.links.for_each([&](LinkId, const LinkState& state) { draw_link(map, state, shapes); });
  return shapes;
}

}  // namespace wend
