// Navmeshes' edges as walls for the crowd's steering.
#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "wend/core/internal/trig.hpp"
#include "world/crowd/crowd.hpp"

namespace wend::running {
namespace {

constexpr double same_point = 1e-3;  // Metres.
constexpr double straight = 0.02;    // Metres that a wall may stray from the edges that it stands for.
constexpr std::size_t most_merged = 64;
// Times the agent's height. The last two keep a wall from reaching the floor above.
constexpr double most_length = 4;
constexpr double wall_height = 0.4;
constexpr double most_rise = 0.25;

struct Edge {
  DVec3 from{};
  DVec3 to{};
};

/// The parts of the regions' edges that no portal covers, in order of their starts' x.
std::vector<Edge> wall_edges(const Navmesh& navmesh) {
  std::vector<Edge> edges;
  for (const Region& region : navmesh.regions()) {
    const auto add = [&](DVec2 from, DVec2 to) {
      if (glm::distance(from, to) <= same_point) return;
      edges.push_back({{from.x, region.plane.height(from), from.y}, {to.x, region.plane.height(to), to.y}});
    };
    auto portal = region.portals.begin();
    for (std::size_t edge = 0; edge < region.corners.size(); ++edge) {
      DVec2 reached = region.corners[edge];
      for (; portal != region.portals.end() && portal->edge == edge; ++portal) {
        add(reached, portal->a);
        reached = portal->b;
      }
      add(reached, region.corners[(edge + 1) % region.corners.size()]);
    }
  }
  std::ranges::stable_sort(edges, {}, [](const Edge& edge) { return std::tuple(edge.from.x, edge.from.z); });
  return edges;
}

/// For each edge the one that starts at its end, or `edges.size()`.
std::vector<std::size_t> successors(std::span<const Edge> edges, double max_step) {
  std::vector<std::size_t> next(edges.size(), edges.size());
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const DVec3 end = edges[index].to;
    auto other = std::ranges::lower_bound(edges, end.x - same_point, {}, [](const Edge& edge) { return edge.from.x; });
    for (; other != edges.end() && other->from.x <= end.x + same_point; ++other) {
      if (std::abs(other->from.z - end.z) > same_point || std::abs(other->from.y - end.y) > max_step) continue;
      next[index] = static_cast<std::size_t>(other - edges.begin());
      break;
    }
  }
  return next;
}

bool runs_through(DVec3 from, DVec3 to, std::span<const DVec3> points, double max_step) {
  const DVec2 line = ground(to - from);
  const double length = glm::length(line);
  return length > same_point && std::ranges::all_of(points, [&](DVec3 point) {
           const double share = glm::dot(ground(point - from), line) / (length * length);
           return share > 0 && share < 1 && std::abs(cross(line, ground(point - from))) <= straight * length &&
                  std::abs(glm::mix(from.y, to.y, share) - point.y) <= max_step;
         });
}

void add_wall(std::vector<Wall>& walls, DVec3 from, DVec3 to, const NavmeshInfo& info) {
  const double slope = std::abs(to.y - from.y) / glm::distance(from, to);
  const double longest = info.agent_height * most_rise / std::max(slope, most_rise / most_length);
  // Seen from above, a region lies on the right of its edges.
  const Wall wall{.from = to,
                  .to = from,
                  .radius = -info.agent_radius,
                  .one_sided = true,
                  .height = wall_height * info.agent_height};
  add_in_pieces(walls, wall, longest);
}

/// Edges in line become one wall, since an agent heeds only the nearest few.
std::vector<Wall> walls_of(const Navmesh& navmesh) {
  const NavmeshInfo& info = navmesh.info();
  const std::vector<Edge> edges = wall_edges(navmesh);
  const std::vector<std::size_t> next = successors(edges, info.max_step);
  const std::size_t none = edges.size();
  std::vector<bool> continues(edges.size());
  for (std::size_t edge = 0; edge < none; ++edge) {
    if (next[edge] == none) continue;
    continues[next[edge]] = runs_through(edges[edge].from, edges[next[edge]].to, {&edges[edge].to, 1}, info.max_step);
  }

  std::vector<Wall> walls;
  std::vector<bool> taken(edges.size());
  std::vector<DVec3> joints;
  const auto follow = [&](std::size_t edge) {
    while (edge != none && !taken[edge]) {
      const DVec3 from = edges[edge].from;
      joints.clear();
      do {
        taken[edge] = true;
        joints.push_back(edges[edge].to);
        edge = next[edge];
      } while (edge != none && !taken[edge] && joints.size() < most_merged &&
               runs_through(from, edges[edge].to, joints, info.max_step));
      add_wall(walls, from, joints.back(), info);
    }
  };
  for (const bool corners_only : {true, false}) {
    for (std::size_t edge = 0; edge < none; ++edge) {
      if (!corners_only || !continues[edge]) follow(edge);
    }
  }
  return walls;
}

/// Whether the navmesh has moved.
bool update(MeshWalls& known, MeshId mesh, const std::string& group, const NavMap& map, Steering& steering) {
  const Placement now = *map.placement(mesh);
  const bool is_new = known.mesh != mesh || known.edition != map.edition(mesh);
  if (!is_new && now == known.placement) return false;
  if (is_new) {
    std::vector<Wall> walls = walls_of(*map.navmesh(mesh));
    for (Wall& wall : walls) wall.group = group;
    known.walls.clear(steering);
    known = {mesh, map.edition(mesh), now, WallMirror(std::move(walls))};
  }

  const DVec2 turn = internal::direction_of(now.yaw);
  const auto to_world = [&](DVec3 local) {
    return now.position + DVec3{turn.x * local.x + turn.y * local.z, local.y, turn.x * local.z - turn.y * local.x};
  };
  if (is_new || now.yaw != known.placement.yaw) {
    known.walls.place(steering, to_world);
  } else {
    known.walls.shift(steering, to_world, DVec3{0});  // Its riders' velocities are over the floor too.
  }
  known.placement = now;
  return !is_new;
}

void mirror_walls(WorldState& world, SizeWalls& own) {
  Crowd& crowd = *world.crowd;
  const auto stir_riders = [&](MeshId mesh) {
    for (std::uint32_t slot = 0; slot < crowd.members.size(); ++slot) {
      if (crowd.members[slot].mesh == mesh) stir(world, slot);
    }
  };
  for (MeshWalls& known : own.meshes) {
    if (!known.mesh || world.map.navmesh(known.mesh) != nullptr) continue;
    known.walls.clear(crowd.steering);
    stir_riders(std::exchange(known.mesh, {}));
  }

  for (const MeshId mesh : world.map.meshes()) {
    if (!world.map.serves(mesh, own.size)) continue;
    if (mesh.index >= own.meshes.size()) own.meshes.resize(mesh.index + 1);
    if (update(own.meshes[mesh.index], mesh, own.group, world.map, crowd.steering)) stir_riders(mesh);
  }
}

}  // namespace

void mirror_scenery(WorldState& world, double seconds) {
  Crowd& crowd = *world.crowd;
  for (SizeWalls& walls : crowd.size_walls) mirror_walls(world, walls);
  std::optional<double> step;
  for (const MeshId mesh : world.map.meshes()) {
    const double own = world.map.navmesh(mesh)->info().max_step;
    step = std::min(step.value_or(own), own);
  }
  for (BoxMirror& boxes : crowd.box_mirrors) boxes.update(world, crowd.steering, seconds, step.value_or(0));
}

}  // namespace wend::running
