// How a scene looks in a recording.

#include <algorithm>

#include "formats/scene/cast.hpp"

namespace wend::scenes {
namespace {

constexpr Color floor_color{66, 82, 104};
constexpr Color taken_floor_color{120, 62, 66};
constexpr Color moving_floor_color{96, 168, 190};
constexpr Color moving_level_color{176, 150, 112};
constexpr Color tagged_color{60, 200, 200, 90};
constexpr Color blocked_color{240, 60, 50, 120};
constexpr Color link_color{255, 150, 50};
constexpr Color closed_link_color{150, 150, 160, 140};
/// Metres by which floors are drawn over the faces that they lie on, and marks over floors.
constexpr double lift = 0.02;

void draw_floors(const Navmesh& navmesh, const Transform& transform, Color color, DebugShapes& shapes) {
  for (const Region& region : navmesh.regions()) {
    const auto corner = [&](std::size_t index) {
      const DVec2 at = region.corners[index];
      return transform.apply(DVec3(at.x, region.plane.height(at), at.y));
    };
    for (std::size_t i = 2; i < region.corners.size(); ++i)
      shapes.triangles.push_back({{corner(0), corner(i), corner(i - 1)}, color});
  }
}

Triangle moved(Triangle triangle, const Transform& transform) {
  for (DVec3& corner : triangle.corners) corner = transform.apply(corner);
  return triangle;
}

void draw_moving_level(const LevelContent& content, Transform transform, DebugShapes& shapes) {
  transform.position.y += lift;
  for (const LevelObject& object : content.level.objects) {
    if (!object.baked()) continue;
    for (const Triangle& triangle : object.triangles)
      shapes.triangles.push_back({moved(triangle, transform).corners, moving_level_color});
  }
  transform.position.y += lift;
  draw_floors(content.navmesh(), transform, moving_floor_color, shapes);
}

/// The footprint of each tag volume that is switched on, at the height of its floor.
void draw_tagged_ground(const NavMap& map, const Navmesh& navmesh, const Transform& transform, DebugShapes& shapes) {
  for (const Marker& marker : navmesh.markers()) {
    if (marker.kind != MarkerKind::tag_volume) continue;
    const Box& box = marker.box;
    const std::optional<Tag> tag = map.tags().find(marker.tag.empty() ? marker.name : marker.tag);
    const std::optional<Place> place = map.nearest(transform.apply(box.centre()), glm::length(box.size()) / 2, {});
    const std::optional<Place> under =
        map.locate(transform.apply(box.centre()), box.size().y / 2 + lift, box.size().y / 2 + lift);
    const std::optional<Place>& floor = under ? under : place;
    if (!tag || !floor || !map.tags_at(*floor).contains(*tag)) continue;
    const double y = map.position(*floor)->y - transform.position.y + lift;
    const auto corner = [&](double x, double z) { return transform.apply(DVec3(x, y, z)); };
    const Color color = map.blocked().contains(*tag) ? blocked_color : tagged_color;
    const DVec3 first = corner(box.min.x, box.min.z);
    const DVec3 opposite = corner(box.max.x, box.max.z);
    shapes.triangles.push_back({{first, corner(box.min.x, box.max.z), opposite}, color});
    shapes.triangles.push_back({{first, opposite, corner(box.max.x, box.min.z)}, color});
  }
}

void draw_arc(const Leap& leap, const Transform& transform, Color color, DebugShapes& shapes) {
  const std::vector<DVec3> points = leap.outline();
  for (std::size_t i = 1; i < points.size(); ++i) {
    shapes.lines.push_back({transform.apply(points[i - 1]), transform.apply(points[i]), color, 1.2F});
  }
}

/// A link with a reach shows as closed while its points are further apart than that.
void draw_link(const NavMap& map, LinkId id, DebugShapes& shapes) {
  const Link3* link = map.link(id);
  if (link == nullptr) return;
  const bool open = link->enabled && !link->tags.overlaps(map.blocked());
  if (const Leap* leap = map.leap(id)) {
    const Placement placement = *map.placement(map.link_place(id, 0)->mesh);
    draw_arc(*leap, transform_of(placement), open ? link_color : closed_link_color, shapes);
    return;
  }
  std::optional<DVec3> previous;
  for (std::size_t point = 0; point < link->points.size(); ++point) {
    const std::optional<DVec3> here = map.link_position(id, point);
    if (!here) continue;
    if (previous) {
      const bool usable = open && glm::distance(*previous, *here) <= link->reach;
      shapes.lines.push_back({*previous, *here, usable ? link_color : closed_link_color, usable ? 3.0F : 1.2F});
    }
    previous = here;
  }
}

void frame_box(const Box& box, const Transform& transform, std::vector<DVec3>& framed) {
  const Box placed = transform.apply(box);
  for (unsigned bits = 0; bits < 8; ++bits) {
    framed.push_back(
        glm::mix(placed.min, placed.max, glm::bvec3((bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0)));
  }
}

/// Keeps in view the ways that levels and boxes go, and the heads of the agents wherever they stand.
void frame_motion(const Cast& cast, std::vector<DVec3>& framed) {
  for (const PlacedLevel& level : cast.levels) {
    if (!level.route) continue;
    DebugShapes shapes;
    draw_moving_level(*level.content, {}, shapes);
    Box box;
    for (const DebugShapes::Triangle& triangle : shapes.triangles) {
      for (const DVec3& corner : triangle.corners) box.add(corner);
    }
    for (const Route::Moment& moment : level.route->moments()) frame_box(box, transform_of(moment.placement), framed);
  }
  for (const RoutedBox& box : cast.routed) {
    for (const Route::Moment& moment : box.route.moments()) framed.push_back(moment.placement.position);
  }
  for (const ObjectId id : cast.world.objects())
    frame_box(cast.world.object(id)->box, cast.world.object(id)->transform, framed);
}

}  // namespace

void add_scenery(const Cast& cast, Scenery& scenery) {
  std::vector<Triangle>& still = scenery.level.objects.emplace_back().triangles;
  for (const PlacedLevel& level : cast.levels) {
    const std::optional<Placement> placement = cast.world.map().placement(level.mesh);
    if (level.route || !placement) continue;
    const Transform transform = transform_of(*placement);
    for (const LevelObject& object : level.content->level.objects) {
      if (!object.baked()) continue;
      for (const Triangle& triangle : object.triangles) still.push_back(moved(triangle, transform));
    }
    // Each frame draws a rebaked level's floor over this, which then shows what the objects have taken.
    draw_floors(level.content->navmesh(), transform, level.rebaked ? taken_floor_color : floor_color, scenery.shapes);
  }
  frame_motion(cast, scenery.framed);
}

void draw_cast(const Cast& cast, DebugShapes& shapes) {
  const NavMap& map = cast.world.map();
  for (const PlacedLevel& level : cast.levels) {
    const std::optional<Placement> placement = map.placement(level.mesh);
    if (!placement) continue;
    if (level.route || *placement != level.placement)
      draw_moving_level(*level.content, transform_of(*placement), shapes);
    if (level.rebaked) {
      const Placement lifted{placement->position + DVec3(0, lift, 0), placement->yaw};
      draw_floors(*map.navmesh(level.mesh), transform_of(lifted), floor_color, shapes);
    }
    draw_tagged_ground(map, level.content->navmesh(), transform_of(*placement), shapes);
  }
  for (const SceneLink& link : cast.info.links) {
    if (map.leap(link.id) == nullptr) draw_link(map, link.id, shapes);
  }
  for (const MeshId mesh : map.meshes()) {
    for (const LinkId leap : map.leap_links(mesh)) draw_link(map, leap, shapes);
  }
  const auto list_if_used = [&shapes](std::string text, Color color) {
    if (std::ranges::count(shapes.triangles, color, &DebugShapes::Triangle::color) > 0)
      shapes.legend.push_back({std::move(text), color});
  };
  list_if_used("Moving navmesh", moving_floor_color);
  list_if_used("Tagged ground", tagged_color);
  list_if_used("Blocked ground", blocked_color);
  if (!cast.info.links.empty()) shapes.legend.push_back({"Link", link_color});
  shapes.legend.insert(shapes.legend.end(), cast.groups.begin(), cast.groups.end());
  cast.world.draw(shapes, [&cast](AgentId id) {
    const auto part = std::ranges::lower_bound(cast.parts, id, {}, &Part::agent);
    return part != cast.parts.end() && part->agent == id ? part->group_color : std::nullopt;
  });
}

}  // namespace wend::scenes
