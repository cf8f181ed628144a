#include "recast_bake.hpp"

#include <recastnavigation/Recast.h>
#include <recastnavigation/RecastAlloc.h>

#include <cmath>
#include <memory>
#include <numeric>
#include <string>
#include <utility>

#include "heap_meter.hpp"
#include "stopwatch.hpp"

namespace wend::bench {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

constexpr float max_cells_across = 0xffff;  // Polygon corners are stored in 16 bits.
constexpr unsigned short no_neighbor_bit = 0x8000;

/// Rounds to cells in single precision, as Recast's own samples do.
rcConfig to_config(const BakeSettings& settings) {
  rcConfig config{};
  config.cs = static_cast<float>(settings.cell_size);
  config.ch = static_cast<float>(settings.cell_height);
  config.walkableSlopeAngle = static_cast<float>(settings.max_slope);
  config.walkableHeight = static_cast<int>(std::ceil(static_cast<float>(settings.agent_height) / config.ch));
  config.walkableClimb = static_cast<int>(std::floor(static_cast<float>(settings.max_step) / config.ch));
  config.walkableRadius = static_cast<int>(std::ceil(static_cast<float>(settings.agent_radius) / config.cs));
  config.maxEdgeLen = static_cast<int>(static_cast<float>(settings.max_edge_length) / config.cs);
  config.maxSimplificationError = static_cast<float>(settings.max_simplify_error);
  config.minRegionArea = static_cast<int>(settings.min_region_area);
  config.mergeRegionArea = static_cast<int>(settings.merge_region_area);
  config.detailSampleDist = static_cast<float>(settings.detail_sample_distance) * config.cs;
  config.detailSampleMaxError = static_cast<float>(settings.detail_max_error);
  return config;
}

/// Leaves a radius round the level and headroom above it. False where Recast's fields would wrap or clamp.
bool fit_grid(const RecastInput& input, float agent_height, rcConfig& config) {
  rcCalcBounds(input.vertices.data(), static_cast<int>(input.indices.size()), config.bmin, config.bmax);
  const float margin = static_cast<float>(config.walkableRadius) * config.cs;
  for (const int axis : {0, 2}) {
    config.bmin[axis] -= margin;
    config.bmax[axis] += margin;
    if ((config.bmax[axis] - config.bmin[axis]) / config.cs > max_cells_across) return false;
  }
  if ((config.bmax[1] - config.bmin[1]) / config.ch > RC_SPAN_MAX_HEIGHT) return false;
  config.bmax[1] += agent_height;
  rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
  return std::in_range<int>(static_cast<long long>(config.width) * config.height);
}

bool find_open_space(rcContext* context, const rcConfig& config, const RecastInput& input, rcCompactHeightfield& open) {
  rcHeightfield solid;
  if (!rcCreateHeightfield(context, solid, config.width, config.height, config.bmin, config.bmax, config.cs,
                           config.ch)) {
    return false;
  }
  const int vertex_count = static_cast<int>(input.indices.size());
  const int triangle_count = vertex_count / 3;
  std::vector<unsigned char> areas(triangle_count, RC_NULL_AREA);
  rcMarkWalkableTriangles(context, config.walkableSlopeAngle, input.vertices.data(), vertex_count, input.indices.data(),
                          triangle_count, areas.data());
  if (!rcRasterizeTriangles(context, input.vertices.data(), vertex_count, input.indices.data(), areas.data(),
                            triangle_count, solid, config.walkableClimb)) {
    return false;
  }
  rcFilterLowHangingWalkableObstacles(context, config.walkableClimb, solid);
  rcFilterLedgeSpans(context, config.walkableHeight, config.walkableClimb, solid);
  rcFilterWalkableLowHeightSpans(context, config.walkableHeight, solid);
  return rcBuildCompactHeightfield(context, config.walkableHeight, config.walkableClimb, solid, open);
}

bool partition(rcContext* context, const rcConfig& config, Partition method, rcCompactHeightfield& open) {
  switch (method) {
    case Partition::monotone:
      return rcBuildRegionsMonotone(context, open, config.borderSize, config.minRegionArea, config.mergeRegionArea);
    case Partition::layer:
      return rcBuildLayerRegions(context, open, config.borderSize, config.minRegionArea);
    case Partition::watershed:
      break;
  }
  return rcBuildDistanceField(context, open) &&
         rcBuildRegions(context, open, config.borderSize, config.minRegionArea, config.mergeRegionArea);
}

/// Each polygon is stored as its corners and then the neighbour across each edge.
std::size_t count_portals(const rcPolyMesh& mesh) {
  std::size_t portals = 0;
  for (int polygon = 0; polygon < mesh.npolys; ++polygon) {
    const unsigned short* corners = mesh.polys + polygon * 2 * mesh.nvp;
    const unsigned short* neighbors = corners + mesh.nvp;
    for (int edge = 0; edge < mesh.nvp && corners[edge] != RC_MESH_NULL_IDX; ++edge) {
      if ((neighbors[edge] & no_neighbor_bit) == 0) ++portals;
    }
  }
  return portals;
}

tl::unexpected<Error> too_much(const std::string& action) {
  return fail(ErrorCode::limit_exceeded, "Recast cannot " + action + "; compare on a smaller level");
}

}  // namespace

RecastInput RecastInput::from_level(const Level& level) {
  RecastInput input;
  for (const LevelObject& object : level.objects) {
    if (!object.baked()) continue;
    for (const Triangle& triangle : object.triangles) {
      auto [a, b, c] = triangle.corners;
      if (triangle.double_sided && glm::cross(b - a, c - a).y < 0) std::swap(a, c);
      for (const glm::vec3 corner : {a, b, c})
        input.vertices.insert(input.vertices.end(), {corner.x, corner.y, corner.z});
    }
  }
  input.indices.resize(input.vertices.size() / 3);
  std::iota(input.indices.begin(), input.indices.end(), 0);
  return input;
}

Result<BakeRun> recast_bake(const RecastInput& input, const BakeSettings& settings, const RecastOutput& output) {
  if (input.indices.empty()) return fail(ErrorCode::nothing_walkable, "there are no triangles to bake");
  const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
  const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  rcContext context(false);  // No log and no timers.
  rcConfig config = to_config(settings);

  const Stopwatch stopwatch;
  if (!fit_grid(input, static_cast<float>(settings.agent_height), config)) return too_much("hold it in one grid");
  if (!find_open_space(&context, config, input, *open)) return too_much("voxelize it");
  if (!rcErodeWalkableArea(&context, config.walkableRadius, *open)) return too_much("erode it");
  if (!partition(&context, config, settings.partition, *open)) return too_much("partition it");
  if (!rcBuildContours(&context, *open, config.maxSimplificationError, config.maxEdgeLen, *contours)) {
    return too_much("trace its outlines");
  }
  if (!rcBuildPolyMesh(&context, *contours, output.max_corners, *mesh)) return too_much("build its polygons");
  if (!rcBuildPolyMeshDetail(&context, *mesh, *open, config.detailSampleDist, config.detailSampleMaxError, *detail)) {
    return too_much("build its detail mesh");
  }
  const double seconds = stopwatch.seconds();
  if (output.take) output.take(*mesh, *detail);
  return BakeRun{seconds, static_cast<std::size_t>(mesh->npolys), count_portals(*mesh)};
}

Result<double> recast_peak_bytes(const RecastInput& input, const BakeSettings& settings) {
  rcAllocSetCustom([](std::size_t size, rcAllocHint) { return operator new(size, std::nothrow); },
                   [](void* memory) { operator delete(memory); });
  const HeapMeter heap;
  const Result<BakeRun> run = recast_bake(input, settings);
  rcAllocSetCustom(nullptr, nullptr);
  return run.map([&heap](const BakeRun&) { return heap.peak(); });
}

}  // namespace wend::bench
