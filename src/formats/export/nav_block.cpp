#include "formats/export/nav_block.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

namespace wend::exporting {
namespace {

// A little short of the field's own limit, for the rounding in a plane's two products.
constexpr double max_i32 = std::numeric_limits<std::int32_t>::max() - 2;
constexpr double max_i16 = std::numeric_limits<std::int16_t>::max();

/// Two significant digits, for a remedy that is easy to type.
double round_up(double value) {
  const double step = std::pow(10, std::floor(std::log10(value)) - 1);
  return std::ceil(value / step) * step;
}

/// Finds what overflows its field by the most, so that the scale in the remedy cures all.
class Overflow {
 public:
  /// `share` is a magnitude over its limit, and falls as the GTE scale rises.
  void note(double share, std::size_t region, std::string_view what) {
    if (share <= share_) return;
    share_ = share;
    region_ = region;
    what_ = what;
  }

  [[nodiscard]] Result<void> check(const Navmesh& navmesh) const {
    if (what_.empty()) return {};
    const NavmeshInfo& info = navmesh.info();
    return region_error(navmesh, region_, ErrorCode::limit_exceeded,
                        fmt::format("{} does not fit the console's numbers at --gte-scale {}; {}", what_,
                                    info.gte_scale, scale_remedy(info, share_)));
  }

 private:
  double share_ = 1;
  std::size_t region_ = 0;
  std::string_view what_;
};

/// In console units, and as doubles, which cannot wrap.
void note_region(Overflow& overflow, const Region& region, std::size_t index, const FixedPlane& plane, double unit,
                 Box& all) {
  const double a = static_cast<double>(plane.a) / fixed_one;
  const double b = static_cast<double>(plane.b) / fixed_one;
  const auto d = static_cast<double>(plane.d);
  overflow.note(std::abs(d) / max_i32, index, "its plane's height at the origin");
  Box own;
  for (const DVec2 corner : region.corners) {
    const DVec3 point = glm::round(DVec3(-corner.x, 0, corner.y) / unit);
    own.add(point);
    all.add(point);
    overflow.note(std::max(std::abs(point.x), std::abs(point.z)) / max_i32, index, "its distance from the origin");
    for (const double term : {a * point.x, b * point.z, a * point.x + b * point.z, a * point.x + b * point.z + d}) {
      overflow.note(std::abs(term) / max_i32, index, "a product in its floor's height");
    }
  }
  // The engine subtracts any corner from the player's position, and multiplies lengths within a region.
  overflow.note(std::max(all.size().x, all.size().z) / max_i32, index, "its distance from other regions");
  overflow.note(glm::length(own.size()) / std::sqrt(max_i32 * fixed_one), index, "the square of its width");
}

/// Up is positive, and the console's Y is down. Rounding is symmetric, so that twins get opposite values.
double height_delta(const FixedPlane& own, const FixedPlane& neighbor, const Portal& portal, double unit) {
  const DVec2 middle = (glm::round(portal.a / unit) + glm::round(portal.b / unit)) / 2.0;
  const double slope_x = static_cast<double>(own.a - neighbor.a) / fixed_one;
  const double slope_z = static_cast<double>(own.b - neighbor.b) / fixed_one;
  return std::round(slope_x * -middle.x + slope_z * middle.y + static_cast<double>(own.d - neighbor.d));
}

Result<void> check_ranges(const Navmesh& navmesh, std::span<const FixedPlane> planes, double unit) {
  Overflow overflow;
  Box all;
  for (std::size_t index = 0; index < planes.size(); ++index) {
    const FixedPlane& plane = planes[index];
    if (static_cast<double>(std::max(std::abs(plane.a), std::abs(plane.b))) > max_i32) {
      return region_error(navmesh, index, ErrorCode::limit_exceeded,
                          "its plane is too steep for the console's numbers; remove the region");
    }
    note_region(overflow, navmesh.regions()[index], index, plane, unit, all);
    for (const Portal& portal : navmesh.regions()[index].portals) {
      const double delta = height_delta(plane, planes[portal.neighbor], portal, unit);
      overflow.note(std::abs(delta) / max_i16, index, "a portal's height delta");
    }
  }
  return overflow.check(navmesh);
}

FixedPoint round_point(DVec2 point, double unit) {
  return {std::llround(-point.x / unit), std::llround(point.y / unit)};
}

/// What rounding has broken in a region, or nothing.
std::string_view damage_of(const FixedRegion& region, std::span<const FixedRegion> regions) {
  const std::vector<FixedPoint>& corners = region.corners;
  std::int64_t doubled_area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) doubled_area += side(corners[0], corners[i - 1], corners[i]);
  if (doubled_area <= 0) return "leave it no area";
  for (const FixedPoint corner : corners) {
    if (std::ranges::count(corners, corner) > 1) return "join two of its corners";
    if (!contains(region, corner)) return "dent it";
  }
  for (const FixedPortal& portal : region.portals) {
    if (portal.a == portal.b) return "close one of its portals";
    for (const FixedPoint end : {portal.a, portal.b}) {
      if (!contains(region, end) || !contains(regions[portal.neighbor], end))
        return "open a crack at one of its portals";
    }
  }
  return {};
}

/// Of n corners, corner i is stored as n-1-i. So edge i, which ends at corner i+1, is stored as starting from that one.
std::uint8_t walk_off_mask(const Region& region) {
  const std::size_t count = region.corners.size();
  unsigned mask = 0;
  for (const std::uint32_t edge : region.walk_off_edges) mask |= 1U << (count - 1 - (edge + 1) % count);
  return static_cast<std::uint8_t>(mask);
}

std::string rounding_remedy(const NavmeshInfo& info, double unit) {
  if (info.cell_size >= unit) {
    return fmt::format("put its corners and portal ends on multiples of {} m, or use a smaller --gte-scale", unit);
  }
  return fmt::format("rebake with --gte-scale {:.6g} or less, or with --cell-size {:.6g} or more",
                     std::floor(info.cell_size * fixed_one * 100) / 100, round_up(unit));
}

}  // namespace

std::int64_t side(FixedPoint from, FixedPoint to, FixedPoint point) {
  return (to.x - from.x) * (point.z - from.z) - (to.z - from.z) * (point.x - from.x);
}

bool contains(const FixedRegion& region, FixedPoint point) {
  FixedPoint from = region.corners.back();
  for (const FixedPoint to : region.corners) {
    if (side(from, to, point) < 0) return false;
    from = to;
  }
  return true;
}

std::size_t count_rooms(const Navmesh& navmesh) {
  return static_cast<std::size_t>(std::ranges::count(navmesh.markers(), MarkerKind::room, &Marker::kind));
}

std::size_t count_portals(const Navmesh& navmesh) {
  std::size_t count = 0;
  for (const Region& region : navmesh.regions()) count += region.portals.size();
  return count;
}

Result<void> check_shapes(const Navmesh& navmesh) {
  const std::span<const Region> regions = navmesh.regions();
  if (const std::size_t rooms = count_rooms(navmesh); rooms > no_room) {
    return fail(
        ErrorCode::limit_exceeded,
        fmt::format("there are {} room markers, and a nav block numbers {}; join or remove some", rooms, no_room));
  }
  for (std::size_t index = 0; index < regions.size(); ++index) {
    const Region& region = regions[index];
    if (region.corners.size() > max_block_corners || region.portals.size() > max_block_portals) {
      return region_error(
          navmesh, index, ErrorCode::limit_exceeded,
          fmt::format("it has {} corners and {} portals, and a nav block allows {} and {}; split it",
                      region.corners.size(), region.portals.size(), max_block_corners, max_block_portals));
    }
  }
  return {};
}

std::string scale_remedy(const NavmeshInfo& info, double share) {
  const double scale = round_up(info.gte_scale * share * 1.01);
  std::string remedy = fmt::format("rebake with --gte-scale {:.6g} or more", scale);
  if (info.cell_size < scale / fixed_one)
    remedy += fmt::format(" and --cell-size {:.6g} or more", round_up(scale / fixed_one));
  return remedy;
}

tl::unexpected<Error> region_error(const Navmesh& navmesh, std::size_t index, ErrorCode code,
                                   const std::string& message) {
  const DVec3 place = navmesh.regions()[index].centroid();
  return fail(code,
              fmt::format("region {} at ({:.2f}, {:.2f}, {:.2f}): {}", index, place.x, place.y, place.z, message));
}

Result<std::vector<FixedRegion>> round_regions(const Navmesh& navmesh) {
  const double unit = navmesh.info().gte_scale / fixed_one;
  std::vector<FixedPlane> planes;
  for (const Region& region : navmesh.regions()) {
    planes.push_back(round_plane(region.plane, region.corners, navmesh.info().gte_scale));
  }
  if (auto checked = check_ranges(navmesh, planes, unit); !checked) return fail(checked.error());

  std::vector<FixedRegion> rounded;
  for (const Region& region : navmesh.regions()) {
    FixedRegion fixed{.plane = planes[rounded.size()], .walk_off = walk_off_mask(region)};
    for (const DVec2 corner : region.corners) fixed.corners.push_back(round_point(corner, unit));
    for (const Portal& portal : region.portals) {
      fixed.portals.push_back({round_point(portal.b, unit), round_point(portal.a, unit), portal.neighbor,
                               std::llround(height_delta(fixed.plane, planes[portal.neighbor], portal, unit))});
    }
    std::ranges::reverse(fixed.corners);
    std::ranges::reverse(fixed.portals);
    rounded.push_back(std::move(fixed));
  }
  for (std::size_t index = 0; index < rounded.size(); ++index) {
    if (const std::string_view damage = damage_of(rounded[index], rounded); !damage.empty()) {
      return region_error(navmesh, index, ErrorCode::invalid_data,
                          fmt::format("rounding to console units of {:.3g} m would {}; {}", unit, damage,
                                      rounding_remedy(navmesh.info(), unit)));
    }
  }
  return rounded;
}

}  // namespace wend::exporting
