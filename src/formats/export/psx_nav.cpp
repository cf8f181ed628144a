// The nav block of the psxsplash engine. docs/formats.md gives the layout.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "formats/export/nav_block.hpp"
#include "formats/export/writers.hpp"

namespace wend::exporting {
namespace {

constexpr std::size_t max_records = 0xFFFF;
constexpr std::uint8_t platform_flag = 1;

// The tangents of 3 and 25 degrees.
constexpr double flat_slope = 0.05240777928304121;
constexpr double ramp_slope = 0.4663076581549986;

Result<void> check_counts(const Navmesh& navmesh) {
  const std::span<const Region> regions = navmesh.regions();
  if (const std::size_t portals = count_portals(navmesh); std::max(regions.size(), portals) > max_records) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("there are {} regions and {} portals, and a nav block holds {} of each; bake a part of the "
                            "level with --bounds, or raise --max-plane-error",
                            regions.size(), portals, max_records));
  }
  return check_shapes(navmesh);
}

std::vector<std::uint8_t> own_rooms(const Navmesh& navmesh) {
  if (count_rooms(navmesh) == 0) return island_rooms(navmesh);
  std::vector<std::uint8_t> rooms;
  for (const Region& region : navmesh.regions())
    rooms.push_back(static_cast<std::uint8_t>(region.room.value_or(no_room)));
  return rooms;
}

std::uint8_t surface_type(const FixedPlane& plane) {
  const double slope = glm::length(DVec2(plane.a, plane.b)) / fixed_one;
  if (slope < flat_slope) return 0;
  return slope < ramp_slope ? 1 : 2;
}

void append_i32s(Bytes& bytes, std::initializer_list<std::int64_t> values) {
  for (const std::int64_t value : values) append(bytes, static_cast<std::int32_t>(value));
}

void append_region(Bytes& bytes, const Region& region, const FixedRegion& fixed, std::size_t first_portal,
                   std::uint8_t room) {
  for (const auto axis : {&FixedPoint::x, &FixedPoint::z}) {
    for (std::size_t i = 0; i < max_block_corners; ++i) {
      append_i32s(bytes, {i < fixed.corners.size() ? fixed.corners[i].*axis : 0});
    }
  }
  append_i32s(bytes, {fixed.plane.a, fixed.plane.b, fixed.plane.d});
  append(bytes, static_cast<std::uint16_t>(first_portal));
  append(bytes, static_cast<std::uint8_t>(fixed.portals.size()));
  append(bytes, static_cast<std::uint8_t>(fixed.corners.size()));
  append(bytes, surface_type(fixed.plane));
  append(bytes, room);
  append(bytes, static_cast<std::uint8_t>(region.platform ? platform_flag : 0));
  append(bytes, fixed.walk_off);
}

void append_portal(Bytes& bytes, const FixedPortal& portal) {
  append_i32s(bytes, {portal.a.x, portal.a.z, portal.b.x, portal.b.z});
  append(bytes, static_cast<std::uint16_t>(portal.neighbor));
  append(bytes, static_cast<std::int16_t>(portal.height_delta));
}

}  // namespace

std::vector<std::uint8_t> island_rooms(const Navmesh& navmesh) {
  std::vector<std::uint8_t> rooms(navmesh.regions().size());
  for (std::uint32_t index = 0; index < rooms.size(); ++index) {
    rooms[index] = static_cast<std::uint8_t>(std::min(navmesh.island_of(index), no_room));
  }
  return rooms;
}

Result<Bytes> write_psx_nav(const Navmesh& navmesh, const BlockLabels& labels) {
  if (auto checked = check_counts(navmesh); !checked) return fail(checked.error());
  const std::vector<std::uint8_t> rooms = labels.rooms.empty() ? own_rooms(navmesh) : labels.rooms;
  const Result<std::vector<FixedRegion>> rounded = round_regions(navmesh);
  if (!rounded) return fail(rounded.error());

  Bytes bytes;
  append(bytes, static_cast<std::uint16_t>(rounded->size()));
  append(bytes, static_cast<std::uint16_t>(count_portals(navmesh)));
  append(bytes, static_cast<std::uint16_t>(labels.start.value_or(navmesh.start_region())));
  append(bytes, std::uint16_t{0});

  std::size_t first_portal = 0;
  for (std::uint32_t index = 0; index < rounded->size(); ++index) {
    const Region& region = navmesh.regions()[index];
    append_region(bytes, region, (*rounded)[index], first_portal, rooms[index]);
    first_portal += region.portals.size();
  }
  for (const FixedRegion& region : *rounded) {
    for (const FixedPortal& portal : region.portals) append_portal(bytes, portal);
  }
  return bytes;
}

}  // namespace wend::exporting
