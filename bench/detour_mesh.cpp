#include "detour_mesh.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <vector>

#include "recast_bake.hpp"
#include "stopwatch.hpp"

namespace wend::bench {
namespace {

DetourMesh load(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail, const BakeSettings& settings) {
  const std::vector<unsigned short> flags(static_cast<std::size_t>(mesh.npolys), 1);
  dtNavMeshCreateParams params{};
  params.verts = mesh.verts;
  params.vertCount = mesh.nverts;
  params.polys = mesh.polys;
  params.polyFlags = flags.data();
  params.polyAreas = mesh.areas;
  params.polyCount = mesh.npolys;
  params.nvp = mesh.nvp;
  params.detailMeshes = detail.meshes;
  params.detailVerts = detail.verts;
  params.detailVertsCount = detail.nverts;
  params.detailTris = detail.tris;
  params.detailTriCount = detail.ntris;
  std::ranges::copy(mesh.bmin, params.bmin);
  std::ranges::copy(mesh.bmax, params.bmax);
  params.walkableHeight = static_cast<float>(settings.agent_height);
  params.walkableRadius = static_cast<float>(settings.agent_radius);
  params.walkableClimb = static_cast<float>(settings.max_step);
  params.cs = mesh.cs;
  params.ch = mesh.ch;
  params.buildBvTree = true;

  const Stopwatch stopwatch;
  unsigned char* data = nullptr;
  int size = 0;
  auto loaded = std::make_unique<dtNavMesh>();
  if (!dtCreateNavMeshData(&params, &data, &size) || dtStatusFailed(loaded->init(data, size, DT_TILE_FREE_DATA)))
    return {};
  return {std::move(loaded), mesh.npolys, static_cast<std::size_t>(size), stopwatch.seconds()};
}

}  // namespace

Result<DetourMesh> DetourMesh::bake(const Level& level, const BakeSettings& settings) {
  DetourMesh loaded;
  const auto take = [&](const rcPolyMesh& polys, const rcPolyMeshDetail& detail) {
    loaded = load(polys, detail, settings);
  };
  const auto run = recast_bake(RecastInput::from_level(level), settings, {DT_VERTS_PER_POLYGON, take});
  if (!run) return fail(run.error());
  if (!loaded.mesh) return fail(ErrorCode::limit_exceeded, "Detour cannot load Recast's bake of it as one tile");
  return loaded;
}

}  // namespace wend::bench
