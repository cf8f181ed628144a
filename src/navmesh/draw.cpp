#include <algorithm>
#include <array>
#include <string_view>

#include "wend/navmesh/navmesh.hpp"

namespace wend {
namespace {

struct Pen {
  std::string_view meaning;
  Color color;
  float width = 1;
};

constexpr Color over_limit_color{230, 45, 45};
constexpr Pen portal_pen{"Portal", {255, 220, 40}, 1.5F};
constexpr Pen wall_pen{"Wall or ledge", {25, 30, 45}, 1.5F};
constexpr Pen walk_off_pen{"Walk-off edge", {255, 130, 20}, 2.5F};
constexpr Pen jump_pen{"Jump", {255, 255, 255}, 1.5F};
constexpr Pen drop_pen{"Drop", {255, 90, 230}, 2};
/// Indexed by `MarkerKind`.
constexpr std::array<Pen, 6> marker_pens{{{"Trigger", {240, 70, 200}, 1.5F},
                                          {"Room", {150, 155, 170}, 1},
                                          {"Platform", {175, 120, 70}, 1.5F},
                                          {"Walk-off zone", {255, 180, 120}, 1.5F},
                                          {"Tag volume", {0, 170, 190}, 1.5F},
                                          {"Spawn", {40, 220, 70}, 2.5F}}};

constexpr double shortest_wall = 1e-4;  // Metres. Less than this between two portals is rounding.
constexpr std::size_t colors_to_try = 24;

/// A colour for each region that none of its neighbours has, as far as the palette goes.
std::vector<Color> color_regions(std::span<const Region> regions) {
  std::vector<Color> colors;
  colors.reserve(regions.size());
  for (const Region& region : regions) {
    const std::size_t index = colors.size();
    const auto taken = [&](Color color) {
      return std::ranges::any_of(region.portals, [&](const Portal& portal) {
        return portal.neighbor < index && colors[portal.neighbor] == color;
      });
    };
    std::size_t choice = index;
    while (choice < index + colors_to_try && taken(distinct_color(choice))) ++choice;
    colors.push_back(region.over_limit ? over_limit_color : distinct_color(choice));
  }
  return colors;
}

DVec3 on_floor(const Region& region, DVec2 at) { return {at.x, region.plane.height(at), at.y}; }

void draw_line(DebugShapes& shapes, DVec3 from, DVec3 to, const Pen& pen) {
  shapes.lines.push_back({from, to, pen.color, pen.width});
}

void draw_floor(DebugShapes& shapes, const Region& region, Color color) {
  const std::vector<DVec2>& corners = region.corners;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    if (cross(corners[i - 1] - corners[0], corners[i] - corners[0]) <= 0) continue;
    // Against the region's winding, which is clockwise from above.
    shapes.triangles.push_back(
        {{on_floor(region, corners[0]), on_floor(region, corners[i]), on_floor(region, corners[i - 1])}, color});
  }
}

/// The parts of the outline that no portal covers.
void draw_walls(DebugShapes& shapes, const Region& region) {
  auto portal = region.portals.begin();
  for (std::uint32_t edge = 0; edge < region.corners.size(); ++edge) {
    const Pen& pen = std::ranges::binary_search(region.walk_off_edges, edge) ? walk_off_pen : wall_pen;
    const DVec2 end = region.corners[(edge + 1) % region.corners.size()];
    const DVec2 direction = glm::normalize(end - region.corners[edge]);
    DVec2 reached = region.corners[edge];
    const auto draw_up_to = [&](DVec2 to) {
      if (glm::dot(to - reached, direction) > shortest_wall) {
        draw_line(shapes, on_floor(region, reached), on_floor(region, to), pen);
      }
    };
    for (; portal != region.portals.end() && portal->edge == edge; ++portal) {
      draw_up_to(portal->a);
      if (glm::dot(portal->b - reached, direction) > 0) reached = portal->b;
    }
    draw_up_to(end);
  }
}

/// Each pair of twins is drawn once, on the higher floor, where the other cannot hide it.
void draw_portals(DebugShapes& shapes, std::span<const Region> regions, std::size_t index) {
  for (const Portal& portal : regions[index].portals) {
    if (portal.neighbor < index) continue;
    const auto higher = [&](DVec2 at) {
      return glm::max(on_floor(regions[index], at), on_floor(regions[portal.neighbor], at));
    };
    draw_line(shapes, higher(portal.a), higher(portal.b), portal_pen);
  }
}

void draw_box(DebugShapes& shapes, const Box& box, const Pen& pen) {
  const auto corner = [&box](unsigned bits) {
    return glm::mix(box.min, box.max, glm::bvec3((bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0));
  };
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if (corner(bits) != corner(bits | axis)) draw_line(shapes, corner(bits), corner(bits | axis), pen);
    }
  }
}

void draw_marker(DebugShapes& shapes, const Marker& marker, const NavmeshInfo& info) {
  const Pen& pen = marker_pens[static_cast<std::size_t>(marker.kind)];
  Box box = marker.box;
  if (box.min == box.max) {  // A point has no edges to draw, so the agent stands in for it.
    box = box.grown({info.agent_radius, 0, info.agent_radius});
    box.max.y += info.agent_height;
  }
  draw_box(shapes, box, pen);
  const std::string text = marker.name.empty() ? std::string(pen.meaning) : marker.name;
  const bool tagged = !marker.tag.empty() && marker.tag != marker.name;
  shapes.labels.push_back(
      {{box.centre().x, box.max.y, box.centre().z}, tagged ? text + " (" + marker.tag + ")" : text, pen.color});
}

void draw_leap(DebugShapes& shapes, const Leap& leap) {
  const std::vector<DVec3> points = leap.outline();
  for (std::size_t i = 1; i < points.size(); ++i) {
    draw_line(shapes, points[i - 1], points[i], leap.jump_speed > 0 ? jump_pen : drop_pen);
  }
}

void draw_legend(DebugShapes& shapes) {
  shapes.legend.push_back({"Region (colours vary)", distinct_color(0)});
  shapes.legend.push_back({"Over the plane error limit", over_limit_color});
  const auto list_if_used = [&shapes](const Pen& pen) {
    if (std::ranges::find(shapes.lines, pen.color, &DebugShapes::Line::color) == shapes.lines.end()) return;
    shapes.legend.push_back({std::string(pen.meaning), pen.color});
  };
  for (const Pen& pen : {portal_pen, wall_pen, walk_off_pen, jump_pen, drop_pen}) list_if_used(pen);
  for (const Pen& pen : marker_pens) list_if_used(pen);
}

}  // namespace

DebugShapes Navmesh::draw() const {
  DebugShapes shapes;
  const std::vector<Color> colors = color_regions(regions());
  for (std::size_t index = 0; index < regions().size(); ++index) {
    draw_floor(shapes, regions()[index], colors[index]);
    draw_portals(shapes, regions(), index);
    draw_walls(shapes, regions()[index]);
  }
  for (const Marker& marker : markers()) draw_marker(shapes, marker, info());
  for (const Leap& leap : leaps()) draw_leap(shapes, leap);
  draw_legend(shapes);
  return shapes;
}

}  // namespace wend
