#include "navmesh_crowd.hpp"

#include <recastnavigation/DetourCrowd.h>

#include <algorithm>
#include <chrono>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <span>

#include "detour_crowd.hpp"
#include "detour_mesh.hpp"
#include "stopwatch.hpp"
#include "wend/bake/bake.hpp"
#include "wend/world/world.hpp"

namespace wend::bench {
namespace {

// Metres.
constexpr double room = 20;
constexpr double door_width = 5;
constexpr double wall = 0.4;
constexpr double radius = 0.5;
constexpr double height = 1.8;
constexpr double least_trip = 30;
constexpr double most_trip = 60;

constexpr double speed = 1.5;
constexpr double tick = 1.0 / 30;
constexpr int crowding_steps = 150;  // By then the doors are busy.
constexpr int timed_steps = 60;

struct Trip {
  DVec3 from{};
  DVec3 to{};
};

void add_quad(LevelObject& object, DVec3 corner, DVec3 u, DVec3 v) {
  object.triangles.push_back({{{corner, corner + u, corner + u + v}}});
  object.triangles.push_back({{{corner, corner + u + v, corner + v}}});
}

void add_wall(LevelObject& object, DVec3 from, DVec3 along) {
  const DVec3 across = glm::normalize(DVec3{along.z, 0, -along.x}) * wall;
  const DVec3 corner = from - across / 2.0;
  const DVec3 up{0, 3, 0};
  add_quad(object, corner, up, along);
  add_quad(object, corner + across, along, up);
  add_quad(object, corner, across, up);
  add_quad(object, corner + along, up, across);
  add_quad(object, corner + up, along, across);
}

/// Each inner wall has a door, at a place of its own.
Level make_rooms(int rooms, RandomStream& random) {
  LevelObject object;
  add_quad(object, DVec3{0}, {0, 0, rooms * room}, {rooms * room, 0, 0});
  for (const DVec3 along : {DVec3{1, 0, 0}, DVec3{0, 0, 1}}) {
    for (int line = 1; line < rooms; ++line) {
      for (int part = 0; part < rooms; ++part) {
        const DVec3 start = (DVec3{along.z, 0, along.x} * (1.0 * line) + along * (1.0 * part)) * room;
        const double before = 3 + random.next() * (room - door_width - 6);
        add_wall(object, start, along * before);
        add_wall(object, start + along * (before + door_width), along * (room - before - door_width));
      }
    }
  }
  return {{std::move(object)}};
}

/// The starts are scattered over a lattice in each room, so that none overlap.
std::vector<Trip> make_trips(int rooms, RandomStream& random) {
  constexpr int spots_a_room = 12;
  constexpr double spacing = 1.5;
  const auto side = static_cast<std::size_t>(rooms) * spots_a_room;
  const auto coordinate = [&](std::size_t spot) {
    const std::size_t rooms_before = spot / spots_a_room;
    return static_cast<double>(rooms_before) * room + 1.75 + static_cast<double>(spot % spots_a_room) * spacing;
  };
  const auto point = [&](std::size_t spot) { return DVec3{coordinate(spot % side), 0, coordinate(spot / side)}; };
  const auto below = [&](std::size_t count) {
    return static_cast<std::size_t>(random.next() * static_cast<double>(count));
  };

  std::vector<bool> taken(side * side);
  std::vector<Trip> trips;
  while (trips.size() < static_cast<std::size_t>(10'000 * rooms * rooms / 144)) {
    const std::size_t start = below(taken.size());
    if (taken[start]) continue;
    const Trip trip{point(start) + DVec3{random.next() - 0.5, 0, random.next() - 0.5} * 0.4,
                    point(below(taken.size()))};
    const double length = glm::distance(trip.from, trip.to);
    if (length < least_trip || length > most_trip) continue;
    taken[start] = true;
    trips.push_back(trip);
  }
  return trips;
}

class OwnCrowd {
 public:
  explicit OwnCrowd(TaskRunner* tasks) : world_({.tasks = tasks}) {}

  Result<void> start(const Navmesh& navmesh, std::span<const Trip> trips) {
    if (auto added = world_.map().add(navmesh); !added) return fail(added.error());
    for (const Trip& trip : trips) {
      const Result<AgentId> id = world_.add_agent({.position = trip.from,
                                                   .walker = {.height = height, .radius = radius, .speed = speed},
                                                   .crowd = CrowdSettings{}});
      if (!id) return fail(id.error());
      agents_.push_back(*id);
      (void)world_.go_to(*id, trip.to);
    }
    const auto plans = [&](AgentId id) { return world_.agent(id)->activity == Activity::planning; };
    while (std::ranges::any_of(agents_, plans)) (void)world_.step(0);
    return {};
  }

  void step() { (void)world_.step(tick); }
  [[nodiscard]] DVec3 position(std::size_t agent) const { return world_.agent(agents_[agent])->position; }
  [[nodiscard]] const NavMap& map() const { return world_.map(); }

 private:
  World world_;
  std::vector<AgentId> agents_;
};

class PeerCrowd {
 public:
  /// DetourCrowd's own queue would take minutes to serve so many, so each agent is handed its whole corridor.
  Result<void> start(dtNavMesh& mesh, std::span<const Trip> trips) {
    if (!crowd_.init(static_cast<int>(trips.size()), radius, &mesh)) {
      return fail(ErrorCode::out_of_memory, "DetourCrowd cannot hold the agents");
    }
    // The demo's medium quality, and its default options.
    dtNavMeshQuery query;
    query.init(&mesh, 4096);
    for (const Trip& trip : trips) {
      const glm::vec3 to(trip.to);
      dtCrowdAgent& agent = *crowd_.getEditableAgent(add_detour_agent(crowd_, trip.from, radius, speed));
      std::array<dtPolyRef, 255> corridor{};
      int length = 0;
      query.findNearestPoly(glm::value_ptr(to), crowd_.getQueryHalfExtents(), crowd_.getFilter(0), &agent.targetRef,
                            agent.targetPos);
      query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos, crowd_.getFilter(0),
                     corridor.data(), &length, static_cast<int>(corridor.size()));
      if (length == 0 || corridor[static_cast<std::size_t>(length) - 1] != agent.targetRef) {
        return fail(ErrorCode::internal, "Detour finds no path between two of the rooms");
      }
      agent.corridor.setCorridor(agent.targetPos, corridor.data(), length);
      agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }
    return {};
  }

  void step() { crowd_.update(static_cast<float>(tick), nullptr); }
  [[nodiscard]] DVec3 position(std::size_t agent) {
    return glm::make_vec3(crowd_.getAgent(static_cast<int>(agent))->npos);
  }

 private:
  dtCrowd crowd_;
};

/// The mean length of the shortest paths from where the agents are to their goals.
template <class Position>
double way_left(const NavMap& map, std::span<const Trip> trips, const Position& position) {
  Pathfinder finder(map);
  double sum = 0;
  for (std::size_t agent = 0; agent < trips.size(); ++agent) {
    const Path3& path = finder.find(position(agent), trips[agent].to);
    sum += path.status == PathStatus::complete ? path.length : std::numeric_limits<double>::infinity();
  }
  return sum / static_cast<double>(trips.size());
}

/// Pairs that overlap by over a tenth of the radius, for each 1,000 agents.
template <class Position>
double overlaps(std::size_t count, const Position& position) {
  constexpr double apart = 1.9 * radius;
  std::vector<DVec2> points(count);
  for (std::size_t agent = 0; agent < count; ++agent) points[agent] = ground(position(agent));
  std::ranges::sort(points, {}, [](DVec2 point) { return point.x; });
  double pairs = 0;
  for (auto a = points.begin(); a != points.end(); ++a) {
    for (auto b = a + 1; b != points.end() && b->x - a->x < apart; ++b) pairs += glm::distance(*a, *b) < apart ? 1 : 0;
  }
  return 1000 * pairs / static_cast<double>(count);
}

struct Times {
  double cpu = std::numeric_limits<double>::infinity();
  double wall_clock = std::numeric_limits<double>::infinity();

  /// Keeps the best of each, in seconds an agent-step.
  template <class Crowd>
  void run(Crowd& crowd, std::size_t agents) {
    const auto start = std::chrono::steady_clock::now();
    const Stopwatch stopwatch;
    for (int step = 0; step < timed_steps; ++step) crowd.step();
    const double agent_steps = static_cast<double>(agents) * timed_steps;
    cpu = std::min(cpu, stopwatch.seconds() / agent_steps);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    wall_clock = std::min(wall_clock, elapsed.count() / agent_steps);
  }
};

}  // namespace

Result<std::vector<Row>> compare_navmesh_crowds(int repeat, int rooms_a_side) {
  if (rooms_a_side < 2 || rooms_a_side > 14) return fail(ErrorCode::invalid_argument, "give 2 to 14 rooms a side");
  RandomStream random(1);
  const Level level = make_rooms(rooms_a_side, random);
  const std::vector<Trip> trips = make_trips(rooms_a_side, random);
  BakeSettings settings;
  settings.cell_size = 0.25;
  settings.agent_radius = radius;
  settings.agent_height = height;
  const Result<Baked> baked = bake(level, settings);
  if (!baked) return fail(baked.error());
  const Result<DetourMesh> peer_mesh = DetourMesh::bake(level, settings);
  if (!peer_mesh) return fail(peer_mesh.error());

  ThreadPool two_threads(2);
  OwnCrowd own(nullptr);
  OwnCrowd threaded(&two_threads);
  PeerCrowd peer;
  for (const auto& started :
       {own.start(baked->navmesh, trips), threaded.start(baked->navmesh, trips), peer.start(*peer_mesh->mesh, trips)}) {
    if (!started) return fail(started.error());
  }
  for (int step = 0; step < crowding_steps; ++step) {
    own.step();
    threaded.step();
    peer.step();
  }
  Times own_times;
  Times threaded_times;
  Times peer_times;
  for (int run = 0; run < std::max(repeat, 1); ++run) {
    own_times.run(own, trips.size());
    threaded_times.run(threaded, trips.size());
    peer_times.run(peer, trips.size());
  }

  const auto own_position = [&](std::size_t agent) { return own.position(agent); };
  const auto peer_position = [&](std::size_t agent) { return peer.position(agent); };
  const double whole_way = way_left(own.map(), trips, [&](std::size_t agent) { return trips[agent].from; });
  const double seconds = (crowding_steps + std::max(repeat, 1) * timed_steps) * tick;
  const auto seconds_a_metre = [&](const auto& position) {
    const double gained = whole_way - way_left(own.map(), trips, position);
    return gained > 0 ? seconds / gained : std::numeric_limits<double>::infinity();
  };
  return std::vector<Row>{
      {"navmesh-10k", "time", own_times.cpu, peer_times.cpu, "DetourCrowd"},
      {"navmesh-10k", "seconds a metre gained", seconds_a_metre(own_position), seconds_a_metre(peer_position),
       "DetourCrowd"},
      {"navmesh-10k", "overlaps per 1,000", overlaps(trips.size(), own_position), overlaps(trips.size(), peer_position),
       "DetourCrowd"},
      {"navmesh-10k/2-threads", "time", threaded_times.wall_clock, own_times.wall_clock, "one thread"}};
}

}  // namespace wend::bench
