#include "formats/playstation/console_file.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/import/failure.hpp"
#include "runtime/format.hpp"
#include "wend/navmesh/internal/fixed_point.hpp"

namespace wend::playstation {
namespace {

/// The file states a metre in whole lengths. This is the roundest scale that gives it.
double scale_of(std::int32_t metre) {
  constexpr double lengths = fixed_one * WEND_UNIT;
  const double exact = lengths / metre;
  for (const double parts : {0.01, 0.1, 1.0, 10.0, 100.0, 1000.0}) {
    const double round = std::round(exact * parts) / parts;
    if (round > 0 && std::round(lengths / round) == metre) return round;
  }
  return exact;
}

DVec2 units_of(WendVec2 point) { return DVec2(0.0 - point.x, point.z) / double{WEND_UNIT}; }

Plane plane_of(const WendLevel& level, std::int32_t region, WendVec2 corner, double gte_scale) {
  const console::FileRegion& record = console::file_region(level, region);
  Plane plane = FixedPlane{record.a, record.b, 0}.in_world(gte_scale);
  const double unit = gte_scale / fixed_one;
  const double height = wend_floor_height(&level, region, corner.x, corner.z) * -unit / WEND_UNIT;
  plane.d = height - plane.height(units_of(corner) * unit);
  return plane;
}

StoredRegion read_region(const WendLevel& level, std::int32_t index, double gte_scale) {
  WendRegion source{};
  wend_region(&level, index, &source);
  StoredRegion region{.plane = plane_of(level, index, source.corners[0], gte_scale), .tags = wend_tags(&level, index)};
  for (std::int32_t corner = source.corner_count - 1; corner >= 0; --corner) {
    region.corners.push_back(units_of(source.corners[corner]));
    region.walk_off.push_back((source.open_edges >> ((corner + source.corner_count - 1) % source.corner_count) & 1) !=
                              0);
  }
  for (std::int32_t number = 0; number < source.portal_count; ++number) {
    WendPortal portal{};
    wend_portal(&level, index, number, &portal);
    region.portals.push_back({units_of(portal.b), units_of(portal.a), static_cast<std::uint32_t>(portal.neighbor)});
  }
  return region;
}

PsxLink read_link(const WendLevel& level, std::int32_t index, double unit) {
  WendLink source{};
  wend_link(&level, index, &source);
  const console::FileLink& record = console::file_link(level, index);
  PsxLink entry{.link = {.kind = static_cast<StepKind>(source.kind),
                         .tags = tags_of(console::zone_tags(level, record.zone)),
                         .one_way = true,
                         .cost = (record.cost & console::link_cost_mask) * unit,
                         .wait = source.wait / frames_a_second}};
  if (record.clearance != std::numeric_limits<std::uint16_t>::max()) entry.link.clearance = record.clearance * unit;
  for (const WendPlace& end : {source.from, source.to}) {
    entry.link.points.push_back(turned(DVec3(end.position.x, end.position.y, end.position.z) * (unit / WEND_UNIT)));
    entry.regions.push_back(static_cast<std::uint32_t>(end.region));
  }
  return entry;
}

}  // namespace

bool has_console_signature(ByteSpan bytes) {
  return bytes.size() >= 4 && get<std::uint32_t>(bytes, 0) == console::file_magic;
}

ConsoleFile::ConsoleFile(ByteSpan bytes) : bytes_(bytes.begin(), bytes.end()) {
  const auto size = std::min<std::uint64_t>(bytes_.size(), std::numeric_limits<std::uint32_t>::max());
  const WendError error = wend_open(&level_, bytes_.data(), static_cast<std::uint32_t>(size));
  if (error == WEND_NEWER_VERSION) {
    importing::reject(ErrorCode::unsupported, "it is a console level of a newer version; update Wend");
  }
  if (error == WEND_TRUNCATED) importing::reject_damaged("the console level is cut short");
  if (error != WEND_OPENED || level_.metre <= 0) importing::reject_damaged("the console level is damaged");
}

StoredFloor ConsoleFile::floor() const {
  StoredFloor floor{.start = static_cast<std::uint32_t>(level_.start_region),
                    .info = {.gte_scale = scale_of(level_.metre)}};
  WendPlace start{};
  WendWalker walker{};
  wend_region_middle(&level_, level_.start_region, &start);
  wend_walker_init(&walker, &level_, &start);
  const double length = floor.unit() / WEND_UNIT;
  floor.info.agent_height = walker.settings.height * length;
  floor.info.agent_radius = walker.settings.radius * length;
  floor.info.max_step = walker.settings.max_step * length;
  for (std::int32_t index = 0; index < level_.region_count; ++index) {
    floor.regions.push_back(read_region(level_, index, floor.info.gte_scale));
  }
  for (std::int32_t index = 0; index < level_.link_count; ++index) {
    floor.links.push_back(read_link(level_, index, floor.unit()));
  }
  return floor;
}

}  // namespace wend::playstation
