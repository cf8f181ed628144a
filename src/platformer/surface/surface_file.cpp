// The sections of a 2D surface's `.wend` file. docs/formats.md gives the layout.

#include <fmt/format.h>

#include <array>
#include <iterator>
#include <new>
#include <numeric>

#include "platformer/surface/surface_data.hpp"
#include "wend/core/internal/bytes.hpp"
#include "wend/core/internal/container.hpp"

namespace wend {
namespace {

using internal::ByteReader;
using internal::ByteWriter;
using platformer::SurfaceData;

constexpr std::array<std::string_view, 5> section_tags{"INFO", "EDGE", "SEGM", "JUNC", "CELL"};
constexpr std::array setting_fields{&SurfaceSettings::max_slope,      &SurfaceSettings::cell_size,
                                    &SurfaceSettings::min_clearance,  &SurfaceSettings::max_clearance,
                                    &SurfaceSettings::simplification, &SurfaceSettings::min_segment_length};

void write_line(ByteWriter& out, DVec2 from, DVec2 to, bool flag) {
  for (const double value : {from.x, from.y, to.x, to.y}) out.put(value);
  out.put(static_cast<std::uint8_t>(flag));
}

bool read_flag(ByteReader& in) {
  const auto flag = in.get<std::uint8_t>();
  in.require(flag <= 1);
  return flag == 1;
}

void read_line(ByteReader& in, DVec2& from, DVec2& to, bool& flag) {
  for (double* value : {&from.x, &from.y, &to.x, &to.y}) {
    *value = in.get_double();
    in.require(std::abs(*value) <= max_coordinate_2d + 1);
  }
  in.require(glm::distance(from, to) > platformer::touch_distance / 100);
  flag = read_flag(in);
}

void read_settings(ByteReader& in, SurfaceData& data) {
  data.settings.layer_mask = in.get<std::uint32_t>();
  for (const auto field : setting_fields) data.settings.*field = in.get_double();
  in.require(data.settings.validate().has_value());
}

void read_outline(ByteReader& in, SurfaceData& data) {
  std::vector<platformer::OutlineEdge> edges(in.get_count(33));
  for (platformer::OutlineEdge& edge : edges) read_line(in, edge.from, edge.to, edge.thin);
  if (!in.failed()) data.outline = platformer::Outline(std::move(edges));
}

void read_segments(ByteReader& in, SurfaceData& data) {
  std::vector<SurfaceSegment>& segments = data.segments;
  segments.resize(in.get_count(37));
  for (SurfaceSegment& segment : segments) {
    read_line(in, segment.from, segment.to, segment.one_way);
    segment.next = in.get<std::uint32_t>();
  }
  for (std::uint32_t index = 0; index < segments.size(); ++index) {
    const std::uint32_t next = segments[index].next;
    if (next == no_segment) continue;
    if (!in.require(next < segments.size() && next != index && segments[next].previous == no_segment &&
                    glm::distance(segments[index].to, segments[next].from) <=
                        platformer::join_distance(data.settings))) {
      return;
    }
    segments[next].previous = index;
  }
}

void read_junctions(ByteReader& in, SurfaceData& data) {
  data.junctions.resize(in.get_count(17));
  for (SurfaceJunction& junction : data.junctions) {
    junction = {in.get<std::uint32_t>(), read_flag(in), in.get<std::uint32_t>(), in.get_double()};
    if (!in.require(std::max(junction.platform, junction.segment) < data.segments.size())) return;
    const SurfaceSegment& platform = data.segments[junction.platform];
    const SurfaceSegment& other = data.segments[junction.segment];
    const DVec2 place = other.from + other.direction() * junction.distance;
    in.require(platform.one_way && junction.platform != junction.segment && junction.distance >= 0 &&
               junction.distance <= other.length() &&
               glm::distance(place, junction.at_end ? platform.to : platform.from) <=
                   platformer::join_distance(data.settings));
  }
}

void read_cells(ByteReader& in, SurfaceData& data) {
  data.cells.resize(in.get_count(8));
  for (double& cell : data.cells) {
    cell = in.get_double();
    in.require(cell >= 0 && cell <= data.settings.max_clearance);
  }
  std::size_t used = 0;
  for (const SurfaceSegment& segment : data.segments) {
    const double count = platformer::cell_count(segment.length(), data.settings.cell_size);
    if (!in.require(count <= static_cast<double>(data.cells.size() - used))) return;
    data.first_cells.push_back(used);
    used += static_cast<std::size_t>(count);
  }
  in.require(used == data.cells.size());
}

/// A patched surface with everything in the order of a full bake.
Surface in_order(const Surface& surface) {
  const SurfaceData& data = SurfaceData::of(surface);
  std::vector<std::uint32_t> order(data.segments.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return platformer::key_of(data.segments[index]); });
  std::vector<std::uint32_t> places(order.size());
  for (std::uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;

  std::vector<platformer::OutlineEdge> edges(data.outline.edges().begin(), data.outline.edges().end());
  std::ranges::sort(edges, {}, [](const platformer::OutlineEdge& edge) {
    return std::tuple(edge.from.x, edge.from.y, edge.to.x, edge.to.y, edge.thin);
  });
  SurfaceData sorted{data.settings, platformer::Outline(std::move(edges))};
  for (const std::uint32_t index : order) {
    SurfaceSegment& segment = sorted.segments.emplace_back(data.segments[index]);
    if (segment.next != no_segment) segment.next = places[segment.next];
    std::ranges::copy(surface.clearances(index), std::back_inserter(sorted.cells));
  }
  for (const SurfaceJunction& fork : data.junctions) {
    sorted.junctions.push_back({places[fork.platform], fork.at_end, places[fork.segment], fork.distance});
  }
  std::ranges::sort(sorted.junctions, {}, [](const SurfaceJunction& fork) { return platformer::key_of(fork); });
  return SurfaceData::share(std::make_shared<const SurfaceData>(std::move(sorted)));
}

}  // namespace

std::vector<std::byte> Surface::save() const {
  if (data_->patches > 0) return in_order(*this).save();
  std::array<ByteWriter, section_tags.size()> writers;
  auto& [info, edges, lines, forks, cells] = writers;
  info.put(settings().layer_mask);
  for (const auto field : setting_fields) info.put(settings().*field);
  edges.put(static_cast<std::uint32_t>(data_->outline.edges().size()));
  for (const platformer::OutlineEdge& edge : data_->outline.edges()) write_line(edges, edge.from, edge.to, edge.thin);
  lines.put(static_cast<std::uint32_t>(segments().size()));
  for (const SurfaceSegment& segment : segments()) {
    write_line(lines, segment.from, segment.to, segment.one_way);
    lines.put(segment.next);
  }
  forks.put(static_cast<std::uint32_t>(junctions().size()));
  for (const SurfaceJunction& junction : junctions()) {
    forks.put(junction.platform);
    forks.put(static_cast<std::uint8_t>(junction.at_end));
    forks.put(junction.segment);
    forks.put(junction.distance);
  }
  cells.put(static_cast<std::uint32_t>(data_->cells.size()));
  for (const double cell : data_->cells) cells.put(cell);

  std::array<internal::Section, section_tags.size()> sections;
  for (std::size_t i = 0; i < sections.size(); ++i) sections[i] = {section_tags[i], writers[i].bytes()};
  return internal::pack_sections(FileKind::surface_2d, sections);
}

Result<Surface> Surface::load(std::span<const std::byte> bytes) try {
  const auto sections = internal::unpack_sections(bytes, FileKind::surface_2d, section_tags);
  if (!sections) return fail(sections.error());

  constexpr std::array readers{read_settings, read_outline, read_segments, read_junctions, read_cells};
  SurfaceData data;
  for (std::size_t i = 0; i < readers.size(); ++i) {
    ByteReader in((*sections)[i]);
    readers[i](in, data);
    if (in.failed() || !in.at_end()) {
      return internal::corrupt_file(fmt::format("its {} section is malformed", section_tags[i]));
    }
  }
  data.index();
  return SurfaceData::share(std::make_shared<const SurfaceData>(std::move(data)));
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "the surface is too large for the free memory");
}

}  // namespace wend
