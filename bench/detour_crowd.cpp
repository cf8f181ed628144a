#include "detour_crowd.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace wend::bench {
namespace {

constexpr double cell_size = 0.05;
constexpr int corner_slots = DT_VERTS_PER_POLYGON;
constexpr unsigned short nothing = 0xFFFF;

struct Polygons {
  DVec2 origin{std::numeric_limits<double>::max()};
  DVec2 end{std::numeric_limits<double>::lowest()};
  std::vector<unsigned short> vertices;
  std::vector<unsigned short> records;  ///< For each polygon its corners, then the neighbour past each edge.

  void add_corner(std::size_t& at, DVec2 point, std::size_t neighbour = nothing) {
    records[at] = static_cast<unsigned short>(vertices.size() / 3);
    records[at++ + corner_slots] = static_cast<unsigned short>(neighbour);
    const DVec2 cells = glm::round((point - origin) / cell_size);
    vertices.insert(vertices.end(), {static_cast<unsigned short>(cells.x), 0, static_cast<unsigned short>(cells.y)});
  }

  /// One upright side, which a narrower neighbour splits in three.
  void add_side(std::size_t& at, const CrowdScene& scene, std::size_t floor, bool right) {
    const auto ends = [&](const CrowdScene::Floor& of) {
      return right ? DVec2{of.max.y, of.min.y} : DVec2{of.min.y, of.max.y};
    };
    const double x = right ? scene.floors[floor].max.x : scene.floors[floor].min.x;
    const DVec2 own = ends(scene.floors[floor]);
    const std::size_t beside = right ? floor + 1 : floor - 1;
    if (beside >= scene.floors.size()) {
      add_corner(at, {x, own[0]});
    } else if (const DVec2 other = ends(scene.floors[beside]);
               std::abs(other[1] - other[0]) < std::abs(own[1] - own[0])) {
      add_corner(at, {x, own[0]});
      add_corner(at, {x, other[0]}, beside);
      add_corner(at, {x, other[1]});
    } else {
      add_corner(at, {x, own[0]}, beside);
    }
    add_corner(at, {x, own[1]});
  }
};

void build_mesh(const CrowdScene& scene, dtNavMesh& mesh) {
  Polygons polygons;
  for (const CrowdScene::Floor& floor : scene.floors) {
    polygons.origin = glm::min(polygons.origin, floor.min);
    polygons.end = glm::max(polygons.end, floor.max);
  }
  polygons.records.assign(scene.floors.size() * 2 * corner_slots, nothing);
  for (std::size_t floor = 0; floor < scene.floors.size(); ++floor) {
    std::size_t at = floor * 2 * corner_slots;
    polygons.add_side(at, scene, floor, false);
    polygons.add_side(at, scene, floor, true);
  }
  const std::vector<unsigned short> flags(scene.floors.size(), 1);
  const std::vector<unsigned char> areas(scene.floors.size(), 0);
  dtNavMeshCreateParams params{};
  params.verts = polygons.vertices.data();
  params.vertCount = static_cast<int>(polygons.vertices.size() / 3);
  params.polys = polygons.records.data();
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.polyCount = static_cast<int>(scene.floors.size());
  params.nvp = corner_slots;
  std::ranges::copy(
      std::array<float, 3>{static_cast<float>(polygons.origin.x), 0, static_cast<float>(polygons.origin.y)},
      params.bmin);
  std::ranges::copy(std::array<float, 3>{static_cast<float>(polygons.end.x), 2, static_cast<float>(polygons.end.y)},
                    params.bmax);
  params.walkableHeight = 2;
  params.walkableRadius = crowd_radius;
  params.walkableClimb = 0.5F;
  params.cs = params.ch = static_cast<float>(cell_size);
  unsigned char* data = nullptr;
  int size = 0;
  if (dtCreateNavMeshData(&params, &data, &size)) mesh.init(data, size, DT_TILE_FREE_DATA);
}

}  // namespace

int add_detour_agent(dtCrowd& crowd, DVec3 position, double radius, double speed) {
  dtObstacleAvoidanceParams medium = *crowd.getObstacleAvoidanceParams(0);
  medium.velBias = 0.5F;
  medium.adaptiveDivs = 5;
  medium.adaptiveRings = 2;
  medium.adaptiveDepth = 2;
  crowd.setObstacleAvoidanceParams(0, &medium);
  dtCrowdAgentParams params{};
  params.radius = static_cast<float>(radius);
  params.height = 2;
  params.maxAcceleration = 8;
  params.maxSpeed = static_cast<float>(speed);
  params.collisionQueryRange = 2.5F;
  params.pathOptimizationRange = params.radius * 30;
  params.updateFlags =
      DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
  const glm::vec3 at = position;
  return crowd.addAgent(&at.x, &params);
}

DetourCrowd::DetourCrowd(const CrowdScene& scene) {
  build_mesh(scene, mesh_);
  crowd_.init(static_cast<int>(scene.trips.size()), crowd_radius, &mesh_);
  for (const CrowdScene::Trip& trip : scene.trips) {
    const int agent = add_detour_agent(crowd_, {trip.start.x, 0, trip.start.y}, crowd_radius, crowd_speed);
    const glm::vec3 goal{trip.goal.x, 0, trip.goal.y};
    glm::vec3 nearest{0};
    dtPolyRef polygon = 0;
    crowd_.getNavMeshQuery()->findNearestPoly(&goal.x, crowd_.getQueryHalfExtents(), crowd_.getFilter(0), &polygon,
                                              &nearest.x);
    crowd_.requestMoveTarget(agent, polygon, &nearest.x);
  }
}

void DetourCrowd::step() { crowd_.update(static_cast<float>(crowd_step), nullptr); }

DVec2 DetourCrowd::position(std::size_t agent) const {
  const float* at = crowd_.getAgent(static_cast<int>(agent))->npos;
  return {at[0], at[2]};
}

void DetourCrowd::remove(std::size_t agent) { crowd_.removeAgent(static_cast<int>(agent)); }

}  // namespace wend::bench
