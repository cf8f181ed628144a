// The console format's tags, links, boxes and grid.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "formats/export/console_layout.hpp"
#include "wend/navmesh/nav_map.hpp"

namespace wend::exporting {
namespace {

constexpr std::size_t max_zones = 255;
constexpr std::size_t max_ways = 4096;
constexpr double max_link_cost = 0x1FFFF;
constexpr double steps_a_second = 30;
constexpr std::int64_t max_grid_side = 255;

/// The whole point of a region that is nearest `point`: one close by, or else a corner.
FixedPoint nearest_inside(const FixedRegion& region, DVec2 point) {
  std::vector<FixedPoint> candidates = region.corners;
  constexpr std::int64_t reach = 4;
  for (std::int64_t x = -reach; x <= reach; ++x) {
    for (std::int64_t z = -reach; z <= reach; ++z) {
      const FixedPoint near{std::llround(point.x) + x, std::llround(point.y) + z};
      if (contains(region, near)) candidates.push_back(near);
    }
  }
  return *std::ranges::min_element(candidates, {},
                                   [&](FixedPoint at) { return glm::distance(DVec2(at.x, at.z), point); });
}

Result<void> check_link(const Link3& link, double unit) {
  if (auto valid = link.validate(); !valid) return valid;
  if (link.cost.value_or(0) / unit > max_link_cost) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("its cost must be at most {:.0f}", std::floor(max_link_cost * unit)));
  }
  if (link.wait * steps_a_second > max_u16) {
    return fail(ErrorCode::limit_exceeded, fmt::format("its wait must be at most {} s", max_u16 / steps_a_second));
  }
  return {};
}

Result<void> add_ways(const NavMap& map, const Navmesh& navmesh, std::span<const FixedRegion> regions,
                      const Link3& link, FixedLink way, std::vector<FixedLink>& ways) {
  const double unit = navmesh.info().gte_scale / fixed_one;
  if (auto checked = check_link(link, unit); !checked) return checked;
  std::vector<Place> places;
  std::vector<FixedPoint> points;
  for (const DVec3 point : link.points) {
    const std::optional<Place> place = map.nearest(point, navmesh.info().agent_height);
    if (!place) {
      return fail(ErrorCode::invalid_argument, fmt::format("no floor is within {} m of ({}, {}, {}); move that point",
                                                           navmesh.info().agent_height, point.x, point.y, point.z));
    }
    places.push_back(*place);
    points.push_back(nearest_inside(regions[place->region], DVec2(-place->local.x, place->local.z) / unit));
  }
  way.kind = link.kind;
  way.clearance = static_cast<std::uint16_t>(std::min<double>(std::ceil(link.clearance / unit), max_u16));
  way.wait = static_cast<std::uint16_t>(std::llround(link.wait * steps_a_second));
  for (std::size_t from = 0; from < places.size(); ++from) {
    for (std::size_t to = link.one_way ? from : 0; to < places.size(); ++to) {
      if (from == to) continue;
      const DVec3 offset = places[to].local - places[from].local;
      const double cost = link.cost.value_or(link.kind == StepKind::teleport ? 0 : glm::length(offset));
      way.from_region = places[from].region;
      way.to_region = places[to].region;
      way.from = points[from];
      way.to = points[to];
      way.cost = static_cast<std::uint32_t>(std::llround(cost / unit));
      way.shortcut = cost < glm::length(ground(offset));
      ways.push_back(way);
    }
  }
  if (ways.size() <= max_ways) return {};
  return fail(ErrorCode::limit_exceeded,
              fmt::format("with it there are over {} ways along links, where each direction between two points is one; "
                          "remove some links or points",
                          max_ways));
}

/// Half a turn about Z swaps the least and greatest X and Y.
bool append_bounds(Bytes& bytes, const Box& box, double unit, double limit) {
  for (const double metres : {-box.max.x, -box.max.y, box.min.z, -box.min.x, -box.min.y, box.max.z}) {
    if (!(std::abs(metres) / unit <= limit)) return false;
    append(bytes, static_cast<std::int32_t>(std::llround(metres / unit * sub_units)));
  }
  return true;
}

Result<void> append_box(Bytes& bytes, const Collider& box, double unit) {
  if (box.box.empty()) return fail(ErrorCode::invalid_argument, "it is empty; its max must not be under its min");
  if (box.user > max_u16) return fail(ErrorCode::limit_exceeded, "its user number must be at most 65,535");
  if (box.layers > 0xFF && box.layers != all_layers) {
    return fail(ErrorCode::limit_exceeded, "the console has 8 layers; use only the first 8");
  }
  // `Transform::apply` may drop a NaN, but the sum keeps it.
  const DVec3 sum = box.box.min + box.box.max + box.transform.position + box.transform.rotation + box.transform.scale;
  if (!std::isfinite(sum.x + sum.y + sum.z)) return fail(ErrorCode::invalid_argument, "its numbers must be finite");
  if (!append_bounds(bytes, box.transform.apply(box.box), unit, console_range) ||
      !append_bounds(bytes, Transform{.scale = box.transform.scale}.apply(box.box), unit, longest_length)) {
    return fail(
        ErrorCode::limit_exceeded,
        fmt::format("it must lie within {:.0f} m of the origin and {:.0f} m of its own; move it, or rebake with "
                    "a larger --gte-scale",
                    console_range * unit, longest_length * unit));
  }
  append(bytes, static_cast<std::uint16_t>(box.user));
  append(bytes, static_cast<std::uint8_t>(box.kind));
  append(bytes, static_cast<std::uint8_t>(box.enabled ? box.layers : 0));
  return {};
}

/// Whether a square meets a region whose bounds it meets: no edge has all four of its corners outside.
bool touches(const FixedRegion& region, FixedPoint low, std::int64_t size) {
  FixedPoint from = region.corners.back();
  for (const FixedPoint to : region.corners) {
    const FixedPoint innermost{low.x + (to.z < from.z ? size : 0), low.z + (to.x > from.x ? size : 0)};
    if (side(from, to, innermost) < 0) return false;
    from = to;
  }
  return true;
}

std::optional<LocatingGrid> make_grid(std::span<const FixedRegion> regions, FixedPoint origin, FixedPoint size,
                                      int shift) {
  LocatingGrid grid{shift, (size.x >> shift) + 1};
  const std::int64_t rows = (size.z >> shift) + 1;
  if (std::max(grid.columns, rows) > max_grid_side) return std::nullopt;
  std::vector<std::vector<std::uint16_t>> cells(static_cast<std::size_t>(grid.columns * rows));
  for (std::size_t index = 0; index < regions.size(); ++index) {
    const auto [west, east] = std::ranges::minmax(regions[index].corners, {}, &FixedPoint::x);
    const auto [south, north] = std::ranges::minmax(regions[index].corners, {}, &FixedPoint::z);
    for (std::int64_t row = (south.z - origin.z) >> shift; row <= (north.z - origin.z) >> shift; ++row) {
      for (std::int64_t column = (west.x - origin.x) >> shift; column <= (east.x - origin.x) >> shift; ++column) {
        if (touches(regions[index], {origin.x + (column << shift), origin.z + (row << shift)}, 1 << shift)) {
          cells[static_cast<std::size_t>(row * grid.columns + column)].push_back(static_cast<std::uint16_t>(index));
        }
      }
    }
  }
  grid.starts.push_back(0);
  for (const std::vector<std::uint16_t>& cell : cells) {
    grid.entries.insert(grid.entries.end(), cell.begin(), cell.end());
    grid.starts.push_back(static_cast<std::uint16_t>(grid.entries.size()));
  }
  if (grid.entries.size() > max_u16) return std::nullopt;
  return grid;
}

}  // namespace

Result<std::uint8_t> Zones::add(TagSet tags) {
  const auto mask = static_cast<std::uint32_t>(tags.bits());
  if (mask != tags.bits()) return fail(ErrorCode::limit_exceeded, "the console has 32 tags; use only the first 32");
  if (mask == 0) return std::uint8_t{0};
  const auto index = static_cast<std::size_t>(std::ranges::find(masks_, mask) - masks_.begin());
  if (index == max_zones) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("tags combine in over {} ways; overlap fewer tag volumes", max_zones));
  }
  if (index == masks_.size()) masks_.push_back(mask);
  return static_cast<std::uint8_t>(index + 1);
}

Result<std::vector<FixedLink>> round_links(const Navmesh& navmesh, std::span<const FixedRegion> regions,
                                           std::span<const Link3> given, Zones& zones) {
  std::vector<FixedLink> ways;
  const std::size_t count = given.size() + navmesh.leaps().size();
  if (count == 0) return ways;
  if (count > max_u16) return fail(ErrorCode::limit_exceeded, "there are over 65,535 links; remove some");
  NavMap map;
  if (auto added = map.add(navmesh, {}, {.table_corners = 0}); !added) return fail(added.error());
  std::vector<Link3> links(given.begin(), given.end());
  for (const LinkId leap : map.leap_links(map.meshes().front())) links.push_back(*map.link(leap));
  for (std::size_t index = 0; index < links.size(); ++index) {
    if (!links[index].enabled) continue;
    const Result<void> added = zones.add(links[index].tags).and_then([&](std::uint8_t zone) {
      return add_ways(map, navmesh, regions, links[index], {.source = static_cast<std::uint16_t>(index), .zone = zone},
                      ways);
    });
    if (!added) return fail(added.error().code, fmt::format("link {}: {}", index, added.error().message));
  }
  std::ranges::stable_sort(ways, {}, &FixedLink::from_region);
  return ways;
}

Result<Bytes> write_boxes(const Navmesh& navmesh, const ConsoleContents& contents) {
  const double unit = navmesh.info().gte_scale / fixed_one;
  Bytes bytes;
  for (std::size_t index = 0; index < contents.boxes.size(); ++index) {
    if (auto added = append_box(bytes, contents.boxes[index], unit); !added) {
      return fail(added.error().code, fmt::format("box {}: {}", index, added.error().message));
    }
  }
  for (std::size_t index = 0; index < navmesh.markers().size(); ++index) {
    const Marker& marker = navmesh.markers()[index];
    if (marker.kind != MarkerKind::trigger || !contents.marker_triggers) continue;
    const DVec3 half = marker.box.size() / 2.0;
    const Collider trigger{ColliderKind::trigger, {-half, half}, {.position = marker.box.centre()}, 1, true, index};
    if (auto added = append_box(bytes, trigger, unit); !added) {
      return fail(added.error().code, fmt::format("trigger '{}': {}", marker.name, added.error().message));
    }
  }
  if (bytes.size() / box_bytes > max_u16)
    return fail(ErrorCode::limit_exceeded, "there are over 65,535 boxes; remove some");
  return bytes;
}

LocatingGrid make_locating_grid(std::span<const FixedRegion> regions, FixedPoint origin, FixedPoint size,
                                std::size_t max_bytes) {
  LocatingGrid grid;
  // Cells as large as the level would be no help.
  for (int shift = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(std::max(size.x, size.z))));
       shift-- > 0;) {
    std::optional<LocatingGrid> finer = make_grid(regions, origin, size, shift);
    if (!finer || finer->bytes() > max_bytes) break;
    grid = std::move(*finer);
  }
  return grid;
}

}  // namespace wend::exporting
