// Finds the least jump height that reaches a goal, by halving an interval. Each trial starts afresh, since a higher
// jump may lose a flight that a lower one had.

#include "platformer/jumps/linker.hpp"

namespace wend::jumps {
namespace {

/// The ledges, then a node for each surface that moves, with the walks between them and the links that a trial does not
/// make.
class LedgeGraph {
 public:
  LedgeGraph(const platforms::MapState& map, const Terrain& terrain, const JumpSettings& settings,
             const CostProfile* costs)
      : exits(terrain.ledges.size() + map.surfaces.slot_count()), map_(map), terrain_(terrain), settings_(settings) {
    for (std::size_t ledge = 0; ledge < terrain.ledges.size(); ++ledge) exits[ledge] = terrain.ledges[ledge].neighbours;
    map.links.for_each([&](LinkId /*id*/, const platforms::MapLink& link) {
      if (!link.trip && admits(map, link, settings.movement.body, costs)) add(link);
    });
  }

  [[nodiscard]] std::uint32_t node_at(SurfaceId surface, DVec2 point) const {
    const bool moves = std::ranges::count(map_.timetabled, surface) + std::ranges::count(settings_.moving, surface) > 0;
    return moves ? static_cast<std::uint32_t>(terrain_.ledges.size() + surface.index)
                 : terrain_.ledge_at(point, settings_.movement.body.width);
  }

  std::vector<std::vector<std::uint32_t>> exits;

 private:
  void add(const platforms::MapLink& link) {
    std::uint32_t last = platforms::none;
    for (const platforms::MapLink::Point& point : link.points) {
      if (point.port == platforms::none) continue;
      const std::uint32_t node = node_at(point.home, map_.position(map_.graph.stop(map_.graph.port(point.port).stop)));
      if (node == platforms::none) continue;
      if (last != platforms::none) exits[last].push_back(node);
      if (last != platforms::none && !link.given.one_way) exits[node].push_back(last);
      last = node;
    }
  }

  const platforms::MapState& map_;
  const Terrain& terrain_;
  const JumpSettings& settings_;
};

/// All that one jump height reaches, until it reaches the goal.
struct Conquest {
  struct Node {
    std::uint32_t parent = platforms::none;  ///< The start is its own.
    std::optional<NearestMiss> flight;       ///< From there, unless it is a walk or a link.
  };

  Conquest(const LedgeGraph& graph, const Terrain& terrain, JumpSettings settings, double height, std::uint32_t start,
           std::uint32_t goal)
      : nodes(graph.exits.size()) {
    settings.movement.jump_height = height;
    FlightSearch search(settings);
    std::vector<std::uint32_t> order;
    const auto take = [&](std::uint32_t node, const Node& how) {
      std::size_t index = order.size();
      for (nodes[order.emplace_back(node)] = how; index < order.size(); ++index) {
        const std::uint32_t from = order[index];
        for (const std::uint32_t to : graph.exits[from]) {
          if (!has(to)) nodes[order.emplace_back(to)] = {from, std::nullopt};
        }
      }
    };
    take(start, {start, std::nullopt});
    for (std::size_t index = 0; index < order.size() && !has(goal); ++index) {
      const std::uint32_t from = order[index];
      if (from >= terrain.ledges.size() || terrain.ledges[from].safe.empty()) continue;
      for (const std::uint32_t to : search.targets(terrain, terrain.ledges[from])) {
        const auto flight = has(to) ? std::nullopt : search.find(terrain, terrain.ledges[from], terrain.ledges[to], {});
        if (flight) take(to, {from, NearestMiss{flight->take_off, flight->landing(), height}});
      }
    }
  }

  [[nodiscard]] bool has(std::uint32_t node) const { return nodes[node].parent != platforms::none; }

  std::vector<Node> nodes;
};

}  // namespace

std::optional<NearestMiss> find_nearest_miss(const PlatformMap& map, const JumpSettings& settings, DVec2 from,
                                             DVec2 goal, const CostProfile* costs) {
  const platforms::MapState& state = platforms::MapState::of(map);
  const AgentBody& body = settings.movement.body;
  const PathFilter2 filter{costs, body.height, body.width, body.max_slope};
  const std::optional<Place2> start = map.nearest(from, body.height, filter);
  const std::optional<Place2> end = map.nearest(goal, body.height, filter);
  if (!start || !end) return std::nullopt;
  JumpSettings trial = settings;
  trial.avoid |= platforms::Tariff(costs, state.blocked).closed;
  FlightSearch search(trial);
  const Result<Terrain> terrain = survey_ledges(state, trial, state.extent.grown(body.height), search);
  if (!terrain) return std::nullopt;
  const LedgeGraph graph(state, *terrain, trial, costs);
  const std::uint32_t first = graph.node_at(start->surface, *map.position(*start));
  const std::uint32_t last = graph.node_at(end->surface, *map.position(*end));
  if (first == platforms::none || last == platforms::none) return std::nullopt;

  double low = settings.movement.jump_height;
  double high = std::min(16 * std::max(low, body.height), 1e6);
  Conquest failed(graph, *terrain, trial, low, first, last);
  std::optional<Conquest> arrived;
  while (!failed.has(last) && high - low > std::max(low, body.height / 10) / 100) {
    const double height = arrived ? (low + high) / 2 : std::min(std::max(1.25 * low, body.height), high);
    Conquest conquest(graph, *terrain, trial, height, first, last);
    if (conquest.has(last)) {
      arrived = std::move(conquest);
      high = height;
    } else {
      failed = std::move(conquest);
      low = height;
    }
  }
  if (!arrived) return std::nullopt;
  std::uint32_t node = last;
  while (!failed.has(arrived->nodes[node].parent)) node = arrived->nodes[node].parent;
  return arrived->nodes[node].flight;
}

}  // namespace wend::jumps
