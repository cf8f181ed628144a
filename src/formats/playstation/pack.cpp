#include "formats/playstation/pack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/export/nav_block.hpp"
#include "formats/import/failure.hpp"

namespace wend::playstation {
namespace {

using importing::reject;
using importing::reject_damaged;

constexpr std::size_t triangle_bytes = 52;
constexpr unsigned first_with_agents = 22;
constexpr unsigned first_with_long_interactables = 27;

/// The header's offsets of tables that Wend does not read. A version has those that its header reaches.
constexpr std::array<Table, 15> table_fields{{{"audio table", 68},
                                              {"cutscene table", 88},
                                              {"UI table", 96},
                                              {"pixel data", 100},
                                              {"animation table", 108},
                                              {"skin table", 116},
                                              {"memory card table", 120},
                                              {"streaming table", 124},
                                              {"sprite table", 128},
                                              {"tile map", 140},
                                              {"light table", 144},
                                              {"shadow table", 156},
                                              {"table of version 29", 160},
                                              {"table of version 30", 164},
                                              {"particle table", 168}}};

/// Walks the sections that are found by counting.
class Cursor {
 public:
  Cursor(ByteSpan bytes, std::size_t start) : bytes_(bytes), at_(start) {}

  Section take(std::size_t count, std::size_t record_bytes, std::string_view what) {
    const Section section{at_, count, record_bytes};
    if (section.end() > bytes_.size()) {
      reject_damaged(fmt::format("the pack is cut short or damaged: its {} would end at byte {}, and it has {}", what,
                                 section.end(), bytes_.size()));
    }
    at_ = section.end();
    return section;
  }

  Section take_counted(std::size_t count_field, std::size_t record_bytes, std::string_view what) {
    return take(get<std::uint16_t>(bytes_, count_field), record_bytes, what);
  }

  [[nodiscard]] std::size_t at() const { return at_; }

 private:
  ByteSpan bytes_;
  std::size_t at_;
};

unsigned read_version(ByteSpan bytes) {
  if (!has_pack_signature(bytes)) {
    reject(ErrorCode::invalid_data, R"(this is not a splashpack, which begins with "SP"; give the .splashpack file)");
  }
  const unsigned version = get<std::uint16_t>(bytes, header::version);
  if (pack_header_bytes(version) == 0) {
    reject(ErrorCode::unsupported,
           fmt::format("it is a splashpack of version {}, whose layout is unknown; export it as 20 to 28, or 31",
                       version));
  }
  return version;
}

Section take_nav_block(ByteSpan bytes, Cursor& cursor) {
  const std::size_t regions = get<std::uint16_t>(bytes, header::nav_regions);
  const std::size_t portals = get<std::uint16_t>(bytes, header::nav_portals);
  if (regions == 0) return cursor.take(0, 1, "nav block");
  const Section block = cursor.take(exporting::nav_block_bytes(regions, portals), 1, "nav block");
  const std::size_t own_regions = get<std::uint16_t>(bytes, block.start);
  const std::size_t own_portals = get<std::uint16_t>(bytes, block.start + 2);
  if (own_regions != regions || own_portals != portals) {
    reject_damaged(
        fmt::format("the pack is damaged: its header counts {} regions and {} portals, but its nav block at byte {} "
                    "counts {} and {}",
                    regions, portals, block.start, own_regions, own_portals));
  }
  return block;
}

void check_extent(const Pack& pack, ByteSpan bytes, std::uint64_t start, std::uint64_t size, const std::string& what) {
  if (start + size > bytes.size()) {
    reject_damaged(fmt::format("the pack is cut short or damaged: {} would end at byte {}, and it has {}", what,
                               start + size, bytes.size()));
  }
  if (size > 0 && start < pack.counted_end) {
    reject_damaged(fmt::format("the pack is damaged: {} starts at byte {}, among the sections that end at {}", what,
                               start, pack.counted_end));
  }
}

void add_payload(Pack& pack, ByteSpan bytes, std::size_t field, std::size_t size, const std::string& what) {
  const std::size_t start = get<std::uint32_t>(bytes, field);
  check_extent(pack, bytes, start, size, what);
  if (start >= pack.counted_end) pack.payloads.push_back({field, start, size});
}

void find_payloads(Pack& pack, ByteSpan bytes) {
  for (std::size_t index = 0; index < pack.lua_files.count; ++index) {
    const std::size_t at = pack.lua_files.at(index);
    add_payload(pack, bytes, at, get<std::uint32_t>(bytes, at + 4), fmt::format("Lua file {}", index));
  }
  for (std::size_t index = 0; index < pack.objects.count; ++index) {
    const std::size_t at = pack.objects.at(index);
    if (get<std::uint32_t>(bytes, at) == 0) continue;  // It is streamed from another file.
    const std::size_t triangles = get<std::uint16_t>(bytes, at + 52);
    add_payload(pack, bytes, at, triangles * triangle_bytes, fmt::format("the mesh of object {}", index));
    pack.triangles += triangles;
  }
}

void find_names(Pack& pack, ByteSpan bytes) {
  const std::size_t start = get<std::uint32_t>(bytes, header::names);
  if (start == 0 || pack.objects.count == 0) return;
  std::size_t at = start;
  for (std::size_t index = 0; index < pack.objects.count; ++index) {
    const std::size_t size = 2 + (at < bytes.size() ? get<std::uint8_t>(bytes, at) : 0);
    check_extent(pack, bytes, at, size, fmt::format("the name of object {}", index));
    at += size;
  }
  // Other tables may lead into the names. A pack with no mesh and no other table, such as Wend writes, has none.
  const auto is_mesh = [&pack](const Payload& payload) { return payload.offset_field >= pack.objects.start; };
  if (pack.tables.empty() && std::ranges::none_of(pack.payloads, is_mesh) && aligned(at) >= bytes.size()) {
    pack.payloads.push_back({header::names, start, at - start});
  } else {
    pack.tables.push_back({"name table", start});
  }
}

void add_table(Pack& pack, ByteSpan bytes, std::string_view name, std::size_t field) {
  const std::size_t start = get<std::uint32_t>(bytes, field);
  if (start == 0) return;
  if (start >= pack.counted_end && start <= bytes.size()) {
    pack.tables.push_back({name, start});
    return;
  }
  pack.lacks_a_table = pack.lacks_a_table || start > bytes.size();
  if (pack.warnings.empty()) {
    pack.warnings.push_back(fmt::format("the pack may be cut short or damaged: its {} is at byte {}, outside {} to {}",
                                        name, start, pack.counted_end, bytes.size()));
  }
}

}  // namespace

bool has_pack_signature(ByteSpan bytes) {
  return bytes.size() >= 4 && bytes[0] == std::byte{'S'} && bytes[1] == std::byte{'P'};
}

std::size_t pack_header_bytes(unsigned version) {
  constexpr unsigned first = 20;
  constexpr std::array<std::size_t, 12> sizes{120, 128, 144, 144, 148, 156, 156, 156, 160, 0, 0, 172};
  return version >= first && version - first < sizes.size() ? sizes[version - first] : 0;
}

DVec3 spawn_of(ByteSpan pack, double unit) {
  DVec3 feet(0, get<std::uint16_t>(pack, header::player_height), 0);
  for (int axis = 0; axis < 3; ++axis) feet[axis] += get<std::int16_t>(pack, header::spawn + 2 * axis);
  return turned(feet * unit);
}

Pack::Pack(ByteSpan bytes) : version(read_version(bytes)) {
  Cursor cursor(bytes, 0);
  const std::size_t header_end = cursor.take(1, pack_header_bytes(version), "header").end();
  if (get<std::uint32_t>(bytes, header::obsolete_collision) != 0) {
    reject(ErrorCode::unsupported, "the pack has world collision data, whose layout is unknown; export it again");
  }
  lua_files = cursor.take_counted(header::lua_files, 8, "list of Lua files");
  objects = cursor.take_counted(header::objects, 92, "objects");
  colliders = cursor.take_counted(header::colliders, 32, "colliders");
  triggers = cursor.take_counted(header::triggers, 32, "trigger boxes");
  cursor.take_counted(header::bvh_nodes, 32, "BVH nodes");
  cursor.take_counted(header::bvh_references, 4, "BVH triangle references");
  interactables =
      cursor.take_counted(header::interactables, version >= first_with_long_interactables ? 32 : 28, "interactables");
  if (version >= first_with_agents) agents = cursor.take_counted(header::agents, 28, "agents");
  std::size_t waypoints = 0;
  for (std::size_t index = 0; index < agents.count; ++index)
    waypoints += get<std::uint8_t>(bytes, agents.at(index) + 3);
  cursor.take(waypoints, 12, "waypoints");
  nav_block = take_nav_block(bytes, cursor);
  rooms = cursor.take_counted(header::rooms, 36, "rooms");
  if (rooms.count > 0) {
    cursor.take_counted(header::room_portals, 40, "room portals");
    cursor.take_counted(header::room_triangles, 4, "rooms' triangle references");
    cursor.take_counted(header::room_cells, 28, "room cells");
    cursor.take_counted(header::room_portal_references, 4, "rooms' portal references");
  }
  cursor.take_counted(header::atlases, 12, "atlases");
  cursor.take_counted(header::palettes, 12, "palettes");
  counted_end = cursor.at();

  find_payloads(*this, bytes);
  for (const Table& field : table_fields) {
    if (field.start < header_end) add_table(*this, bytes, field.name, field.start);
  }
  find_names(*this, bytes);
}

}  // namespace wend::playstation
