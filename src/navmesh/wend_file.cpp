// The sections of a 3D navmesh's `.wend` file. docs/formats.md gives the layout.

#include <fmt/format.h>

#include <array>
#include <new>

#include "navmesh/wend_file.hpp"
#include "wend/core/internal/bytes.hpp"
#include "wend/core/internal/container.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend {
namespace {

using internal::ByteReader;
using internal::ByteWriter;
using internal::corrupt_file;
using internal::pack_sections;
using internal::Section;
using internal::unpack_sections;

/// The last is there only if there are leaps.
constexpr std::array<std::string_view, 4> section_tags{"INFO", "REGN", "MARK", "LEAP"};

constexpr std::array info_fields{&NavmeshInfo::agent_height, &NavmeshInfo::agent_radius, &NavmeshInfo::max_step,
                                 &NavmeshInfo::max_slope,    &NavmeshInfo::cell_size,    &NavmeshInfo::max_plane_error,
                                 &NavmeshInfo::gte_scale};

constexpr std::uint32_t over_limit_flag = 1;
constexpr std::uint32_t platform_flag = 2;
constexpr std::uint32_t no_room = 0xFFFFFFFF;

using DetailTriangle = std::array<std::uint16_t, 3>;

/// The fewest bytes that an item of a list takes in the file.
template <class T>
constexpr std::size_t least_bytes = sizeof(T);
template <>
constexpr std::size_t least_bytes<Portal> = 48;
template <>
constexpr std::size_t least_bytes<Region> = 64;
template <>
constexpr std::size_t least_bytes<Marker> = 60;
template <>
constexpr std::size_t least_bytes<Leap> = 112;

template <class T>
void write(ByteWriter& out, const std::vector<T>& items);
template <class T>
void read(ByteReader& in, std::vector<T>& items);

void write(ByteWriter& out, std::uint32_t value) { out.put(value); }
void read(ByteReader& in, std::uint32_t& value) { value = in.get<std::uint32_t>(); }

void write(ByteWriter& out, double value) { out.put(value); }
void read(ByteReader& in, double& value) { value = in.get_double(); }

template <glm::length_t Length>
void write(ByteWriter& out, const glm::vec<Length, double>& point) {
  for (glm::length_t axis = 0; axis < Length; ++axis) out.put(point[axis]);
}
template <glm::length_t Length>
void read(ByteReader& in, glm::vec<Length, double>& point) {
  for (glm::length_t axis = 0; axis < Length; ++axis) point[axis] = in.get_double();
}

void write(ByteWriter& out, const DetailTriangle& triangle) {
  for (const std::uint16_t vertex : triangle) out.put(vertex);
}
void read(ByteReader& in, DetailTriangle& triangle) {
  for (std::uint16_t& vertex : triangle) vertex = in.get<std::uint16_t>();
}

void write(ByteWriter& out, const std::string& text) {
  out.put(static_cast<std::uint32_t>(text.size()));
  out.put_text(text);
}
void read(ByteReader& in, std::string& text) { text = in.get_text(in.get_count(1)); }

template <class... Fields>
void write_all(ByteWriter& out, const Fields&... fields) {
  (write(out, fields), ...);
}
template <class... Fields>
void read_all(ByteReader& in, Fields&... fields) {
  (read(in, fields), ...);
}

void write(ByteWriter& out, const Portal& portal) {
  write_all(out, portal.a, portal.b, portal.edge, portal.neighbor, portal.height_delta);
}
void read(ByteReader& in, Portal& portal) {
  read_all(in, portal.a, portal.b, portal.edge, portal.neighbor, portal.height_delta);
}

void write(ByteWriter& out, const Region& region) {
  const std::uint32_t flags = (region.over_limit ? over_limit_flag : 0) | (region.platform ? platform_flag : 0);
  write_all(out, region.plane.a, region.plane.b, region.plane.d, region.plane_error, flags,
            region.room.value_or(no_room));
  write_all(out, region.corners, region.portals, region.walk_off_edges, region.tag_volumes, region.detail.vertices,
            region.detail.triangles);
}
void read(ByteReader& in, Region& region) {
  std::uint32_t flags = 0;
  std::uint32_t room = 0;
  read_all(in, region.plane.a, region.plane.b, region.plane.d, region.plane_error, flags, room);
  read_all(in, region.corners, region.portals, region.walk_off_edges, region.tag_volumes, region.detail.vertices,
           region.detail.triangles);
  in.require((flags & ~(over_limit_flag | platform_flag)) == 0);
  region.over_limit = (flags & over_limit_flag) != 0;
  region.platform = (flags & platform_flag) != 0;
  if (room != no_room) region.room = room;
}

void write(ByteWriter& out, const Marker& marker) {
  write_all(out, static_cast<std::uint32_t>(marker.kind), marker.box.min, marker.box.max, marker.name, marker.tag);
}
void read(ByteReader& in, Marker& marker) {
  std::uint32_t kind = 0;
  read_all(in, kind, marker.box.min, marker.box.max, marker.name, marker.tag);
  if (in.require(kind <= static_cast<std::uint32_t>(MarkerKind::spawn))) marker.kind = static_cast<MarkerKind>(kind);
}

void write(ByteWriter& out, const Leap& leap) {
  write_all(out, leap.from, leap.to, leap.from_region, leap.to_region, leap.clearance, leap.jump_speed, leap.gravity,
            leap.max_fall_speed, leap.lift_off, leap.move_begin, leap.move_end);
}
void read(ByteReader& in, Leap& leap) {
  read_all(in, leap.from, leap.to, leap.from_region, leap.to_region, leap.clearance, leap.jump_speed, leap.gravity,
           leap.max_fall_speed, leap.lift_off, leap.move_begin, leap.move_end);
}

template <class T>
void write(ByteWriter& out, const std::vector<T>& items) {
  out.put(static_cast<std::uint32_t>(items.size()));
  for (const T& item : items) write(out, item);
}
template <class T>
void read(ByteReader& in, std::vector<T>& items) {
  items.resize(in.get_count(least_bytes<T>));
  for (T& item : items) read(in, item);
}

}  // namespace

std::vector<std::byte> Navmesh::save() const {
  std::array<ByteWriter, section_tags.size()> writers;
  for (const auto field : info_fields) write(writers[0], info().*field);
  write(writers[1], data_->regions);
  write(writers[2], data_->markers);
  write(writers[3], data_->leaps);

  std::array<Section, section_tags.size()> sections;
  for (std::size_t i = 0; i < sections.size(); ++i) sections[i] = {section_tags[i], writers[i].bytes()};
  return pack_sections(FileKind::navmesh_3d, std::span(sections).first(sections.size() - (leaps().empty() ? 1 : 0)));
}

Result<Navmesh> load_unnamed(std::span<const std::byte> bytes) try {
  const auto sections = unpack_sections(bytes, FileKind::navmesh_3d, section_tags, 1);
  if (!sections) return fail(sections.error());

  NavmeshInfo info;
  std::vector<Region> regions;
  std::vector<Marker> markers;
  std::vector<Leap> leaps;
  std::vector<ByteReader> readers(sections->begin(), sections->end());
  for (const auto field : info_fields) read(readers[0], info.*field);
  read(readers[1], regions);
  read(readers[2], markers);
  if (!readers[3].at_end()) read(readers[3], leaps);
  for (std::size_t i = 0; i < readers.size(); ++i) {
    if (readers[i].failed() || !readers[i].at_end()) {
      return corrupt_file(fmt::format("its {} section is malformed", section_tags[i]));
    }
  }

  Result<Navmesh> navmesh = Navmesh::create(std::move(regions), std::move(markers), info);
  if (navmesh && !leaps.empty()) navmesh = navmesh->with_leaps(std::move(leaps));
  if (!navmesh && navmesh.error().code == ErrorCode::invalid_data) return corrupt_file(navmesh.error().message);
  return navmesh;
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the navmesh is too large for the free memory");
}

}  // namespace wend
