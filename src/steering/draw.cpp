#include <algorithm>
#include <cmath>

#include "steering/state.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend {
namespace steering {
namespace {

constexpr Color percept_colour{120, 126, 138};
constexpr Color receptor_colour{150, 156, 168, 150};
constexpr Color interest_colour{0, 140, 220};
constexpr Color danger_colour{230, 110, 0};
constexpr Color decision_colour{200, 60, 190};
constexpr Color plane_colour{0, 160, 130};
constexpr int circle_points = 24;

/// Draws in the layer's axes.
struct Pen {
  DebugShapes& shapes;
  Axes axes;

  void line(DVec3 from, DVec3 to, Color colour, float width = 1) const {
    shapes.lines.push_back({axes.out(from), axes.out(to), colour, width});
  }
  void triangle(DVec3 a, DVec3 b, DVec3 c, Color colour) const {
    shapes.triangles.push_back({{axes.out(a), axes.out(b), axes.out(c)}, colour});
  }
  void name(const char* text, Color colour) const {
    if (std::ranges::find(shapes.legend, text, &DebugShapes::LegendEntry::text) != shapes.legend.end()) return;
    shapes.legend.push_back({text, colour});
  }

  void arrow(DVec3 from, DVec3 along, Color colour) const {
    const std::optional<DVec3> way = unit(along);
    if (!way) return;
    const DVec3 barb = Frame::facing(*way).left() * (0.04 * glm::length(along));
    line(from, from + along, colour, 2);
    for (const DVec3 side : {barb, -barb}) line(from + along, from + along * 0.91 + side, colour, 2);
  }

  /// A disc in a plane, and a sphere in flight.
  void ball(DVec3 centre, double radius, Color colour) const {
    const auto point = [&](int round, int ring) {
      const DVec2 latitude = internal::direction_of(360.0 * ring / circle_points);
      const DVec2 level = internal::direction_of(360.0 * round / circle_points) * latitude.x;
      return centre + DVec3{level, latitude.y} * radius;
    };
    for (int i = 0; i < circle_points; ++i) {
      if (!axes.flight()) triangle(centre, point(i, 0), point(i + 1, 0), colour);
      for (int ring = -circle_points / 4; axes.flight() && ring < circle_points / 4; ++ring) {
        triangle(point(i, ring), point(i + 1, ring), point(i + 1, ring + 1), colour);
        triangle(point(i, ring), point(i + 1, ring + 1), point(i, ring + 1), colour);
      }
    }
  }

  void box(DVec3 centre, const Frame& frame, DVec3 half, Color colour) const {
    const auto corner = [&](int bits) {
      const DVec3 signs{(bits & 1) != 0 ? 1 : -1, (bits & 2) != 0 ? 1 : -1, (bits & 4) != 0 ? 1 : -1};
      return centre + frame.to_world(signs * half);
    };
    for (int from = 0; from < (axes.flight() ? 8 : 4); ++from) {
      for (const int axis : {1, 2, 4}) {
        if ((from & axis) == 0 && (axis < 4 || axes.flight())) line(corner(from), corner(from | axis), colour, 2);
      }
    }
  }

  void agent(const Body& body, Color colour) const {
    const Frame frame = body.frame();
    const auto at = [&](double x, double y, double z) {
      return body.position + frame.to_world(DVec3{x, y, z} * static_cast<double>(body.radius));
    };
    if (!axes.flight()) {
      ball(body.position, body.radius, colour);
      line(body.position, at(1, 0, 0), {30, 32, 40}, 1.5F);
      return;
    }
    const std::array<DVec3, 3> stern{at(-0.6, 0.8, 0), at(-0.6, 0, 0.5), at(-0.6, -0.8, 0)};
    for (std::size_t i = 0; i < 3; ++i) triangle(at(1, 0, 0), stern[i], stern[(i + 1) % 3], colour);
    triangle(stern[2], stern[1], stern[0], colour);
  }

  /// The directions that score best: a flat plane with no bend, and otherwise a cone round the normal.
  void avoid_plane(DVec3 apex, const Insight::Plane& plane, double size) const {
    const Frame frame = Frame::facing(axes.in(plane.normal));
    const DVec2 bend = internal::direction_of(plane.bend) * size;
    const auto rim = [&](int i) {
      const DVec2 round = internal::direction_of(360.0 * i / circle_points) * bend.x;
      return apex + frame.to_world({bend.y, round.x, round.y});
    };
    line(apex, rim(0), plane_colour, 1.5F);
    line(apex, rim(circle_points / 2), plane_colour, 1.5F);
    for (int i = 0; axes.flight() && i < circle_points; ++i) line(rim(i), rim(i + 1), plane_colour, 1.5F);
  }
};

}  // namespace
}  // namespace steering

void Steering::draw(DebugShapes& shapes) const {
  const steering::Pen pen{shapes, state_->axes};
  std::as_const(state_->entries).for_each([&](PerceptId id, const steering::Entry& entry) {
    const steering::Body& body = state_->bodies[id.index];
    if (body.profile != steering::no_profile) {
      pen.agent(body, distinct_color(body.group + std::size_t{body.profile}));
    } else if (entry.wall) {
      const DVec3 half = body.forward.xyz() * entry.half_size.x + steering::own_up * (entry.rise / 2);
      const DVec3 middle = body.position + steering::own_up * std::abs(entry.rise / 2);
      pen.line(middle - half, middle + half, steering::percept_colour, 2);
    } else if (entry.half_size != DVec3{0}) {
      pen.box(body.position, body.frame(), state_->axes.level(entry.half_size + static_cast<double>(body.radius)),
              steering::percept_colour);
    } else {
      pen.ball(body.position, body.radius, steering::percept_colour);
    }
  });
}

Result<void> Steering::draw_insight(PerceptId agent, double size, DebugShapes& shapes) {
  steering::Checks checks;
  checks.length("size", size);
  if (!checks.passed()) return checks.fault();
  const Result<Insight> insight = inspect(agent);
  if (!insight) return fail(insight.error());
  const steering::Pen pen{shapes, state_->axes};
  const DVec3 centre = state_->body(agent)->position;
  const double reach = size / 2;

  for (const Insight::Plane& plane : insight->planes) pen.avoid_plane(centre, plane, reach * 1.35);
  if (!insight->planes.empty()) pen.name("Avoid's plane", steering::plane_colour);
  const auto draw_row = [&](const std::vector<double>& values, Color colour, float width) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const DVec3 from = centre + pen.axes.in(insight->receptors[i].offset);
      const DVec3 full = pen.axes.in(insight->receptors[i].direction) * reach;
      if (values[i] > 1e-4) pen.line(from, from + full * std::min(values[i], 1.0), colour, width);
    }
  };
  draw_row(std::vector<double>(insight->receptors.size(), 1), steering::receptor_colour, 1);
  pen.name("Receptor, as long as a value of 1", steering::receptor_colour);
  draw_row(insight->values[interest], steering::interest_colour, 8);
  pen.name("Interest", steering::interest_colour);
  for (std::size_t objective = danger; objective < insight->values.size(); ++objective) {
    if (std::ranges::max(insight->values[objective]) <= 0) continue;
    const Color colour = objective == danger ? steering::danger_colour : distinct_color(objective);
    draw_row(insight->values[objective], colour, 3);
    pen.name(objective == danger ? "Danger" : ("Objective " + std::to_string(objective)).c_str(), colour);
  }
  pen.arrow(centre, pen.axes.in(insight->decision.direction) * reach * 1.2, steering::decision_colour);
  pen.name("Decision", steering::decision_colour);
  return {};
}

}  // namespace wend
