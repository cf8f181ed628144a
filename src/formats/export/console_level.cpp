// Wend's console format. docs/console.md gives the layout.

#include "wend/formats/console_level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "formats/export/console_layout.hpp"
#include "wend/core/internal/bytes.hpp"

namespace wend {
namespace {

using namespace exporting;

constexpr std::uint8_t format_version = 1;
constexpr std::size_t header_bytes = 48;
constexpr std::uint8_t has_rooms = 1;
constexpr std::uint8_t has_shortcuts = 2;
constexpr std::size_t max_regions = 8192;
constexpr std::size_t max_vertices = 32768;
constexpr std::size_t console_tags = 32;
constexpr std::int64_t max_slope = 32767;
/// In console units. The origin is a multiple of `origin_step`, which takes a little from the span and the reach.
constexpr double origin_step = 32;
constexpr double max_span = 65500;
constexpr double max_reach = console_range - origin_step;
/// The agent's lengths count this many to a console unit.
constexpr double agent_steps = 16;

tl::unexpected<Error> too_many(std::size_t count, std::string_view what, std::size_t limit) {
  return fail(
      ErrorCode::limit_exceeded,
      fmt::format("there are {} {}, and the console format holds {}; bake a part of the level with --bounds, or "
                  "raise --max-plane-error",
                  count, what, limit));
}

/// In whole console units.
struct Extent {
  FixedPoint origin;
  FixedPoint size;
  std::int64_t middle_height = 0;
};

Result<Extent> measure(const Navmesh& navmesh, std::span<const FixedRegion> regions) {
  Box all;
  for (std::size_t index = 0; index < regions.size(); ++index) {
    const FixedPlane& plane = regions[index].plane;
    if (std::max(std::abs(plane.a), std::abs(plane.b)) > max_slope) {
      return region_error(navmesh, index, ErrorCode::limit_exceeded,
                          "its plane is steeper than the console format's 82 degrees; lower --max-slope");
    }
    for (const FixedPoint corner : regions[index].corners) {
      const double rise = static_cast<double>(plane.a * corner.x + plane.b * corner.z) / fixed_one;
      all.add(DVec3(corner.x, rise + static_cast<double>(plane.d), corner.z));
    }
  }
  const double scale = navmesh.info().gte_scale;
  const double unit = scale / fixed_one;
  const DVec3 size = all.size();
  const DVec3 reach = glm::max(glm::abs(all.min), glm::abs(all.max));
  const double span = std::max({size.x, size.y, size.z});
  const double furthest = std::max({reach.x, reach.y, reach.z});
  if (const double share = std::max(span / max_span, furthest / max_reach); share > 1) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("the level spans {:.0f} m and reaches {:.0f} m from the origin, and at --gte-scale {} the "
                            "console format allows {:.0f} and {:.0f}; {}",
                            span * unit, furthest * unit, scale, std::floor(max_span * unit),
                            std::floor(max_reach * unit), scale_remedy(navmesh.info(), share)));
  }
  const DVec3 origin =
      glm::floor(DVec3(all.min.x, all.centre().y + origin_step / 2, all.min.z) / origin_step) * origin_step;
  return Extent{{std::llround(origin.x), std::llround(origin.z)},
                {std::llround(all.max.x - origin.x), std::llround(all.max.z - origin.z)},
                std::llround(origin.y)};
}

/// The agent's height, radius and step, and the gap that erosion leaves at a ledge, as `Walker` has it.
Result<Bytes> write_agent(const NavmeshInfo& info) {
  const std::array lengths{info.agent_height, info.agent_radius, info.max_step,
                           2 * info.agent_radius + 4 * info.cell_size};
  const double step = info.gte_scale / fixed_one / agent_steps;
  if (const double share = std::max(1 / info.gte_scale, std::ranges::max(lengths) / step / max_u16); share > 1) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("at --gte-scale {} the console's lengths are too short for the agent; {}", info.gte_scale,
                            scale_remedy(info, share)));
  }
  Bytes bytes;
  for (const double metres : lengths) append(bytes, static_cast<std::uint16_t>(std::llround(metres / step)));
  return bytes;
}

/// The regions' records, their words, and the vertices that they share.
class RegionPacker {
 public:
  explicit RegionPacker(FixedPoint origin) : origin_(origin) {}

  void add(const FixedRegion& region, std::uint8_t zone, bool has_links) {
    append(records, static_cast<std::uint16_t>(word_count()));
    append(records, static_cast<std::int16_t>(region.plane.a));
    append(records, static_cast<std::int16_t>(region.plane.b));
    append(records, static_cast<std::uint16_t>(region.plane.d));
    append(records,
           static_cast<std::uint8_t>(region.portals.size() << 4 | (has_links ? 8 : 0) | (region.corners.size() - 1)));
    append(records, zone);

    for (std::size_t i = 0; i < region.corners.size(); ++i) {
      add_word(vertex(region.corners[i]) | (region.walk_off >> i & 1U) << 15);
    }
    std::vector<FixedPortal> partial;
    for (const FixedPortal& portal : region.portals) {
      const auto edge = static_cast<std::size_t>(std::ranges::find(region.corners, portal.a) - region.corners.begin());
      if (edge < region.corners.size() && region.corners[(edge + 1) % region.corners.size()] == portal.b) {
        add_word(portal.neighbor << 3 | edge);
      } else {
        partial.push_back(portal);
      }
    }
    for (const FixedPortal& portal : partial) add_word(portal.neighbor << 3);
    std::ranges::reverse(partial);
    for (const FixedPortal& portal : partial) {
      add_word(vertex(portal.a));
      add_word(vertex(portal.b));
    }
  }

  void append_point(Bytes& bytes, FixedPoint point) const {
    append(bytes, static_cast<std::uint16_t>(point.x - origin_.x));
    append(bytes, static_cast<std::uint16_t>(point.z - origin_.z));
  }

  /// Word 0 holds this count. It follows the last record, and so tells where that one's words end.
  [[nodiscard]] std::size_t word_count() const { return 1 + words.size() / 2; }
  [[nodiscard]] std::size_t vertex_count() const { return numbers_.size(); }

  Bytes records;
  Bytes words;
  Bytes vertices;

 private:
  void add_word(std::size_t word) { append(words, static_cast<std::uint16_t>(word)); }

  std::size_t vertex(FixedPoint point) {
    const auto [entry, added] = numbers_.emplace(std::pair(point.x, point.z), numbers_.size());
    if (added) append_point(vertices, point);
    return entry->second;
  }

  FixedPoint origin_;
  std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> numbers_;
};

/// Each region's zone. The tag volumes' names go into `names` as `NavMap::add` would put them.
Result<std::vector<std::uint8_t>> zone_regions(const Navmesh& navmesh, TagNames& names, Zones& zones) {
  std::vector<Tag> tags;
  for (const Marker& marker : navmesh.markers()) {
    tags.emplace_back();
    if (marker.kind != MarkerKind::tag_volume) continue;
    const Result<Tag> tag = names.add(marker.tag.empty() ? marker.name : marker.tag);
    if (names.names().size() > console_tags) break;
    if (!tag) return fail(tag.error().code, fmt::format("tag volume '{}': {}", marker.name, tag.error().message));
    tags.back() = *tag;
  }
  if (names.names().size() > console_tags) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("the console has {} tags, and '{}' is one more; let some volumes "
                            "share a tag",
                            console_tags, names.names()[console_tags]));
  }
  std::vector<std::uint8_t> of_region;
  for (const Region& region : navmesh.regions()) {
    TagSet set;
    for (const std::uint32_t volume : region.tag_volumes) set.set(tags[volume]);
    const Result<std::uint8_t> zone = zones.add(set);
    if (!zone) return region_error(navmesh, of_region.size(), zone.error().code, zone.error().message);
    of_region.push_back(*zone);
  }
  return of_region;
}

Bytes write_links(std::span<const FixedLink> links, const RegionPacker& packer) {
  Bytes bytes;
  for (const FixedLink& link : links) {
    append(bytes, static_cast<std::uint16_t>(link.from_region));
    append(bytes, static_cast<std::uint16_t>(link.to_region));
    packer.append_point(bytes, link.from);
    packer.append_point(bytes, link.to);
    append(bytes, link.cost);
    for (const std::uint16_t field : {link.clearance, link.wait, link.source}) append(bytes, field);
    append(bytes, static_cast<std::uint8_t>(link.kind));
    append(bytes, link.zone);
  }
  return bytes;
}

/// Empty for a level without rooms.
Bytes write_rooms(const Navmesh& navmesh) {
  Bytes bytes;
  if (count_rooms(navmesh) == 0) return bytes;
  for (const Region& region : navmesh.regions())
    append(bytes, static_cast<std::uint8_t>(region.room.value_or(no_room)));
  return bytes;
}

/// The grid gets what keeps the floor within a third of a nav block, up to 10 bytes a region. Past 32 regions a scan
/// is slow, so it gets at least 4.
std::size_t grid_allowance(const Navmesh& navmesh, std::size_t other_bytes) {
  const std::size_t regions = navmesh.regions().size();
  const std::size_t third = nav_block_bytes(regions, count_portals(navmesh)) / 3;
  return std::clamp(third - std::min(third, other_bytes + 3), regions > 32 ? 4 * regions : 0, 10 * regions);
}

/// Puts the magic and the checksum before the rest.
Bytes seal(Bytes rest) {
  rest.resize((rest.size() + 3) / 4 * 4);
  std::uint32_t sum = 0;
  for (internal::ByteReader reader(rest); !reader.at_end();) {
    sum = (sum ^ reader.get<std::uint32_t>()) * 0x01000193U;
    sum ^= sum >> 15;
  }
  Bytes bytes;
  append(bytes, std::string_view("WNDC"));
  append(bytes, sum);
  append(bytes, rest);
  return bytes;
}

}  // namespace

Result<ConsoleLevel> write_console_level(const Navmesh& navmesh, const ConsoleContents& contents) {
  const std::size_t region_count = navmesh.regions().size();
  if (region_count > max_regions) return too_many(region_count, "regions", max_regions);
  if (auto checked = check_shapes(navmesh); !checked) return fail(checked.error());
  const Result<Bytes> agent = write_agent(navmesh.info());
  if (!agent) return fail(agent.error());
  const Result<std::vector<FixedRegion>> regions = round_regions(navmesh);
  if (!regions) return fail(regions.error());
  const Result<Extent> extent = measure(navmesh, *regions);
  if (!extent) return fail(extent.error());

  ConsoleLevel level{.tags = contents.tags};
  Zones zones;
  const Result<std::vector<std::uint8_t>> region_zones = zone_regions(navmesh, level.tags, zones);
  if (!region_zones) return fail(region_zones.error());
  const Result<std::vector<FixedLink>> links = round_links(navmesh, *regions, contents.links, zones);
  if (!links) return fail(links.error());
  const Result<Bytes> boxes = write_boxes(navmesh, contents);
  if (!boxes) return fail(boxes.error());

  std::vector<bool> linked(region_count);
  for (const FixedLink& link : *links) linked[link.from_region] = linked[link.to_region] = true;
  RegionPacker packer(extent->origin);
  for (std::size_t index = 0; index < region_count; ++index) {
    packer.add((*regions)[index], (*region_zones)[index], linked[index]);
  }
  if (packer.vertex_count() > max_vertices) return too_many(packer.vertex_count(), "vertices", max_vertices);
  if (packer.word_count() > max_u16) return too_many(packer.word_count(), "corners, portals and portal ends", max_u16);
  append(packer.records, static_cast<std::uint16_t>(packer.word_count()));
  const Bytes rooms = write_rooms(navmesh);
  const std::size_t floor_bytes = header_bytes + 4 * zones.masks().size() + packer.vertices.size() +
                                  packer.records.size() + packer.words.size() + rooms.size();
  const LocatingGrid grid =
      make_locating_grid(*regions, extent->origin, extent->size, grid_allowance(navmesh, floor_bytes));

  Bytes bytes;
  const bool shortcuts = std::ranges::any_of(*links, &FixedLink::shortcut);
  append(bytes, format_version);
  append(bytes, static_cast<std::uint8_t>((rooms.empty() ? 0 : has_rooms) | (shortcuts ? has_shortcuts : 0)));
  append(bytes, static_cast<std::uint8_t>(grid.columns));
  append(bytes, static_cast<std::uint8_t>(grid.shift));
  append(bytes, static_cast<std::int32_t>(std::llround(fixed_one / navmesh.info().gte_scale * sub_units)));
  for (const std::int64_t units : {extent->origin.x, extent->middle_height, extent->origin.z}) {
    append(bytes, static_cast<std::int16_t>(static_cast<double>(units) / origin_step));
  }
  append(bytes, *agent);
  for (const std::size_t count :
       {std::size_t{navmesh.start_region()}, boxes->size() / box_bytes, links->size(), zones.masks().size(),
        packer.vertex_count(), region_count, packer.word_count(), grid.starts.size(), grid.entries.size()}) {
    append(bytes, static_cast<std::uint16_t>(count));
  }
  append(bytes, *boxes);
  append(bytes, write_links(*links, packer));
  for (const std::uint32_t mask : zones.masks()) append(bytes, mask);
  for (const Bytes* section : {&packer.vertices, &packer.records, &packer.words}) append(bytes, *section);
  for (const std::uint16_t start : grid.starts) append(bytes, start);
  for (const std::uint16_t entry : grid.entries) append(bytes, entry);
  append(bytes, rooms);
  level.bytes = seal(std::move(bytes));
  return level;
}

}  // namespace wend
