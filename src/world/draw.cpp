#include <array>
#include <string>

#include "wend/core/internal/trig.hpp"
#include "world/state.hpp"

namespace wend {
namespace {

constexpr Color player_color{255, 255, 255};
constexpr Color fixed_color{130, 130, 140};
constexpr Color dynamic_color{225, 130, 40};
constexpr Color plain_color{90, 190, 230};
constexpr Color trigger_color{215, 80, 220};
constexpr Color outline_color{25, 25, 30};
constexpr DVec3 off_floor{0, 0.05, 0};

void add_quad(DebugShapes& shapes, const std::array<DVec3, 4>& corners, Color color) {
  shapes.triangles.push_back({{corners[0], corners[1], corners[2]}, color});
  shapes.triangles.push_back({{corners[0], corners[2], corners[3]}, color});
}

void add_label(DebugShapes& shapes, DVec3 top, std::string_view name, Color color) {
  if (!name.empty()) shapes.labels.push_back({top + DVec3{0, 0.3, 0}, std::string(name), color});
}

/// A fill that is wholly clear leaves only the outline.
void add_box(DebugShapes& shapes, const Box& box, Color fill, Color outline) {
  for (int axis = 0; axis < 3; ++axis) {
    DVec3 u{0};
    DVec3 v{0};
    DVec3 w{0};
    u[(axis + 1) % 3] = box.size()[(axis + 1) % 3];
    v[(axis + 2) % 3] = box.size()[(axis + 2) % 3];
    w[axis] = box.size()[axis];
    const DVec3 low = box.min;
    for (const DVec3 corner : {low, low + u, low + v, low + u + v}) {
      shapes.lines.push_back({corner, corner + w, outline, 1.5F});
    }
    if (fill.a == 0) continue;
    add_quad(shapes, {low, low + v, low + u + v, low + u}, fill);
    add_quad(shapes, {low + w, low + w + u, low + w + u + v, low + w + v}, fill);
  }
}

DVec3 top_of(const Box& box) { return {box.centre().x, box.max.y, box.centre().z}; }

void add_body(DebugShapes& shapes, const running::Agent& agent, Color color) {
  constexpr int sides = 12;
  const DVec3 feet = agent.position();
  const DVec3 up{0, agent.given.walker.height, 0};
  const double radius = agent.given.walker.radius;
  const auto rim = [&](int side) {
    const DVec2 way = internal::direction_of(360.0 * side / sides) * radius;
    return feet + DVec3{way.x, 0, way.y};
  };
  for (int side = 0; side < sides; ++side) {
    const DVec3 a = rim(side);
    const DVec3 b = rim(side + 1);
    add_quad(shapes, {b, a, a + up, b + up}, color);
    shapes.triangles.push_back({{feet + up, b + up, a + up}, color});
    shapes.lines.push_back({a + up, b + up, outline_color});
  }
  const DVec2 nose = agent.walker.facing() * (radius + 0.3);
  const DVec3 crown = feet + up + off_floor;
  shapes.lines.push_back({crown, crown + DVec3{nose.x, 0, nose.y}, outline_color, 2});
}

void add_route(DebugShapes& shapes, const NavMap& map, const running::Agent& agent, Color color) {
  const running::Journey& journey = agent.journey;
  DVec3 from = agent.position();
  const auto line_to = [&](const Place& place, float width) {
    const DVec3 to = map.position(place).value_or(from);
    shapes.lines.push_back({from + off_floor, to + off_floor, color, width});
    from = to;
  };
  if (journey.crossing) line_to(journey.crossing->destination(), 1.5F);
  for (std::size_t next = journey.next; next < journey.route.size(); ++next) {
    line_to(journey.route[next].place, journey.route[next].link ? 1.5F : 3);
  }
  if (!journey.goal) return;
  const DVec3 goal = journey.goal->where(map) + off_floor;
  for (const DVec3 arm : {DVec3{0.25, 0, 0.25}, DVec3{0.25, 0, -0.25}}) {
    shapes.lines.push_back({goal - arm, goal + arm, color, 3});
  }
}

Color color_of(Collision collision) {
  if (collision == Collision::none) return plain_color;
  return collision == Collision::fixed ? fixed_color : dynamic_color;
}

}  // namespace

void World::draw(DebugShapes& shapes, const std::function<std::optional<Color>(AgentId)>& team) const {
  const running::WorldState& world = *state_;
  world.objects.pool.for_each([&](ObjectId /*id*/, const running::ObjectEntry& object) {
    if (!object.given.enabled) return;
    const Box box = world.collision.bounds(object.collider);
    add_box(shapes, box, color_of(object.given.collision), outline_color);
    add_label(shapes, top_of(box), object.name, color_of(object.given.collision));
  });
  world.triggers.pool.for_each([&](TriggerId /*id*/, const running::TriggerEntry& trigger) {
    if (!trigger.given.enabled) return;
    const Box box = world.collision.bounds(trigger.collider);
    add_box(shapes, box, {.a = 0}, trigger_color);
    add_label(shapes, top_of(box), trigger.name, trigger_color);
  });
  world.agents.pool.for_each([&](AgentId id, const running::Agent& agent) {
    if (const std::optional<Color> shared = team ? team(id) : std::nullopt) return add_body(shapes, agent, *shared);
    const Color color = agent.given.player ? player_color : distinct_color(id.index);
    add_body(shapes, agent, color);
    add_label(shapes, agent.position() + DVec3{0, agent.given.walker.height, 0}, agent.name, color);
    add_route(shapes, world.map, agent, color);
  });
  if (world.airspace) world.airspace->draw(shapes);
}

}  // namespace wend
