#include "oracle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "builder.hpp"

namespace wend::test {
namespace {

constexpr double far = std::numeric_limits<double>::infinity();

double distance_to_triangle(const std::array<DVec3, 3>& corners, DVec3 point) {
  const DVec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  double to_edges = far;
  bool over_face = normal != DVec3(0);
  for (int i = 0; i < 3; ++i) {
    const DVec3 edge = corners[(i + 1) % 3] - corners[i];
    const DVec3 offset = point - corners[i];
    const double along = std::clamp(glm::dot(offset, edge) / (glm::dot(edge, edge) + 1e-18), 0.0, 1.0);
    to_edges = std::min(to_edges, glm::length(offset - along * edge));
    over_face &= glm::dot(glm::cross(edge, offset), normal) >= 0;
  }
  return over_face ? std::abs(glm::dot(point - corners[0], normal)) / glm::length(normal) : to_edges;
}

bool has_twin(const Navmesh& navmesh, std::uint32_t index, const Portal& portal) {
  return std::ranges::any_of(navmesh.regions()[portal.neighbor].portals, [&](const Portal& back) {
    return back.neighbor == index && back.a == portal.b && back.b == portal.a &&
           std::abs(back.height_delta + portal.height_delta) < 1e-9;
  });
}

}  // namespace

Baked must_bake(const Level& level, const BakeSettings& settings, const BakeOptions& options) {
  Result<Baked> baked = bake(level, settings, options);
  if (!baked) throw std::runtime_error(baked.error().message);
  return std::move(*baked);
}

double floor_error(const Level& level, DVec3 point, double cell, Probes probes) {
  std::vector<DVec2> asides{{0, 0}, {cell, 0}, {-cell, 0}, {0, cell}, {0, -cell}};
  if (probes == Probes::all_round) {
    for (const double x : {-0.7 * cell, -0.01 * cell, 0.01 * cell, 0.7 * cell}) {
      asides.insert(asides.end(), {{x, x}, {x, -x}});
    }
  }
  double error = far;
  for (const Triangle& triangle : level.objects.front().triangles) {
    const auto& [a, b, c] = triangle.corners;
    if (std::min({a.x, b.x, c.x}) > point.x + 2 * cell || std::max({a.x, b.x, c.x}) < point.x - 2 * cell) continue;
    const double area = cross(ground(b - a), ground(c - a));
    if (std::abs(area) < 1e-9) continue;
    for (const DVec2 aside : asides) {
      const DVec2 offset = ground(point - a) + aside;
      const double s = cross(offset, ground(c - a)) / area;
      const double t = cross(ground(b - a), offset) / area;
      if (std::min({s, t, 1 - s - t}) < -1e-6) continue;
      error = std::min(error, std::abs(a.y + s * (b.y - a.y) + t * (c.y - a.y) - point.y));
    }
  }
  return error;
}

double worst_floor_error(const Level& level, const Navmesh& navmesh, Probes probes) {
  double worst = 0;
  for (const Region& region : navmesh.regions()) {
    if (region.over_limit) continue;
    for (const DVec2 at : points_in(region)) {
      worst =
          std::max(worst, floor_error(level, {at.x, region.plane.height(at), at.y}, navmesh.info().cell_size, probes));
    }
  }
  return worst;
}

double clearance(const Level& level, DVec3 point) {
  double least = far;
  for (const Triangle& triangle : level.objects.front().triangles) {
    least = std::min(least, distance_to_triangle(triangle.corners, point));
  }
  return least;
}

std::vector<DVec2> points_in(const Region& region) {
  constexpr double hair = 1e-3;
  Random random(region.corners.size());
  const DVec2 centre = ground(region.centroid());
  std::vector<DVec2> points;
  DVec2 from = region.corners.back();
  for (const DVec2 to : region.corners) {
    points.push_back(glm::mix(to, centre, hair));
    for (int sample = 0; sample < 2; ++sample) {
      const DVec2 on_edge = glm::mix(from, to, random.between(0, 1));
      points.push_back(glm::mix(on_edge, centre, hair));
      points.push_back(glm::mix(on_edge, centre, random.between(0, 1)));
    }
    from = to;
  }
  return points;
}

double depth_in(const Region& region, DVec2 point) {
  double depth = far;
  DVec2 from = region.corners.back();
  for (const DVec2 to : region.corners) {
    depth = std::min(depth, cross(to - from, point - from) / glm::distance(from, to));
    from = to;
  }
  return depth;
}

std::optional<std::uint32_t> region_at(const Navmesh& navmesh, DVec3 point) {
  for (std::uint32_t index = 0; index < navmesh.regions().size(); ++index) {
    const Region& region = navmesh.regions()[index];
    const bool near = std::abs(region.plane.height(ground(point)) - point.y) < 0.5;
    if (near && depth_in(region, ground(point)) >= -1e-9) return index;
  }
  return std::nullopt;
}

bool connected(const Navmesh& navmesh, DVec3 a, DVec3 b) {
  const auto from = region_at(navmesh, a);
  const auto to = region_at(navmesh, b);
  return from && to && navmesh.island_of(*from) == navmesh.island_of(*to);
}

double total_area(const Navmesh& navmesh) {
  double area = 0;
  for (const Region& region : navmesh.regions()) area += region.area();
  return area;
}

std::vector<std::string> form_faults(const Navmesh& navmesh) {
  std::vector<std::string> faults;
  for (std::uint32_t index = 0; index < navmesh.regions().size(); ++index) {
    const Region& region = navmesh.regions()[index];
    const auto expect = [&](bool holds, std::string_view what) {
      if (!holds) faults.push_back(fmt::format("region {}: {}", index, what));
    };
    expect(region.corners.size() >= 3 && region.corners.size() <= 8, "3 to 8 corners");
    expect(region.portals.size() <= 8, "at most 8 portals");
    expect(region.area() > 0, "some area");
    for (const DVec2 corner : region.corners) expect(depth_in(region, corner) > -1e-9, "convex");
    for (const Portal& portal : region.portals) {
      expect(has_twin(navmesh, index, portal), "a portal back");
      expect(std::abs(depth_in(region, portal.a)) + std::abs(depth_in(region, portal.b)) < 1e-8, "portal on an edge");
      const DVec2 middle = (portal.a + portal.b) / 2.0;
      const double rise = navmesh.regions()[portal.neighbor].plane.height(middle) - region.plane.height(middle);
      expect(std::abs(portal.height_delta - rise) < 1e-9, "the portal's height delta");
    }
  }
  return faults;
}

}  // namespace wend::test
