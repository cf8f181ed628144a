// Puts another nav block into a splashpack.

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "formats/export/nav_block.hpp"
#include "formats/export/writers.hpp"
#include "formats/playstation/guarded.hpp"
#include "formats/playstation/pack.hpp"
#include "formats/playstation/pack_parts.hpp"

namespace wend {
namespace playstation {
namespace {

using exporting::Bytes;
using exporting::no_room;
using importing::reject;

constexpr double room_margin = 0.5;  // Metres.

/// In the world's space, and grown by the margin. The last room catches all that is in no other, and is left out.
std::vector<Box> room_boxes(ByteSpan bytes, const Section& rooms, double unit) {
  if (rooms.count - 1 > no_room) {
    reject(ErrorCode::limit_exceeded,
           fmt::format("the pack has {} rooms, and a nav block numbers {}; join some", rooms.count - 1, no_room));
  }
  std::vector<Box> boxes(rooms.count - 1);
  for (std::size_t room = 0; room < boxes.size(); ++room) {
    for (const std::size_t at : {rooms.at(room), rooms.at(room) + 12}) {
      const DVec3 corner(get<std::int32_t>(bytes, at), get<std::int32_t>(bytes, at + 4),
                         get<std::int32_t>(bytes, at + 8));
      boxes[room].add(turned(corner * unit));
    }
    boxes[room] = boxes[room].grown(DVec3(room_margin));
  }
  return boxes;
}

std::uint8_t smallest_room_at(std::span<const Box> rooms, DVec3 point) {
  std::uint8_t smallest = no_room;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t room = 0; room < rooms.size(); ++room) {
    const DVec3 size = rooms[room].size();
    if (!rooms[room].contains(point) || size.x * size.y * size.z >= least) continue;
    smallest = static_cast<std::uint8_t>(room);
    least = size.x * size.y * size.z;
  }
  return smallest;
}

std::vector<std::uint8_t> assign_rooms(ByteSpan bytes, const Pack& pack, const Navmesh& navmesh, double unit) {
  if (pack.rooms.count == 0) return exporting::island_rooms(navmesh);
  const std::vector<Box> boxes = room_boxes(bytes, pack.rooms, unit);
  std::vector<std::uint8_t> rooms;
  for (const Region& region : navmesh.regions()) rooms.push_back(smallest_room_at(boxes, region.centroid()));
  return rooms;
}

/// A pack states neither its scale nor its level, but its player shows a wrong one.
void warn_of_mismatch(ByteSpan bytes, const Navmesh& navmesh, double unit, std::vector<std::string>& warnings) {
  constexpr double most_apart = 1.25;
  const NavmeshInfo& info = navmesh.info();
  const double height = get<std::uint16_t>(bytes, header::player_height) * unit;
  if (height > 0 && (height > most_apart * info.agent_height || info.agent_height > most_apart * height)) {
    warnings.push_back(
        fmt::format("at --gte-scale {} the pack's player is {:.2f} m tall, but the navmesh is for {} m; bake with the "
                    "scene's own GTE scale and player height",
                    info.gte_scale, height, info.agent_height));
  }
  const DVec3 feet = spawn_of(bytes, unit);
  if (!floor_under(navmesh, feet, std::max(height, info.max_step))) {
    warnings.push_back(
        fmt::format("the pack's player starts at ({:.2f}, {:.2f}, {:.2f}), over no floor of the navmesh; check that "
                    "both are of the same level, with the same --gte-scale, --scale and --left-handed",
                    feet.x, feet.y, feet.z));
  }
}

/// The Lua files and meshes that lie in the way of sections that would end at `needed`. They move as one run of
/// bytes, so that those that share bytes still do.
struct Eviction {
  std::vector<Payload> payloads;
  std::size_t start = 0;
  std::size_t end = 0;
};

Eviction plan_eviction(const Pack& pack, std::size_t needed) {
  Eviction eviction{pack.payloads, pack.counted_end, pack.counted_end};
  std::ranges::stable_sort(eviction.payloads, {}, &Payload::start);
  std::size_t count = 0;
  for (const Payload& payload : eviction.payloads) {
    if (payload.start >= std::max(needed, eviction.end)) break;
    if (count++ == 0) eviction.start = payload.start / 4 * 4;
    eviction.end = std::max(eviction.end, payload.start + payload.size);
  }
  eviction.payloads.resize(count);
  return eviction;
}

/// The first thing after the sections that cannot be moved: a table, or bytes that belong to nothing known.
std::optional<Table> first_obstacle(ByteSpan bytes, const Pack& pack) {
  std::vector<Payload> payloads = pack.payloads;
  std::ranges::sort(payloads, {}, &Payload::start);
  payloads.push_back({0, bytes.size(), 0});
  std::optional<Table> obstacle;
  std::size_t at = pack.counted_end;
  for (const Payload& payload : payloads) {
    // Zeros between payloads are padding, or what an earlier replacement left free.
    while (at < payload.start && bytes[at] == std::byte{0}) ++at;
    if (at < payload.start) {
      obstacle = {"data", std::max(at / 4 * 4, pack.counted_end)};
      break;
    }
    at = std::max(at, aligned(payload.start + payload.size));
  }
  for (const Table& table : pack.tables) {
    if (!obstacle || table.start <= obstacle->start) obstacle = table;
  }
  return obstacle;
}

/// Frees the bytes from the end of the sections up to `needed`. The offsets to change all lie before the nav block.
void make_room(Bytes& bytes, const Pack& pack, std::size_t needed) {
  const Eviction eviction = plan_eviction(pack, needed);
  const std::optional<Table> obstacle = first_obstacle(bytes, pack);
  if (obstacle && obstacle->start < std::max(needed, eviction.end)) {
    const std::size_t old_size = pack.nav_block.count;
    const std::size_t free = obstacle->start < eviction.end ? 0 : obstacle->start - pack.counted_end;
    reject(ErrorCode::limit_exceeded,
           fmt::format("there is no room for a nav block of {} bytes: its {} at byte {} cannot be moved, which leaves "
                       "room for {}; bake fewer regions with a larger --max-plane-error or --max-simplify-error",
                       old_size + needed - pack.counted_end, obstacle->name, obstacle->start, old_size + free));
  }
  if (eviction.payloads.empty()) return bytes.resize(std::max(needed, bytes.size()));
  const Bytes moved(bytes.begin() + std::ptrdiff_t(eviction.start), bytes.begin() + std::ptrdiff_t(eviction.end));
  std::fill_n(bytes.begin() + std::ptrdiff_t(eviction.start), moved.size(), std::byte{0});
  const bool all_moved = !obstacle && eviction.payloads.size() == pack.payloads.size();
  bytes.resize(all_moved ? needed : std::max(needed, aligned(bytes.size())));
  for (const Payload& payload : eviction.payloads) {
    put(bytes, payload.offset_field, static_cast<std::uint32_t>(bytes.size() + payload.start - eviction.start));
  }
  exporting::append(bytes, moved);
  bytes.resize(aligned(bytes.size()));
}

PsxExport splice(ByteSpan original, const Navmesh& navmesh) {
  const Pack pack(original);
  if (pack.lacks_a_table) {
    importing::reject_damaged("the pack is cut short or damaged: one of its tables starts past its end");
  }
  const double unit = navmesh.info().gte_scale / fixed_one;
  const exporting::BlockLabels labels{assign_rooms(original, pack, navmesh, unit),
                                      region_nearest(navmesh, spawn_of(original, unit))};
  const Bytes block = checked(exporting::write_psx_nav(navmesh, labels));
  PsxExport result{{original.begin(), original.end()}, pack.warnings};
  Bytes& bytes = result.bytes;
  const ByteSpan later_sections = original.first(pack.counted_end).subspan(pack.nav_block.end());
  const std::size_t needed = pack.nav_block.start + block.size() + later_sections.size();
  if (needed > pack.counted_end) make_room(bytes, pack, needed);

  const auto after_block = std::ranges::copy(block, bytes.begin() + std::ptrdiff_t(pack.nav_block.start)).out;
  const auto after_sections = std::ranges::copy(later_sections, after_block).out;
  if (needed < pack.counted_end) std::fill_n(after_sections, pack.counted_end - needed, std::byte{0});
  put(bytes, header::nav_regions, get<std::uint16_t>(block, 0));
  put(bytes, header::nav_portals, get<std::uint16_t>(block, 2));

  warn_of_mismatch(original, navmesh, unit, result.warnings);
  warn_of_size(result);
  return result;
}

}  // namespace
}  // namespace playstation

Result<PsxExport> replace_nav_block(std::span<const std::byte> pack, const Navmesh& navmesh) {
  return playstation::guarded([&] { return playstation::splice(pack, navmesh); });
}

}  // namespace wend
