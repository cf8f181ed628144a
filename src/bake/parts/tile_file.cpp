#include "bake/parts/tile_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "wend/core/internal/bytes.hpp"
#include "wend/core/internal/container.hpp"

namespace wend::baking {
namespace {

using internal::ByteReader;
using internal::ByteWriter;

constexpr std::array<std::string_view, 7> tile_sections{"TILE", "SETS", "MARK", "WALL", "SURF", "FACE", "STEP"};
// Cells that a wall's corner may lie outside its tile.
constexpr int overhang_cells = 8;
// Metres. No level reaches past a thousandth of this.
constexpr double tame_size = 1e9;

template <class... Values>
void put_all(ByteWriter& out, Values... values) {
  (out.put(values), ...);
}

template <class Items, class PutItem>
void put_list(ByteWriter& out, const Items& items, PutItem put_item) {
  out.put(count_of(items));
  for (const auto& item : items) put_item(item);
}

void put_text(ByteWriter& out, std::string_view text) {
  out.put(count_of(text));
  out.put_text(text);
}

void put_flag(ByteWriter& out, bool flag) { out.put(std::uint8_t{flag}); }
void put_plane(ByteWriter& out, const Plane& plane) { put_all(out, plane.a, plane.b, plane.d); }
void put_box(ByteWriter& out, const Box& box) {
  put_all(out, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
}
void put_points(ByteWriter& out, std::span<const DVec2> points) {
  put_list(out, points, [&](DVec2 point) { put_all(out, point.x, point.y); });
}

void put_settings(ByteWriter& out, const BakeSettings& settings) {
  put_list(out, numeric_settings(), [&](const NumericSetting& setting) {
    put_text(out, setting.name);
    out.put(settings.*setting.field);
  });
  out.put(static_cast<std::uint8_t>(settings.partition));
  put_flag(out, settings.refine);
  put_flag(out, settings.bounds.has_value());
  if (settings.bounds) put_box(out, *settings.bounds);
}

void put_face(ByteWriter& out, const Face& face) {
  put_list(out, face.ring, [&](const Corner& corner) {
    put_all(out, corner.at.x, corner.at.z, corner.beyond, corner.beyond == wall ? corner.trace : no_index);
  });
  put_list(out, face.pieces, [&](Index piece) { out.put(piece); });
  put_plane(out, face.floor->plane);
  out.put(face.floor->error);
  put_flag(out, face.floor->holds);
}

std::int32_t get_int(ByteReader& in) { return static_cast<std::int32_t>(in.get<std::uint32_t>()); }
std::string get_text(ByteReader& in) { return in.get_text(in.get_count(1)); }

bool get_flag(ByteReader& in) {
  const auto flag = in.get<std::uint8_t>();
  return in.require(flag <= 1) && flag == 1;
}

double get_tame(ByteReader& in, double most = tame_size) {
  const double value = in.get_double();
  return in.require(std::abs(value) <= most) ? value : 0;
}

Plane get_plane(ByteReader& in) { return {get_tame(in, 1e5), get_tame(in, 1e5), get_tame(in, 1e3 * tame_size)}; }

template <class GetNumber>
Box get_box(GetNumber get_number) {
  return {{get_number(), get_number(), get_number()}, {get_number(), get_number(), get_number()}};
}

TileId get_id(ByteReader& in) {
  const TileId id{get_int(in), get_int(in)};
  return in.require(within_grid(id.i, id.j)) ? id : TileId{};
}

BakeSettings get_settings(ByteReader& in) {
  BakeSettings settings;
  for (std::size_t left = in.get_count(12); left > 0; --left) {
    const auto known = std::ranges::find(numeric_settings(), get_text(in), &NumericSetting::name);
    if (in.require(known != numeric_settings().end())) settings.*known->field = in.get_double();
  }
  settings.partition = static_cast<Partition>(in.get<std::uint8_t>());
  settings.refine = get_flag(in);
  if (get_flag(in)) settings.bounds = get_box([&] { return in.get_double(); });
  return in.require(settings.validate().has_value()) ? settings : BakeSettings{};
}

std::vector<Marker> get_markers(ByteReader& in) {
  std::vector<Marker> markers(in.get_count(57));
  for (Marker& marker : markers) {
    const auto kind = static_cast<MarkerKind>(in.get<std::uint8_t>());
    marker = {kind, get_text(in), get_text(in), get_box([&] { return get_tame(in); })};
    in.require(kind <= MarkerKind::spawn && !marker.box.empty());
  }
  return markers;
}

/// Reads the parts of a mesh, and holds them to their tile.
class MeshReader {
 public:
  MeshReader(const Grid& grid, TileId id, Mesh& mesh)
      : grid_(grid),
        low_(grid.corner(id.i * tile_cells, id.j * tile_cells)),
        high_(grid.corner((id.i + 1) * tile_cells, (id.j + 1) * tile_cells)),
        reach_(Rect{grid.metres(low_), grid.metres(high_)}.grown(overhang_cells * grid.cell)),
        mesh_(mesh) {}

  void get_walls(ByteReader& in) {
    mesh_.traces.resize(in.get_count(4));
    for (WallTrace& trace : mesh_.traces) trace = get_points(in);
  }

  void get_surface(ByteReader& in) {
    mesh_.surface.pieces.resize(in.get_count(29));
    for (Piece& piece : mesh_.surface.pieces) {
      piece.plane = get_plane(in);
      piece.layered = get_flag(in);
      const std::vector<DVec2> polygon = get_points(in);
      in.require(polygon.size() >= 3 && polygon.size() <= ConvexPolygon::capacity / 2);
      piece.box = Rect::around(polygon);
      mesh_.surface.polygons.add(polygon);
    }
  }

  void get_faces(ByteReader& in) {
    mesh_.faces.resize(in.get_count(89));
    for (Face& face : mesh_.faces) {
      for (std::size_t left = in.get_count(16); left > 0; --left) {
        face.ring.push_back({{get_int(in), get_int(in)}, in.get<Index>(), in.get<Index>()});
        in.require(within_reach(grid_.metres(face.ring.back().at)));
      }
      for (std::size_t left = in.get_count(4); left > 0; --left) face.pieces.push_back(in.get<Index>());
      face.floor = FloorFit{get_plane(in), get_tame(in), get_flag(in)};
    }
    for (Index face = 0; face < mesh_.faces.size() && !in.failed(); ++face) in.require(is_sound(mesh_.faces[face]));
    for (Index face = 0; face < mesh_.faces.size() && !in.failed(); ++face) {
      for (std::size_t edge = 0; edge < mesh_.faces[face].ring.size(); ++edge) in.require(is_matched(face, edge));
    }
  }

 private:
  [[nodiscard]] bool within_reach(DVec2 point) const {
    return std::isfinite(point.x) && std::isfinite(point.y) && reach_.overlaps({point, point});
  }

  std::vector<DVec2> get_points(ByteReader& in) const {
    std::vector<DVec2> points(in.get_count(16));
    for (DVec2& point : points) {
      point = DVec2{in.get_double(), in.get_double()};
      in.require(within_reach(point));
    }
    return points;
  }

  [[nodiscard]] bool is_sound(const Face& face) const {
    const bool pieces_ascend = std::ranges::adjacent_find(face.pieces, std::greater_equal{}) == face.pieces.end();
    return is_convex(face.ring) && within_limits(face.ring) && face.floor->error >= 0 && pieces_ascend &&
           (face.pieces.empty() || face.pieces.back() < mesh_.surface.pieces.size());
  }

  [[nodiscard]] bool is_matched(Index face, std::size_t edge) const {
    const Ring& ring = mesh_.faces[face].ring;
    const Point from = ring[edge].at;
    const Point to = ring[after(ring, edge)].at;
    const Index beyond = ring[edge].beyond;
    if (beyond == wall) return ring[edge].trace < mesh_.traces.size();
    if (beyond == seam) {
      return (from.x == to.x && (from.x == low_.x || from.x == high_.x)) ||
             (from.z == to.z && (from.z == low_.z || from.z == high_.z));
    }
    if (beyond >= mesh_.faces.size()) return false;
    const Ring& other = mesh_.faces[beyond].ring;
    const std::size_t twin = find_corner(other, to);
    return twin < other.size() && other[after(other, twin)].at == from && other[twin].beyond == face;
  }

  const Grid& grid_;
  Point low_;
  Point high_;
  Rect reach_;
  Mesh& mesh_;
};

}  // namespace

std::vector<std::byte> save_tile(const StoredTile& tile) {
  std::array<ByteWriter, tile_sections.size()> out;
  const Mesh& mesh = tile.baked.mesh;
  put_all(out[0], tile.set.fingerprint, tile.set.count, tile.id.i, tile.id.j, tile.next.i, tile.next.j);
  put_flag(out[0], tile.listed);
  put_settings(out[1], tile.set.settings);
  put_list(out[2], tile.set.markers, [&](const Marker& marker) {
    out[2].put(static_cast<std::uint8_t>(marker.kind));
    put_text(out[2], marker.name);
    put_text(out[2], marker.tag);
    put_box(out[2], marker.box);
  });
  put_list(out[3], mesh.traces, [&](const WallTrace& trace) { put_points(out[3], trace); });
  put_list(out[4], indices_below(count_of(mesh.surface.pieces)), [&](Index piece) {
    put_plane(out[4], mesh.surface.pieces[piece].plane);
    put_flag(out[4], mesh.surface.pieces[piece].layered);
    put_points(out[4], mesh.surface.polygons[piece]);
  });
  put_list(out[5], mesh.faces, [&](const Face& face) { put_face(out[5], face); });
  put_list(out[6], tile.baked.high_steps,
           [&](const HighStep& step) { put_all(out[6], step.foot.x, step.foot.y, step.foot.z, step.rise); });

  std::array<internal::Section, tile_sections.size()> sections;
  for (std::size_t i = 0; i < sections.size(); ++i) sections[i] = {tile_sections[i], out[i].bytes()};
  return internal::pack_sections(FileKind::navmesh_tile, sections);
}

Result<StoredTile> load_tile(std::span<const std::byte> bytes) {
  const auto sections = internal::unpack_sections(bytes, FileKind::navmesh_tile, tile_sections);
  if (!sections) return fail(sections.error());
  std::vector<ByteReader> in(sections->begin(), sections->end());
  StoredTile tile;
  tile.set = {in[0].get<std::uint64_t>(), in[0].get<std::uint32_t>(), get_settings(in[1]), get_markers(in[2])};
  tile.id = get_id(in[0]);
  tile.next = get_id(in[0]);
  tile.listed = get_flag(in[0]);

  const Grid grid(tile.set.settings);
  MeshReader reader(grid, tile.id, tile.baked.mesh);
  reader.get_walls(in[3]);
  reader.get_surface(in[4]);
  reader.get_faces(in[5]);
  tile.baked.high_steps.resize(in[6].get_count(32));
  for (HighStep& step : tile.baked.high_steps) {
    step = {{get_tame(in[6]), get_tame(in[6]), get_tame(in[6])}, get_tame(in[6])};
  }
  for (std::size_t i = 0; i < in.size(); ++i) {
    if (in[i].failed() || !in[i].at_end()) {
      return internal::corrupt_file(fmt::format("its {} section is malformed", tile_sections[i]));
    }
  }
  return tile;
}

}  // namespace wend::baking
