#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wend/core/vector.hpp"

// The layout of a psxsplash pack. docs/formats.md describes it.
namespace wend::playstation {

using ByteSpan = std::span<const std::byte>;

/// Where the header's fields are. Each is a `u16` unless its comment says otherwise.
namespace header {
inline constexpr std::size_t version = 2;
inline constexpr std::size_t lua_files = 4;
inline constexpr std::size_t objects = 6;
inline constexpr std::size_t atlases = 8;
inline constexpr std::size_t palettes = 10;
inline constexpr std::size_t colliders = 12;
inline constexpr std::size_t interactables = 14;
inline constexpr std::size_t spawn = 16;           ///< Three `i16`: the player's eyes.
inline constexpr std::size_t spawn_rotation = 22;  ///< Three `i16`: half turns, times 4096.
inline constexpr std::size_t player_height = 28;
inline constexpr std::size_t scene_lua_file = 30;
inline constexpr std::size_t bvh_nodes = 32;
inline constexpr std::size_t bvh_references = 34;
inline constexpr std::size_t triggers = 38;
inline constexpr std::size_t obsolete_collision = 40;  ///< Two counts.
inline constexpr std::size_t nav_regions = 44;
inline constexpr std::size_t nav_portals = 46;
inline constexpr std::size_t walk_speed = 48;
inline constexpr std::size_t sprint_speed = 50;
inline constexpr std::size_t jump_speed = 52;
inline constexpr std::size_t gravity = 54;
inline constexpr std::size_t player_radius = 56;
inline constexpr std::size_t names = 60;  ///< A `u32` offset.
inline constexpr std::size_t rooms = 78;
inline constexpr std::size_t room_portals = 80;
inline constexpr std::size_t room_triangles = 82;
inline constexpr std::size_t room_cells = 86;
inline constexpr std::size_t room_portal_references = 106;
inline constexpr std::size_t agents = 114;
}  // namespace header

inline constexpr std::uint16_t no_index = 0xFFFF;
inline constexpr std::size_t max_colliders = 64;
inline constexpr std::size_t max_triggers = 32;
inline constexpr double frames_a_second = 30;

/// The caller has checked that the field lies within the bytes.
template <std::integral T>
[[nodiscard]] T get(ByteSpan bytes, std::size_t at) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < sizeof(T); ++i) bits |= std::to_integer<std::uint32_t>(bytes[at + i]) << (8 * i);
  return static_cast<T>(bits);
}

template <std::integral T>
void put(std::span<std::byte> bytes, std::size_t at, T value) {
  const auto bits = static_cast<std::make_unsigned_t<T>>(value);
  for (std::size_t i = 0; i < sizeof(T); ++i) bytes[at + i] = static_cast<std::byte>(bits >> (8 * i));
}

[[nodiscard]] constexpr std::size_t aligned(std::size_t offset) { return (offset + 3) / 4 * 4; }

/// Half a turn about Z takes the world's space to the console's, and back.
[[nodiscard]] inline DVec3 turned(DVec3 point) { return {0 - point.x, 0 - point.y, point.z}; }

/// Records that lie back to back.
struct Section {
  std::size_t start = 0;
  std::size_t count = 0;
  std::size_t record_bytes = 0;

  [[nodiscard]] std::size_t at(std::size_t index) const { return start + index * record_bytes; }
  [[nodiscard]] std::size_t end() const { return at(count); }
};

/// A Lua file, a mesh or the like. It may be moved, since only one known field leads to it.
struct Payload {
  std::size_t offset_field = 0;
  std::size_t start = 0;
  std::size_t size = 0;
};

/// Data of unknown length that holds offsets of its own, so that it must stay where it is.
struct Table {
  std::string_view name;
  std::size_t start = 0;
};

/// Where everything is in a pack. All of it lies within the file.
struct Pack {
  unsigned version = 0;
  Section lua_files, objects, colliders, triggers, interactables, agents, rooms;
  Section nav_block;            ///< In bytes. It is empty when there are no regions.
  std::size_t counted_end = 0;  ///< Of the last section that is found by counting.
  std::vector<Payload> payloads;
  std::vector<Table> tables;
  bool lacks_a_table = false;  ///< One starts past the end.
  std::size_t triangles = 0;
  std::vector<std::string> warnings;

  /// Throws `importing::Failure` if the version is unknown, or a count or an offset leads outside the file.
  explicit Pack(ByteSpan bytes);
};

[[nodiscard]] bool has_pack_signature(ByteSpan bytes);
/// 0 for an unknown version.
[[nodiscard]] std::size_t pack_header_bytes(unsigned version);

/// Where the player's feet start, in the world's space.
[[nodiscard]] DVec3 spawn_of(ByteSpan pack, double unit);

}  // namespace wend::playstation
