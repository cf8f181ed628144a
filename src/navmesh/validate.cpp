#include "navmesh/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <tuple>

#include "navmesh/convexity.hpp"

namespace wend {
namespace {

constexpr double tolerance = mesh_tolerance;
constexpr double max_coordinate = 1e9;

template <class... Args>
tl::unexpected<Error> invalid(fmt::format_string<Args...> format, Args&&... args) {
  return fail(ErrorCode::invalid_data, fmt::format(format, std::forward<Args>(args)...));
}

bool in_range(double value) { return std::abs(value) <= max_coordinate; }  // False for NaN.
bool in_range(DVec2 point) { return in_range(point.x) && in_range(point.y); }
bool in_range(DVec3 point) { return in_range(ground(point)) && in_range(point.y); }

bool same_place(DVec2 a, DVec2 b) { return glm::distance(a, b) <= tolerance; }

bool on_segment(DVec2 point, DVec2 from, DVec2 to) {
  const DVec2 along = to - from;
  const double share = std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
  return same_place(point - from, along * share);
}

Result<void> check_shape(const Region& region) {
  const std::vector<DVec2>& corners = region.corners;
  if (corners.size() < 3) return invalid("it has {} corners; a region needs at least 3", corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (!in_range(corners[i]))
      return invalid("corner {} is not a number within {:g} m of the origin", i, max_coordinate);
    if (!in_range(region.plane.height(corners[i]))) {
      return invalid("its plane's height at corner {} is not a number within {:g} m of 0", i, max_coordinate);
    }
    if (corners[i] == corners[(i + 1) % corners.size()]) return invalid("corner {} is repeated; remove one", i);
  }
  if (region.area() < 0) return invalid("it is wound the wrong way; reverse its corners");
  if (region.area() == 0) return invalid("it has no area; remove it");
  if (!is_convex(corners, tolerance)) return invalid("it is not convex; split it");
  if (!std::isfinite(region.plane_error) || region.plane_error < 0) return invalid("its plane error is not a length");
  return {};
}

Result<void> check_portals(const Region& region, std::size_t index, std::size_t region_count) {
  const std::vector<DVec2>& corners = region.corners;
  for (std::size_t i = 0; i < region.portals.size(); ++i) {
    const Portal& portal = region.portals[i];
    if (portal.neighbor >= region_count || portal.neighbor == index) {
      return invalid("portal {} leads to {}, which is not another of the {} regions", i, portal.neighbor, region_count);
    }
    if (portal.edge >= corners.size()) return invalid("portal {} is on edge {}, which does not exist", i, portal.edge);
    if (!in_range(portal.a) || !in_range(portal.b) || !std::isfinite(portal.height_delta)) {
      return invalid("portal {} has a number that is not finite or is out of range", i);
    }
    const DVec2 from = corners[portal.edge];
    const DVec2 to = corners[(portal.edge + 1) % corners.size()];
    if (!on_segment(portal.a, from, to) || !on_segment(portal.b, from, to)) {
      return invalid("portal {} from ({}, {}) to ({}, {}) does not lie on edge {}", i, portal.a.x, portal.a.y,
                     portal.b.x, portal.b.y, portal.edge);
    }
    if (glm::dot(portal.b - portal.a, to - from) <= 0) {
      return invalid("portal {} has no width, or runs against edge {}", i, portal.edge);
    }
  }
  return {};
}

Result<void> check_detail(const Region& region) {
  const DetailMesh& detail = region.detail;
  if (detail.vertices.empty() && detail.triangles.empty()) return {};
  if (!std::ranges::all_of(detail.vertices, [](DVec3 vertex) { return in_range(vertex); })) {
    return invalid("its detail mesh has a vertex that is not finite or is out of range");
  }
  for (std::size_t i = 0; i < region.corners.size(); ++i) {
    if (i >= detail.vertices.size() || !same_place(ground(detail.vertices[i]), region.corners[i])) {
      return invalid("vertex {0} of its detail mesh does not stand on corner {0}", i);
    }
  }
  for (const auto& triangle : detail.triangles) {
    if (const std::size_t highest = std::ranges::max(triangle); highest >= detail.vertices.size()) {
      return invalid("its detail mesh uses vertex {} but has only {}", highest, detail.vertices.size());
    }
  }
  return {};
}

Result<void> check_attributes(const Region& region, std::span<const Marker> markers, std::size_t room_count) {
  if (std::ranges::adjacent_find(region.tag_volumes, std::greater_equal{}) != region.tag_volumes.end()) {
    return invalid("its tag volumes are not in ascending order");
  }
  for (const std::uint32_t volume : region.tag_volumes) {
    if (volume >= markers.size() || markers[volume].kind != MarkerKind::tag_volume) {
      return invalid("marker {} is no tag volume", volume);
    }
  }
  const std::vector<std::uint32_t>& edges = region.walk_off_edges;
  if (std::ranges::adjacent_find(edges, std::greater_equal{}) != edges.end()) {
    return invalid("its walk-off edges are not in ascending order");
  }
  if (!edges.empty() && edges.back() >= region.corners.size()) {
    return invalid("walk-off edge {} does not exist", edges.back());
  }
  if (region.room && *region.room >= room_count) {
    return invalid("it is in room {}, but there are {} room markers", *region.room, room_count);
  }
  return {};
}

/// A portal, keyed so that sorting brings it together with those between the same two regions.
struct Crossing {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  bool from_high = false;
  const Portal* portal = nullptr;
};

bool are_twins(const Crossing& there, const Crossing& back) {
  return same_place(there.portal->a, back.portal->b) && same_place(there.portal->b, back.portal->a) &&
         std::abs(there.portal->height_delta + back.portal->height_delta) <= tolerance;
}

/// `group` holds every portal between two regions, those from the lower-numbered one first.
Result<void> check_twins_between(std::span<Crossing> group) {
  const auto split = std::ranges::find(group, true, &Crossing::from_high);
  const std::span<Crossing> there(group.begin(), split);
  const std::span<Crossing> back(split, group.end());

  // Two convex regions meet along one line, so twins come in the same order along it.
  const Portal& first = *group.front().portal;
  const auto position = [&first](const Crossing& crossing) {
    return glm::dot((crossing.portal->a - first.a) + (crossing.portal->b - first.a), first.b - first.a);
  };
  std::ranges::sort(there, {}, position);
  std::ranges::sort(back, {}, position);
  const auto [lone_there, lone_back] = std::ranges::mismatch(there, back, are_twins);
  if (lone_there == there.end() && lone_back == back.end()) return {};

  const Crossing& lone = lone_there != there.end() ? *lone_there : *lone_back;
  return invalid(
      "region {}: its portal to region {} from ({}, {}) to ({}, {}) has no twin; the neighbour needs the same portal "
      "with its ends swapped and its height delta negated",
      lone.from_high ? lone.high : lone.low, lone.portal->neighbor, lone.portal->a.x, lone.portal->a.y,
      lone.portal->b.x, lone.portal->b.y);
}

Result<void> check_twins(std::span<const Region> regions) {
  std::vector<Crossing> crossings;
  for (std::uint32_t index = 0; index < regions.size(); ++index) {
    for (const Portal& portal : regions[index].portals) {
      crossings.push_back(
          {std::min(index, portal.neighbor), std::max(index, portal.neighbor), index > portal.neighbor, &portal});
    }
  }
  std::ranges::sort(crossings, {}, [](const Crossing& c) { return std::tuple(c.low, c.high, c.from_high, c.portal); });
  for (auto begin = crossings.begin(); begin != crossings.end();) {
    const auto end = std::find_if(begin, crossings.end(),
                                  [&](const Crossing& c) { return c.low != begin->low || c.high != begin->high; });
    if (auto checked = check_twins_between({begin, end}); !checked) return checked;
    begin = end;
  }
  return {};
}

Result<void> check_markers(std::span<const Marker> markers) {
  for (std::size_t i = 0; i < markers.size(); ++i) {
    const Marker& marker = markers[i];
    if (marker.kind > MarkerKind::spawn) return invalid("marker {} is of an unknown kind", i);
    if (!in_range(marker.box.min) || !in_range(marker.box.max) || marker.box.empty()) {
      return invalid("marker {}: its box is empty, or not within {:g} m of the origin", i, max_coordinate);
    }
  }
  return {};
}

Result<void> check_info(const NavmeshInfo& info) {
  for (const double value : {info.agent_height, info.agent_radius, info.max_step, info.max_slope, info.cell_size,
                             info.max_plane_error, info.gte_scale}) {
    if (!in_range(value) || value < 0)
      return invalid("a setting is {}; each must be from 0 to {:g}", value, max_coordinate);
  }
  if (info.cell_size == 0 || info.gte_scale == 0) return invalid("the cell size and the GTE scale must be above 0");
  return {};
}

}  // namespace

Result<void> validate_navmesh(std::span<const Region> regions, std::span<const Marker> markers,
                              const NavmeshInfo& info) {
  if (regions.empty()) return invalid("a navmesh needs at least one region");
  if (regions.size() >= std::numeric_limits<std::uint32_t>::max()) {
    return fail(ErrorCode::limit_exceeded, "there are more regions than a portal can number");
  }
  const auto room_count = static_cast<std::size_t>(std::ranges::count(markers, MarkerKind::room, &Marker::kind));
  for (std::size_t index = 0; index < regions.size(); ++index) {
    const Region& region = regions[index];
    Result<void> checked = check_shape(region);
    if (checked) checked = check_portals(region, index, regions.size());
    if (checked) checked = check_detail(region);
    if (checked) checked = check_attributes(region, markers, room_count);
    if (checked) continue;
    if (region.corners.empty()) return invalid("region {}: {}", index, checked.error().message);
    return invalid("region {} at x {:.6g}, z {:.6g}: {}", index, region.corners[0].x, region.corners[0].y,
                   checked.error().message);
  }
  if (auto checked = check_twins(regions); !checked) return checked;
  if (auto checked = check_markers(markers); !checked) return checked;
  return check_info(info);
}

Result<void> validate_portal_order(std::span<const Region> regions) {
  for (std::size_t index = 0; index < regions.size(); ++index) {
    const auto overlap = std::ranges::adjacent_find(regions[index].portals, [](const Portal& first,
                                                                               const Portal& next) {
      return first.edge == next.edge && glm::dot(first.b - next.a, glm::normalize(first.b - first.a)) > 2 * tolerance;
    });
    if (overlap == regions[index].portals.end()) continue;
    return invalid(
        "region {}: its portals to regions {} and {} overlap at ({}, {}); those two must not lie on each other", index,
        overlap[0].neighbor, overlap[1].neighbor, overlap[1].a.x, overlap[1].a.y);
  }
  return {};
}

}  // namespace wend
