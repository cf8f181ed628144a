#include <array>
#include <string_view>

#include "formats/export/json_values.hpp"
#include "formats/export/writers.hpp"

namespace wend::exporting {
namespace {

/// Indexed by `MarkerKind`.
constexpr std::array marker_kinds{"trigger", "room", "platform", "walk_off", "tag_volume", "spawn"};

Json json_of_ground(DVec2 point) { return {point.x, point.y}; }

Json json_of_portal(const Portal& portal) {
  return {{"a", json_of_ground(portal.a)},
          {"b", json_of_ground(portal.b)},
          {"neighbor", portal.neighbor},
          {"height_delta", portal.height_delta},
          {"edge", portal.edge}};
}

Json json_of_region(const Region& region, std::uint32_t island) {
  Json vertices = Json::array();
  for (const DVec2 corner : region.corners) vertices.push_back(json_of_ground(corner));
  Json portals = Json::array();
  for (const Portal& portal : region.portals) portals.push_back(json_of_portal(portal));
  Json detail_vertices = Json::array();
  for (const DVec3 vertex : region.detail.vertices) detail_vertices.push_back(json_of(vertex));

  return {{"vertices", std::move(vertices)},
          {"plane", {region.plane.a, region.plane.b, region.plane.d}},
          {"portals", std::move(portals)},
          {"island", island},
          {"plane_error", region.plane_error},
          {"over_limit", region.over_limit},
          {"room", region.room ? Json(*region.room) : Json()},
          {"platform", region.platform},
          {"walk_off_edges", region.walk_off_edges},
          {"tag_volumes", region.tag_volumes},
          {"detail", {{"vertices", std::move(detail_vertices)}, {"triangles", region.detail.triangles}}}};
}

Json json_of_leap(const Leap& leap) {
  return {{"kind", leap.jump_speed > 0 ? "jump" : "fall"},
          {"from", json_of(leap.from)},
          {"to", json_of(leap.to)},
          {"from_region", leap.from_region},
          {"to_region", leap.to_region},
          {"clearance", leap.clearance},
          {"jump_speed", leap.jump_speed},
          {"gravity", leap.gravity},
          {"max_fall_speed", leap.max_fall_speed},
          {"lift_off", leap.lift_off},
          {"move_begin", leap.move_begin},
          {"move_end", leap.move_end},
          {"seconds", leap.seconds()}};
}

/// An item a line, so that a change to a level makes a readable diff.
template <class ItemAt>
void append_list(Bytes& bytes, std::size_t count, const ItemAt& item_at) {
  append(bytes, "[");
  for (std::uint32_t index = 0; index < count; ++index) {
    append(bytes, index == 0 ? "\n    " : ",\n    ");
    append(bytes, to_text(item_at(index)));
  }
  append(bytes, count == 0 ? "]" : "\n  ]");
}

}  // namespace

Json json_of(DVec3 point) { return {point.x, point.y, point.z}; }

Json json_of(const Marker& marker) {
  return {{"kind", marker_kinds[static_cast<std::size_t>(marker.kind)]},
          {"name", marker.name},
          {"tag", marker.tag},
          {"min", json_of(marker.box.min)},
          {"max", json_of(marker.box.max)}};
}

Json json_of(const NavmeshInfo& info) {
  return {{"agent_height", info.agent_height}, {"agent_radius", info.agent_radius},
          {"max_step", info.max_step},         {"max_slope", info.max_slope},
          {"cell_size", info.cell_size},       {"max_plane_error", info.max_plane_error},
          {"gte_scale", info.gte_scale}};
}

std::string to_text(const Json& value, int indent) {
  return value.dump(indent, ' ', true, Json::error_handler_t::replace);
}

Bytes write_json(const Navmesh& navmesh) {
  Bytes bytes;
  append(bytes, "{\n  \"kind\": \"navmesh_3d\",\n  \"version\": 1");
  append(bytes, ",\n  \"settings\": " + to_text(json_of(navmesh.info())));
  append(bytes, ",\n  \"start_region\": " + to_text(navmesh.start_region()));
  append(bytes, ",\n  \"markers\": ");
  append_list(bytes, navmesh.markers().size(), [&](std::uint32_t index) { return json_of(navmesh.markers()[index]); });
  append(bytes, ",\n  \"regions\": ");
  append_list(bytes, navmesh.regions().size(),
              [&](std::uint32_t index) { return json_of_region(navmesh.regions()[index], navmesh.island_of(index)); });
  if (!navmesh.leaps().empty()) {
    append(bytes, ",\n  \"leaps\": ");
    append_list(bytes, navmesh.leaps().size(),
                [&](std::uint32_t index) { return json_of_leap(navmesh.leaps()[index]); });
  }
  append(bytes, "\n}\n");
  return bytes;
}

}  // namespace wend::exporting
